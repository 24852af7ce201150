// The engine with the chain around it: all the sound that a front end makes.
#pragma once

#include "Effect/Chain.h"
#include "Effect/Settings.h"
#include "Engine/Convolver.h"

#include <optional>

namespace longtail {

/// What an effect in a host needs beyond the engine's options.
struct HostOptions {
    bool ambisonic = false; ///< The outputs are Ambisonics, so a mono dry signal feeds the first alone.
};

/// The response comes already shaped (see `Shaper`): an effect reads only the settings of the chain.
/// The threads' roles are those of `Convolver`.
class Effect {
public:
    /// The settings are fixed. When they are neutral, `process` is the convolver's and nothing more.
    Effect(const Response& response, const Settings& settings, const OfflineOptions& options);
    Effect(const Response& response, const Settings& settings, const LiveOptions& options);

    /// The settings may change while it plays.
    Effect(const Response& response, const Settings& settings, const LiveOptions& options, HostOptions host);

    /// Audio thread. Wait-free. Only for an effect made with `HostOptions`.
    void set(const Settings& settings) { chain_->set(settings); }

    /// Audio thread. As `Convolver::process`.
    void process(ConstChannels input, Channels output, Pace pace = Pace::live);

    /// Audio thread. Wait-free. Forgets all input.
    void reset();

    /// For a new response, the best call length, statistics and placement.
    Convolver& convolver() { return convolver_; }
    const Convolver& convolver() const { return convolver_; }

private:
    Convolver convolver_;
    std::optional<Chain> chain_;
};

/// How long the output goes on after the input has ended, latency aside: the response less one frame, the
/// pre-delay, and the ringing of the cuts.
std::size_t tailFrames(std::size_t responseFrames, double sampleRateHz, const Settings& settings);

} // namespace longtail
