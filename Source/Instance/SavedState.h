// What a host stores in a project. Every later release must read every earlier version.
#pragma once

#include "Instance/Document.h"
#include "Instance/Setup.h"

namespace longtail {

struct SavedState {
    Document document;
    DeviceSetting device;
    std::size_t latencyFrames = 0;
    bool mixLocked = false;
    std::string editorState;
};

Bytes writeState(const SavedState& state);

/// Reads no file: a response that was not embedded is left empty.
/// Throws Error when the state is damaged, or of a newer version.
SavedState readState(std::span<const std::byte> bytes);

} // namespace longtail
