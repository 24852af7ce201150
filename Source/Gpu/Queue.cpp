#include "Gpu/Queue.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <numeric>
#include <thread>

namespace longtail::gpu {
namespace {

constexpr std::size_t bytesOf(std::size_t floats) {
    return floats * sizeof(float);
}

bool isOnePiece(const HostRows& rows) {
    return rows.rows == 1 || (rows.floats == rows.hostPitch && rows.floats == rows.devicePitch);
}

} // namespace

Queue::Queue(std::shared_ptr<Context> context) : context_(std::move(context)), timed_(context_->isTiming()) {
    commands = {context_->handle(), context_->device(),
                timed_ ? cl::QueueProperties::Profiling : cl::QueueProperties::None};
}

cl::Buffer Queue::allocate(std::size_t floats) {
    cl::Buffer buffer(context_->handle(), CL_MEM_READ_WRITE, bytesOf(floats));
    zero(buffer);
    allocatedBytes_ += bytesOf(floats);
    return buffer;
}

cl::Buffer Queue::upload(std::span<const std::uint32_t> words) {
    cl::Buffer buffer(context_->handle(), CL_MEM_READ_ONLY, words.size_bytes());
    commands.enqueueWriteBuffer(buffer, CL_TRUE, 0, words.size_bytes(), words.data());
    allocatedBytes_ += words.size_bytes();
    return buffer;
}

void Queue::zero(const cl::Buffer& buffer) const {
    commands.enqueueFillBuffer(buffer, cl_float4{}, 0, buffer.getInfo<CL_MEM_SIZE>());
}

void Queue::write(const cl::Buffer& to, std::size_t offset, const HostRows& from) {
    enqueue(Activity::upload, [&](cl::Event* event) {
        if (isOnePiece(from))
            commands.enqueueWriteBuffer(to, CL_FALSE, bytesOf(offset), bytesOf(from.rows * from.floats),
                                        from.first, nullptr, event);
        else
            commands.enqueueWriteBufferRect(to, CL_FALSE, {bytesOf(offset), 0, 0}, {0, 0, 0},
                                            {bytesOf(from.floats), from.rows, 1}, bytesOf(from.devicePitch),
                                            0, bytesOf(from.hostPitch), 0, from.first, nullptr, event);
    });
}

cl::Event Queue::read(const cl::Buffer& from, const HostRows& to) {
    cl::Event event;
    if (isOnePiece(to))
        commands.enqueueReadBuffer(from, CL_FALSE, 0, bytesOf(to.rows * to.floats), to.first, nullptr,
                                   &event);
    else
        commands.enqueueReadBufferRect(from, CL_FALSE, {0, 0, 0}, {0, 0, 0}, {bytesOf(to.floats), to.rows, 1},
                                       bytesOf(to.devicePitch), 0, bytesOf(to.hostPitch), 0, to.first,
                                       nullptr, &event);
    commands.flush();
    if (timed_)
        context_->noteTimed(Activity::download, event);
    return event;
}

cl::Event Queue::mark() const {
    cl::Event reached;
    commands.enqueueMarkerWithWaitList(nullptr, &reached);
    commands.flush();
    return reached;
}

void Queue::follow(const cl::Event& event) const {
    const std::vector<cl::Event> events{event};
    commands.enqueueBarrierWithWaitList(&events);
}

void Queue::sleepUntil(const cl::Event& event, double& expectedSeconds) {
    using Seconds = std::chrono::duration<double>;
    const auto start = std::chrono::steady_clock::now();
    const auto elapsed = [&] { return Seconds(std::chrono::steady_clock::now() - start).count(); };

    constexpr double shortestSleep = 20e-6;
    cl_int status = CL_QUEUED;
    for (double sleep = 0.75 * expectedSeconds; status > CL_COMPLETE; sleep = elapsed() / 8) {
        std::this_thread::sleep_for(Seconds(std::clamp(sleep, shortestSleep, 0.02)));
        status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    }
    if (status < 0)
        throw cl::Error(status, "a command");
    expectedSeconds = std::min(elapsed(), 1.5 * expectedSeconds + shortestSleep); // One stall says little.
}

Kernel::Kernel(std::shared_ptr<Queue> queue, const cl::Program& program, const char* name, Activity activity)
    : queue_(std::move(queue)), kernel_(program, name), activity_(activity) {
    const cl::Device& device = queue_->context()->device();
    const std::size_t preferred =
        kernel_.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(device);
    groupSize_ =
        std::bit_floor(std::min({4 * preferred, kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device),
                                 device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front()}));
}

void Kernel::launch(std::array<std::size_t, 3> range) {
    queue_->enqueue(activity_, [&](cl::Event* event) {
        queue_->commands.enqueueNDRangeKernel(kernel_, cl::NullRange, {range[0], range[1], range[2]},
                                              {std::gcd(range[0], groupSize_), 1, 1}, nullptr, event);
    });
}

} // namespace longtail::gpu
