// The recent input, from which both the pre-delayed and the dry signal are read.
#pragma once

#include "Core/Buffer.h"

namespace longtail {

class DelayLine {
public:
    /// Writes and reads are at most `blockFrames` long.
    DelayLine(std::size_t channels, std::size_t longestDelayFrames, std::size_t blockFrames);

    /// What the engine counts as silence, such as NaN, is stored as silence.
    void write(ConstChannels input);

    /// One channel of the block that was written last, `delayFrames` later.
    void read(std::size_t channel, std::size_t delayFrames, std::span<float> output) const;

    /// Takes no time: what is older than the first write after it reads as silence.
    void reset() { filled_ = 0; }

private:
    Buffer ring_;
    std::size_t end_ = 0;    ///< Where the next frame goes.
    std::size_t filled_ = 0; ///< How many frames before `end_` are valid.
};

} // namespace longtail
