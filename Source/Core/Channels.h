// Borrowed views of planar audio. They own nothing and are passed by value.
#pragma once

#include <cassert>
#include <cstddef>
#include <span>
#include <type_traits>

namespace longtail {

template <typename Sample>
class ChannelView {
public:
    ChannelView() = default;

    /// Views `frames` samples of each of `channels` arrays, from `firstFrame` on.
    ChannelView(Sample* const* pointers, std::size_t channels, std::size_t frames, std::size_t firstFrame = 0)
        : pointers_(pointers), channels_(channels), frames_(frames), firstFrame_(firstFrame) {}

    operator ChannelView<const float>() const { return {pointers_, channels_, frames_, firstFrame_}; }

    std::size_t channels() const { return channels_; }
    std::size_t frames() const { return frames_; }

    std::span<Sample> operator[](std::size_t channel) const {
        assert(channel < channels_);
        return {pointers_[channel] + firstFrame_, frames_};
    }

    /// The same channels, over a range of frames.
    ChannelView slice(std::size_t firstFrame, std::size_t frames) const {
        assert(firstFrame + frames <= frames_);
        return {pointers_, channels_, frames, firstFrame_ + firstFrame};
    }

    /// The same frames, over a range of channels.
    ChannelView subset(std::size_t firstChannel, std::size_t channels) const {
        assert(firstChannel + channels <= channels_);
        return {pointers_ + firstChannel, channels, frames_, firstFrame_};
    }

private:
    Sample* const* pointers_ = nullptr;
    std::size_t channels_ = 0;
    std::size_t frames_ = 0;
    std::size_t firstFrame_ = 0;
};

using Channels = ChannelView<float>;
using ConstChannels = ChannelView<const float>;

} // namespace longtail
