#!/usr/bin/env bash
# Holds the README and docs/ to the given build folder, on the desktop that Scripts/desktop gives.
# A page's `sh` blocks run in order in a folder of their own, its `cpp` blocks compile, and its links lead somewhere.
# shellcheck source=Tests/Install/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/../Install/checks.sh"
PATH=$build/bin:$PATH

# Left out are the lines that build, test or benchmark, that need root, and that need a GPU.
left_out='^(cmake|ctest|sudo|brew) |^Scripts/(bench|install-plugins|lint|package|screenshot|test)\b|longtail-bench|--device gpu'

# The blocks of a page that have this language, with continued lines joined.
blocks() {
    awk -v fence="\`\`\`$2" '/^```/ { wanted = !inside && $0 == fence; inside = !inside; next } wanted' "$1" |
        sed -e :again -e '/\\$/ { N; s/\\\n//; b again' -e '}'
}

# The files that the pages speak of.
make_files() {
    ln -s "$root/Resources" .
    mkdir guitars
    sox Resources/demo.flac -r 48000 -c 1 dry.wav trim 0 1
    sox dry.wav guitars/lead.wav
    sox dry.wav -r 44100 guitars/rhythm.flac
    ffmpeg -loglevel error -i dry.wav song.m4a
    sox -R -n -r 48000 -c 2 hall.wav synth 1 noise fade 0 1 1
    sox -R -n -r 48000 cabinet.wav synth 0.05 noise fade 0 0.05 0.05
    printf '%s\n' 0.5 0.25 >eq.txt
    printf '%s\n' '/convolver/new 1 2 256 50000' '/impulse/read 1 '{'1 0.01 0 0 0 1','2 0.01 0 0 0 2'}' hall.wav' >room.conf
    printf 'dry.wav\thall.wav\tjob.wav\n' >jobs.tsv
}

# Runs a program that plays until it is stopped, and stops it once the function READY succeeds.
until_ready() {
    "${@:2}" >"$scratch/log" 2>&1 &
    until "$1"; do
        kill -0 $! 2>/dev/null || fail "$(<"$scratch/log")"
        sleep 0.05
    done
    kill $!
    wait $! || (($? == 128 + 15))
}
plays() { grep -q ' plays ' "$scratch/log"; }
has_window() { xdotool search --onlyvisible --name Longtail >/dev/null; }

# The names by which the pages call the programs.
longtail() { if [[ $1 == live ]]; then until_ready plays "$build/bin/longtail" "$@"; else command longtail "$@"; fi; }
longtail-app() { until_ready has_window "$build/bin/longtail-app" "$@"; }
Scripts/run() { longtail "$@"; }

jackd -n "$JACK_DEFAULT_SERVER" -r -d dummy -r 48000 -p 1024 >/dev/null 2>&1 &
server=$!
trap 'kill "$server"; wait; rm -rf "$scratch"' EXIT
jack_wait -w -t 60 >/dev/null 2>&1
mkdir files
(cd files && make_files)

commands=0
for page in "$root/README.md" "$root"/docs/*.md; do
    echo "== ${page#"$root"/}"
    ! blocks "$page" '' | grep -E '^(longtail|Scripts/run)' || fail "mark that block as sh, or as text"

    cp -a files "$scratch/page"
    cd "$scratch/page"
    mapfile -t lines < <(blocks "$page" sh | grep -vE "$left_out")
    for line in "${lines[@]}"; do
        echo "$ $line"
        eval "$line" </dev/null
        ((++commands))
    done
    cd "$scratch"
    rm -r page

    blocks "$page" cpp | c++ -std=c++20 -fsyntax-only -I "$build/include" -x c++ -

    while read -r target; do
        file=$(dirname "$page")/${target%%#*}
        [[ $target != '#'* ]] || file=$page
        [[ -e $file ]] || fail "there is no $target"
        [[ $target != *'#'* ]] || grep -qixE "#+ $(sed 's/.*#//; s/-/[^a-z0-9]+/g' <<<"$target")" "$file" ||
            fail "there is no heading for $target"
    done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page")
done
((commands > 0)) || fail "no command was found"
echo "$commands commands ran"
