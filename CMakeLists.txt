# Defines two library targets. Cargo builds whichever is linked, always with optimisation.
#
#   chess_count::core         counts up to 12 x 12; static, never allocates, no system calls
#   chess_count::chess_count  everything in the header
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(chess_count VERSION ${version} LANGUAGES C)
include(GNUInstallDirs)

set(CHESS_COUNT_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
include(cmake/rust.cmake)
include(cmake/names.cmake)
include(cmake/import.cmake)

set(from "${CHESS_COUNT_TARGET_DIR}/${rust_target}/release")
set(library_dir "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${library_dir}")

# Cargo runs only if a source has changed, so that a user who has no cargo can install.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/core/*.rs src/engine/*.rs src/capi/*.rs)
file(GLOB manifests src/*/Cargo.toml src/capi/*/Cargo.*)
# --locked keeps it from writing into the source tree.
set(cargo ${cargo_environment} "${CHESS_COUNT_CARGO}" rustc --locked --release
          --target ${rust_target} --target-dir "${CHESS_COUNT_TARGET_DIR}")
set(copy "${CMAKE_COMMAND}" -E copy)

add_custom_command(OUTPUT "${library_dir}/${core_library}"
  COMMAND ${cargo} --manifest-path src/capi/core/Cargo.toml
  COMMAND ${copy} "${from}/${core_built}" "${library_dir}/${core_library}"
  DEPENDS ${sources} ${manifests}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)

set(products "${library_dir}/${library}")
set(finish "")
if(import)
  list(APPEND products "${library_dir}/${import}")
  set(finish COMMAND ${copy} "${from}/${import}" "${library_dir}/${import}")
elseif(type STREQUAL "STATIC" AND CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # Another Rust library may define these three of the standard library's symbols too.
  set(finish COMMAND "${CMAKE_OBJCOPY}" --strip-debug --remove-section=.llvmbc --wildcard
             -W rust_eh_personality -W *EMPTY_PANIC* -W *ARGV_INIT_ARRAY*
             "${library_dir}/${library}")
endif()
add_custom_command(OUTPUT ${products}
  COMMAND ${cargo} --manifest-path src/capi/full/Cargo.toml --crate-type ${crate_type}
          -- ${linker_flags}
  COMMAND ${copy} "${from}/${built}" "${library_dir}/${library}"
  ${finish}
  DEPENDS ${sources} ${manifests}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)

add_custom_target(chess_count_core_cargo ALL DEPENDS "${library_dir}/${core_library}")
add_custom_target(chess_count_cargo ALL DEPENDS ${products})
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set_target_properties(chess_count_core_cargo chess_count_cargo PROPERTIES EXCLUDE_FROM_ALL ON)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  set_target_properties(chess_count_cargo PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

set(include_dir "${PROJECT_SOURCE_DIR}/include")
chess_count_import(core STATIC GLOBAL "${library_dir}/${core_library}" "" "" "${include_dir}" "")
chess_count_import(chess_count ${type} GLOBAL "${library_dir}/${library}"
                   "${library_dir}/${import}" "${soname}" "${include_dir}" "${static_needs}")
add_dependencies(chess_count::core chess_count_core_cargo)
add_dependencies(chess_count::chess_count chess_count_cargo)

include(cmake/install.cmake)
