# Gives the target chess_count::chess_count. Cargo builds the library, always optimised.
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(chess_count VERSION ${version} LANGUAGES C)
include(GNUInstallDirs)

find_program(CHESS_COUNT_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
             DOC "The cargo that builds chess-count")
set(CHESS_COUNT_RUST_TARGET "" CACHE STRING "Rust's target triple, when it is not the host's")
set(CHESS_COUNT_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

execute_process(COMMAND "${CHESS_COUNT_CARGO}" --version RESULT_VARIABLE failed OUTPUT_QUIET)
if(failed)
  message(FATAL_ERROR "chess-count is written in Rust, and found no working cargo. Install Rust "
                      "1.89 or later from https://rustup.rs, or set CHESS_COUNT_CARGO to its path.")
elseif(CMAKE_CROSSCOMPILING AND NOT CHESS_COUNT_RUST_TARGET)
  message(FATAL_ERROR "To cross-compile chess-count, set CHESS_COUNT_RUST_TARGET to Rust's name "
                      "for the target, such as aarch64-unknown-linux-gnu.")
endif()

# What Rust's standard library needs from the system in a static link.
if(WIN32)
  set(system_libraries ws2_32 userenv ntdll)
elseif(APPLE)
  set(system_libraries m)
else()
  set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()

# Cargo writes `built`. Programs load it as `library`, and the linker takes `import` or `link`.
set(import "")
set(link "")
set(soname "")
set(rustc_flags "")
set(major ${PROJECT_VERSION_MAJOR})
if(NOT BUILD_SHARED_LIBS)
  set(type STATIC)
  set(crate_type staticlib)
  set(built ${CMAKE_STATIC_LIBRARY_PREFIX}chess_count${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(library ${built})
else()
  set(type SHARED)
  set(crate_type cdylib)
  if(WIN32)
    set(built chess_count.dll)
    set(library ${built})
    if(MSVC)
      set(import chess_count.dll.lib)
    else()
      set(import libchess_count.dll.a)
    endif()
  elseif(APPLE)
    set(built libchess_count.dylib)
    set(library libchess_count.${major}.dylib)
    set(link ${built})
    set(soname @rpath/${library})
    set(rustc_flags -Clink-arg=-Wl,-install_name,${soname})
  else()
    set(built libchess_count.so)
    set(library ${built}.${major})
    set(link ${built})
    set(soname ${library})
    set(rustc_flags -Clink-arg=-Wl,-soname,${soname})
  endif()
endif()

set(target_flags "")
if(CHESS_COUNT_RUST_TARGET)
  set(target_flags --target ${CHESS_COUNT_RUST_TARGET})
  if(NOT MSVC)
    list(APPEND rustc_flags "-Clinker=${CMAKE_C_COMPILER}")
  endif()
endif()

# Cargo knows when its output is stale, so it runs on every build. --locked keeps it from writing
# into the source tree.
set(from "${CHESS_COUNT_TARGET_DIR}/${CHESS_COUNT_RUST_TARGET}/release")
set(library_dir "${PROJECT_BINARY_DIR}/lib")
set(include_dir "${PROJECT_SOURCE_DIR}/include")
set(copy "${CMAKE_COMMAND}" -E copy_if_different)
set(copies COMMAND ${copy} "${from}/${built}" "${library_dir}/${library}")
set(products "${library_dir}/${library}")
if(import)
  list(APPEND copies COMMAND ${copy} "${from}/${import}" "${library_dir}/${import}")
  list(APPEND products "${library_dir}/${import}")
endif()
file(MAKE_DIRECTORY "${library_dir}")
add_custom_target(chess_count_cargo ALL
  COMMAND "${CHESS_COUNT_CARGO}" rustc --locked --release --lib --crate-type ${crate_type}
          --package chess-count --no-default-features --features capi
          --target-dir "${CHESS_COUNT_TARGET_DIR}" ${target_flags} -- ${rustc_flags}
  ${copies}
  BYPRODUCTS ${products}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

include("${PROJECT_SOURCE_DIR}/cmake/import.cmake")
chess_count_import(${type} GLOBAL "${library_dir}/${library}" "${library_dir}/${import}"
                   "${soname}" "${include_dir}" "${system_libraries}")
add_dependencies(chess_count::chess_count chess_count_cargo)

include("${PROJECT_SOURCE_DIR}/cmake/install.cmake")
