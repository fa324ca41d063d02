#!/usr/bin/env bash
# run.sh PROGRAM.exe: runs it under Wine, with Unix line ends.
set -euo pipefail
source bindings/packages/tools.sh

needs wine "wine and wine64"
x86_64-w64-mingw32-gcc -shared tests/platforms/wine/bcryptprimitives.c -ladvapi32 \
    -o "$(dirname "$1")/bcryptprimitives.dll"
WINEPREFIX=$QIPAN_TOOLS/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine "$1" | tr -d '\r'
