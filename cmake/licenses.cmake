# A script that copies the license files of every crate that `manifest` links, and those of Rust's
# standard library, into `license_dir`.
cmake_minimum_required(VERSION 3.16...3.31)

function(run_cargo output)
  execute_process(COMMAND "${cargo}" ${ARGN} --quiet --locked --manifest-path ${manifest}
                          --no-default-features "--features=${features}"
                  OUTPUT_VARIABLE text RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "cargo could not list the crates of ${manifest}")
  endif()
  set(${output} "${text}" PARENT_SCOPE)
endfunction()

run_cargo(tree tree --target ${target} --edges normal,no-proc-macro --prefix none)
run_cargo(metadata metadata --filter-platform ${target} --format-version 1)
string(REGEX MATCHALL "[A-Za-z0-9_-]+ v[0-9][^ \r\n]*" crates "${tree}")
list(FILTER crates EXCLUDE REGEX "^chess-count")

foreach(crate IN LISTS crates)
  # CMake 3.16 cannot parse JSON. A crate's folder is in the first manifest_path after its name.
  string(REGEX REPLACE "(.*) v(.*)" "{\"name\":\"\\1\",\"version\":\"\\2\"" entry "${crate}")
  string(FIND "${metadata}" "${entry}" start)
  string(SUBSTRING "${metadata}" ${start} -1 rest)
  string(REGEX MATCH "\"manifest_path\":\"([^\"]*)Cargo.toml\"" found "${rest}")
  file(TO_CMAKE_PATH "${CMAKE_MATCH_1}" folder)
  file(GLOB files "${folder}/LICEN[CS]E*" "${folder}/COPY*" "${folder}/UNLICENSE")
  if(start LESS 0 OR NOT files)
    message(FATAL_ERROR "found no license file for ${crate}")
  endif()
  string(REPLACE " v" "-" name "${crate}")
  file(COPY ${files} DESTINATION "${license_dir}/${name}")
endforeach()

execute_process(COMMAND "${rustc}" --print sysroot
                OUTPUT_VARIABLE sysroot OUTPUT_STRIP_TRAILING_WHITESPACE)
file(GLOB files "${sysroot}/share/doc/rust*/COPYRIGHT-library.html")
file(COPY ${files} DESTINATION "${license_dir}/rust-std")
