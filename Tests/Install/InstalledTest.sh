#!/usr/bin/env bash
# What `cmake --install` makes of the given build folder, after it has been moved.
# shellcheck source=Tests/Install/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
export DISPLAY=none # Or JUCE tries :0, which may be another test's.
make_audio
cmake --install "$build" --prefix "$PWD/first" >/dev/null
prefix="$PWD/moved here"
mv first "$prefix"

echo "== The command line, also through a link"
ln -s "$prefix/bin/longtail" link
for device in cpu opencl:0; do
    ./link render dry.wav --ir cabinet.wav --tail cut --device $device -o "$device.wav"
    same_audio wet.wav "$device.wav"
done

echo "== The man page has every option that the help has"
page=$prefix/share/man/man1/longtail.1
mandoc -T lint -W error "$page"
for command in render live info devices; do
    for option in $(./link $command --help | grep -oE -- '--[a-z-]+'); do
        grep -qF -- "${option//-/\\-}\\fR" "$page" || fail "the man page lacks $option"
    done
done

echo "== Each header stands alone, and the example builds"
for header in "$prefix"/include/longtail/*.h; do
    c++ -std=c++20 -fsyntax-only -I "$prefix/include" -x c++ - <<<"#include <longtail/${header##*/}>"
done
cmake -S "$root/Examples/Convolve" -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix" --log-level=WARNING
cmake --build example
check_example example/convolve
exported=$(nm --dynamic --defined-only --demangle --format=just-symbols "$(find "$prefix" -name liblongtail.so)")
! grep -v 'longtail::' <<<"$exported" || fail "the library exports the symbols of others"

echo "== The plugins, for all users and for one"
make_host system "$prefix/lib/vst3" "$prefix/lib/lv2"
system/bin/test-plugin-devices '[opencl]'
cmake --install "$build" --component user-plugins --prefix "$PWD/home" >/dev/null
make_host user "$PWD/home/.vst3" "$PWD/home/.lv2"
user/bin/test-plugin-devices '[opencl]'
