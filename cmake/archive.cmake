# Adds the licenses to the install, and the target `package`, which packs the install into an
# archive. It is a whole release if it has the program and both static libraries. Otherwise its name
# ends in "-partial".
set(license_dir "${PROJECT_BINARY_DIR}/licenses")
set(collect ${cargo_environment} "${CMAKE_COMMAND}" "-Dcargo=${CHESS_COUNT_CARGO}"
            "-Drustc=${CHESS_COUNT_RUSTC}" -Dtarget=${rust_target} "-Dlicense_dir=${license_dir}")
set(commands COMMAND ${collect} -Dmanifest=src/capi/core/Cargo.toml -P cmake/licenses.cmake)
if(full_is_default)
  list(APPEND commands COMMAND ${collect} -Dmanifest=src/capi/full/Cargo.toml -P cmake/licenses.cmake)
endif()
if(CHESS_COUNT_PROGRAM)
  list(APPEND commands COMMAND ${collect} -Dmanifest=Cargo.toml -Dfeatures=cli -P cmake/licenses.cmake)
endif()
chess_count_add_build(chess_count_licenses ON "${license_dir}/LICENSE" ${commands}
                      COMMAND ${copy} LICENSE "${license_dir}/LICENSE")
install(DIRECTORY "${license_dir}/" DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/licenses/chess-count")

if(CHESS_COUNT_PROGRAM AND program_is_static AND rust_target MATCHES "linux-gnu")
  include(cmake/glibc.cmake)
endif()

set(CPACK_PACKAGE_FILE_NAME chess-count-${PROJECT_VERSION}-${rust_target})
# A target that links its C library statically, such as musl, cannot make a shared library.
if(CHESS_COUNT_PROGRAM AND full_is_default AND NOT BUILD_SHARED_LIBS AND NOT rust_cfg MATCHES "crt-static")
  # The shared library has a folder of its own. Beside the static one, -lchess_count would choose it.
  set(shared "${PROJECT_BINARY_DIR}/shared/${shared_built}")
  set(readme "${PROJECT_BINARY_DIR}/shared/README.md")
  chess_count_add_build(chess_count_shared ON "${shared};${readme}"
    COMMAND ${cargo_environment} ${cargo_rustc} --manifest-path src/capi/full/Cargo.toml
            --crate-type cdylib -- ${linker_flags} ${shared_flags}
    COMMAND ${copy} "${cargo_output}/${shared_built}" "${shared}"
    COMMAND "${CMAKE_COMMAND}" "-Dshared=${shared}" "-Dreadme=${readme}" -Dtarget=${rust_target}
            -Dversion=${PROJECT_VERSION} "-Dlibdir=${CMAKE_INSTALL_LIBDIR}"
            -Dprogram_is_static=${program_is_static} -P cmake/readme.cmake)
  add_dependencies(chess_count_shared chess_count_cargo)
  install(FILES "${shared}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/chess_count")
  chess_count_strip("${CMAKE_INSTALL_LIBDIR}/chess_count" ${shared_built})

  # Only the archive gets the README, which would be out of place in a prefix such as /usr/local.
  install(FILES "${readme}" DESTINATION . COMPONENT readme EXCLUDE_FROM_ALL)
  set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};ALL;/"
                                   "${PROJECT_BINARY_DIR};${PROJECT_NAME};readme;/")
else()
  string(APPEND CPACK_PACKAGE_FILE_NAME -partial)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
