// Turns responses into voices for one convolver: plans them, and decides between the CPU and a device.
#pragma once

#include "Engine/Voice.h"
#include "Plan/Planner.h"

#include <variant>

namespace longtail {

/// A value, which any thread may use.
class VoiceFactory {
public:
    explicit VoiceFactory(const LiveOptions& options);
    explicit VoiceFactory(const OfflineOptions& options);

    /// What can be decided about a response without opening OpenCL.
    struct Order {
        Response response;
        Shape shape;
        Plan cpuPlan;
        bool overloadsCpu = false;
        bool fitsHost = true;
        bool triesDevice = false;
        bool needsDeviceFirst = false; ///< The CPU does not play it while the device gets ready.
        std::string reason;            ///< Why no device is tried.
    };

    /// Throws Error when the response fits nowhere.
    Order order(Response response) const;

    /// Throws Error when the response does not fit in memory.
    std::shared_ptr<Voice> onCpu(const Order& order) const;

    /// On the hub's setup thread. Throws, saying why, when no device should or can take the response.
    std::shared_ptr<Voice> onDevice(const Order& order) const;

    /// Makes every later voice take calls of the first one's length.
    void fixBlockFrames(std::size_t frames) { blockFrames_ = frames; }

    bool isOffline() const { return std::holds_alternative<OfflineUse>(use_); }
    Environment& environment() const { return *environment_; }

private:
    VoiceFactory(DeviceChoice device, std::size_t threads, std::shared_ptr<Environment> environment);
    std::optional<Plan> devicePlan(const Order& order, const DeviceInfo& device, std::string& reason) const;
    std::shared_ptr<Voice> build(const Response& response, Plan plan,
                                 const DeviceHub::OpenDevice* device) const;

    DeviceChoice device_;
    std::size_t threads_;
    std::shared_ptr<Environment> environment_;
    std::variant<LiveUse, OfflineUse> use_;
    std::size_t historyFrames_ = 0;
    std::size_t blockFrames_ = 0;
};

} // namespace longtail
