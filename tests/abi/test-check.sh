#!/usr/bin/env bash
# Edits a copy of the header, to show that the check refuses breaks and accepts additions.
set -euo pipefail

header=$(mktemp --suffix=.h)
trap 'rm -f "$header"' EXIT

# check_edit SED_SCRIPT: prints the check's complaints, or "accepted".
check_edit() {
    sed -E "$1" include/qipan.h >"$header"
    if cmp -s include/qipan.h "$header"; then
        echo "the edit changed nothing"
    elif tests/abi/check.sh "$header"; then
        echo accepted
    fi
}

# expect WORDS SED_SCRIPT
expect() {
    local verdict
    verdict=$(check_edit "$2")
    if [[ $verdict != *"$1"* || ($1 != accepted && $verdict == *accepted) ]]; then
        echo "after $2, expected \"$1\", but got \"$verdict\"" >&2
        exit 1
    fi
}

expect 'function xiangqi_undo is gone' '/^QipanStatus xiangqi_undo\(/d'
expect 'function xiangqi_seek' '/xiangqi_seek\(/s/uint32_t/uint64_t/'
expect 'function xiangqi_piece_at' '/xiangqi_piece_at\(/s/x, int32_t y/y, int32_t x/'
expect 'initialiser tactics_danger_query' 's/(tactics_danger_query\()uint32_t/\1uint8_t/'
expect 'type QipanStatus' 's/int32_t QipanStatus/int64_t QipanStatus/'
expect 'constant TACTICS_SQUARE_8' 's/(#define TACTICS_SQUARE_8) .*/\1 9/'
expect 'constant TACTICS_MAX_SIDE' 's/(#define TACTICS_MAX_SIDE) .*/\1 999/'
expect 'field TacticsUnit.climb' 's/^    uint32_t climb;/    float climb;/'
expect 'field TacticsUnit.drop' 's/^    uint32_t climb;/&\n    uint32_t jump[2];/'
expect 'TacticsCell.layer is new' 's/^\} TacticsCell;/    uint32_t layer;\n&/'

expect accepted 's/^QipanStatus xiangqi_undo\(.*/&\nQipanStatus xiangqi_resign(XiangqiBoard board);/'
expect accepted 's/^#define TACTICS_HEX_AXIAL .*/&\n#define TACTICS_TRIANGLES 99/'
expect accepted 's/^#define (TACTICS_MAX_SIDE|QIPAN_ABI_VERSION) .*/&0/'
expect accepted 's/^\} TacticsUnit;/    uint64_t layers;\n&/'
expect accepted 's/^\} TacticsUnit;/&\ntypedef struct TacticsLayer {\n    int32_t z;\n} TacticsLayer;/'
