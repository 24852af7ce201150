// An in-order command queue, with the things that we do on one: allocate, launch, and wait without spinning.
#pragma once

#include "Gpu/OpenCl.h"

#include <array>
#include <memory>
#include <span>

namespace longtail::gpu {

class Queue {
public:
    Queue(const cl::Context& context, const cl::Device& device);

    /// Filled with zeros, which also makes a lack of memory show now rather than at first use.
    cl::Buffer allocate(std::size_t bytes) const;

    template <typename Value>
    cl::Buffer upload(const std::vector<Value>& values) {
        cl::Buffer buffer(context_, CL_MEM_READ_ONLY, values.size() * sizeof(Value));
        commands.enqueueWriteBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(Value), values.data());
        return buffer;
    }

    void zero(const cl::Buffer& buffer) const;

    /// Waits for everything enqueued so far. Some drivers' own waits spin a core, so this sleeps for most of
    /// `expectedSeconds`, then polls, and updates that estimate.
    void wait(double& expectedSeconds) const;

    const cl::Context& context() const { return context_; }
    const cl::Device& device() const { return device_; }
    std::size_t largestBufferBytes() const { return device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(); }

    cl::CommandQueue commands;

private:
    cl::Context context_;
    cl::Device device_;
};

/// One of our kernels, with a work-group size that suits the device.
class Kernel {
public:
    Kernel(std::shared_ptr<Queue> queue, const cl::Program& program, const char* name);

    /// The range's first side is a multiple of a power of two, over which work-groups lie.
    /// Counts are passed to the kernel as `uint`.
    template <typename... Arguments>
    void operator()(std::array<std::size_t, 3> range, const Arguments&... arguments) {
        cl_uint index = 0;
        (set(index++, arguments), ...);
        launch(range);
    }

private:
    void set(cl_uint index, const cl::Buffer& buffer) { kernel_.setArg(index, buffer); }
    void set(cl_uint index, std::size_t count) { kernel_.setArg(index, static_cast<cl_uint>(count)); }
    void launch(std::array<std::size_t, 3> range);

    std::shared_ptr<Queue> queue_;
    cl::Kernel kernel_;
    std::size_t groupSize_;
};

/// Host memory that the bus can reach directly: several times as fast as ordinary memory, and asynchronous.
class PinnedArray {
public:
    PinnedArray(std::shared_ptr<Queue> queue, std::size_t size);
    ~PinnedArray();
    PinnedArray(const PinnedArray&) = delete;
    PinnedArray& operator=(const PinnedArray&) = delete;

    float* data() const { return data_; }

private:
    std::shared_ptr<Queue> queue_;
    cl::Buffer buffer_;
    float* data_;
};

/// The threads worth starting to copy this many samples to or from pinned memory.
std::size_t copyingThreads(std::size_t samples);

} // namespace longtail::gpu
