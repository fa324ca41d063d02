#!/usr/bin/env bash
# snippets.sh COMPILER_COMMAND...
# Compiles and runs each ```cpp block of the docs. The word SOURCE in the command stands for it.
set -euo pipefail

out=target/cpp/snippets
rm -rf $out
mkdir -p $out
shopt -s nullglob
awk -v out=$out '
    /^```/ && file { close(file); file = ""; next }
    /^```cpp$/ {
        name = FILENAME
        gsub("/", "-", name)
        file = out "/" name "-" FNR ".cpp"
        printf "#line %d \"%s\"\n", FNR + 1, FILENAME >file
        next
    }
    file { print >file }
' README*.md docs/*.md

for snippet in "$out"/*.cpp; do
    echo "$snippet"
    "${@/#SOURCE/$snippet}" -o "${snippet%.cpp}"
    "${snippet%.cpp}" >/dev/null
done
