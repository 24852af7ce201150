# shellcheck shell=bash
# Sourced by the other scripts, which set $root.

is_offered() { LC_ALL=C apt-cache policy "$1" | grep 'Candidate: [0-9]' >/dev/null; }

# Prints the first of a|b|… that apt can install.
offered_package() {
    local name
    for name in ${1//|/ }; do
        if is_offered "$name"; then break; fi
    done
    echo "$name"
}

# Prints the entries of packages.txt, in the given groups, that are not installed.
missing_packages() {
    local group entries entry names wanted=() installed
    while read -r group entries; do
        if [[ " $* " == *" $group "* ]]; then read -ra entries <<<"$entries" && wanted+=("${entries[@]}"); fi
    done <"${root:?}/Scripts/packages.txt"
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    for entry in "${wanted[@]}"; do
        names=${entry%\?}
        if grep -qxF "${names//|/$'\n'}" <<<"$installed"; then continue; fi
        if [[ $entry == "$names" ]] || is_offered "$names"; then echo "$names"; fi
    done
}

# Installs what the given groups lack. It leaves standard input and output alone: they may carry audio.
install_packages() {
    command -v dpkg-query >/dev/null || return 0 # Elsewhere, CMake names what is missing.
    local missing entry packages=() as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    {
        echo "Installing missing packages${as_root[*]:+ through sudo}: ${missing[*]%%|*}"
        "${as_root[@]}" apt-get update -qq
        for entry in $(missing_packages "$@"); do packages+=("$(offered_package "$entry")"); done
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
    } </dev/null >&2
}
