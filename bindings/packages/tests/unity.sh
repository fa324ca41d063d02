#!/usr/bin/env bash
# Compiles a game against the UPM tarball's sources, unpacked outside the checkout, and runs it on
# Mono with the tarball's own Linux plug-in. Unity itself is not involved.
set -euo pipefail
source bindings/packages/files.sh
make_work_folder
unpack unity
package=$work/package
tools=$PWD/bindings/unity/Tools~

"$tools/meta.sh" check "$package"
test -f "$package/package.json"
cp bindings/packages/tests/Game.cs "$work"
cd "$work"
mapfile -t sources < <(find "$package/Runtime" -name '*.cs' -not -path '*/Runtime/Unity/*')
"$tools/run.sh" csc -unsafe -out:Game.exe Game.cs "${sources[@]}"
LD_LIBRARY_PATH=$package/Plugins/Linux/x86_64 "$tools/run.sh" mono Game.exe
echo "The Unity package passed"
