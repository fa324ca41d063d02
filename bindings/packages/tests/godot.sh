#!/usr/bin/env bash
# Runs the addon's own tests on the zip, unpacked outside the checkout.
set -euo pipefail
source bindings/packages/files.sh
make_work_folder
unpack godot
addon=$work/addons/qipan

sed -n 's/.* = "\(bin\/.*\)"/\1/p' "$addon/qipan.gdextension" | while read -r library; do
    [ -f "$addon/$library" ] || fail "the zip lacks $library"
done
bindings/godot/tools/test.sh "$addon"
