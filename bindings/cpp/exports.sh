#!/bin/sh
# exports.sh: lists the functions that include/qipan.h declares.
# exports.sh functions|constants WHERE: fails unless standard input names every one of them.
set -eu

functions() {
    sed -nE '/^static /d; s/^[A-Za-z].*[ *]([a-z0-9_]+)\(.*/\1/p' include/qipan.h
}

# Limits and versions are plain numbers, which every language uses as they are.
constants() {
    sed -nE '/_MAX_|_VERSION/d; s/^#define ([A-Z0-9_]+) .*/\1/p' include/qipan.h
}

if [ $# = 0 ]; then
    functions
    exit
fi
named=$(grep -ioE '(qipan|tactics|xiangqi)_[a-z0-9_]+' || echo nothing)
declared=$("$1")
if missing=$(echo "$declared" | grep -Fvx "$named"); then
    printf 'These %s are missing from %s:\n%s\n' "$1" "$2" "$missing" >&2
    exit 1
fi
