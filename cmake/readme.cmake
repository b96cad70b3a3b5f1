# A script that writes the archive's README. It reads the oldest glibc that will do from the symbol
# versions of the `shared` library.
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS "${shared}" symbol_versions REGEX "^GLIBC_[0-9.]+$")
set(newest 0)
foreach(symbol_version IN LISTS symbol_versions)
  string(REPLACE GLIBC_ "" number ${symbol_version})
  if(number VERSION_GREATER newest)
    set(newest ${number})
  endif()
endforeach()

set(needs "")
if(symbol_versions)
  set(needs " The shared library needs glibc ${newest} or later.")
  if(program_is_static)
    string(APPEND needs " The program runs without it.")
  else()
    string(APPEND needs " The program needs the glibc that it was built with, or a later one.")
  endif()
endif()
get_filename_component(shared_name "${shared}" NAME)
configure_file(cmake/archive-readme.md.in "${readme}" @ONLY)
