# shellcheck shell=bash
# Sourced by the scripts here. It sets $root and $build, and moves to a scratch folder that goes at the end.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath "${1:-$root/build}")
scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch"

fail() { echo "$*" >&2 && exit 1; }

peak_db() { sox "$@" -n stats 2>&1 | awk '/^Pk lev/ { print $4 == "-inf" ? -999 : int($4) }'; }

# Both files hold the same sound, which is not silence.
same_audio() {
    local signal difference
    signal=$(peak_db "$1")
    difference=$(peak_db -m -v 1 "$1" -v -1 "$2")
    ((signal > -40 && difference < signal - 100)) || fail "$1 peaks at $signal dB, and is $difference dB from $2"
}

# dry.wav, and wet.wav as the command line in the build folder renders it. dry.f32 is for the example.
make_audio() {
    sox "$root/Resources/demo.flac" -r 48000 -c 1 -e float -b 32 dry.wav trim 0 1 gain -12
    sox dry.wav dry.f32
    sox -R -n -r 48000 cabinet.wav synth 0.2 noise fade 0 0.2 0.2
    "$build/bin/longtail" render dry.wav --ir cabinet.wav --tail cut --quiet -o wet.wav
}

# Examples/Convolve, run by the given command, gives what the command line gives.
check_example() {
    local device
    for device in cpu opencl:0; do
        "$@" cabinet.wav $device <dry.f32 | sox -t f32 -r 48000 -c 1 - example.wav
        same_audio wet.wav example.wav
    done
}

# Puts the plugins' host in the folder HOST, beside links to VST3_FOLDER's bundle and LV2_FOLDER's.
make_host() {
    mkdir -p "$1/bin"
    cp "$build/bin/test-plugin-devices" "$build/bin/longtail-gpu.so" "$1/bin"
    ln -s "$2/Longtail.vst3" "$3/Longtail.lv2" "$1/bin"
}
