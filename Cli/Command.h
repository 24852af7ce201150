// A subcommand as plain data, so that only Parser.cpp needs the parsing library.
#pragma once

#include "Core/Error.h"

#include <functional>
#include <string>
#include <vector>

namespace longtail::cli {

/// A fault in the call itself, which ends in status 2. Any other Error ends in status 1.
class UsageError : public Error {
public:
    using Error::Error;
};

struct Option {
    std::string name;  ///< `-o,--output`. Without dashes it stands for the arguments that have no name.
    std::string value; ///< What help shows after the name. Empty for a flag.
    std::string help;
    std::function<void(const std::string&)> take; ///< Called for each value, in order. May throw Error.
    std::string group = "Options";
};

struct Command {
    std::string name;
    std::string summary;
    std::string examples;
    std::vector<Option> options;
    std::function<int()> run; ///< Returns the exit status. It owns whatever the options write to.
};

/// The command that the arguments name, once its options have taken their values; null when they asked for
/// help or the version, which is then printed. Throws UsageError.
const Command* parseCommandLine(const std::vector<Command>& commands, std::vector<std::string> arguments);

/// An option without a value. Like any flag, it may be followed by `on` or `off`.
Option flag(std::string name, std::string help, bool& target);

/// These throw Error that says what they take.
std::size_t parseCount(const std::string& text, std::size_t lowest, std::size_t highest);
std::size_t parseChoice(const std::string& text, const std::vector<std::string>& choices);

Command renderCommand();
Command liveCommand();
Command infoCommand();
Command devicesCommand();

} // namespace longtail::cli
