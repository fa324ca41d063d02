#!/bin/sh
# skip.sh WHAT WHY: names a check that can't run on this machine. Under CI that is a failure.
echo "SKIPPED: $1 ($2)"
[ -z "${CI:-}" ]
