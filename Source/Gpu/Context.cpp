#include "Gpu/Context.h"

#include "Gpu/FftPlan.h"

#include <utility>

namespace longtail::gpu {

Context::Context(const cl::Device& device)
    : device_(device), context_(device), pinned_(std::make_shared<PinnedMemory>(context_, device)) {}

cl::Program Context::program(const char* source, const std::string& options) {
    const std::scoped_lock lock(makingMutex_);
    cl::Program& built = programs_[{source, options}];
    if (built() != nullptr)
        return built;
    const cl::Program fresh(context_, source);
    try {
        fresh.build({device_}, ("-cl-denorms-are-zero " + options).c_str());
    } catch (const cl::BuildError&) {
        throw Error("its compiler refused our kernels:\n" +
                    fresh.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
    }
    return built = fresh;
}

cl::Buffer Context::table(const std::string& name,
                          const std::function<std::vector<std::complex<float>>()>& make) {
    const std::scoped_lock lock(makingMutex_);
    cl::Buffer& buffer = tables_[name];
    if (buffer() == nullptr) {
        auto values = make();
        buffer = {context_, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, std::span(values).size_bytes(),
                  values.data()};
    }
    return buffer;
}

std::shared_ptr<FftPlan> Context::fftPlan(std::size_t leaves, Queue& queue, const cl::Buffer& scratch) {
    const std::scoped_lock lock(makingMutex_);
    std::shared_ptr<FftPlan>& plan = fftPlans_[leaves];
    if (!plan)
        plan = std::make_shared<FftPlan>(leaves, queue, scratch);
    return plan;
}

void Context::noteTimed(Activity activity, const cl::Event& event) {
    const std::scoped_lock lock(timedMutex_);
    timed_.emplace_back(activity, event);
}

ActivitySeconds Context::takeTimes() {
    const std::scoped_lock lock(timedMutex_);
    ActivitySeconds seconds{};
    for (const auto& [activity, event] : std::exchange(timed_, {})) {
        event.wait();
        const cl_ulong nanoseconds = event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                     event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
        seconds.at(static_cast<std::size_t>(activity)) += 1e-9 * static_cast<double>(nanoseconds);
    }
    return seconds;
}

} // namespace longtail::gpu
