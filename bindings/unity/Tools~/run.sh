#!/bin/sh
# run.sh dotnet|csc|mono ARGUMENT...
# Runs a tool from PATH if a suitable one is there, and otherwise installs it in $QIPAN_TOOLS.
set -eu

install() {
    if ! command -v micromamba >/dev/null; then
        echo "The C# checks need $2 on PATH, or micromamba to install it." >&2
        exit 1
    fi
    micromamba create --quiet --yes --prefix "$QIPAN_TOOLS/$1" --channel conda-forge "$2" >&2
}

NETSTANDARD=packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll

find_dotnet() {
    DOTNET_ROOT=$(dirname "$(readlink -f "$(command -v dotnet || echo /)")")
    if [ ! -f "$DOTNET_ROOT/$NETSTANDARD" ]; then
        DOTNET_ROOT=$QIPAN_TOOLS/dotnet/lib/dotnet
        [ -x "$DOTNET_ROOT/dotnet" ] || install dotnet dotnet-sdk=8
    fi
    export DOTNET_ROOT PATH="$DOTNET_ROOT:$PATH" DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 \
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
}

tool=$1
shift
case $tool in
dotnet)
    find_dotnet
    exec dotnet "$@"
    ;;
csc)
    # The language and class library of Unity 2021.3.
    find_dotnet
    compiler=$(printf '%s\n' "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll | sort -V | tail -n 1)
    exec dotnet "$compiler" -nologo -noconfig -nostdlib -langversion:9 -optimize -warn:5 \
        -warnaserror -r:"$DOTNET_ROOT/$NETSTANDARD" "$@"
    ;;
mono)
    # Older versions can't run code that uses ReadOnlySpan<T>.
    if mono --version 2>/dev/null | grep -Eq 'version 6\.1[2-9]'; then
        exec mono "$@"
    fi
    [ -x "$QIPAN_TOOLS/mono/bin/mono" ] || install mono mono=6.12
    exec "$QIPAN_TOOLS/mono/bin/mono" "$@"
    ;;
*)
    echo "run.sh: unknown tool $tool" >&2
    exit 2
    ;;
esac
