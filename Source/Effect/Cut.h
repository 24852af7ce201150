// The low cut or the high cut of the wet signal.
#pragma once

#include "Core/Channels.h"
#include "Dsp/Filter.h"
#include "Effect/Ramp.h"
#include "Effect/Settings.h"

#include <vector>

namespace longtail {

/// Glides between frequencies, and fades out at the neutral end of its range, where it costs nothing.
class Cut {
public:
    /// `setting` is `Setting::lowCut` or `Setting::highCut`.
    Cut(Setting setting, std::size_t channels, double sampleRateHz, std::size_t glideFrames);

    void set(const Settings& settings);
    void process(Channels audio);

    /// Forgets the past, and ends any glide.
    void reset();

    bool isOff() const { return amount_.restsAt(0); }

    /// How long it takes to ring down by 120 dB.
    static double ringSeconds(Setting setting, const Settings& settings, double sampleRateHz);

private:
    Filter filterNow() const;
    void glide(Channels audio);

    Setting setting_;
    double sampleRateHz_;
    Ramp octave_; ///< log2 of the frequency.
    Ramp amount_;
    std::vector<FilterState> states_;
};

} // namespace longtail
