# Defines two library targets. Cargo builds whichever is linked, always with optimisation.
#
#   chess_count::core         counts up to 12 x 12; static, never allocates, no system calls
#   chess_count::chess_count  everything in the header
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(chess_count VERSION ${version} LANGUAGES C)
include(GNUInstallDirs)

option(CHESS_COUNT_FULL "Provide the full library as well as chess_count::core" ON)
option(CHESS_COUNT_PROGRAM "Also build the chess-count program" OFF)
option(CHESS_COUNT_INSTALL "Add chess-count's files to the install" ON)
set(CHESS_COUNT_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)

include(cmake/rust.cmake)
include(cmake/linker.cmake)
include(cmake/names.cmake)
include(cmake/import.cmake)
include(cmake/sandbox.cmake)
include(cmake/build.cmake)
if(CHESS_COUNT_INSTALL)
  include(cmake/install.cmake)
  if(is_top_level)
    include(cmake/archive.cmake)
  endif()
endif()
