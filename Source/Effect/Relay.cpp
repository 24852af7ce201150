#include "Effect/Relay.h"

#include "Dsp/Samples.h"

#include <algorithm>
#include <utility>

namespace longtail {

constexpr std::size_t pieceFrames = 1'024;

Relay::Relay(Effect first, std::size_t inputs, std::size_t outputs)
    : newest_(std::make_unique<Effect>(std::move(first))), playing_(newest_.get()),
      silence_(inputs, pieceFrames), tail_(outputs, pieceFrames) {}

bool Relay::isReady() {
    if (handingOver_)
        return false;
    earlierLateCalls_ += former_ ? former_->convolver().statistics().lateCalls : 0;
    former_.reset();
    return true;
}

void Relay::handOver(Effect next, std::size_t tailFrames) {
    former_ = std::exchange(newest_, std::make_unique<Effect>(std::move(next)));
    framesLeft_ = tailFrames;
    handingOver_ = true;
}

std::uint64_t Relay::lateCalls() const {
    return earlierLateCalls_ + newest_->convolver().statistics().lateCalls +
           (former_ ? former_->convolver().statistics().lateCalls : 0);
}

void Relay::process(ConstChannels input, Channels output, Pace pace) {
    const bool handingOver = handingOver_;
    if (handingOver)
        playing_ = newest_.get();
    playing_->process(input, output, pace);
    if (handingOver)
        ringOut(output, pace);
}

void Relay::ringOut(Channels output, Pace pace) {
    const std::size_t sounding = std::min(output.frames(), framesLeft_);
    for (std::size_t first = 0; first < sounding; first += pieceFrames) {
        const std::size_t frames = std::min(pieceFrames, sounding - first);
        former_->process(silence_.view().slice(0, frames), tail_.view().slice(0, frames), pace);
        for (std::size_t channel = 0; channel < output.channels(); ++channel)
            addSamples(tail_[channel].first(frames), &output[channel][first]);
    }
    framesLeft_ -= sounding;
    if (framesLeft_ == 0)
        handingOver_ = false;
}

} // namespace longtail
