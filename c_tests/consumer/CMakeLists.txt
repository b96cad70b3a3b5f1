# A user's project, with programs in C and C++. WAY says how it gets chess-count from SOURCE.
cmake_minimum_required(VERSION 3.16...3.31)
project(consumer C CXX)

if(WAY STREQUAL "fetch")
  # SOURCE is a file with the lines from the manual.
  include("${SOURCE}")
elseif(WAY STREQUAL "subdirectory")
  add_subdirectory("${SOURCE}" chess_count)
else()
  find_package(chess_count 0.1 REQUIRED ${COMPONENTS})
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 11)
add_executable(in_c ../../examples/count.c)
add_executable(in_cpp ../test_header.cpp)
target_link_libraries(in_c PRIVATE chess_count::chess_count)
target_link_libraries(in_cpp PRIVATE chess_count::chess_count)

add_executable(on_core ../test_chess_count.c)
target_compile_definitions(on_core PRIVATE CHESS_CORE_ONLY)
target_link_libraries(on_core PRIVATE chess_count::core pthread ${ALSO_ON_CORE})
