#!/usr/bin/env bash
# check.sh HEADER: fails unless the header keeps every entry of the baseline.
set -euo pipefail
here=$(dirname "$0")

"$here/describe.sh" "$1" | awk -f "$here/compare.awk" "$here/baseline.txt" -
