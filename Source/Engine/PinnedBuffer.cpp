#include "Engine/PinnedBuffer.h"

#include "Core/Error.h"
#include "Engine/DeviceHub.h"

namespace longtail {
namespace {

std::shared_ptr<float> pin(std::size_t floats, DeviceChoice device) {
    DeviceHub& hub = DeviceHub::shared();
    if (device.kind == DeviceChoice::Kind::cpu || hub.isHung())
        return nullptr;
    try {
        return hub.open(hub.find(device)).device->pin(floats);
    } catch (const Error&) {
        return nullptr;
    }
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
