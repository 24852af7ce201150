#include "Engine/Player.h"

#include "Dsp/Samples.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace longtail {

namespace {

/// How much of a call's period the audio thread may spend on work that workers have not begun.
constexpr double spareShare = 0.75;

/// A voice that is not primed after this much audio never will be while the other plays.
constexpr double patienceSeconds = 5;

std::atomic<std::size_t> playersMade = 0;

std::size_t silenceAtEnd(ConstChannels input) {
    const auto sounds = [](float sample) { return sample != 0 && std::abs(sample) < sampleLimit; };
    std::size_t frames = input.frames();
    for (std::size_t channel = 0; channel < input.channels(); ++channel) {
        const std::span<const float> end = input[channel].last(frames);
        frames = static_cast<std::size_t>(std::find_if(end.rbegin(), end.rend(), sounds) - end.rbegin());
    }
    return frames;
}

bool shareMemory(ConstChannels input, ConstChannels output) {
    const std::less<> before;
    for (std::size_t in = 0; in < input.channels(); ++in)
        for (std::size_t out = 0; out < output.channels(); ++out)
            if (before(input[in].data(), output[out].data() + output.frames()) &&
                before(output[out].data(), input[in].data() + input.frames()))
                return true;
    return false;
}

} // namespace

Player::Player(Preparer& preparer)
    : preparer_(preparer), playing_(&preparer.playing()), blockFrames_(playing_->plan().blockFrames),
      frameSeconds_(1 / playing_->response().sampleRateHz()),
      fadeFrames_(static_cast<std::size_t>(std::lround(Convolver::crossfadeSeconds / frameSeconds_))),
      fadingOutput_(playing_->response().outputs(), std::min(blockFrames_, fadeFrames_)),
      livePhase_(playersMade++ * std::bit_ceil(blockFrames_) % History::phases) {}

Voice::Missed Player::process(ConstChannels input, Channels output, Pace pace) {
    missed_ = {};
    spareSeconds_ = spareShare * static_cast<double>(std::max(input.frames(), blockFrames_)) * frameSeconds_;
    for (std::size_t first = 0, frames = 0; first < input.frames(); first += frames) {
        if (pace == Pace::offline && preparer_.isBusy())
            preparer_.finishPreparing();
        if (silent_) {
            choosePhase(pace);
            adoptInSilence(pace);
        } else if (fading_ == nullptr) {
            considerOffer(pace);
        }
        const std::size_t left = input.frames() - first;
        frames = advance(input.slice(first, left), output.slice(first, left), pace);
        if (pace == Pace::offline)
            release(frames);
    }
    if (pace == Pace::live)
        release(input.frames());
    busySeconds_ += preparer_.isBusy() ? static_cast<double>(input.frames()) * frameSeconds_ : 0;
    if (busySeconds_ > 1) {
        busySeconds_ = 0;
        preparer_.remind();
    }
    return missed_;
}

/// Plays as much of the start as can be done in one go, and returns its length.
std::size_t Player::advance(ConstChannels input, Channels output, Pace pace) {
    std::size_t frames = std::min(input.frames(), fading_ != nullptr ? fadingOutput_.frames() : blockFrames_);
    if (fading_ == nullptr && playing_->takesLoans()) {
        const std::size_t size = playing_->plan().stages.front().size;
        const std::size_t begun = static_cast<std::size_t>(playing_->history().written()) % size;
        if (begun > 0)
            frames = std::min(frames, size - begun);
        else if (input.frames() >= size && !shareMemory(input, output))
            if (const std::size_t done = lend(input, output); done > 0)
                return done;
    }
    step(input.slice(0, frames), output.slice(0, frames), pace);
    return frames;
}

std::size_t Player::lend(ConstChannels input, Channels output) {
    const std::size_t done = playing_->renderOnLoan(input, output);
    const std::size_t ringOut = playing_->ringOutFrames();
    const std::size_t looked = std::min(done, ringOut);
    const std::size_t quiet = silenceAtEnd(input.slice(done - looked, looked));
    quietFrames_ = quiet < done ? quiet : quiet + (silent_ ? ringOut : quietFrames_);
    silent_ = false;
    if (quietFrames_ >= ringOut)
        reset();
    return done;
}

void Player::step(ConstChannels input, Channels output, Pace pace) {
    const bool sounds = playing_->history().store(input, pace == Pace::live ? 1 : playing_->threads());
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

void Player::choosePhase(Pace pace) {
    // Convolvers that start together would all run their long stages in the same callback, so live each has a
    // phase of its own. Offline all have the same, which makes a job's bits the same every time.
    const std::size_t phase = pace == Pace::live ? livePhase_ : 0;
    if (std::exchange(phase_, phase) != phase)
        playing_->history().restart(phase_);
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
    if (pace == Pace::live && !offered->trouble().empty()) { // Offline it is rescued as it plays.
        offered->retire();
        return;
    }
    offered->history().follow(playing_->history());
    if (pace == Pace::live && !offered->isPrimed()) {
        // In the end the new response is faded in with its tail to follow, but no device displaces a working
        // CPU.
        const bool overdue = offered->secondsOnOffer() > patienceSeconds;
        if (overdue && offered->plan().usesDevice() && !playing_->plan().usesDevice())
            offered->giveUpDevice("it never caught up");
        if (!overdue || !offered->trouble().empty()) {
            preparer_.putBack(*offered);
            return;
        }
    }
    preparer_.notePlaying(*offered);
    fading_ = std::exchange(playing_, offered);
    fadedFrames_ = 0;
}

void Player::release(std::size_t frames) {
    playing_->release();
    if (fading_ != nullptr)
        fading_->release();
    else if (Voice* offered = preparer_.take()) { // It primes itself as it waits.
        offered->history().follow(playing_->history());
        offered->release();
        offered->noteOnOffer(frames);
        preparer_.putBack(*offered);
    }
}

void Player::reset() {
    if (std::exchange(silent_, true))
        return;
    playing_->history().restart(phase_);
    if (fading_ != nullptr)
        std::exchange(fading_, nullptr)->retire();
}

} // namespace longtail
