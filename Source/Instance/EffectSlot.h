// The audio side of an instance: it owns the effect, and replaces it without stopping the audio thread.
#pragma once

#include "Effect/Effect.h"
#include "Instance/Setup.h"

#include <atomic>
#include <mutex>

namespace longtail {

/// The largest magnitude in each channel.
struct Levels {
    std::vector<float> inputs;
    std::vector<float> outputs;
};

class EffectSlot {
public:
    explicit EffectSlot(std::shared_ptr<Environment> environment) : environment_(std::move(environment)) {}

    /// One background thread at a time. With no response, the dry signal passes. Costs nothing when neither
    /// differs from the last call. Gives what the user should know, if anything, and does not throw.
    std::string play(const Setup& setup, const std::optional<Response>& response);

    /// While no audio runs: takes up the latest effect at once, and forgets all input.
    void restart();

    /// Any thread, before settings change together with the response. The output gain then does not rise
    /// until the old response, which may be far louder, has had time to go.
    void holdGain() { holdWanted_ = true; }

    /// Audio thread. Wait-free.
    void set(const Settings& settings);

    /// Any thread. Wait-free. The next `process` first forgets all input.
    void reset() { resetWanted_ = true; }

    /// Audio thread. As `Effect::process`. True when it has finished with an effect, which `play` then frees.
    bool process(ConstChannels input, Channels output, Pace pace);

    /// Any thread. Wait-free.
    bool hasResponse() const { return hasResponse_; }
    double tailSeconds(const Settings& settings) const;

    /// Not the audio thread.
    Statistics statistics() const;
    Placement placement() const;
    Levels takeLevels();
    void settle();

private:
    struct Rig;
    using Peaks = std::array<std::atomic<float>, largestBusChannels>;

    void build(const Setup& setup, const Response& response);
    void give(const Setup& setup, const Response& response);
    void freeFinished();
    std::shared_ptr<Rig> newest() const;
    bool takeNext();
    void forgetInput();
    void applySettings();
    void countDownHold(std::size_t frames, Pace pace);

    const std::shared_ptr<Environment> environment_; ///< As in `LiveOptions`.
    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<Rig>> rigs_; ///< Oldest first.

    // Only `play` uses these.
    std::optional<Response> response_;
    std::string deviceNotice_;
    std::string responseNotice_;

    std::atomic<Rig*> next_ = nullptr; ///< Whoever takes it out has it.
    std::atomic<Rig*> playing_ = nullptr;
    std::atomic<bool> started_ = false; ///< Audio has run since `restart`.
    std::atomic<bool> holdWanted_ = false;
    std::atomic<bool> resetWanted_ = false;
    std::atomic<bool> hasResponse_ = false;
    std::atomic<std::size_t> responseFrames_ = 0;
    std::atomic<double> sampleRateHz_ = 48'000;
    std::atomic<bool> metering_ = false; ///< From the first `takeLevels` on.
    Peaks inputPeaks_{};
    Peaks outputPeaks_{};

    // Only the audio thread uses these.
    Settings settings_;
    bool playedResponse_ = false;
    float playedGainDb_ = 0;
    std::size_t holdFrames_ = 0;
    Ramp fadeIn_{1, 1};
    Ramp fadeOut_{1, 1};
};

} // namespace longtail
