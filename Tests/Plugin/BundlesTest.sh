#!/usr/bin/env bash
# What the dynamic linker sees of the bundles in the given folder.
set -euo pipefail
fail() { echo "$*" >&2 && exit 1; }

check() {
    local binary=$1 expected=$2 exported
    exported=$(nm --dynamic --defined-only --format=just-symbols "$binary" | LC_ALL=C sort | xargs)
    [[ $exported == "$expected" ]] || fail "$binary exports $exported"
    [[ $(ldd "$binary") != *@(OpenCL|clFFT)* ]] || fail "$binary cannot load without OpenCL"
    [[ $(readelf --dynamic "$binary") == *NODELETE* ]] || fail "$binary can be unloaded"
    [[ ! -e $folder/longtail-gpu.so ]] || cmp "$folder/longtail-gpu.so" "${binary%/*}/longtail-gpu.so"
}

folder=$1
check "$folder"/Longtail.vst3/Contents/*-linux/Longtail.so "GetPluginFactory ModuleEntry ModuleExit"
check "$folder/Longtail.lv2/libLongtail.so" "lv2_descriptor lv2ui_descriptor"
