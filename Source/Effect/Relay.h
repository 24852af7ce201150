// Replaces an effect while it plays, with no break. An effect with fixed settings is linear, so the new one
// takes the input from some frame on, the old one rings out, and their sum is what either would have played.
#pragma once

#include "Effect/Effect.h"

#include <atomic>

namespace longtail {

/// All but `process` is for one other thread.
class Relay {
public:
    Relay(Effect first, std::size_t inputs, std::size_t outputs);

    /// Frees an effect that has rung out. True if there is no other than the newest.
    bool isReady();

    /// Only when `isReady`. The present effect rings for `tailFrames` more, latency included.
    void handOver(Effect next, std::size_t tailFrames);

    Convolver& newest() { return newest_->convolver(); }

    /// Of all its effects.
    std::uint64_t lateCalls() const;

    /// Audio thread. As `Effect::process`.
    void process(ConstChannels input, Channels output, Pace pace);

private:
    void ringOut(Channels output, Pace pace);

    std::unique_ptr<Effect> newest_;
    std::unique_ptr<Effect> former_;
    std::uint64_t earlierLateCalls_ = 0;

    // While `handingOver_`, the audio thread may use both effects and `framesLeft_`.
    std::atomic<bool> handingOver_ = false;
    std::size_t framesLeft_ = 0;
    Effect* playing_;
    Buffer silence_;
    Buffer tail_;
};

} // namespace longtail
