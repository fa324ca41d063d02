#!/usr/bin/env bash
# describe.sh HEADER: prints the header's ABI, an entry a line, as "KIND NAME = DESCRIPTION".
# Sizes and offsets are the compiler's, so they are those of a 64-bit platform.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Without its includes, what is left of the preprocessed header is its own.
grep -v '^#include' "$1" | "${CC:-cc}" -E -P -dD -undef -x c - |
    awk -f "$(dirname "$0")/entries.awk" >"$work/describe.c"
"${CC:-cc}" -include "$1" "$work/describe.c" -o "$work/describe"
"$work/describe"
