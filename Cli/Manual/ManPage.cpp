#include "Manual.h"

#include <fmt/ranges.h>

#include <map>
#include <set>
#include <sstream>

namespace longtail::cli {
namespace {

/// Each line becomes one that roff prints, and never a request.
std::string lines(const std::string& text) {
    std::string result;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream >> std::ws, line);)
        result += "\\&" + escaped(line, "\\-") + '\n';
    return result;
}

std::string entry(const Option& option) {
    const std::string names =
        option.shortName().empty() ? option.name : option.shortName() + ", " + option.longName();
    return fmt::format(".TP\n\\fB{}\\fR{}\n{}", escaped(names, "-"),
                       option.value.empty() ? "" : " \\fI" + option.value + "\\fR", lines(option.help));
}

std::string synopsis(const Command& command) {
    std::string text = fmt::format("\\fBlongtail {}\\fR [\\fIOPTION\\fR...]", command.name);
    for (const Option& option : command.options)
        if (!option.isNamed())
            text += fmt::format(" \\fI{}\\fR{}", option.name, option.value);
    return text + "\n.br\n";
}

std::string section(const Command& command) {
    std::string text = fmt::format(".SS longtail {}\n{}", command.name, lines(command.summary + '.'));
    for (const Option& option : command.options)
        if (option.group.empty())
            text += entry(option);
    return text + ".PP\nExamples:\n.PP\n.EX\n" + lines(command.examples) + ".EE\n";
}

/// Each group once, with the commands that take it.
std::string sharedOptions(const std::vector<Command>& commands) {
    std::map<std::string, std::set<std::string>> users;
    std::map<std::string, std::string> entries;
    std::set<std::string> seen;
    for (const Command& command : commands)
        for (const Option& option : command.options)
            if (!option.group.empty()) {
                users[option.group].insert(command.name);
                entries[option.group] += seen.insert(option.name).second ? entry(option) : "";
            }
    std::string text;
    for (const auto& [group, names] : users)
        text += fmt::format(".SS {} ({})\n{}", group, fmt::join(names, ", "), entries[group]);
    return text;
}

} // namespace

std::string manPage(const std::vector<Command>& commands) {
    std::string synopses;
    std::string sections;
    for (const Command& command : commands) {
        synopses += synopsis(command);
        sections += section(command);
    }
    return fmt::format(R"(.TH LONGTAIL 1 "" "Longtail {}"
.SH NAME
longtail \- {}
.SH SYNOPSIS
{}\fBlongtail \-\-version\fR
.SH DESCRIPTION
Results go to standard output, and messages and progress to standard error.
An output appears whole or not at all, and never replaces a file without \fB\-\-force\fR.
.SH COMMANDS
{}.SH SETTINGS
{}.SH EXIT STATUS
0 when done, 1 when the job failed, 2 when the call was wrong.
.SH SEE ALSO
The manual, in \fIshare/doc/longtail\fR under the prefix where Longtail is installed.
)",
                       LONGTAIL_VERSION, programSummary, synopses, sections, sharedOptions(commands));
}

} // namespace longtail::cli
