#!/usr/bin/env bash
# build.sh core|core-without-pgn|godot PLATFORM
# Builds the release binaries for one platform, into target/packages/PART/PLATFORM.
set -euo pipefail
source bindings/packages/tools.sh

part=$1 platform=$2
out=target/packages/$part/$platform
# Panic messages would otherwise name the builder's folders.
export CARGO_ENCODED_RUSTFLAGS
CARGO_ENCODED_RUSTFLAGS=$(printf -- '--remap-path-prefix=%s\x1f' "$PWD=qipan" \
    "${CARGO_HOME:-$HOME/.cargo}=cargo" "$QIPAN_TOOLS=tools")-Cstrip=symbols

case $part in
core) name=qipan kinds=cdylib,staticlib crate=(--package qipan) ;;
core-without-pgn) name=qipan kinds=cdylib crate=(--no-default-features --features engine) ;;
godot) name=qipan_godot kinds=cdylib crate=(--manifest-path bindings/godot/Cargo.toml) ;;
esac

# compile CARGO TARGET KINDS [ARGUMENT...]: leaves the output's folder in $built.
# Cargo optimises across crates only when the kinds are named, and no rlib is among them.
compile() {
    # Targets differ in their toolchains, which would rebuild each other's build scripts in one folder.
    local folder=$PWD/target/cross/$part/${2%%.*}
    "$1" rustc --release --locked "${crate[@]}" --target-dir "$folder" --target "$2" \
        --crate-type "$3" "${@:4}"
    built=$folder/${2%%.*}/release
}

# compile_with_std TARGET [ARGUMENT...]: for the targets that have no prebuilt standard library.
compile_with_std() {
    RUSTC_BOOTSTRAP=1 compile cargo "$1" "$kinds" -Zbuild-std=std,panic_unwind "${@:2}"
}

# keep_static FILE COPY: without the bitcode and debug information that Rust's own objects carry.
keep_static() {
    [ "$part" = core ] || return 0
    "$(rustc --print target-libdir)/../bin/llvm-objcopy" --strip-debug \
        --remove-section=.llvmbc --remove-section=.llvmcmd --remove-section=__LLVM,__bitcode \
        "$built/$1" "$2"
}

linux() {
    use_zig
    local lean=()
    # A standard library that can't print backtraces, which we never do, is 140 KB smaller.
    if [[ $part == core* && $1 == x86_64 ]]; then
        lean=("-Zbuild-std=std,panic_unwind" -Zbuild-std-features=panic-unwind)
        export RUSTC_BOOTSTRAP=1
    fi
    compile cargo-zigbuild "$1-unknown-linux-gnu.2.17" "$kinds" "${lean[@]}" -- \
        "-Clink-arg=-Wl,-soname,lib$name.so"
    cp "$built/lib$name.so" "$out"
    keep_static "lib$name.a" "$out/lib$name.a"
}

windows() {
    needs x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    compile_with_std x86_64-pc-windows-gnu
    cp "$built/$name.dll" "$out"
    [ "$part" = core ] || return 0
    cp "$built/libqipan.dll.a" "$out"
    keep_static libqipan.a "$out/libqipan.a"

    # For Visual C++: an import library for the same DLL, and a static library of its own.
    use_llvm
    { echo EXPORTS && bindings/cpp/exports.sh; } >"$built/qipan.def"
    llvm-dlltool -m i386:x86-64 -D qipan.dll -d "$built/qipan.def" -l "$out/qipan.dll.lib"
    use_oldest_rust
    compile cargo x86_64-pc-windows-msvc staticlib
    cp "$built/qipan.lib" "$out"
}

macos() {
    use_zig
    use_llvm
    local cpu dylibs=()
    for cpu in x86_64 aarch64; do
        compile cargo-zigbuild $cpu-apple-darwin "$kinds" -- \
            "-Clink-arg=-Wl,-install_name,@rpath/lib$name.dylib"
        dylibs+=("$built/lib$name.dylib")
        keep_static "lib$name.a" "$out/$cpu.a"
    done
    llvm-lipo -create "${dylibs[@]}" -output "$out/lib$name.dylib"
    [ "$part" = core ] || return 0
    llvm-lipo -create "$out"/{x86_64,aarch64}.a -output "$out/libqipan.a"
    rm "$out"/{x86_64,aarch64}.a
}

ios() {
    compile cargo aarch64-apple-ios staticlib
    keep_static libqipan.a "$out/libqipan.a"
}

web() {
    use_oldest_rust
    compile cargo wasm32-unknown-emscripten staticlib
    cp "$built/libqipan.a" "$out"
}

# android RUST_TARGET CLANG_TARGET
android() {
    local linkers=("$ANDROID_NDK_HOME"/toolchains/llvm/prebuilt/*/bin/"$2"21-clang)
    compile_with_std "$1" --config "target.$1.linker='${linkers[0]}'" -- \
        "-Clink-arg=-Wl,-soname,lib$name.so,-z,max-page-size=16384"
    cp "$built/lib$name.so" "$out"
    keep_static "lib$name.a" "$out/lib$name.a"
}

use_rust
rm -rf "$out"
mkdir -p "$out"
case $platform in
linux-x64) linux x86_64 ;;
linux-arm64) linux aarch64 ;;
windows-x64) windows ;;
macos | ios | web) "$platform" ;;
android-arm64) android aarch64-linux-android aarch64-linux-android ;;
android-armv7) android armv7-linux-androideabi armv7a-linux-androideabi ;;
android-x64) android x86_64-linux-android x86_64-linux-android ;;
*)
    echo "build.sh: unknown platform $platform" >&2
    exit 2
    ;;
esac
