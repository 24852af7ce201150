#include "Engine/Environment.h"

#include "Core/Machine.h"

#include <algorithm>
#include <chrono>

namespace longtail {
namespace {

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

std::shared_ptr<Environment> Environment::shared() {
    static std::mutex mutex;
    static std::weak_ptr<Environment> current;
    const std::scoped_lock lock(mutex);
    auto environment = current.lock();
    if (!environment) // One core is the caller's.
        current = environment =
            std::make_shared<Environment>(std::clamp<std::size_t>(coreCount() - 1, 1, 63));
    return environment;
}

Environment::Environment(std::size_t workerThreads, std::shared_ptr<DeviceHub> hub)
    : nowSeconds(steadySeconds), workers("longtail worker", workerThreads), hub_(std::move(hub)) {}

std::vector<DeviceInfo> Environment::answeringDevices() const {
    constexpr double patienceSeconds = 10;
    DeviceHub& hub = devices();
    if (!hub.isListed() && !hub.isListLate()) {
        hub.setup()->post([&hub] { hub.list(); });
        if (!waitUntil(patienceSeconds, [&] { return hub.isListed(); }))
            hub.markListLate();
    }
    return hub.isListed() ? hub.list().devices : std::vector<DeviceInfo>();
}

bool Environment::waitUntil(double timeoutSeconds, const std::function<bool()>& finished) const {
    if (finished())
        return true;
    const double deadline = nowSeconds() + timeoutSeconds;
    const double start = steadySeconds();
    while (!finished()) {
        if (nowSeconds() > deadline)
            return false;
        // Most waits are for the end of one piece, which is nearer than a sleep is short.
        const double waited = steadySeconds() - start;
        if (waited < 100e-6)
            std::this_thread::yield();
        else
            std::this_thread::sleep_for(std::chrono::duration<double>(std::min(waited / 16, 2e-3)));
    }
    return true;
}

} // namespace longtail
