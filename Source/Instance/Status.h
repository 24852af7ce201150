// What an instance has to tell its window.
#pragma once

#include "Effect/Preset.h"
#include "Effect/Shaper.h"
#include "Instance/Setup.h"

namespace longtail {

/// A snapshot, and cheap to copy.
struct Status {
    /// How a saved project holds the response.
    enum class Keeping {
        builtin,  ///< By its name.
        embedded, ///< Its samples are in the state.
        linked,   ///< It is too large for that, so the project needs its files.
        missing   ///< It is linked, and its files are gone or changed: offer `Instance::relocate`.
    };

    enum class Activity { idle, reading, preparing, packing };

    std::string presetName;
    std::string responseName;
    ResponseSource source;
    Keeping keeping = Keeping::builtin;
    std::optional<StoredResponse> stored; ///< With its own rate, and any warnings from reading it.

    /// At the bus's rate. If the response does not fit the bus, it is laid out for the inputs that it
    /// suggests.
    std::optional<ShapedResponse> shaped;
    std::uint64_t shapeCount = 0; ///< Goes up whenever `shaped` is another.
    bool playsResponse = false;   ///< Otherwise the dry signal passes, and `notice` says why.

    Activity activity = Activity::idle;
    ResponseSource requested; ///< What is being loaded, or last failed to.

    std::string error; ///< Why the last request failed. It stays until the next one, or `dismissError`.
    bool errorIsMisfit = false; ///< The files were read, but their channels do not suit the bus.
    std::string notice;         ///< A lasting condition: a misfit, a missing file or device, refused state.

    BusFormat format;
    DeviceSetting device;
    bool mixLocked = false;
    bool canUndo = false;
    bool canRedo = false;
    std::string editorState;
};

} // namespace longtail
