# Installs the libraries that were built, their headers, a CMake package and a pkg-config file. The
# last two hold only relative paths, so the prefix may be moved.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/chess_count")
if(import)
  set(loaded_dir "${CMAKE_INSTALL_BINDIR}")
  install(FILES "${library_dir}/${import}" DESTINATION "${CMAKE_INSTALL_LIBDIR}" OPTIONAL)
else()
  set(loaded_dir "${CMAKE_INSTALL_LIBDIR}")
endif()
install(FILES "${library_dir}/${library}" DESTINATION "${loaded_dir}" OPTIONAL)
install(FILES "${library_dir}/${core_library}" DESTINATION "${CMAKE_INSTALL_LIBDIR}" OPTIONAL)
if(link)
  file(CREATE_LINK ${library} "${library_dir}/${link}" SYMBOLIC)
  install(FILES "${library_dir}/${link}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()
install(FILES include/chess_count.h include/chess_count.hpp
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(generated "${PROJECT_BINARY_DIR}/package")
configure_package_config_file(cmake/chess_count-config.cmake.in
  "${generated}/chess_count-config.cmake" INSTALL_DESTINATION "${package_dir}"
  PATH_VARS loaded_dir CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
# Every release keeps the interface of the earlier ones.
write_basic_package_version_file("${generated}/chess_count-config-version.cmake"
  COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/chess_count-config.cmake"
              "${generated}/chess_count-config-version.cmake" cmake/import.cmake
        DESTINATION "${package_dir}")

file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM static_needs PREPEND -l REGEX "^[^-]" OUTPUT_VARIABLE flags)
list(TRANSFORM flags PREPEND " ")
list(JOIN flags "" pc_libs_${type})
configure_file(cmake/chess_count.pc.in "${generated}/chess_count.pc" @ONLY)
install(FILES "${generated}/chess_count.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
