# The static program contains parts of glibc. Installs the notice that its license requires, with
# this system's copy of that license.
set(glibc_dir "${CMAKE_INSTALL_DATAROOTDIR}/licenses/chess-count/glibc")

# `glibc_origin` may be set on the command line, for a glibc that is not the system's.
if(NOT glibc_origin AND NOT CMAKE_CROSSCOMPILING AND EXISTS /etc/os-release)
  execute_process(COMMAND getconf GNU_LIBC_VERSION
                  OUTPUT_VARIABLE glibc_version OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(STRINGS /etc/os-release system REGEX "^PRETTY_NAME=")
  string(REGEX REPLACE "^PRETTY_NAME=|\"" "" system "${system}")
  set(glibc_origin "${glibc_version} from ${system}")
elseif(NOT glibc_origin)
  set(glibc_origin "the C library of the compiler ${CMAKE_C_COMPILER}")
endif()
configure_file(cmake/glibc-notice.in "${generated}/NOTICE" @ONLY)
install(FILES "${generated}/NOTICE" DESTINATION "${glibc_dir}")

# Debian's places, and then Fedora's.
file(GLOB glibc_licenses /usr/share/common-licenses/LGPL-2.1 /usr/share/doc/libc6/copyright
                         /usr/share/licenses/glibc/*)
if(NOT glibc_licenses)
  message(WARNING "Found no copy of glibc's license. Add one before you distribute the program.")
endif()
install(FILES ${glibc_licenses} DESTINATION "${glibc_dir}")
