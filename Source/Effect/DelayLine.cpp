#include "Effect/DelayLine.h"

#include "Dsp/Samples.h"

#include <algorithm>

namespace longtail {

DelayLine::DelayLine(std::size_t channels, std::size_t longestDelayFrames, std::size_t blockFrames)
    : ring_(channels, longestDelayFrames + blockFrames) {}

void DelayLine::write(ConstChannels input) {
    const std::size_t beforeWrap = std::min(input.frames(), ring_.frames() - end_);
    for (std::size_t channel = 0; channel < input.channels(); ++channel) {
        copyFinite(input[channel].first(beforeWrap), ring_[channel].data() + end_);
        if (beforeWrap < input.frames())
            copyFinite(input[channel].subspan(beforeWrap), ring_[channel].data());
    }
    end_ = (end_ + input.frames()) % ring_.frames();
    filled_ = std::min(filled_ + input.frames(), ring_.frames());
}

void DelayLine::read(std::size_t channel, std::size_t delayFrames, std::span<float> output) const {
    const std::size_t age = delayFrames + output.size();
    assert(age <= ring_.frames());
    const std::size_t silent = std::min(age - std::min(age, filled_), output.size());
    std::ranges::fill(output.first(silent), 0.0F);
    output = output.subspan(silent);

    const std::size_t first = (end_ + ring_.frames() - age + silent) % ring_.frames();
    const std::size_t beforeWrap = std::min(output.size(), ring_.frames() - first);
    std::ranges::copy(ring_[channel].subspan(first, beforeWrap), output.begin());
    std::ranges::copy(ring_[channel].first(output.size() - beforeWrap), output.data() + beforeWrap);
}

} // namespace longtail
