# Adds the licenses to the install, and the target `package`, which packs the install into an
# archive.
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

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME chess-count-${PROJECT_VERSION}-${rust_target})
set(CPACK_STRIP_FILES ON)
include(CPack)
