#!/usr/bin/env bash
# programs.sh DOCUMENT...: builds each `c` fence with $COMPILE and $LINK, and runs it.
set -euo pipefail
read -ra compile <<<"${COMPILE:?}"
read -ra link <<<"${LINK:?}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# With `#line`, the compiler and `assert` name the line of the document.
awk -v work="$work" '
    /^ *```/ { close(program); program = "" }
    program { print > program }
    /^ *```c *$/ {
        program = work "/" ++count ".c"
        printf "#line %d \"%s\"\n", FNR + 1, FILENAME > program
    }' "$@"

count=0
for source in "$work"/*.c; do
    "${compile[@]}" "$source" "${link[@]}" -o "$work/program"
    if ! (cd "$work" && ./program >/dev/null); then
        echo "this program failed: $(head -n 1 "$source")" >&2
        exit 1
    fi
    count=$((count + 1))
done
echo "docs: $count C programs ran"
