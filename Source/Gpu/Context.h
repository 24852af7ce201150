// An open device, and what its stages share: whatever is slow to make and does not depend on a response.
#pragma once

#include "Gpu/PinnedMemory.h"
#include "Plan/Backend.h"

#include <atomic>
#include <complex>
#include <functional>
#include <map>

namespace longtail::gpu {

class FftPlan;
class Queue;

/// Any thread but the audio thread.
class Context {
public:
    explicit Context(const cl::Device& device);

    const cl::Context& handle() const { return context_; }
    const cl::Device& device() const { return device_; }
    PinnedMemory& pinned() { return *pinned_; }

    // Each of these is made once.
    cl::Program program(const char* source, const std::string& options);
    cl::Buffer table(const std::string& name, const std::function<std::vector<std::complex<float>>()>& make);
    /// A new plan is checked on `scratch`, which has room for that many leaves.
    std::shared_ptr<FftPlan> fftPlan(std::size_t leaves, Queue& queue, const cl::Buffer& scratch);

    void setTiming(bool on) { timing_ = on; }
    bool isTiming() const { return timing_; }
    void noteTimed(Activity activity, const cl::Event& event);
    ActivitySeconds takeTimes();

private:
    cl::Device device_;
    cl::Context context_;
    std::shared_ptr<PinnedMemory> pinned_;

    std::mutex makingMutex_;
    std::map<std::pair<const char*, std::string>, cl::Program> programs_;
    std::map<std::string, cl::Buffer> tables_;
    std::map<std::size_t, std::shared_ptr<FftPlan>> fftPlans_;

    std::atomic<bool> timing_ = false;
    std::mutex timedMutex_;
    std::vector<std::pair<Activity, cl::Event>> timed_;
};

} // namespace longtail::gpu
