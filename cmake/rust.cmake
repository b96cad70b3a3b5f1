# Finds cargo, and the Rust target that matches the C compiler's. Sets `rust_target`, its
# configuration `rust_cfg`, and `cargo_environment`, or stops with an explanation.

# A distribution's cargo is often too old, so rustup's comes first.
set(rustup_dirs "")
foreach(home "$ENV{CARGO_HOME}" "$ENV{HOME}/.cargo" "$ENV{USERPROFILE}/.cargo")
  if(home)
    list(APPEND rustup_dirs "${home}/bin")
  endif()
endforeach()
find_program(CHESS_COUNT_CARGO cargo HINTS ${rustup_dirs} NO_CMAKE_FIND_ROOT_PATH
             DOC "The cargo that builds chess-count")
execute_process(COMMAND "${CHESS_COUNT_CARGO}" -vV OUTPUT_VARIABLE about
                WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
if(CHESS_COUNT_FULL OR CHESS_COUNT_PROGRAM)
  set(oldest_rust 1.89)
  set(alternative " With -DCHESS_COUNT_FULL=OFF, chess_count::core needs only Rust 1.85.")
else()
  set(oldest_rust 1.85)
  set(alternative "")
endif()
string(CONCAT advice "Install Rust ${oldest_rust} or later from https://rustup.rs, or name it in "
                     "CHESS_COUNT_CARGO.${alternative} The binary archive needs no Rust.")
if(NOT about MATCHES "^cargo ([0-9.]+)")
  message(FATAL_ERROR "chess-count is written in Rust, and found no working cargo. ${advice}")
elseif(CMAKE_MATCH_1 VERSION_LESS oldest_rust)
  message(FATAL_ERROR "${CHESS_COUNT_CARGO} is too old, at ${CMAKE_MATCH_1}. ${advice}")
endif()
string(REGEX MATCH "host: ([^\r\n]+)" host "${about}")
set(host "${CMAKE_MATCH_1}")

# Use the rustc that belongs to this cargo, even if another comes first on the path.
get_filename_component(cargo_dir "${CHESS_COUNT_CARGO}" DIRECTORY)
find_program(CHESS_COUNT_RUSTC rustc HINTS "${cargo_dir}" NO_CMAKE_FIND_ROOT_PATH)
mark_as_advanced(CHESS_COUNT_RUSTC)
set(cargo_environment "${CMAKE_COMMAND}" -E env "RUSTC=${CHESS_COUNT_RUSTC}")

set(CHESS_COUNT_RUST_TARGET "" CACHE STRING "Rust's target triple, when it is not the host's")
list(LENGTH CMAKE_OSX_ARCHITECTURES architectures)
if(APPLE AND architectures GREATER 1)
  message(FATAL_ERROR "chess-count builds for one of CMAKE_OSX_ARCHITECTURES at a time. Build "
                      "each, and join them with lipo.")
elseif(CHESS_COUNT_RUST_TARGET)
  set(rust_target "${CHESS_COUNT_RUST_TARGET}")
elseif(CMAKE_CROSSCOMPILING OR CMAKE_C_COMPILER_TARGET OR CMAKE_C_FLAGS MATCHES "-target[= ]")
  message(FATAL_ERROR "To cross-compile chess-count, set CHESS_COUNT_RUST_TARGET to Rust's name "
                      "for the target, such as aarch64-unknown-linux-gnu.")
elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
  string(REPLACE arm64 aarch64 rust_target "${CMAKE_OSX_ARCHITECTURES}-apple-darwin")
elseif(CMAKE_SIZEOF_VOID_P EQUAL 4)
  string(REGEX REPLACE "^x86_64" i686 rust_target "${host}")
else()
  set(rust_target "${host}")
endif()

execute_process(
  COMMAND "${CHESS_COUNT_RUSTC}" --target ${rust_target} --print target-libdir --print cfg
  OUTPUT_VARIABLE rust_cfg WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
string(REGEX MATCH "^[^\r\n]+" target_libraries "${rust_cfg}")
math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
if(NOT IS_DIRECTORY "${target_libraries}")
  message(FATAL_ERROR "The C compiler's target needs Rust's ${rust_target}, which is not "
                      "installed. Run: rustup target add ${rust_target}")
elseif(NOT rust_cfg MATCHES "target_pointer_width=.${bits}")
  message(FATAL_ERROR "The C compiler has ${bits}-bit pointers, and Rust's ${rust_target} does "
                      "not. Set CHESS_COUNT_RUST_TARGET to a target that does.")
endif()

if(APPLE AND CMAKE_OSX_SYSROOT)
  list(APPEND cargo_environment "SDKROOT=${CMAKE_OSX_SYSROOT}")
endif()
if(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
  list(APPEND cargo_environment "MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
endif()
