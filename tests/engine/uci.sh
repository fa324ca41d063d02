#!/bin/sh
# Talks to the UCI example, and has the match runner referee a few games of it.
set -eu
tools=$1

expect() {
  reply=$(printf '%b\n' "$1" | "$tools/uci")
  echo "$reply" | grep -Eq "$2" || { printf 'sent %s\nwanted %s\ngot %s\n' "$1" "$2" "$reply"; exit 1; }
}

expect 'uci' '^uciok$'
expect 'position startpos moves h2e2\ngo nodes 2000' '^bestmove [a-i][5-9][a-i][0-9]$'
expect 'go nodes 2000' ' nodes 2000 '
expect 'go movetime 10' '^bestmove [a-i][0-4]'
expect 'go wtime 300 btime 300 winc 0 binc 0' '^bestmove [a-i][0-4]'
expect 'go infinite\nstop' '^bestmove [a-i][0-4]'
expect 'position fen 4k4/R8/9/9/9/9/9/9/9/3K3R1 w\ngo depth 3' 'score mate 1 '
expect 'position fen 4k2R1/R8/9/9/9/9/9/9/9/3K5 b\ngo depth 3' '^bestmove \(none\)$'
expect 'position startpos moves a0a5' '^info string error: '

"$tools/match" levels 4 "$tools/uci" 2 2>/dev/null | grep -Eq '^level 2 against level 1: [0-9.]+% .* in 4 games$'
