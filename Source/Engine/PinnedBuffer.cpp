#include "Engine/PinnedBuffer.h"

#include "Engine/DeviceHub.h"

namespace longtail {
namespace {

constexpr std::chrono::seconds patience(120);

/// The driver may hang, so pinning and freeing are left to the setup thread.
std::shared_ptr<float> pin(std::size_t floats, DeviceChoice device) {
    if (device.kind == DeviceChoice::Kind::cpu || DeviceHub::shared().isHung())
        return nullptr;
    DeviceHub& hub = DeviceHub::shared();
    const auto promise = std::make_shared<std::promise<std::shared_ptr<float>>>();
    auto pinned = promise->get_future();
    hub.setup()->post([&hub, promise, floats, device] {
        std::shared_ptr<float> memory;
        try {
            memory = hub.freedInSetup(hub.open(hub.find(device)).device->pin(floats));
        } catch (const std::exception&) {
            memory = nullptr;
        }
        promise->set_value(std::move(memory));
    });
    if (pinned.wait_for(patience) == std::future_status::ready)
        return pinned.get();
    hub.markHung();
    return nullptr;
}

} // namespace

PinnedBuffer::PinnedBuffer(std::size_t channels, std::size_t frames, DeviceChoice device)
    : pinned_(pin(channels * rowStride(frames), device)),
      ordinary_(pinned_ ? 0 : channels * rowStride(frames)), pointers_(channels), frames_(frames) {
    for (std::size_t channel = 0; channel < channels; ++channel)
        pointers_[channel] = (pinned_ ? pinned_.get() : ordinary_.data()) + channel * rowStride(frames);
    if (pinned_)
        clear(view());
}

} // namespace longtail
