#!/usr/bin/env bash
# What bash, zsh and fish offer, with the completions from the given build folder.
# shellcheck disable=SC2016 # The other shells expand what is in single quotes.
# shellcheck source=Tests/Install/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
manual=$build/Cli/Manual
export HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_DATA_HOME=$PWD PATH=$build/bin:$PATH
mkdir functions files
cp "$manual/longtail.zsh" functions/_longtail
cd files
touch take.wav hall.wav

# Types a line and Tab into a shell at a terminal, and prints the arguments that the line has become.
completed() {
    local start setup
    case $1 in
    bash) start='bash --norc' setup="source /usr/share/bash-completion/bash_completion; source '$manual/longtail.bash'" ;;
    zsh) start='zsh -f' setup='fpath=(~/functions $fpath); autoload compinit; compinit -u' ;;
    esac
    TERM=dumb zsh -fc 'zmodload zsh/zpty; zpty shell $0
        zpty -w shell "$1; longtail() { echo \"<<\"\"longtail \$*>>\"; }; echo rea\"\"dy"; zpty -r shell text "*ready*"
        zpty -w shell "$2"; zpty -r shell text "*<<longtail*>>*"; print -r -- ${${text##*<<}%%>>*}' "$start" "$setup" "$2"$'\t'
}

# The line, with a Tab at its end, gains the given letters in each shell.
expect() {
    local shell result
    for shell in bash zsh; do
        result=$(completed $shell "$1")
        [[ $result == "$1$2" ]] || fail "$shell completes '$1' to '$result'"
    done
    result=$(fish --no-config -c 'source $argv[1]; complete -C $argv[2]' "$manual/longtail.fish" "$1" | cut -f 1)
    [[ ${result:-${1##* }} == "${1##* }$2" ]] || fail "fish completes '$1' to '$result'"
}

expect 'longtail ren' der
expect 'longtail render --skip' -existing
expect 'longtail render ta' ke.wav
expect 'longtail render take.wav --ir ha' ll.wav
expect 'longtail render take.wav --ir builtin:ca' thedral
expect 'longtail render --layout=tr' ue-stereo
expect 'longtail render --tail k' eep
expect 'longtail live --preset factory:vocal-p' late
expect 'longtail live --normalize of' f
expect 'longtail live --threads ta' ''
expect 'longtail info builtin:p' late
expect 'longtail devices --j' son
