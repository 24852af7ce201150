// The options that decide the sound, which the commands share: the response, its layout, the settings and the
// device.
#pragma once

#include "Command.h"
#include "Effect/Preset.h"
#include "Engine/Devices.h"

namespace longtail::cli {

/// Options write here, so it must not move once it has made them.
struct SoundArguments {
    std::vector<std::filesystem::path> response;
    std::optional<Layout> layout;
    std::optional<std::size_t> channel;
    std::filesystem::path presetFile;
    std::vector<std::pair<Setting, float>> settings;
    DeviceChoice device;
    std::size_t threads = 0;

    /// `--layout` and `--ir-channel`.
    void addLayoutOptions(std::vector<Option>& options);

    /// Those, `--ir`, `--device`, `--threads`, `--preset`, and one for each setting.
    void addOptions(std::vector<Option>& options);

    /// The preset, if one was named, with every other option laid over it.
    Preset preset() const;
};

/// Files, and the built-in responses.
Offer responseOffer();

/// Loads the response, and unless `quiet` mentions partners that were left out. Its warnings are the caller's
/// to print. Throws UsageError when there is none.
StoredResponse loadNamedResponse(const ResponseSource& source, bool quiet, std::size_t threads = 0);

/// `true-stereo, 2 in, 2 out (a guess: …)`.
std::string describeLayout(const LayoutChoice& choice, std::size_t inputs, std::size_t outputs);

} // namespace longtail::cli
