// Changing a response's rate, and keeping its frequency response, level and timing.
#pragma once

#include "Response/Response.h"

#include <span>

namespace longtail {

/// Within 0.1 dB up to 90 % of the lower Nyquist frequency, and with no delay, even for a response that
/// starts at full level or has only a few taps. Any ratio works, so this also stretches a response.
std::vector<float> resample(std::span<const float> taps, double fromHz, double toHz);

/// Every path, on up to `threads` threads (0 is one for each core). Free when the rate is already right.
/// It comes out `stretch` times as long, as if it had been recorded at a lower rate.
Response resample(const Response& response, double toHz, std::size_t threads = 0, double stretch = 1);

} // namespace longtail
