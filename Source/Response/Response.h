// An impulse response: a sparse matrix of paths from inputs to outputs.
// Mono, stereo, true stereo, Ambisonics and speaker arrays differ only in which paths they have.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace longtail {

namespace limits {
constexpr std::size_t channels = 256; ///< Inputs, and outputs.
constexpr double pathSeconds = 600;
constexpr double lowestRateHz = 1'000;
constexpr double highestRateHz = 768'000;
} // namespace limits

/// Throws Error outside the limits.
void requireSampleRate(double sampleRateHz);

/// Immutable, so that paths, copies of a response and threads can share them.
/// Paths that share their taps also share their spectra in the engine.
using Taps = std::shared_ptr<const std::vector<float>>;

Taps makeTaps(std::vector<float> samples);

struct Path {
    std::size_t input = 0;
    std::size_t output = 0;
    Taps taps;
};

/// Immutable and cheap to copy. Paths between the same input and output add up.
class Response {
public:
    /// Throws Error past the limits, for a path outside the matrix, and for a tap that is not finite.
    Response(std::size_t inputs, std::size_t outputs, double sampleRateHz, std::vector<Path> paths);

    std::size_t inputs() const { return inputs_; }
    std::size_t outputs() const { return outputs_; }
    double sampleRateHz() const { return sampleRateHz_; }
    const std::vector<Path>& paths() const { return paths_; }

    /// The length of the longest path.
    std::size_t frames() const { return frames_; }

private:
    std::size_t inputs_;
    std::size_t outputs_;
    double sampleRateHz_;
    std::vector<Path> paths_;
    std::size_t frames_ = 0;
};

} // namespace longtail
