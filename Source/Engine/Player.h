// A convolver's audio-thread half: it feeds the playing voice, takes up offered ones, and fades between them.
#pragma once

#include "Engine/Preparer.h"

namespace longtail {

/// All of it belongs to the audio thread.
class Player {
public:
    explicit Player(Preparer& preparer);

    /// Returns what was left out.
    Voice::Missed process(ConstChannels input, Channels output, Pace pace);
    void reset();

    std::size_t blockFrames() const { return blockFrames_; }

private:
    std::size_t advance(ConstChannels input, Channels output, Pace pace);
    std::size_t lend(ConstChannels input, Channels output);
    void step(ConstChannels input, Channels output, Pace pace);
    void choosePhase(Pace pace);
    void adoptInSilence(Pace pace);
    void considerOffer(Pace pace);
    void render(Voice*& voice, Channels output, Pace pace);
    void crossfade(Channels output);
    void release(std::size_t frames);

    Preparer& preparer_;
    Voice* playing_;
    Voice* fading_ = nullptr; // The voice on its way out.
    std::size_t blockFrames_;
    double frameSeconds_;
    std::size_t fadeFrames_;
    Buffer fadingOutput_;
    std::size_t livePhase_;

    std::size_t phase_ = 0; // Where in their blocks the stages start, after silence.
    std::size_t fadedFrames_ = 0;
    std::size_t quietFrames_ = 0;
    bool silent_ = true; // Nothing rings, and the timeline stands still until input comes.
    double spareSeconds_ = 0;
    double busySeconds_ = 0;
    Voice::Missed missed_;
};

} // namespace longtail
