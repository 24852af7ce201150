// The rooms that need no file: true-stereo reverbs, synthesised at any rate.
#pragma once

#include "Response/StoredResponse.h"

namespace longtail {

constexpr std::string_view builtinPrefix = "builtin:";

/// Other rates are resampled from this one, so that a room sounds the same at all of them.
constexpr double builtinRateHz = 48'000;

/// `room`, `hall`, `plate`, `cathedral`.
std::vector<std::string> builtinNames();

/// The same name and rate always give the same taps. Throws Error for an unknown name.
StoredResponse builtinResponse(std::string_view name, double sampleRateHz);

} // namespace longtail
