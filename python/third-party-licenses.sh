#!/usr/bin/env bash
# Writes the notices for the code that the Python package links into a folder: THIRD-PARTY-LICENSES
# for the crates, and RUST-STD-LICENSES.html for Rust's standard library. Where a crate offers a
# choice, it takes the MIT license. After a dependency or the release's Rust version changes, run:
#
#     python/third-party-licenses.sh python
set -euo pipefail
output=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C

cmake -Dcargo=cargo -Drustc=rustc -Dtarget=x86_64-unknown-linux-gnu -Dmanifest=python/Cargo.toml \
    -Dlicense_dir="$work" -P cmake/licenses.cmake
cd "$work"
cp rust-std/COPYRIGHT-library.html "$output/RUST-STD-LICENSES.html"
for file in */LICENSE-{MIT*,WHATWG}; do
    printf '==== %s\n\n%s\n\n' "$file" "$(cat "$file")"
done >"$output/THIRD-PARTY-LICENSES"
for crate in *-[0-9]*; do
    compgen -G "$crate/LICENSE-MIT*" >/dev/null || { echo "$crate has no MIT license" >&2 && exit 1; }
done
