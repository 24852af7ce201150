// Carries long rows of samples past the device, a load at a time. Four loads are on their way at once:
//
//     host      fill 3          drain 0, fill 4
//     bus up    load 2          load 3
//     device    load 1          load 2
//     bus down  load 0          load 1
#pragma once

#include "Gpu/Queue.h"

namespace longtail::gpu {

class Conveyor {
public:
    /// A load is `batch` blocks of `size` in each of up to `rows` rows. The work goes to `queue`.
    Conveyor(std::shared_ptr<Queue> queue, std::size_t size, std::size_t batch, std::size_t rows,
             std::size_t threads);

    /// One direction. Rows that are in pinned memory already travel from there. Others pass through ours, by
    /// `copy`, which several threads call for one block at a time.
    struct Side {
        std::size_t rows = 0;
        std::function<void(std::size_t row, std::size_t block, float* samples)> copy;
        PinnedRows pinned;
    };

    struct Cargo {
        std::size_t frames = 0;
        Side up, down;
        /// Enqueues the work on a load, which is in `samples` as [row][batch × size], and leaves from there.
        std::function<void(std::size_t firstBlock, std::size_t frames, const cl::Buffer& samples)> work;
        Loan* loan = nullptr; ///< Covers the copying, and hears of the progress.
    };

    /// Nothing is in flight when this returns or throws.
    void carry(const Cargo& cargo);

private:
    class Trip;

    std::shared_ptr<Queue> queue_;
    Queue up_, down_;
    std::size_t size_, batch_, rows_, threads_;
    std::array<cl::Buffer, 4> buffers_;
};

} // namespace longtail::gpu
