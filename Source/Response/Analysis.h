// Measuring a response, and the curves that picture it. Not for the audio thread.
#pragma once

#include "Response/Response.h"

#include <optional>
#include <span>

namespace longtail {

struct OctaveDecay {
    double centreHz = 0;
    std::optional<double> rt60Seconds; ///< Empty when the band does not decay far enough to tell.
};

struct Analysis {
    double onsetSeconds = 0;           ///< Until any path first comes within 20 dB of the peak.
    double peakDb = 0;                 ///< The largest tap.
    double gainDb = 0;                 ///< As Response/Gain.h defines it.
    double highestGainDb = 0;          ///< The most that one path does to a sine,
    double highestGainHz = 0;          ///< and where.
    std::optional<double> rt60Seconds; ///< The mean of the 500 Hz and 1 kHz octaves.
    std::vector<OctaveDecay> octaves;  ///< From 63 Hz to 16 kHz, as far as the rate allows.
};

Analysis analyse(const Response& response);

/// The first frame at which any path is within 20 dB of `peakLevel`; the longest one's end if none is.
std::size_t earliestOnset(const std::vector<Path>& paths, float peakLevel);

/// `Analysis::octaves` alone, which is quick even for a large matrix: its four strongest paths speak for it.
std::vector<OctaveDecay> octaveDecays(const Response& response);

struct Extent {
    float lowest = 0;
    float highest = 0;
};

/// The extremes of the paths into one output, over each of `columns` equal stretches of the response.
std::vector<Extent> waveform(const Response& response, std::size_t output, std::size_t columns);

/// The energy still to come in all paths (Schroeder's integral) at the start of each of `columns` equal
/// stretches, in dB from 0 down to `floorDb`.
std::vector<float> decayCurveDb(const Response& response, std::size_t columns);

/// The gain into one output at each of the ascending frequencies, for unrelated inputs, averaged over
/// `smoothingOctaves`. It is `floorDb` above the Nyquist frequency.
std::vector<float> frequencyResponseDb(const Response& response, std::size_t output,
                                       std::span<const double> frequenciesHz,
                                       double smoothingOctaves = 1.0 / 12);

constexpr float floorDb = -200;

} // namespace longtail
