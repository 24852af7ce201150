// The rooms that need no file: true-stereo reverbs, synthesised at 48 kHz.
#pragma once

#include "Response/StoredResponse.h"

namespace longtail {

constexpr std::string_view builtinPrefix = "builtin:";

/// `room`, `hall`, `plate`, `cathedral`.
std::vector<std::string> builtinNames();

/// The same name always gives the same taps. Throws Error for an unknown name.
StoredResponse builtinResponse(std::string_view name);

} // namespace longtail
