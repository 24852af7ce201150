#include "Engine/VoiceFactory.h"

#include "Core/Error.h"
#include "Core/Machine.h"
#include "Cpu/CpuStage.h"
#include "Engine/SelfCheck.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace longtail {
namespace {

/// A device as good as any. Where it would not pay, none is looked for.
const DeviceInfo idealDevice{.memoryBytes = std::size_t{1} << 40, .computeUnits = 128};

constexpr std::size_t longestLatency = std::size_t{1} << 22;

[[noreturn]] void refuseSize(const Plan& plan) {
    throw Error(fmt::format("the response needs about {:.1f} GB of memory, and there are {:.1f} GB: "
                            "shorten it, or use fewer channels",
                            plan.hostBytes / 1e9, static_cast<double>(memoryLimitBytes()) / 1e9));
}

/// A live stage is checked every time, which also warms its kernels up.
void checkOnce(StageRunner& runner, const Partitions& partitions, const Response& response,
               DeviceHub::OpenDevice::Shapes& checked) {
    const std::array shape{partitions.stage.size, partitions.stage.batch, response.inputs(),
                           partitions.outputs.size()};
    if (partitions.stage.takesLoans && checked.contains(shape))
        return;
    selfCheck(runner, partitions, response);
    if (partitions.stage.takesLoans)
        checked.insert(shape);
}

} // namespace

VoiceFactory::VoiceFactory(DeviceChoice device, std::size_t threads, std::shared_ptr<Environment> environment)
    : device_(device), environment_(environment ? std::move(environment) : Environment::shared()) {
    const std::size_t most = std::min(coreCount(), environment_->workers.threads() + 1);
    threads_ = threads == 0 ? most : std::min(threads, environment_->workers.threads() + 1);
}

VoiceFactory::VoiceFactory(const LiveOptions& options)
    : VoiceFactory(options.device, options.threads, options.environment) {
    if (options.latencyFrames > longestLatency)
        throw Error(fmt::format("a latency of {} frames is over the limit of {}", options.latencyFrames,
                                longestLatency));
    use_ = LiveUse{std::clamp<std::size_t>(options.blockFrames, 1, largestCall), options.latencyFrames,
                   std::max<std::size_t>(threads_ - 1, 1)};
    historyFrames_ = options.historyFrames;
}

VoiceFactory::VoiceFactory(const OfflineOptions& options)
    : VoiceFactory(options.device, options.threads, options.environment) {
    use_ = OfflineUse{options.inputFrames, threads_};
}

VoiceFactory::Order VoiceFactory::order(Response response) const {
    const Shape shape(response);
    Order order{
        std::move(response), shape,
        std::visit([&](const auto& use) { return planOnCpu(shape, use, environment_->costs); }, use_)};
    // The taps themselves take half as much as their spectra, and cores share their memory bandwidth.
    order.fitsHost = 1.5 * order.cpuPlan.hostBytes < static_cast<double>(memoryLimitBytes());
    order.overloadsCpu =
        !isOffline() && order.cpuPlan.cpuLoad > 0.9 * std::pow(static_cast<double>(threads_), 0.7);
    order.needsDeviceFirst = isOffline() || order.overloadsCpu || !order.fitsHost;
    if (device_.kind == DeviceChoice::Kind::cpu)
        order.reason = "the CPU was chosen";
    else
        order.triesDevice = devicePlan(order, idealDevice, order.reason).has_value();
    if (order.triesDevice && environment_->devices().isHung()) {
        order.triesDevice = false;
        order.reason = "the GPU's driver has stopped answering";
    }
    if (!order.fitsHost && !order.triesDevice)
        refuseSize(order.cpuPlan);
    return order;
}

std::optional<Plan> VoiceFactory::devicePlan(const Order& order, const DeviceInfo& device,
                                             std::string& reason) const {
    const Costs& costs = environment_->costs;
    return std::visit(
        [&](const auto& use) -> std::optional<Plan> {
            auto plan = planOnDevice(order.shape, use, device, costs);
            const bool mayChoose = device_.kind == DeviceChoice::Kind::automatic && order.fitsHost;
            if (!plan && &device == &idealDevice)
                reason = "the response is too short for a GPU to help";
            else if (!plan)
                reason = fmt::format("the response does not fit in the memory of {}", device.name);
            else if (mayChoose && !devicePays(order.cpuPlan, *plan, use, order.shape, costs))
                reason = "the CPU is as fast as a GPU for a job of this size";
            else
                return plan;
            return std::nullopt;
        },
        use_);
}

std::shared_ptr<Voice> VoiceFactory::onCpu(const Order& order) const {
    if (!order.fitsHost)
        refuseSize(order.cpuPlan);
    try {
        return build(order.response, order.cpuPlan, nullptr);
    } catch (const std::bad_alloc&) {
        refuseSize(order.cpuPlan);
    }
}

std::shared_ptr<Voice> VoiceFactory::onDevice(const Order& order) const {
    DeviceHub& hub = environment_->devices();
    const std::size_t index = hub.find(device_);
    std::string reason;
    const auto plan = devicePlan(order, hub.list().devices[index], reason);
    if (!plan)
        throw Error(reason);
    const DeviceHub::OpenDevice device = hub.open(index);
    try {
        return build(order.response, *plan, &device);
    } catch (const std::exception& error) {
        throw Error(fmt::format("{} could not take the response: {}", device.info.name, error.what()));
    }
}

std::shared_ptr<Voice> VoiceFactory::build(const Response& response, Plan plan,
                                           const DeviceHub::OpenDevice* device) const {
    std::vector<Partitions> deviceStages;
    std::vector<std::shared_ptr<StageRunner>> runners;
    for (const Stage& stage : std::exchange(plan.stages, {})) {
        Partitions partitions(response, stage);
        if (partitions.outputs.empty())
            continue;
        plan.stages.push_back(stage);
        if (stage.runner == Runner::device)
            deviceStages.push_back(std::move(partitions));
        else
            runners.push_back(std::make_shared<CpuStage>(partitions, threads_));
    }
    if (!deviceStages.empty()) {
        auto prepared = device->device->prepare(response, deviceStages, threads_);
        for (std::size_t index = 0; index < prepared.size(); ++index) {
            checkOnce(*prepared[index], deviceStages[index], response, *device->checked);
            runners.push_back(environment_->devices().freedInSetup(std::move(prepared[index])));
        }
    }
    if (blockFrames_ > 0)
        plan.blockFrames = blockFrames_;
    Voice::Parts parts{
        response, std::move(plan), std::move(runners), std::max(response.frames(), historyFrames_),
        threads_, environment_,    isOffline()};
    if (device != nullptr) {
        parts.deviceName = device->info.name;
        // An offline job may take seconds, and live ones cannot wait behind it.
        parts.deviceThread =
            isOffline() ? std::make_shared<WorkerPool>("longtail render", 1) : device->thread;
    }
    return std::make_shared<Voice>(std::move(parts));
}

} // namespace longtail
