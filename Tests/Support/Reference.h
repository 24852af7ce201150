// The independent answer: seeded signals, and convolution as a direct sum in double precision.
#pragma once

#include "Core/Buffer.h"
#include "Response/Response.h"

#include <cstdint>
#include <vector>

namespace longtail::test {

/// What every back end promises, as error energy relative to the output's.
constexpr double accuracyDb = -120;

using Exact = std::vector<std::vector<double>>;

/// White noise between −level and level.
std::vector<float> noise(std::size_t frames, std::uint64_t seed, float level = 1);
Buffer noiseBuffer(std::size_t channels, std::size_t frames, std::uint64_t seed, float level = 1);

/// Every input to every output through noise of its own, at a gain near 0 dB.
Response denseResponse(std::size_t inputs, std::size_t outputs, std::size_t frames, std::uint64_t seed,
                       double sampleRateHz = 48'000);

/// The first `frames` frames of the convolution, delayed by `latencyFrames`. Silence follows the input.
Exact convolveExactly(const Response& response, ConstChannels input, std::size_t frames,
                      std::size_t latencyFrames = 0);

/// As `convolveExactly`, but only the `frames` frames that go with the last of the input. Input that is not
/// finite counts as silence.
Exact convolveEndExactly(const Response& response, ConstChannels input, std::size_t frames,
                         std::size_t latencyFrames);

bool isFinite(std::span<const float> samples);

/// The energy of the difference relative to that of `expected`, from `firstFrame` to the end of `actual`.
/// NaN when `actual` holds one, and so never under a limit.
double errorDb(ConstChannels actual, const Exact& expected, std::size_t firstFrame = 0);
double errorDb(ConstChannels actual, ConstChannels expected);

} // namespace longtail::test
