# Installs the libraries, their headers, a CMake package and pkg-config files. The last two hold
# only relative paths, so the prefix may be moved.
include(CMakePackageConfigHelpers)
set(generated "${PROJECT_BINARY_DIR}/package")
set(loaded_dir "${CMAKE_INSTALL_LIBDIR}")
if(import)
  set(loaded_dir "${CMAKE_INSTALL_BINDIR}")
endif()

# Makes `cmake --install --strip` strip an installed file, which CMake does only for its own
# targets.
function(chess_count_strip directory file)
  set(flags "")
  if(APPLE)
    set(flags -x)
  endif()
  install(CODE "
    get_filename_component(path \"${directory}/${file}\" ABSOLUTE BASE_DIR \"\${CMAKE_INSTALL_PREFIX}\")
    if(CMAKE_INSTALL_DO_STRIP AND EXISTS \"${CMAKE_STRIP}\" AND EXISTS \"\$ENV{DESTDIR}\${path}\")
      execute_process(COMMAND \"${CMAKE_STRIP}\" ${flags} \"\$ENV{DESTDIR}\${path}\")
    endif()")
endfunction()

# Installs the library `name`, which `target` builds, with its pkg-config file. A library that is
# not built by default is built only if something links it, and otherwise none of its files is
# installed.
function(chess_count_install name target is_default directory file needs)
  file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  list(TRANSFORM needs PREPEND -l REGEX "^[^-]")
  list(TRANSFORM needs PREPEND " ")
  list(JOIN needs "" pc_libs)
  configure_file(cmake/chess_count.pc.in "${generated}/${name}.pc" @ONLY)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${generated}/${name}.pc" "${library_dir}")

  set(optional OPTIONAL)
  if(is_default)
    set(optional "")
  endif()
  install(FILES "${library_dir}/${file}" DESTINATION "${directory}" ${optional})
  foreach(companion IN LISTS ARGN)
    install(FILES "${library_dir}/${companion}" DESTINATION "${CMAKE_INSTALL_LIBDIR}" ${optional})
  endforeach()
  install(FILES "${library_dir}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" ${optional})
endfunction()

chess_count_install(chess_count_core chess_count_core_cargo ${is_top_level}
                    "${CMAKE_INSTALL_LIBDIR}" ${core_library} "")
if(CHESS_COUNT_FULL AND BUILD_SHARED_LIBS)
  chess_count_install(chess_count chess_count_cargo ${full_is_default} "${loaded_dir}" ${library} ""
                      ${import} ${link})
  chess_count_strip("${loaded_dir}" ${library})
elseif(CHESS_COUNT_FULL)
  chess_count_install(chess_count chess_count_cargo ${full_is_default} "${loaded_dir}" ${library}
                      "${static_needs}")
endif()
if(CHESS_COUNT_PROGRAM)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/bin/${program}" DESTINATION "${CMAKE_INSTALL_BINDIR}")
  chess_count_strip("${CMAKE_INSTALL_BINDIR}" ${program})
endif()
install(FILES include/chess_count.h include/chess_count.hpp
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/chess_count")
configure_package_config_file(cmake/chess_count-config.cmake.in
  "${generated}/chess_count-config.cmake" INSTALL_DESTINATION "${package_dir}"
  PATH_VARS loaded_dir CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
# Every release keeps the interface of the earlier ones.
write_basic_package_version_file("${generated}/chess_count-config-version.cmake"
  COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/chess_count-config.cmake"
              "${generated}/chess_count-config-version.cmake" cmake/import.cmake
        DESTINATION "${package_dir}")
