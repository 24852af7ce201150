#include "Engine/Player.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace longtail {

Player::Player(Preparer& preparer)
    : preparer_(preparer), playing_(&preparer.playing()), blockFrames_(playing_->plan().blockFrames),
      frameSeconds_(1 / playing_->response().sampleRateHz()),
      fadeFrames_(static_cast<std::size_t>(std::lround(Convolver::crossfadeSeconds / frameSeconds_))),
      fadingOutput_(playing_->response().outputs(), std::min(blockFrames_, fadeFrames_)) {}

Voice::Missed Player::process(ConstChannels input, Channels output, Pace pace) {
    missed_ = {};
    spareSeconds_ = static_cast<double>(std::max(input.frames(), blockFrames_)) * frameSeconds_;
    for (std::size_t first = 0, frames = 0; first < input.frames(); first += frames) {
        if (pace == Pace::offline && preparer_.isBusy())
            preparer_.finishPreparing();
        if (silent_)
            adoptInSilence(pace);
        else if (fading_ == nullptr)
            considerOffer(pace);
        frames = std::min(input.frames() - first, fading_ != nullptr ? fadingOutput_.frames() : blockFrames_);
        step(input.slice(first, frames), output.slice(first, frames), pace);
        if (pace == Pace::offline)
            release();
    }
    if (pace == Pace::live)
        release();
    return missed_;
}

void Player::step(ConstChannels input, Channels output, Pace pace) {
    const bool sounds = playing_->history().store(input);
    if (silent_ && !sounds) {
        clear(output);
        return;
    }
    silent_ = false;
    playing_->history().markWritten(input.frames());
    render(playing_, output, pace);
    if (fading_ != nullptr) {
        fading_->history().follow(playing_->history());
        render(fading_, fadingOutput_.view().slice(0, output.frames()), pace);
        fading_->history().markPlayed();
        crossfade(output);
    }
    playing_->history().markPlayed();

    quietFrames_ = sounds ? 0 : quietFrames_ + input.frames();
    if (quietFrames_ >= playing_->ringOutFrames() && quietFrames_ > 0 && fading_ == nullptr)
        reset();
}

void Player::render(Voice*& voice, Channels output, Pace pace) {
    if (pace == Pace::live) {
        const Voice::Missed missed = voice->renderLive(output, spareSeconds_);
        missed_ = {missed_.pieces + missed.pieces, missed_.any || missed.any};
    } else if (!voice->renderOffline(output)) {
        Voice* troubled = std::exchange(voice, &preparer_.rescue(*voice));
        preparer_.notePlaying(*playing_);
        troubled->retire();
        voice->renderOffline(output);
    }
}

void Player::crossfade(Channels output) {
    const std::size_t frames = std::min(output.frames(), fadeFrames_ - fadedFrames_);
    const float slope = 1 / static_cast<float>(fadeFrames_);
    for (std::size_t channel = 0; channel < output.channels(); ++channel) {
        const std::span<const float> old = fadingOutput_[channel];
        const std::span<float> mixed = output[channel];
        for (std::size_t frame = 0; frame < frames; ++frame)
            mixed[frame] =
                old[frame] + static_cast<float>(fadedFrames_ + frame) * slope * (mixed[frame] - old[frame]);
    }
    fadedFrames_ += frames;
    if (fadedFrames_ == fadeFrames_)
        std::exchange(fading_, nullptr)->retire();
}

void Player::adoptInSilence(Pace pace) {
    while (Voice* offered = preparer_.take()) {
        offered->history().follow(playing_->history());
        preparer_.notePlaying(*offered);
        std::exchange(playing_, offered)->retire();
        if (pace == Pace::live)
            return;
        preparer_.finishPreparing(); // The device's voice may come next.
    }
}

void Player::considerOffer(Pace pace) {
    Voice* offered = preparer_.take();
    if (offered == nullptr)
        return;
    if (!offered->trouble().empty()) {
        offered->retire();
        return;
    }
    offered->history().follow(playing_->history());
    if (pace == Pace::live && !offered->isPrimed()) {
        preparer_.putBack(*offered);
        return;
    }
    preparer_.notePlaying(*offered);
    fading_ = std::exchange(playing_, offered);
    fadedFrames_ = 0;
}

void Player::release() {
    playing_->release();
    if (fading_ != nullptr)
        fading_->release();
    else if (Voice* offered = preparer_.take()) { // It primes itself as it waits.
        offered->history().follow(playing_->history());
        offered->release();
        preparer_.putBack(*offered);
    }
}

void Player::reset() {
    if (std::exchange(silent_, true))
        return;
    playing_->history().restart();
    if (fading_ != nullptr)
        std::exchange(fading_, nullptr)->retire();
}

} // namespace longtail
