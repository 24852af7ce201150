// Blocks of audio through three steps: read, process, write.
#pragma once

#include "Core/Buffer.h"

#include <functional>

namespace longtail {

struct PumpSteps {
    std::function<std::size_t(Channels)> read; ///< Returns the frames filled; fewer than all is the end.
    std::function<void(Channels)> process;     ///< In place, always on the calling thread.
    std::function<void(ConstChannels)> write;
};

/// With one block the steps take turns on the calling thread. With more, each has a thread, and they overlap.
/// After an exception no step starts, and the first one is rethrown.
void pump(std::span<Buffer> blocks, const PumpSteps& steps);

} // namespace longtail
