// A batch of complex Fourier transforms on the device. Only FftPlan.cpp knows that they are clFFT's.
#pragma once

#include "Gpu/Queue.h"

namespace longtail::gpu {

/// In place and unscaled, over rows of `size` bins that follow each other in a buffer.
class FftPlan {
public:
    enum class Direction { forward, inverse };

    /// Once, before the first plan.
    static void setUpLibrary();

    /// Slow for a size that the process has not used yet. Throws Error if the plan disagrees with the CPU's
    /// FFT. The plan works on the start of `rows`.
    FftPlan(std::shared_ptr<Queue> queue, cl::Buffer rows, std::size_t size, std::size_t rowCount,
            Direction direction);

    void enqueue();

private:
    struct Handle {
        std::size_t value = 0;
        Handle() = default;
        Handle(const Handle&) = delete;
        Handle& operator=(const Handle&) = delete;
        ~Handle();
    };

    void bake(std::size_t size, std::size_t rowCount);
    void check(std::size_t size, std::size_t row);

    std::shared_ptr<Queue> queue_;
    cl::Buffer rows_;
    Direction direction_;
    Handle handle_;
};

} // namespace longtail::gpu
