#!/usr/bin/env bash
# Installs the package from the given build folder in a bare root of this system's release, where there is no checkout,
# and uses it: first without OpenCL, then with it. It needs root, the network and Scripts/desktop.
# shellcheck source=Tests/Install/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
# shellcheck source=/dev/null
source /etc/os-release
debootstrap --variant=minbase "$VERSION_CODENAME" bare >/dev/null
bare=$PWD/bare
cd bare/root
make_audio
make_host host /usr/lib/vst3 /usr/lib/lv2
cp -r "$root/Examples/Convolve" .
cpack --config "$build/CPackConfig.cmake" -B "$scratch"
cp "$scratch"/longtail_*.deb longtail.deb

# The mounts end with the command.
# shellcheck disable=SC2016
enter=(unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /sys "$0/sys"; exec chroot "$0" "$@"' "$bare"
    env -i -C /root PATH=/usr/sbin:/usr/bin HOME=/root DEBIAN_FRONTEND=noninteractive DISPLAY="$DISPLAY")
inside() { "${enter[@]}" "$@"; }
install() { inside apt-get install -qq --no-install-recommends "$@" >/dev/null; }

check_render() {
    inside longtail render dry.wav --ir cabinet.wav --tail cut --device "$1" --force -o inside.wav
    same_audio wet.wav inside.wav
}

echo "== With the package's dependencies alone"
install ./longtail.deb
[[ -z $(find "$bare/usr" -name 'libOpenCL*' -o -name 'libclFFT*') ]] || fail "the package brought OpenCL"
check_render auto
inside longtail devices | grep 'install an OpenCL loader'
inside host/bin/test-plugin-devices '[anywhere]'
"${enter[@]}" longtail-app cabinet.wav dry.wav &
timeout 60 xdotool search --sync --onlyvisible --name 'dry.wav through cabinet' || { kill $! && fail "the app has no window"; }
kill $!
wait $!

echo "== With what it recommends, and an OpenCL driver"
recommended=$(dpkg-deb --field longtail.deb Recommends)
inside apt-get satisfy -qq --no-install-recommends "$recommended" pocl-opencl-icd >/dev/null
check_render opencl:0
inside host/bin/test-plugin-devices '[opencl]'

echo "== With a compiler"
install g++ cmake make
inside cmake -S Convolve -B example --log-level=WARNING
inside cmake --build example
check_example inside example/convolve
