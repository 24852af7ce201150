// Host memory that the bus reaches directly: several times as fast as ordinary memory, and asynchronous.
#pragma once

#include "Core/Channels.h"
#include "Gpu/OpenCl.h"

#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace longtail::gpu {

/// Rows of floats in pinned memory, `pitch` apart. Holding this keeps them there.
struct PinnedRows {
    std::shared_ptr<float> first;
    std::size_t pitch = 0;
};

/// Any thread but the audio thread.
class PinnedMemory : public std::enable_shared_from_this<PinnedMemory> {
public:
    PinnedMemory(const cl::Context& context, const cl::Device& device);

    std::shared_ptr<float> allocate(std::size_t floats);

    /// The same, but kept for the next borrower afterwards, as pinning takes ten times as long as copying.
    /// No transfer may be under way when it is given back.
    std::shared_ptr<float> borrow(std::size_t floats);

    /// Empty unless the channels lie evenly spaced in one allocation. Does not call the driver.
    PinnedRows find(ConstChannels audio);

private:
    struct Block {
        std::weak_ptr<float> data;
        std::size_t floats;
    };

    cl::Context context_;
    cl::CommandQueue queue_;
    std::mutex mutex_;
    std::map<const float*, Block, std::greater<>> blocks_;
    std::list<std::pair<std::size_t, std::shared_ptr<float>>> spares_; // The most recently used first.
};

} // namespace longtail::gpu
