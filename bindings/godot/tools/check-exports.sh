#!/bin/sh
# Fails if the C header has a function or constant that the shim doesn't use and that has no reason
# to be left out, or if the shim reaches the library by any way but `qipan::ffi`.
set -eu
cd "$(dirname "$0")/.."

# Patterns of the names that GDScript needs no way to, each with its reason.
left_out='
qipan_status_name         Statuses become Godot errors, which error_string() names.
tactics_attack_distances  A unit lists its distances in an array.
tactics_danger_zone       It is tactics_danger_zone_for without options.
QIPAN_NULL_POINTER        Only a bug in the shim could cause it, so it is ERR_BUG.
QIPAN_INVALID_HANDLE      Likewise.
QIPAN_INTERNAL_ERROR      It is ERR_BUG.
QIPAN_ABI_VERSION         The library is linked in, so it equals qipan_abi_version().
XIANGQI_TEXT_CAPACITY     Scripts size no buffers.
[A-Z]*_MAX_[A-Z_]*        An error names the limit that was passed.
'
patterns=$(echo "$left_out" | awk 'NF { print $1 }')
exports=$(sed -nE 's/^#define ([A-Z0-9_]+) .*/\1/p; s/^[a-zQ][^(]*[ *]([a-z_]+)\(.*/\1/p' \
    ../../include/qipan.h | grep -vxF "$(sed -nE 's/^static inline \w+ (\w+).*/\1/p' ../../include/qipan.h)")
used=$(grep -rhv '^ *//' src | grep -oE '\b(qipan|tactics|xiangqi|QIPAN|TACTICS|XIANGQI)_\w+')

if echo "$exports" | grep -vxF "$used" | grep -vx "$patterns"; then
    echo "Godot has no way to the exports above. Use them in bindings/godot/src." >&2
    exit 1
fi
if grep -rnP '\bqipan::(?!ffi\b)' src; then
    echo "The shim may call only the exported C functions." >&2
    exit 1
fi
echo "Godot reaches $(echo "$exports" | grep -cxF "$used") of the header's $(echo "$exports" | wc -l) names, and needs no other."
