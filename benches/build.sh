#!/usr/bin/env bash
# Processor seconds to build from clean, the size of a stripped C program, and each C library's time
# for a small board, beside those of other checkouts.
#
#     benches/build.sh [CHECKOUT]...
set -euo pipefail
here=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
TIMEFORMAT='%U %S'

# measure TITLE COMMAND...
measure() {
    rm -rf "$work/build"
    seconds=$({ time "${@:2}" >"$work/log" 2>&1; } 2>&1) || { cat "$work/log"; exit 1; }
    awk -v title="$1" '{ printf "  %-36s%7.1f s\n", title, $1 + $2 }' <<<"$seconds"
}

cat >"$work/app.c" <<'C'
#include <chess_count.h>
int main(void) { return chess_count("#..#", 2, 1) != 2; }
C
cp "$here/benches/small_board.c" "$work"
cat >"$work/CMakeLists.txt" <<'CMAKE'
cmake_minimum_required(VERSION 3.16)
project(app C)
add_subdirectory(${CHECKOUT} chess_count)
add_executable(app app.c)
target_link_libraries(app PRIVATE chess_count::${LIBRARY})
add_executable(small_board EXCLUDE_FROM_ALL small_board.c)
target_link_libraries(small_board PRIVATE chess_count::${LIBRARY})
CMAKE

consume() {
    cmake -S "$work" -B "$work/build" -DCHECKOUT="$PWD" -DLIBRARY="$1" && cmake --build "$work/build"
}

for checkout in "$here" "$@"; do (
    cd "$checkout" && pwd
    cargo fetch -q --locked
    measure "cargo build --release" cargo build --release --target-dir "$work/build"
    measure "cargo test --no-run" cargo test --no-run --target-dir "$work/build"
    for library in chess_count core; do
        measure "CMake, chess_count::$library" consume $library
        "$work/build/app" && strip "$work/build/app"
        printf '  %-36s%7d KiB\n' "  its program" $(($(wc -c <"$work/build/app") / 1024))
        cmake --build "$work/build" --target small_board >"$work/log"
        "$work/build/small_board"
    done
) done
