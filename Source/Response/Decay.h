// Reverberation time, after ISO 3382: the slope of the backward-integrated energy in one octave.
#pragma once

#include "Response/Response.h"

#include <optional>

namespace longtail {

/// From the fall between −5 and −35 dB, or −25 dB where the noise floor allows no more. Empty where it allows
/// less, or where the decay is as quick as the octave filter's own.
std::optional<double> rt60Seconds(const std::vector<Taps>& paths, double sampleRateHz, double centreHz);

} // namespace longtail
