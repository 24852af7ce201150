// An in-order command queue, with the things that we do on one: allocate, copy, launch, and wait without
// spinning. Sizes are in floats.
#pragma once

#include "Gpu/Context.h"

#include <array>
#include <span>

namespace longtail::gpu {

/// The host's side of a copy: `rows` rows of `floats`. A single row needs no pitches.
struct HostRows {
    float* first = nullptr;
    std::size_t floats = 0;
    std::size_t rows = 1;
    std::size_t hostPitch = 0;
    std::size_t devicePitch = 0;
};

class Queue {
public:
    explicit Queue(std::shared_ptr<Context> context);

    /// Filled with zeros, which also makes a lack of memory show now rather than at first use.
    cl::Buffer allocate(std::size_t floats);
    cl::Buffer upload(std::span<const std::uint32_t> words);
    void zero(const cl::Buffer& buffer) const;

    // These return before the copy is done.
    void write(const cl::Buffer& to, std::size_t offset, const HostRows& from);
    cl::Event read(const cl::Buffer& from, const HostRows& to);

    /// An event for all that was enqueued so far, which is sent on its way.
    cl::Event mark() const;
    /// Later commands wait for this event of another queue.
    void follow(const cl::Event& event) const;

    /// Some drivers' own waits spin a core, so this sleeps for most of `expectedSeconds`, then polls, and
    /// updates that estimate.
    static void sleepUntil(const cl::Event& event, double& expectedSeconds);

    /// Waits for everything, and cannot throw: it also runs after the device has failed.
    void drain() const { clFinish(commands()); }

    /// Calls `command` with where to put its event, which is null unless that is needed for timing.
    template <typename Command>
    void enqueue(Activity activity, Command command) {
        cl::Event event;
        command(timed_ ? &event : nullptr);
        if (timed_)
            context_->noteTimed(activity, event);
    }

    const std::shared_ptr<Context>& context() const { return context_; }
    std::size_t allocatedBytes() const { return allocatedBytes_; }

    cl::CommandQueue commands;

private:
    std::shared_ptr<Context> context_;
    bool timed_;
    std::size_t allocatedBytes_ = 0;
};

/// One of our kernels, with a work-group size that suits the device.
class Kernel {
public:
    Kernel(std::shared_ptr<Queue> queue, const cl::Program& program, const char* name, Activity activity);

    /// The range's first side is a multiple of a power of two, over which work-groups lie.
    /// Counts are passed to the kernel as `uint`.
    template <typename... Arguments>
    void operator()(std::array<std::size_t, 3> range, const Arguments&... arguments) {
        cl_uint index = 0;
        (set(index++, arguments), ...);
        launch(range);
    }

    std::size_t groupSize() const { return groupSize_; }

private:
    void set(cl_uint index, const cl::Buffer& buffer) { kernel_.setArg(index, buffer); }
    void set(cl_uint index, std::size_t count) { kernel_.setArg(index, static_cast<cl_uint>(count)); }
    void set(cl_uint index, float value) { kernel_.setArg(index, value); }
    void launch(std::array<std::size_t, 3> range);

    std::shared_ptr<Queue> queue_;
    cl::Kernel kernel_;
    Activity activity_;
    std::size_t groupSize_;
};

} // namespace longtail::gpu
