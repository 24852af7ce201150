// A value that glides, so that changing it makes no click.
#pragma once

#include <algorithm>
#include <cstddef>

namespace longtail {

/// Moves to each new target along a straight line, in a fixed number of frames, and lands on it exactly.
class Ramp {
public:
    Ramp(float value, std::size_t glideFrames)
        : target_(value), glideFrames_(std::max<std::size_t>(glideFrames, 1)) {}

    void glideTo(float target) {
        if (target == target_)
            return;
        step_ = (target - at(0)) / static_cast<float>(glideFrames_);
        target_ = target;
        framesLeft_ = glideFrames_;
    }

    /// The value so many frames from now.
    float at(std::size_t frame) const {
        return frame >= framesLeft_ ? target_ : target_ - step_ * static_cast<float>(framesLeft_ - frame);
    }

    /// Calls `apply(frame, value)` for each of the next frames. Once the value rests, that loop vectorises.
    template <typename Apply>
    void forEach(std::size_t frames, Apply apply) const {
        const std::size_t gliding = std::min(frames, framesLeft_);
        const float target = target_;
        for (std::size_t frame = 0; frame < gliding; ++frame)
            apply(frame, at(frame));
        for (std::size_t frame = gliding; frame < frames; ++frame)
            apply(frame, target);
    }

    void advance(std::size_t frames) { framesLeft_ -= std::min(frames, framesLeft_); }
    void land() { framesLeft_ = 0; }

    std::size_t framesLeft() const { return framesLeft_; }
    bool isMoving() const { return framesLeft_ > 0; }
    bool restsAt(float value) const { return !isMoving() && target_ == value; }

private:
    float target_;
    float step_ = 0;
    std::size_t glideFrames_;
    std::size_t framesLeft_ = 0;
};

} // namespace longtail
