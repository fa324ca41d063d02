#!/usr/bin/env bash
# links.sh DOCUMENT...: each relative link names a file, and a heading that the file has.
set -euo pipefail
export LC_ALL=C.UTF-8

prose() { awk '/^ *```/ { fenced = !fenced } !fenced' "$1"; }

# As GitHub makes them from headings.
anchors() { prose "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'; }

status=0
for document in "$@"; do
    while IFS='#' read -r path anchor; do
        file=$(dirname "$document")/${path:-$(basename "$document")}
        if [[ ! -e $file ]]; then
            echo "$document links to $path, which doesn't exist" >&2
            status=1
        elif [[ $anchor && $file == *.md ]] && ! grep -qxF -- "$anchor" <(anchors "$file"); then
            echo "$document links to $path#$anchor, which is no heading" >&2
            status=1
        fi
    done < <(prose "$document" | grep -oP '\]\(\K(?![a-z]+:)[^) ]+')
done
exit "$status"
