// Planar audio that owns its samples.
#pragma once

#include "Core/Channels.h"
#include "Core/Memory.h"

#include <vector>

namespace longtail {

/// Starts silent. Every channel is aligned to a cache line. Movable, and views survive the move.
class Buffer {
public:
    Buffer() = default;
    Buffer(std::size_t channels, std::size_t frames, FloatArray::Pages pages = FloatArray::Pages::resident);

    std::size_t channels() const { return pointers_.size(); }
    std::size_t frames() const { return frames_; }
    std::size_t bytes() const { return samples_.bytes(); }

    Channels view() { return {pointers_.data(), channels(), frames_}; }
    ConstChannels view() const { return {pointers_.data(), channels(), frames_}; }

    std::span<float> operator[](std::size_t channel) { return view()[channel]; }
    std::span<const float> operator[](std::size_t channel) const { return view()[channel]; }

private:
    FloatArray samples_;
    std::vector<float*> pointers_;
    std::size_t frames_ = 0;
};

/// Fills the view with silence.
void clear(Channels audio);

/// Copies between views of the same shape.
void copy(ConstChannels from, Channels to);

} // namespace longtail
