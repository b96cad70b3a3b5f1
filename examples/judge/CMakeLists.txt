# cmake -S . -B build [-DSTATIC=ON] && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(judge CXX)
option(STATIC "Link statically, so that the judge needs no library" OFF)

add_subdirectory(../.. chess_count)

add_executable(judge judge.cpp)
target_compile_features(judge PRIVATE cxx_std_11)
target_link_libraries(judge PRIVATE chess_count::chess_count)
if(STATIC)
  chess_count_try_static_link(static_link_works)
  if(NOT static_link_works)
    message(FATAL_ERROR "With this C library, a static program does not start in a judge's "
                        "sandbox. Use -DSTATIC=OFF, or build with glibc 2.36, as on Debian 12.")
  endif()
  target_link_options(judge PRIVATE -static -Wl,--gc-sections)
endif()
