// The device's transform between blocks of samples and rows of bins: our passes around clFFT's leaves.
#pragma once

#include "Gpu/FftPlan.h"

namespace longtail::gpu {

/// Samples on the device, in a ring of chunks that each hold every channel in turn.
struct DeviceSamples {
    cl::Buffer buffer;
    std::size_t chunkFrames = 0; ///< A power of two.
    std::size_t chunks = 1;
    std::size_t firstChunk = 0;
};

class Transform {
public:
    /// For up to `batch` blocks of `size`, a power of two from 256, with `channels` rows to a block in
    /// `rows`.
    Transform(std::shared_ptr<Queue> queue, cl::Buffer rows, std::size_t size, std::size_t channels,
              std::size_t batch, FftPlan::Direction direction);

    /// Samples that are not under `limit` count as zero, as does the rest of the last block.
    void forward(const DeviceSamples& samples, std::size_t frames, float limit);

    /// Overlap-adds the first `outputs` rows of each block into `samples`, as [output][batch × size].
    /// `overlaps` has a row for each output, and moves on by the blocks that are whole.
    void inverse(std::size_t frames, std::size_t outputs, const cl::Buffer& overlaps,
                 const cl::Buffer& samples);

private:
    struct Pass {
        Kernel kernel;
        cl::Buffer twiddles;
        std::size_t parts; // The transforms in a row, before it splits them.
        std::size_t leg;
    };

    std::shared_ptr<Queue> queue_;
    cl::Buffer rows_;
    std::size_t size_, channels_, batch_;
    cl::Buffer roots_;
    std::vector<Pass> passes_; // From the samples inwards.
    std::shared_ptr<FftPlan> leaves_;
};

} // namespace longtail::gpu
