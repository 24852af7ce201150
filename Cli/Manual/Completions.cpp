#include "Manual.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace longtail::cli {
namespace {

/// In single quotes and on one line, as all three shells read it.
std::string quote(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    std::string result;
    for (const char letter : text)
        result += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return '\'' + result + '\'';
}

std::string wordsOf(const Offer& offer) {
    return fmt::format("{}", fmt::join(offer.words, " "));
}

std::vector<std::string> namesOf(const Option& option) {
    std::vector<std::string> names{option.shortName(), option.longName()};
    std::erase(names, "");
    return names;
}

std::string bashCase(const Command& command) {
    std::string text = fmt::format("    {})\n        case $prev in\n", command.name);
    std::vector<std::string> names;
    Offer unnamed;
    const auto offering = [](const Offer& offer) {
        return fmt::format("offers={} files={}", quote(wordsOf(offer)), offer.files);
    };
    for (const Option& option : command.options) {
        if (!option.isNamed()) {
            unnamed = option.offer;
            continue;
        }
        std::ranges::copy(namesOf(option), std::back_inserter(names));
        if (!option.value.empty())
            text +=
                fmt::format("        {}) {} ;;\n", fmt::join(namesOf(option), " | "), offering(option.offer));
    }
    return text + fmt::format("        *) if [[ $cur == -* ]]; then {}; else {}; fi ;;\n        esac ;;\n",
                              offering({names}), offering(unnamed));
}

std::string zshSpecifications(const Option& option) {
    const std::string action =
        fmt::format(":{}:{{compadd -- {}{}}}", option.isNamed() ? option.value : option.name,
                    escaped(wordsOf(option.offer), ":"), option.offer.files ? "; _files" : "");
    if (!option.isNamed())
        return " \\\n    " + quote('*' + action);
    std::string text;
    const bool isFlag = option.value.empty();
    for (const std::string& name : namesOf(option))
        text +=
            " \\\n    " + quote(fmt::format("*{}{}[{}]{}", name, isFlag || !name.starts_with("--") ? "" : "=",
                                            escaped(option.help, "[]:"), isFlag ? "" : action));
    return text;
}

std::string fishArguments(const Option& option) {
    std::string text = option.offer.files ? " -F" : "";
    if (!option.offer.words.empty())
        text += " -a " + quote(wordsOf(option.offer));
    if (!option.isNamed())
        return text;
    for (const std::string& name : namesOf(option))
        text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (!option.value.empty())
        text += option.offer.files ? " -r" : " -x";
    return text + " -d " + quote(option.help);
}

} // namespace

std::string bashCompletion(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + ' ';
        cases += bashCase(command);
    }
    return fmt::format(R"(_longtail() {{
    local cur prev words cword split offers='' files=false
    _init_completion -s -n : || return
    ((cword > 1)) || offers='{}--help --version'
    ((cword == 1)) || case ${{words[1]}} in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$cur")
    if $files; then _filedir; fi
    __ltrim_colon_completions "$cur"
}}
complete -F _longtail longtail
)",
                       names, cases);
}

std::string zshCompletion(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += "\n    " + quote(command.name + ':' + command.summary);
        cases += command.name + ") _arguments";
        for (const Option& option : command.options)
            cases += zshSpecifications(option);
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef longtail
local -a subcommands=({})
if ((CURRENT == 2)); then
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fishCompletion(const std::vector<Command>& commands) {
    std::string text = "complete -c longtail -f\n";
    for (const Command& command : commands) {
        text += fmt::format("complete -c longtail -n __fish_use_subcommand -a {} -d {}\n", command.name,
                            quote(command.summary));
        for (const Option& option : command.options)
            text += fmt::format("complete -c longtail -n '__fish_seen_subcommand_from {}'{}\n", command.name,
                                fishArguments(option));
    }
    return text;
}

} // namespace longtail::cli
