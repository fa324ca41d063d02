#!/usr/bin/env bash
# Uses the last commit from its git URL, through CMake's FetchContent and as a Rust dependency.
set -euo pipefail
source bindings/packages/tests/consumer.sh

url=file://$PWD
commit=$(git rev-parse HEAD)

for shared in OFF ON; do
    build_game -DGIT_URL="$url" -DGIT_TAG="$commit" -DQIPAN_SHARED_LIBS=$shared \
        -DEXAMPLE="$PWD/examples/first_turn.cpp"
    check_linkage $shared "$work/build/game"
    check_linkage $shared "$work/build/cpp_game"
    echo "FetchContent with QIPAN_SHARED_LIBS=$shared passed"
done

cargo new --quiet --vcs none "$work/rust_game"
manual_block rust 1 >"$work/rust_game/src/main.rs"
cd "$work/rust_game"
cargo add --quiet qipan --git "$url" --rev "$commit"
cargo run --quiet
echo "The Rust git dependency passed"
