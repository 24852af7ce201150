#include "Gpu/PinnedMemory.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace longtail::gpu {
namespace {

constexpr std::size_t mostSpareFloats = std::size_t{1} << 26;

/// Some drivers count a pitch's bytes in 31 bits.
constexpr std::size_t longestPitch = (std::size_t{1} << 29) - 1;

/// In floats. Huge if `to` comes first.
std::size_t distance(const float* from, const float* to) {
    return (reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from)) / sizeof(float);
}

} // namespace

PinnedMemory::PinnedMemory(const cl::Context& context, const cl::Device& device)
    : context_(context), queue_(context, device) {}

std::shared_ptr<float> PinnedMemory::allocate(std::size_t floats) {
    const std::size_t bytes = floats * sizeof(float);
    const cl::Buffer buffer(context_, CL_MEM_ALLOC_HOST_PTR, bytes);
    // The C calls, which cannot throw: this also runs after the device has failed.
    const auto unmap = [queue = queue_, buffer](float* mapped) {
        clEnqueueUnmapMemObject(queue(), buffer(), mapped, 0, nullptr, nullptr);
        clFinish(queue());
    };
    std::shared_ptr<float> data(
        static_cast<float*>(queue_.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)),
        unmap);
    // A weak pointer keeps its deleter, and so would keep the buffer: this one's lets go of what it holds.
    std::shared_ptr<float> shared(data.get(), [data](float*) mutable { data.reset(); });
    const std::scoped_lock lock(mutex_);
    std::erase_if(blocks_, [](const auto& entry) { return entry.second.data.expired(); });
    blocks_[shared.get()] = {shared, floats};
    return shared;
}

std::shared_ptr<float> PinnedMemory::borrow(std::size_t floats) {
    floats = std::bit_ceil(floats);
    decltype(spares_) taken;
    {
        const std::scoped_lock lock(mutex_);
        const auto spare = std::ranges::find(spares_, floats, [](const auto& entry) { return entry.first; });
        if (spare != spares_.end())
            taken.splice(taken.end(), spares_, spare);
    }
    if (taken.empty())
        taken.emplace_back(floats, allocate(floats));

    float* data = taken.front().second.get();
    return {data, [self = shared_from_this(), taken = std::move(taken)](float*) mutable {
                const std::scoped_lock lock(self->mutex_);
                self->spares_.splice(self->spares_.begin(), taken);
                std::size_t kept = 0;
                const auto excess = std::ranges::find_if(self->spares_, [&](const auto& entry) {
                    return (kept += entry.first) > mostSpareFloats;
                });
                taken.splice(taken.end(), self->spares_, excess,
                             self->spares_.end()); // Freed with this deleter.
            }};
}

PinnedRows PinnedMemory::find(ConstChannels audio) {
    const float* first = audio[0].data();
    const std::size_t pitch = audio.channels() > 1 ? distance(first, audio[1].data()) : audio.frames();
    if (pitch < audio.frames() || pitch > longestPitch)
        return {};
    for (std::size_t channel = 1; channel < audio.channels(); ++channel)
        if (distance(first, audio[channel].data()) != channel * pitch)
            return {};

    const std::scoped_lock lock(mutex_);
    const auto block = blocks_.lower_bound(first);
    if (block == blocks_.end())
        return {};
    const std::size_t offset = distance(block->first, first);
    if (offset + (audio.channels() - 1) * pitch + audio.frames() > block->second.floats)
        return {};
    const std::shared_ptr<float> data = block->second.data.lock();
    return data ? PinnedRows{{data, data.get() + offset}, pitch} : PinnedRows{};
}

} // namespace longtail::gpu
