// A batch of short complex Fourier transforms on the device. Only FftPlan.cpp knows that they are clFFT's.
#pragma once

#include "Gpu/Queue.h"

namespace longtail::gpu {

/// In place and unscaled, over leaves that follow each other from the start of a buffer.
class FftPlan {
public:
    /// At this size clFFT runs at the speed of memory; from 1,024 up it takes five to fifteen times as long.
    static constexpr std::size_t leafSize = 64;

    enum class Direction { forward, inverse };

    /// Once, before the first plan.
    static void setUpLibrary();

    /// Slow the first time in a context. Throws Error if the plan disagrees with the CPU's FFT on `scratch`.
    FftPlan(std::size_t leaves, Queue& queue, const cl::Buffer& scratch);

    /// Any thread, and any queue of the context.
    void enqueue(Queue& queue, cl::Buffer leaves, Direction direction) const;

private:
    struct Handle {
        std::size_t value = 0;
        Handle() = default;
        Handle(const Handle&) = delete;
        Handle& operator=(const Handle&) = delete;
        ~Handle();
    };

    void bake(std::size_t leaves, Queue& queue);
    void check(std::size_t leaf, Queue& queue, const cl::Buffer& scratch, Direction direction) const;

    Handle handle_;
};

} // namespace longtail::gpu
