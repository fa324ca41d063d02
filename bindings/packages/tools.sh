# shellcheck shell=bash
# Sourced. Each use_ function puts a pinned toolchain on PATH, installing it in $QIPAN_TOOLS first.

# needs COMMAND DEBIAN_PACKAGE
needs() {
    if ! command -v "$1" >/dev/null; then
        echo "This needs $1: install $2. docs/platforms.md lists all that is needed." >&2
        exit 1
    fi
}

# use_conda NAME PACKAGE...
use_conda() {
    local prefix=$QIPAN_TOOLS/$1
    shift
    if [ "$(cat "$prefix/installed" 2>/dev/null)" != "$*" ]; then
        needs micromamba micromamba
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
        echo "$*" >"$prefix/installed"
    fi
    PATH=$prefix/bin:$PATH
}

# The oldest Rust that builds the Godot shim.
use_rust() {
    use_conda rust-1.94.0 rust=1.94.0 rust-src=1.94.0 rust-std-aarch64-unknown-linux-gnu \
        rust-std-{aarch64,x86_64}-apple-darwin rust-std-aarch64-apple-ios
}

# The oldest Rust that builds the core. conda-forge has these two targets for no later one.
use_oldest_rust() {
    use_conda rust-1.93.1 rust=1.93.1 rust-std-wasm32-unknown-emscripten \
        rust-std-x86_64-pc-windows-msvc
}

# in_emscripten COMMAND...: it needs its activation script, and brings its own Python and Clang.
in_emscripten() {
    (use_conda emscripten emscripten=3.1.58)
    micromamba run --prefix "$QIPAN_TOOLS/emscripten" "$@"
}

# Zig links for an old glibc, and for macOS without Apple's SDK.
use_zig() {
    local prefix=$QIPAN_TOOLS/zig
    if [ ! -x "$prefix/bin/cargo-zigbuild" ]; then
        python3 -m venv "$prefix"
        "$prefix/bin/pip" install --quiet ziglang==0.14.1 cargo-zigbuild==0.24.1 >&2
    fi
    PATH=$prefix/bin:$PATH
}

use_llvm() {
    needs llvm-config llvm
    PATH=$PATH:$(llvm-config --bindir)
}
