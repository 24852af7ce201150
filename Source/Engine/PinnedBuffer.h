// Planar audio in memory that a GPU reads and writes directly.
#pragma once

#include "Core/Buffer.h"
#include "Engine/Devices.h"

namespace longtail {

/// An offline convolver on the same device takes long calls from and to this at the speed of the bus, with no
/// copy on the host. Pinning takes about half a second for a gigabyte, so it pays for buffers that are used
/// again. If a driver hangs and the CPU finishes the call, the driver may yet write that call's output later.
class PinnedBuffer {
public:
    /// Starts silent. Opens the device. Where there is none, or it cannot pin so much, the memory is
    /// ordinary.
    PinnedBuffer(std::size_t channels, std::size_t frames, DeviceChoice device = {DeviceChoice::Kind::gpu});

    Channels view() { return {pointers_.data(), pointers_.size(), frames_}; }
    ConstChannels view() const { return {pointers_.data(), pointers_.size(), frames_}; }

    bool isPinned() const { return pinned_ != nullptr; }

private:
    std::shared_ptr<float> pinned_;
    FloatArray ordinary_;
    std::vector<float*> pointers_;
    std::size_t frames_;
};

} // namespace longtail
