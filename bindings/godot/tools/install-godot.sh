#!/bin/sh
# install-godot.sh DIR: unpacks Godot 4 and its release template from Debian's testing suite into
# DIR, with their own libraries, and writes the launcher DIR/godot. Nothing is installed on the
# system. It reads the mirror from apt, so `apt-get update` must have run once.
set -eu
mkdir -p "$1"
dir=$(cd "$1" && pwd)
# shellcheck disable=SC2016 # apt expands this, not the shell.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | head -n1)
[ -n "$mirror" ] || { echo "apt knows no Debian mirror: run apt-get update, or set GODOT" >&2; exit 1; }

mkdir -p "$dir/apt/lists/partial" "$dir/apt/archives/partial" "$dir/apt/none" "$dir/root"
: >"$dir/apt/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$dir/apt/sources.list"
cat >"$dir/apt/conf" <<END
Dir::Etc::sourcelist "$dir/apt/sources.list"; Dir::Etc::sourceparts "$dir/apt/none";
Dir::State "$dir/apt"; Dir::State::status "$dir/apt/status"; Dir::Cache "$dir/apt";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
apt-get -qq -c "$dir/apt/conf" update
apt-get -qq -c "$dir/apt/conf" install -y --download-only --no-install-recommends godot godot-template-release
for package in "$dir"/apt/archives/*.deb; do dpkg-deb -x "$package" "$dir/root"; done
rm -r "$dir/apt"

cat >"$dir/godot" <<'END'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/root
libs=$root/usr/lib/x86_64-linux-gnu
exec "$libs/ld-linux-x86-64.so.2" --library-path "$libs:$libs/pulseaudio" "$root/usr/bin/godot" "$@"
END
chmod +x "$dir/godot"
