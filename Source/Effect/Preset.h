// Presets: a response and settings, as a JSON file that the plugin, the app and the command line all read.
#pragma once

#include "Effect/Settings.h"
#include "Response/StoredResponse.h"

#include <filesystem>

namespace longtail {

/// Where a response comes from, and how to read its channels.
struct ResponseSource {
    std::vector<std::filesystem::path> files; ///< As `loadResponse` takes them.
    Layout layout = Layout::automatic;
    std::optional<std::size_t> channel; ///< Use this channel alone, counted from 0.

    /// Whether it names a built-in response and nothing else.
    bool isBuiltin() const;

    bool operator==(const ResponseSource&) const = default;
};

struct Preset {
    std::string name;
    ResponseSource response; ///< Without files, the preset goes with any response.
    Settings settings;

    bool operator==(const Preset&) const = default;
};

constexpr std::string_view factoryPrefix = "factory:";

/// The first is what a new instance plays.
const std::vector<Preset>& factoryPresets();
bool isFactoryPreset(const Preset& preset);

/// Reads a file, or `factory:NAME` in any letter case and with `-` for a space.
/// Throws Error with the file and the cause.
Preset loadPreset(const std::filesystem::path& path);

/// Replaces the file whole or not at all. Responses in its folder or below are named relative to it, so that
/// they can be moved together. Throws Error, also when one of them is not there.
void savePreset(const Preset& preset, const std::filesystem::path& path);

/// `folder` is where relative names of responses start. Throws Error.
Preset parsePreset(std::string_view text, const std::filesystem::path& folder);

} // namespace longtail
