#include "Parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace longtail::cli {
namespace {

class Help final : public CLI::Formatter {
public:
    Help() { column_width(28); }

    std::string
    make_option_opts(const CLI::Option* option) const override { // NOLINT(readability-identifier-naming)
        return option->get_option_text().empty() ? "" : ' ' + option->get_option_text();
    }
};

void addOption(CLI::App& app, const Option& option) {
    CLI::Option* added =
        option.value.empty() ? app.add_flag(option.name, option.help) : app.add_option(option.name);
    if (!option.value.empty())
        added->description(option.help)->option_text(option.value);
    if (!option.isNamed())
        added->expected(1, -1)->allow_extra_args();
    added->group(option.group.empty() ? "Options" : option.group)->take_all();
}

/// `--reverse on` would otherwise be a flag and an input.
void joinSwitches(std::vector<std::string>& arguments) {
    for (std::size_t index = 1; index < arguments.size(); ++index) {
        std::string& before = arguments[index - 1];
        const bool takesValue =
            before.size() > 2 && before.starts_with("--") && before.find('=') == std::string::npos;
        if (takesValue && (arguments[index] == "on" || arguments[index] == "off")) {
            before += '=' + arguments[index];
            arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

/// In `dry.wav --ir left.wav right.wav`, as a wildcard also gives it, the last would become an input.
void refuseSecondValues(const CLI::App& app, const Command& command) {
    const std::vector<CLI::Option*>& order = app.parse_order();
    const auto first = std::ranges::find_if(order, &CLI::Option::get_positional);
    for (const Option& option : command.options)
        for (auto at = first; at != order.end() && at + 1 != order.end(); ++at)
            if (option.isList && (*at)->check_name(option.longName()) && at[1]->get_positional())
                throw UsageError(option.longName() +
                                 " takes one file, and another follows it: give each its own " +
                                 option.longName() + ", or put the inputs together");
}

void takeValues(const CLI::App& app, const Option& option) {
    const std::string name = option.longName();
    try {
        for (const std::string& value : app.get_option(name)->results())
            option.take(option.value.empty() && value == "true" ? "on" : value);
    } catch (const Error& error) {
        throw UsageError(name + ": " + error.what());
    }
}

} // namespace

const Command* parseCommandLine(const std::vector<Command>& commands, std::vector<std::string> arguments) {
    CLI::App app(programSummary, "longtail");
    app.formatter(std::make_shared<Help>());
    app.set_version_flag("--version", "longtail " LONGTAIL_VERSION, "Print the version and exit");
    app.require_subcommand(0, 1);
    for (const Command& command : commands) {
        CLI::App& sub =
            *app.add_subcommand(command.name, command.summary)->footer("Examples:\n" + command.examples);
        for (const Option& option : command.options)
            addOption(sub, option);
    }
    app.footer("Examples:\n"
               "  longtail render dry.wav --ir builtin:hall --mix 30 -o wet.wav\n"
               "  longtail info hall.wav --plot hall.svg\n"
               "  longtail render --help");

    if (!arguments.empty() && !arguments[0].starts_with('-') &&
        std::ranges::find(commands, arguments[0], &Command::name) == commands.end())
        throw UsageError("there is no command named " + arguments[0]);
    joinSwitches(arguments);
    std::reverse(arguments.begin(), arguments.end());
    try {
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    for (const Command& command : commands)
        if (app.got_subcommand(command.name)) {
            const CLI::App& sub = *app.get_subcommand(command.name);
            refuseSecondValues(sub, command);
            for (const Option& option : command.options)
                takeValues(sub, option);
            return &command;
        }
    std::cerr << app.help();
    throw UsageError("name a command");
}

} // namespace longtail::cli
