// What happens to the sound on either side of the engine.
//
//   input ─┬─ pre-delay ─ (engine) ─ low cut ─ high cut ─ width ─ × wet ─┬─ output
//          └─ the engine's latency ───────────────────────────── × dry ─┘
//
// Mix, output gain, polarity and bypass all come down to the two factors.
#pragma once

#include "Effect/Cut.h"
#include "Effect/DelayLine.h"

namespace longtail {

struct ChainFormat {
    std::size_t inputs = 1;
    std::size_t outputs = 1;
    double sampleRateHz = 48'000;
    std::size_t blockFrames = 512; ///< No call is longer.
    std::size_t latencyFrames = 0;
    std::size_t longestPredelayFrames = 0;
    bool ambisonic = false; ///< A mono dry signal then feeds the first output alone.
};

/// All but the constructor is for the audio thread, and wait-free.
class Chain {
public:
    Chain(const ChainFormat& format, const Settings& settings);

    /// Glides to the new settings, or jumps to them if nothing has been played since the last reset.
    void set(const Settings& settings);

    /// What the engine is to be fed. The view lasts until `afterEngine`.
    ConstChannels beforeEngine(ConstChannels input);

    /// Turns the engine's output for that input into the effect's.
    void afterEngine(Channels audio);

    void reset();

    const ChainFormat& format() const { return format_; }

    static constexpr double glideSeconds = 0.03;

private:
    void readPredelayed(Channels staged);
    void widen(Channels audio);
    void readDry(std::size_t output, std::span<float> dry);
    void mix(Channels audio);

    ChainFormat format_;
    std::size_t glideFrames_;
    DelayLine history_;
    Buffer staged_;
    Buffer scratch_;
    Cut lowCut_;
    Cut highCut_;
    Ramp width_;
    Ramp wet_;
    Ramp dry_;

    // A new pre-delay is faded in, because moving it would bend the pitch.
    std::size_t wantedPredelay_ = 0;
    std::size_t predelay_ = 0;
    std::size_t formerPredelay_ = 0;
    Ramp formerShare_;

    bool playing_ = false;
};

} // namespace longtail
