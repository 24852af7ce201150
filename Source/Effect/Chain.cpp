#include "Effect/Chain.h"

#include <cmath>
#include <utility>

namespace longtail {

Chain::Chain(const ChainFormat& format, const Settings& settings)
    : format_(format), glideFrames_(static_cast<std::size_t>(glideSeconds * format.sampleRateHz)),
      history_(format.inputs, std::max(format.longestPredelayFrames, format.latencyFrames),
               format.blockFrames),
      staged_(format.longestPredelayFrames > 0 ? format.inputs : 0, format.blockFrames),
      scratch_(2, format.blockFrames),
      lowCut_(Setting::lowCut, format.outputs, format.sampleRateHz, glideFrames_),
      highCut_(Setting::highCut, format.outputs, format.sampleRateHz, glideFrames_), width_(1, glideFrames_),
      wet_(1, glideFrames_), dry_(0, glideFrames_), formerShare_(0, glideFrames_) {
    set(settings);
}

void Chain::set(const Settings& settings) {
    const float gain = std::pow(10.0F, settings[Setting::gain] / 20);
    const float wetShare = settings[Setting::mix] / 100;
    const float polarity = settings.isOn(Setting::invert) ? -1 : 1;
    const bool bypassed = settings.isOn(Setting::bypass);
    wet_.glideTo(bypassed ? 0 : gain * wetShare * polarity);
    dry_.glideTo(bypassed ? 1 : gain * (1 - wetShare));
    width_.glideTo(settings[Setting::width] / 100);
    lowCut_.set(settings);
    highCut_.set(settings);
    wantedPredelay_ = std::min(settings.predelayFrames(format_.sampleRateHz), format_.longestPredelayFrames);
    if (!playing_)
        reset();
}

void Chain::reset() {
    history_.reset();
    lowCut_.reset();
    highCut_.reset();
    for (Ramp* ramp : {&width_, &wet_, &dry_, &formerShare_})
        ramp->land();
    predelay_ = wantedPredelay_;
    playing_ = false;
}

ConstChannels Chain::beforeEngine(ConstChannels input) {
    playing_ = true;
    history_.write(input);
    if (predelay_ != wantedPredelay_ && !formerShare_.isMoving()) {
        formerPredelay_ = std::exchange(predelay_, wantedPredelay_);
        formerShare_ = Ramp(1, glideFrames_);
        formerShare_.glideTo(0);
    }
    if (predelay_ == 0 && !formerShare_.isMoving())
        return input;

    const Channels staged = staged_.view().slice(0, input.frames());
    readPredelayed(staged);
    return staged;
}

void Chain::readPredelayed(Channels staged) {
    const std::span<float> former = scratch_[0].first(staged.frames());
    for (std::size_t channel = 0; channel < staged.channels(); ++channel) {
        const std::span<float> samples = staged[channel];
        history_.read(channel, predelay_, samples);
        if (!formerShare_.isMoving())
            continue;
        history_.read(channel, formerPredelay_, former);
        for (std::size_t frame = 0; frame < samples.size(); ++frame)
            samples[frame] += formerShare_.at(frame) * (former[frame] - samples[frame]);
    }
    formerShare_.advance(staged.frames());
}

void Chain::afterEngine(Channels audio) {
    for (Cut* cut : {&lowCut_, &highCut_})
        if (!cut->isOff())
            cut->process(audio);
    if (audio.channels() == 2 && !width_.restsAt(1))
        widen(audio);
    if (!wet_.restsAt(1) || !dry_.restsAt(0))
        mix(audio);
    for (Ramp* ramp : {&width_, &wet_, &dry_})
        ramp->advance(audio.frames());
}

void Chain::widen(Channels audio) {
    float* left = audio[0].data();
    float* right = audio[1].data();
    width_.forEach(audio.frames(), [=](std::size_t frame, float width) {
        const float middle = (left[frame] + right[frame]) / 2;
        const float side = (left[frame] - right[frame]) / 2 * width;
        left[frame] = middle + side;
        right[frame] = middle - side;
    });
}

/// Input n feeds output n; but a mono input feeds both sides, and a mono output gets the mean of the inputs.
void Chain::readDry(std::size_t output, std::span<float> dry) {
    const bool otherSide = format_.inputs == 1 && output == 1 && !format_.ambisonic;
    if (output >= format_.inputs && !otherSide) {
        std::ranges::fill(dry, 0.0F);
        return;
    }
    history_.read(otherSide ? 0 : output, format_.latencyFrames, dry);
    if (format_.outputs > 1)
        return;

    const std::span<float> next = scratch_[1].first(dry.size());
    for (std::size_t input = 1; input < format_.inputs; ++input) {
        history_.read(input, format_.latencyFrames, next);
        const float share = 1 / static_cast<float>(input + 1);
        for (std::size_t frame = 0; frame < dry.size(); ++frame)
            dry[frame] += share * (next[frame] - dry[frame]);
    }
}

void Chain::mix(Channels audio) {
    const std::span<float> dry = scratch_[0].first(audio.frames());
    for (std::size_t output = 0; output < audio.channels(); ++output) {
        const std::span<float> samples = audio[output];
        if (wet_.restsAt(0))
            std::ranges::fill(samples, 0.0F);
        else
            wet_.forEach(samples.size(), [=](std::size_t frame, float wet) { samples[frame] *= wet; });
        if (dry_.restsAt(0))
            continue;
        readDry(output, dry);
        dry_.forEach(samples.size(),
                     [=](std::size_t frame, float gain) { samples[frame] += gain * dry[frame]; });
    }
}

} // namespace longtail
