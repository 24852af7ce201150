// Recent input on the device, shared by a response's stages so that each block crosses the bus once.
#pragma once

#include "Gpu/Queue.h"
#include "Plan/Backend.h"

namespace longtail::gpu {

/// A ring of chunks, each as long as the smallest stage's block and holding every channel in turn.
class InputRing {
public:
    InputRing(std::shared_ptr<Queue> queue, std::size_t channels, std::span<const Partitions> stages);

    /// Enqueues the upload of whatever the ring lacks of a job's blocks, and returns the first one's chunk.
    /// `staging` has room for the whole job, and is left alone until the job has finished.
    std::size_t fetch(const Job& job, std::size_t size, float* staging, std::size_t threads);

    const cl::Buffer& buffer() const { return buffer_; }
    std::size_t channels() const { return channels_; }
    std::size_t chunkFrames() const { return chunkFrames_; }
    std::size_t chunks() const { return chunks_; }

private:
    std::shared_ptr<Queue> queue_;
    std::size_t channels_;
    std::size_t chunkFrames_ = largestSize;
    std::size_t chunks_ = 0;
    cl::Buffer buffer_;
    std::size_t heldFrom_ = 0; // The chunks of the timeline that are on the device.
    std::size_t heldTo_ = 0;
};

} // namespace longtail::gpu
