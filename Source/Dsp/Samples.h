// Plain passes over samples, vectorised. All are safe on the audio thread.
#pragma once

#include <span>

namespace longtail {

/// From here up a sample could make a transform overflow.
constexpr float sampleLimit = 1e20F;

/// Copies, turning into zero whatever is NaN or not under that limit. Returns whether any sample written is
/// not zero.
bool copyFinite(std::span<const float> from, float* to);

void addSamples(std::span<const float> from, float* to);

/// Copies past the caches, which for much data halves the traffic to the destination.
void streamSamples(std::span<const float> from, float* to);

} // namespace longtail
