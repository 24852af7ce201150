#!/usr/bin/env bash
# The fields and files of the Debian package from the given build folder. bare-root.sh installs it.
# shellcheck source=Tests/Install/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
cpack --config "$build/CPackConfig.cmake" -B "$PWD"

depends=$(dpkg-deb --field longtail_*.deb Depends)
recommends=$(dpkg-deb --field longtail_*.deb Recommends)
[[ $depends == *libsndfile*libx11* && $depends != *@(opencl|clfft|jack)* ]] || fail "it depends on $depends"
[[ $recommends == *clfft*opencl* ]] || fail "it recommends $recommends"

dpkg-deb --extract longtail_*.deb tree
cd tree/usr
ls bin/longtail{,-app} lib/vst3/Longtail.vst3/Contents/*/longtail-gpu.so lib/lv2/Longtail.lv2/longtail-gpu.so \
    include/longtail/Convolver.h share/{man/man1/longtail.1.gz,applications/longtail.desktop,doc/longtail/copyright} \
    share/{bash-completion/completions/longtail,zsh/vendor-completions/_longtail,fish/vendor_completions.d/longtail.fish}
