// The app's command line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace longtail {

struct AppArguments {
    std::filesystem::path preset;
    std::vector<std::filesystem::path> response;
    std::filesystem::path recording;
    bool help = false;
    bool version = false;
};

/// Files come back with absolute names. Throws Error for a call that makes no sense.
AppArguments parseAppArguments(const std::vector<std::string>& words);

constexpr const char* appUsage = R"(Usage: longtail-app [RESPONSE] [RECORDING] [PRESET.json]

Opens the Longtail window. The files of a set count as one RESPONSE, and one of them finds the rest.

  --ir RESPONSE      a file or builtin:NAME; repeated, the parts of one matrix, in order
  --play RECORDING   the recording to play and to export
  --help, --version
)";

} // namespace longtail
