#include "Instance/EffectSlot.h"

#include "Dsp/Levels.h"
#include "Dsp/Samples.h"
#include "Engine/Environment.h"

#include <algorithm>

namespace longtail {
namespace {

constexpr std::size_t fadeFrames = 512;
constexpr double holdSeconds = 0.3;

/// A device that this machine lacks gives way to the automatic choice.
std::optional<DeviceChoice> findDevice(const DeviceSetting& setting, const Environment& environment) {
    if (setting.choice.kind != DeviceChoice::Kind::opencl)
        return setting.choice;
    const std::vector<DeviceInfo> devices = environment.answeringDevices();
    if (setting.choice.index < devices.size() && devices[setting.choice.index].name == setting.name)
        return setting.choice; // It may have a twin.
    const auto found = std::ranges::find(devices, setting.name, &DeviceInfo::name);
    if (found == devices.end())
        return std::nullopt;
    return DeviceChoice{DeviceChoice::Kind::opencl, static_cast<std::size_t>(found - devices.begin())};
}

/// Enough input for a longer response to ring with when it comes, within a few megabytes.
std::size_t historyFrames(const BusFormat& format) {
    constexpr double channelSeconds = 16;
    return static_cast<std::size_t>(format.sampleRateHz * channelSeconds /
                                    static_cast<double>(std::max<std::size_t>(format.inputs, 2)));
}

bool haveSameTaps(const std::optional<Response>& one, const std::optional<Response>& other) {
    const auto same = [](const Path& a, const Path& b) {
        return a.input == b.input && a.output == b.output && a.taps == b.taps;
    };
    return one && other ? std::ranges::equal(one->paths(), other->paths(), same) : !one && !other;
}

void fade(Ramp& ramp, ConstChannels from, Channels to) {
    for (std::size_t channel = 0; channel < from.channels(); ++channel)
        ramp.forEach(from.frames(),
                     [source = from[channel], target = to[channel]](std::size_t frame, float gain) {
                         target[frame] = source[frame] * gain;
                     });
    ramp.advance(from.frames());
}

/// Outputs without an input are silenced, because a host may have left anything in them.
void passDry(ConstChannels input, Channels output) {
    const std::size_t shared = std::min(input.channels(), output.channels());
    for (std::size_t channel = 0; channel < shared; ++channel)
        copyFinite(input[channel], output[channel].data());
    clear(output.subset(shared, output.channels() - shared));
}

void meter(ConstChannels audio, std::span<std::atomic<float>> peaks) {
    for (std::size_t channel = 0; channel < std::min(audio.channels(), peaks.size()); ++channel)
        if (const float level = peak(audio[channel]);
            std::isfinite(level) && level > peaks[channel].load(std::memory_order_relaxed))
            peaks[channel].store(level, std::memory_order_relaxed);
}

std::vector<float> takePeaks(std::span<std::atomic<float>> peaks, std::size_t channels) {
    std::vector<float> levels(std::min(channels, peaks.size()));
    std::ranges::transform(peaks.first(levels.size()), levels.begin(),
                           [](auto& level) { return level.exchange(0); });
    return levels;
}

} // namespace

struct EffectSlot::Rig {
    Setup setup;
    Effect effect;
    Buffer fadedInput;
};

void EffectSlot::build(const Setup& setup, const Response& response) {
    const std::shared_ptr<Environment> environment = environment_ ? environment_ : Environment::shared();
    const std::optional<DeviceChoice> device = findDevice(setup.device, *environment);
    deviceNotice_ =
        device ? "" : setup.device.name + " was not found, so the device is chosen automatically.";
    const LiveOptions options{.blockFrames = setup.format.blockFrames,
                              .latencyFrames = setup.latencyFrames,
                              .historyFrames = historyFrames(setup.format),
                              .device = device.value_or(DeviceChoice{}),
                              .environment = environment};
    const auto rig = std::make_shared<Rig>(Rig{setup, Effect(response, {}, options, {setup.format.ambisonic}),
                                               Buffer(setup.format.inputs, fadeFrames)});

    std::shared_ptr<Rig> unplayed; // Freed after the lock.
    const std::scoped_lock lock(mutex_);
    rigs_.push_back(rig);
    if (next_.exchange(rig.get()) != nullptr) {
        unplayed = *(rigs_.end() - 2);
        rigs_.erase(rigs_.end() - 2);
    }
}

/// Before any audio has run, a new effect is the quicker way: it is ready when it has been made.
void EffectSlot::give(const Setup& setup, const Response& response) {
    if (const std::shared_ptr<Rig> rig = newest(); rig && rig->setup == setup && started_)
        rig->effect.convolver().setResponse(response);
    else
        build(setup, response);
    responseFrames_ = response.frames();
    sampleRateHz_ = response.sampleRateHz();
}

std::string EffectSlot::play(const Setup& setup, const std::optional<Response>& response) {
    freeFinished();
    if (const auto rig = newest(); !rig || rig->setup != setup || !haveSameTaps(response, response_)) {
        response_ = response;
        responseNotice_.clear();
        try {
            if (response)
                give(setup, *response);
        } catch (const std::exception& error) {
            responseNotice_ = std::string("The response cannot be played: ") + error.what() + ". ";
        }
        hasResponse_ = response && responseNotice_.empty();
        try {
            if (!hasResponse_)
                give(setup,
                     Response(setup.format.inputs, setup.format.outputs, setup.format.sampleRateHz, {}));
        } catch (const std::exception& error) {
            responseNotice_ = std::string("Nothing can be played: ") + error.what() + ". ";
        }
    }
    return responseNotice_ + deviceNotice_;
}

void EffectSlot::freeFinished() {
    std::vector<std::shared_ptr<Rig>> finished; // Freed after the lock.
    const std::scoped_lock lock(mutex_);
    const auto playing = std::ranges::find(rigs_, playing_.load(), &std::shared_ptr<Rig>::get);
    if (playing == rigs_.end())
        return;
    finished.assign(rigs_.begin(), playing);
    rigs_.erase(rigs_.begin(), playing);
}

std::shared_ptr<EffectSlot::Rig> EffectSlot::newest() const {
    const std::scoped_lock lock(mutex_);
    return rigs_.empty() ? nullptr : rigs_.back();
}

bool EffectSlot::takeNext() {
    Rig* const next = next_.exchange(nullptr);
    if (next == nullptr)
        return false;
    playing_ = next;
    fadeOut_ = Ramp(1, fadeFrames);
    applySettings();
    return true;
}

void EffectSlot::restart() {
    started_ = false;
    countDownHold(0, Pace::offline);
    takeNext();
    forgetInput();
    freeFinished();
}

void EffectSlot::set(const Settings& settings) {
    settings_ = settings;
    if (holdWanted_.exchange(false) && started_)
        holdFrames_ = static_cast<std::size_t>(holdSeconds * sampleRateHz_);
    applySettings();
}

void EffectSlot::applySettings() {
    playedResponse_ = hasResponse_;
    Settings settings = settings_;
    if (!playedResponse_) // The gain may have been set for a much quieter response.
        settings.set(Setting::mix, 0).set(Setting::gain, std::min(settings[Setting::gain], 0.0F));
    if (holdFrames_ > 0)
        settings.set(Setting::gain, std::min(settings[Setting::gain], playedGainDb_));
    playedGainDb_ = settings[Setting::gain];
    if (Rig* const rig = playing_)
        rig->effect.set(settings);
}

/// A bounce is never held, because it must not depend on what played before it.
void EffectSlot::countDownHold(std::size_t frames, Pace pace) {
    holdFrames_ = pace == Pace::offline ? 0 : holdFrames_ - std::min(frames, holdFrames_);
    if (holdFrames_ == 0)
        applySettings();
}

void EffectSlot::forgetInput() {
    if (Rig* const rig = playing_)
        rig->effect.reset();
    fadeIn_.land();
}

bool EffectSlot::process(ConstChannels input, Channels output, Pace pace) {
    if (resetWanted_.load(std::memory_order_relaxed) && resetWanted_.exchange(false))
        forgetInput();

    // A new effect has no past to play. The old one's output is faded out, and then the new one's input in.
    bool replaced = false;
    if (next_.load(std::memory_order_relaxed) != nullptr) {
        const bool faded = fadeOut_.restsAt(0);
        if (faded || pace == Pace::offline || !started_) {
            replaced = takeNext();
            fadeIn_ = Ramp(faded ? 0 : 1, fadeFrames);
            fadeIn_.glideTo(1);
        } else {
            fadeOut_.glideTo(0);
        }
    }
    if (playedResponse_ != hasResponse_)
        applySettings();
    if (holdFrames_ > 0)
        countDownHold(input.frames(), pace);

    Rig* const rig = playing_;
    if (rig == nullptr || input.channels() != rig->setup.format.inputs ||
        output.channels() != rig->setup.format.outputs || input.frames() == 0) {
        passDry(input, output);
        return replaced;
    }
    started_.store(true, std::memory_order_relaxed);

    const bool metering = metering_.load(std::memory_order_relaxed);
    if (metering)
        meter(input, inputPeaks_);
    const std::size_t fading = std::min(input.frames(), fadeIn_.framesLeft());
    if (fading > 0) {
        const Channels faded = rig->fadedInput.view().slice(0, fading);
        fade(fadeIn_, input.slice(0, fading), faded);
        rig->effect.process(faded, output.slice(0, fading), pace);
    }
    const std::size_t rest = input.frames() - fading;
    rig->effect.process(input.slice(fading, rest), output.slice(fading, rest), pace);
    if (!fadeOut_.restsAt(1))
        fade(fadeOut_, output, output);
    if (metering)
        meter(output, outputPeaks_);
    return replaced;
}

double EffectSlot::tailSeconds(const Settings& settings) const {
    const double rateHz = sampleRateHz_;
    return hasResponse_ ? static_cast<double>(tailFrames(responseFrames_, rateHz, settings)) / rateHz : 0;
}

Statistics EffectSlot::statistics() const {
    const std::shared_ptr<Rig> rig = newest();
    return rig ? rig->effect.convolver().statistics() : Statistics{};
}

Placement EffectSlot::placement() const {
    const std::shared_ptr<Rig> rig = newest();
    return rig ? rig->effect.convolver().placement() : Placement{.reason = "no audio is running"};
}

void EffectSlot::settle() {
    constexpr double patienceSeconds = 60;
    if (const std::shared_ptr<Rig> rig = newest())
        rig->effect.convolver().settle(patienceSeconds);
}

Levels EffectSlot::takeLevels() {
    metering_ = true;
    const std::shared_ptr<Rig> rig = newest();
    const BusFormat format = rig ? rig->setup.format : BusFormat{};
    return {takePeaks(inputPeaks_, format.inputs), takePeaks(outputPeaks_, format.outputs)};
}

} // namespace longtail
