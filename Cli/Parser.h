// From the arguments to a command. Parser.cpp alone knows CLI11.
#pragma once

#include "Command.h"

namespace longtail::cli {

/// The command that the arguments name, once its options have taken their values; null when they asked for
/// help or the version, which is then printed. Throws UsageError.
const Command* parseCommandLine(const std::vector<Command>& commands, std::vector<std::string> arguments);

} // namespace longtail::cli
