# Sets `result` to whether a statically linked program starts in a judge's sandbox. That depends on
# the system calls in the C library's start-up code: glibc 2.36 passes, but 2.28 calls uname, and
# 2.39 calls readlinkat. The result is true where the sandbox cannot be run.
function(chess_count_try_static_link result)
  set(${result} ON PARENT_SCOPE)
  if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
     OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    return()
  endif()
  set(sandbox "${chess_count_BINARY_DIR}/CMakeFiles/sandbox")
  try_compile(chess_count_links_statically "${sandbox}-build"
              "${chess_count_SOURCE_DIR}/c_tests/sandbox.c" LINK_OPTIONS -static COPY_FILE "${sandbox}")
  # The sandbox starts itself. With no arguments, that copy exits with 125 unless it is killed first.
  execute_process(COMMAND "${sandbox}" "${sandbox}" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT chess_count_links_statically OR NOT status STREQUAL "125")
    set(${result} OFF PARENT_SCOPE)
  endif()
endfunction()
