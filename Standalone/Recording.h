// Sounds to try a response with, held in memory at the device's rate.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace longtail {

struct Recording {
    std::filesystem::path path;
    std::size_t channels = 0;
    double seconds = 0;
    double sampleRateHz = 0;                 ///< That of `samples`, which need not be the file's.
    std::vector<std::vector<float>> samples; ///< Empty if it is too long to hold. It can still be exported.
    std::vector<float> peaks;                ///< Evenly spaced, for a picture.
    std::vector<std::string> warnings;

    std::size_t frames() const { return samples.empty() ? 0 : samples[0].size(); }
};

/// `sampleRateHz` 0 keeps the file's. Stops early when `wanted` turns false. Throws Error.
Recording readRecording(const std::filesystem::path& path, double sampleRateHz, std::size_t limitBytes,
                        const std::function<bool()>& wanted);

/// One dry clap, always the same.
std::vector<float> makeClap(double sampleRateHz);

} // namespace longtail
