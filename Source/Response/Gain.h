// How loud a response is.
#pragma once

#include "Response/Response.h"

namespace longtail {

/// What the response does to the level of pink noise, unrelated between inputs, at its loudest output, from
/// 20 Hz to 20 kHz or its Nyquist frequency. A unit impulse has 0 dB, and silence −infinity.
double gainDb(const Response& response, std::size_t threads = 0);

/// The whole matrix, louder by one gain.
Response amplify(const Response& response, double db, std::size_t threads = 0);

} // namespace longtail
