#!/usr/bin/env bash
# Prints the licenses of the crates that the Python package links. Where a crate offers a choice, it
# takes the MIT license. After a dependency changes, run:
#
#     python/third-party-licenses.sh > python/THIRD-PARTY-LICENSES
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C

cmake -Dcargo=cargo -Drustc=rustc -Dtarget=x86_64-unknown-linux-gnu -Dmanifest=python/Cargo.toml \
    -Dlicense_dir="$work" -P cmake/licenses.cmake
cd "$work"
for file in */LICENSE-{MIT,WHATWG}; do
    printf '==== %s\n\n%s\n\n' "$file" "$(cat "$file")"
done
for crate in *-[0-9]*; do
    test -f "$crate/LICENSE-MIT" || { echo "$crate has no LICENSE-MIT" >&2 && exit 1; }
done
