#include "Core/Buffer.h"

#include <algorithm>

namespace longtail {

Buffer::Buffer(std::size_t channels, std::size_t frames, FloatArray::Pages pages)
    : samples_(channels * rowStride(frames), pages), pointers_(channels), frames_(frames) {
    for (std::size_t channel = 0; channel < channels; ++channel)
        pointers_[channel] = samples_.data() + channel * rowStride(frames);
}

void clear(Channels audio) {
    for (std::size_t channel = 0; channel < audio.channels(); ++channel)
        std::ranges::fill(audio[channel], 0.0F);
}

void copy(ConstChannels from, Channels to) {
    assert(from.channels() == to.channels() && from.frames() == to.frames());
    for (std::size_t channel = 0; channel < from.channels(); ++channel)
        std::ranges::copy(from[channel], to[channel].begin());
}

} // namespace longtail
