// What all convolvers of a process share. Tests make their own, with a clock, threads and devices they
// control.
#pragma once

#include "Engine/DeviceHub.h"
#include "Plan/Costs.h"

namespace longtail {

struct Environment {
    /// The process's. It lasts, with its threads, while a convolver uses it.
    static std::shared_ptr<Environment> shared();

    /// Without a hub, the process's OpenCL devices are used.
    explicit Environment(std::size_t workerThreads, std::shared_ptr<DeviceHub> hub = nullptr);

    DeviceHub& devices() const { return hub_ ? *hub_ : DeviceHub::shared(); }

    /// For a caller that must not hang with a driver: there are none if it takes too long to answer.
    std::vector<DeviceInfo> answeringDevices() const;

    /// Polls until `finished` returns true, or false once `timeoutSeconds` have passed on this clock.
    bool waitUntil(double timeoutSeconds, const std::function<bool()>& finished) const;

    std::function<double()> nowSeconds;
    Costs costs;
    WorkerPool workers;
    Errands keeper{"longtail keeper"}; ///< Prepares responses and frees old ones.

private:
    std::shared_ptr<DeviceHub> hub_;
};

} // namespace longtail
