// Plain passes over samples, vectorised. All are safe on the audio thread.
#pragma once

#include <span>

namespace longtail {

/// Copies, turning into zero whatever is NaN, infinite, or so large (over 10²⁰) that a transform could
/// overflow. Returns whether any sample written is not zero.
bool copyFinite(std::span<const float> from, float* to);

void addSamples(std::span<const float> from, float* to);

} // namespace longtail
