#!/usr/bin/env bash
# exports.sh HEADER LIBRARY: the library exports the functions that the header declares, and no more.
set -euo pipefail

declared=$(sed -nE '/^(static|typedef)/d; s/^[A-Za-z][^(]*[ *]([a-z0-9_]+)\(.*/\1/p' "$1" | sort)
exported=$(nm --dynamic --defined-only --format=just-symbols "$2" | sort)

diff --unified=0 --label "$1" --label "$2" <(echo "$declared") <(echo "$exported")
if grep -Ev '^(qipan|tactics|xiangqi)_' <<<"$exported"; then
    echo "these exports lack one of Qipan's prefixes" >&2
    exit 1
fi
echo "exports: $(wc -l <<<"$exported") functions, as declared"
