// The commands as plain data. The parser, the help, the man page and the completions are all made from it.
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

/// What a shell offers for an option's value.
struct Offer {
    std::vector<std::string> words;
    bool files = false;
};

struct Option {
    std::string name;  ///< `-o,--output`. Without dashes it stands for the arguments that have no name.
    std::string value; ///< What help shows after the name. Empty for a flag.
    std::string help;
    std::function<void(const std::string&)> take; ///< Called for each value, in order. May throw Error.
    Offer offer;
    std::string group;   ///< A heading, for options that several commands share.
    bool isList = false; ///< It is repeated for each of its values.

    bool isNamed() const { return name.starts_with('-'); }
    std::string longName() const { return name.substr(name.find(',') + 1); }

    /// Empty if it has none.
    std::string shortName() const { return name.substr(0, name == longName() ? 0 : name.find(',')); }
};

struct Command {
    std::string name;
    std::string summary;
    std::string examples;
    std::vector<Option> options;
    std::function<int()> run; ///< Returns the exit status. It owns whatever the options write to.
};

constexpr const char* programSummary = "Convolve audio with impulse responses, on the CPU or a GPU";

Command renderCommand();
Command liveCommand();
Command infoCommand();
Command devicesCommand();
std::vector<Command> allCommands();

/// An option without a value. Like any flag, it may be followed by `on` or `off`.
Option flag(std::string name, std::string help, bool& target);

/// An option that takes one of `words`, and passes on its place among them.
Option choice(std::string name, std::string help, const std::vector<std::string>& words,
              std::function<void(std::size_t)> take);

/// Throws Error that says what it takes.
std::size_t parseCount(const std::string& text, std::size_t lowest, std::size_t highest);

} // namespace longtail::cli
