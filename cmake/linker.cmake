# Makes cargo link with the C compiler and its flags. Sets `linker_flags`, and the further
# `shared_flags` for the shared library and `program_flags` for the program.
set(linker "${CMAKE_C_COMPILER}")
if(CMAKE_C_COMPILER_ARG1 AND CMAKE_HOST_UNIX)
  # With CC="ccache gcc", the word gcc must come before all of rustc's arguments. That takes a
  # script.
  file(WRITE "${PROJECT_BINARY_DIR}/CMakeFiles/cc"
       "#!/bin/sh\nexec '${CMAKE_C_COMPILER}' ${CMAKE_C_COMPILER_ARG1} \"$@\"\n")
  file(COPY "${PROJECT_BINARY_DIR}/CMakeFiles/cc" DESTINATION "${PROJECT_BINARY_DIR}/linker"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(linker "${PROJECT_BINARY_DIR}/linker/cc")
endif()

string(REGEX MATCHALL "--(sysroot|target)=[^ ]+" linker_flags "${CMAKE_C_FLAGS}")
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
  list(APPEND linker_flags "${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
endif()
if(CMAKE_SYSROOT)
  list(APPEND linker_flags "--sysroot=${CMAKE_SYSROOT}")
endif()
list(TRANSFORM linker_flags PREPEND -Clink-arg=)
if(NOT MSVC)
  list(APPEND linker_flags "-Clinker=${linker}")
endif()

separate_arguments(shared_flags NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
list(TRANSFORM shared_flags PREPEND -Clink-arg=)
separate_arguments(program_flags NATIVE_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
list(TRANSFORM program_flags PREPEND -Clink-arg=)
