# The commands that run cargo, and the targets that depend on them.
set(cargo_output "${CHESS_COUNT_TARGET_DIR}/${rust_target}/release")
set(library_dir "${PROJECT_BINARY_DIR}/lib")
set(include_dir "${PROJECT_SOURCE_DIR}/include")
file(MAKE_DIRECTORY "${library_dir}")

# Cargo runs only if a source has changed, so that a user who has no cargo can install.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.rs)
file(GLOB manifests Cargo.* src/*/Cargo.toml src/capi/*/Cargo.*)
set(copy "${CMAKE_COMMAND}" -E copy)
# --locked keeps cargo from writing into the source tree.
set(cargo_rustc "${CHESS_COUNT_CARGO}" rustc --locked --release --target ${rust_target}
                --target-dir "${CHESS_COUNT_TARGET_DIR}")

# Adds a target that runs the commands in ARGN to make `products`. If it is not built by default, it
# is built when something links it.
function(chess_count_add_build target is_default products)
  add_custom_command(OUTPUT ${products} ${ARGN} DEPENDS ${sources} ${manifests}
                     WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${products})
  if(NOT is_default)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

chess_count_add_build(chess_count_core_cargo ${is_top_level} "${library_dir}/${core_library}"
  COMMAND ${cargo_environment} ${cargo_rustc} --manifest-path src/capi/core/Cargo.toml
  COMMAND ${copy} "${cargo_output}/${core_built}" "${library_dir}/${core_library}")
chess_count_import(core STATIC GLOBAL "${library_dir}/${core_library}" "" "" "${include_dir}" "")
add_dependencies(chess_count::core chess_count_core_cargo)

# The full library needs an operating system.
set(full_is_default OFF)
if(CHESS_COUNT_FULL AND is_top_level AND NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  set(full_is_default ON)
endif()

if(CHESS_COUNT_FULL)
  set(products "${library_dir}/${library}")
  set(finish "")
  if(import)
    list(APPEND products "${library_dir}/${import}")
    set(finish COMMAND ${copy} "${cargo_output}/${import}" "${library_dir}/${import}")
  elseif(link)
    set(finish COMMAND "${CMAKE_COMMAND}" -E create_symlink ${library} "${library_dir}/${link}")
  elseif(CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Another Rust library may define these three of the standard library's symbols too.
    set(finish COMMAND "${CMAKE_OBJCOPY}" --strip-debug --remove-section=.llvmbc --wildcard
               -W rust_eh_personality -W *EMPTY_PANIC* -W *ARGV_INIT_ARRAY*
               "${library_dir}/${library}")
  endif()
  chess_count_add_build(chess_count_cargo ${full_is_default} "${products}"
    COMMAND ${cargo_environment} ${cargo_rustc} --manifest-path src/capi/full/Cargo.toml
            --crate-type ${crate_type} -- ${linker_flags} ${library_flags}
    COMMAND ${copy} "${cargo_output}/${built}" "${library_dir}/${library}"
    ${finish})
  chess_count_import(chess_count ${type} GLOBAL "${library_dir}/${library}"
                     "${library_dir}/${import}" "${soname}" "${include_dir}" "${static_needs}")
  add_dependencies(chess_count::chess_count chess_count_cargo)
endif()

if(CHESS_COUNT_PROGRAM)
  set(program chess-count${CMAKE_EXECUTABLE_SUFFIX})
  set(rust_flags "$ENV{RUSTFLAGS}")
  set(program_is_static OFF)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    chess_count_try_static_link(program_is_static)
  endif()
  if(program_is_static)
    string(APPEND rust_flags " -Ctarget-feature=+crt-static -Crelocation-model=static")
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(STATUS "chess-count is linked dynamically, since with this C library a static program "
                   "would not start in a judge's sandbox")
  endif()
  chess_count_add_build(chess_count_program ON "${PROJECT_BINARY_DIR}/bin/${program}"
    COMMAND ${cargo_environment} "RUSTFLAGS=${rust_flags}" ${cargo_rustc} --bin chess-count
            --no-default-features --features cli -- ${linker_flags} ${program_flags}
    COMMAND ${copy} "${cargo_output}/${program}" "${PROJECT_BINARY_DIR}/bin/${program}")
endif()
