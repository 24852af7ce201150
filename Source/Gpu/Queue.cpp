#include "Gpu/Queue.h"

#include "Core/Machine.h"
#include "Core/Parallel.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <numeric>
#include <thread>

namespace longtail::gpu {

Queue::Queue(const cl::Context& context, const cl::Device& device)
    : commands(context, device), context_(context), device_(device) {}

cl::Buffer Queue::allocate(std::size_t bytes) const {
    cl::Buffer buffer(context_, CL_MEM_READ_WRITE, bytes);
    zero(buffer);
    return buffer;
}

void Queue::zero(const cl::Buffer& buffer) const {
    commands.enqueueFillBuffer(buffer, cl_float4{}, 0, buffer.getInfo<CL_MEM_SIZE>());
}

void Queue::wait(double& expectedSeconds) const {
    using Seconds = std::chrono::duration<double>;
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [&] { return Seconds(std::chrono::steady_clock::now() - start).count(); };
    cl::Event reached;
    commands.enqueueMarkerWithWaitList(nullptr, &reached);
    commands.flush();

    constexpr double shortestSleep = 20e-6;
    cl_int status = CL_QUEUED;
    for (double sleep = 0.75 * expectedSeconds; status > CL_COMPLETE; sleep = elapsed() / 8) {
        std::this_thread::sleep_for(Seconds(std::clamp(sleep, shortestSleep, 0.02)));
        status = reached.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    }
    if (status < 0)
        throw cl::Error(status, "a command");
    expectedSeconds = std::min(elapsed(), 1.5 * expectedSeconds + shortestSleep); // One stall says little.
}

Kernel::Kernel(std::shared_ptr<Queue> queue, const cl::Program& program, const char* name)
    : queue_(std::move(queue)), kernel_(program, name) {
    const cl::Device& device = queue_->device();
    const std::size_t preferred =
        kernel_.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device);
    groupSize_ =
        std::bit_floor(std::min({4 * preferred, kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device),
                                 device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front()}));
}

void Kernel::launch(std::array<std::size_t, 3> range) {
    queue_->commands.enqueueNDRangeKernel(kernel_, cl::NullRange, {range[0], range[1], range[2]},
                                          {std::gcd(range[0], groupSize_), 1, 1});
}

PinnedArray::PinnedArray(std::shared_ptr<Queue> queue, std::size_t size)
    : queue_(std::move(queue)), buffer_(queue_->context(), CL_MEM_ALLOC_HOST_PTR, size * sizeof(float)),
      data_(static_cast<float*>(queue_->commands.enqueueMapBuffer(
          buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size * sizeof(float)))) {}

PinnedArray::~PinnedArray() {
    // The C calls, which cannot throw: this also runs after the device has failed.
    clEnqueueUnmapMemObject(queue_->commands(), buffer_(), data_, 0, nullptr, nullptr);
    clFinish(queue_->commands());
}

std::size_t copyingThreads(std::size_t samples) {
    static const std::size_t cores = coreCount();
    return threadsToCopy(samples, cores);
}

} // namespace longtail::gpu
