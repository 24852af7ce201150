// What is measured: the named workloads, and seeded ones that nobody has tuned for.
#pragma once

#include "Response/Response.h"

#include <cstdint>
#include <string>

namespace longtail::bench {

struct Workload {
    std::size_t inputs = 1;
    std::size_t outputs = 1;
    double seconds = 1;
    std::size_t blockFrames = 128;
    std::size_t pathsPerOutput = 0; ///< 0 is dense.
    bool ragged = false;            ///< Calls of 1 to `blockFrames` frames.
    std::size_t instances = 1;
    double sampleRateHz = 48'000;
    double audioSeconds = 60; ///< In a paced or offline run.

    std::size_t frames() const;
    std::size_t audioFrames() const { return static_cast<std::size_t>(audioSeconds * sampleRateHz); }
    std::size_t paths() const { return outputs * (pathsPerOutput == 0 ? inputs : pathsPerOutput); }

    /// Noise, with every path distinct.
    Response response() const;

    /// As `parseWorkload` reads it.
    std::string name() const;
};

/// A name (`cabinet`, `room`, `hall`, `ambisonic`), or `INPUTSxOUTPUTS:SECONDS:BLOCK`, then any of `,ragged`,
/// `,block=N`, `,paths=N` (for each output), `,instances=N`, `,rate=HZ` and `,audio=SECONDS`. Throws Error.
Workload parseWorkload(const std::string& text);

std::vector<Workload> drawWorkloads(std::uint64_t seed, std::size_t count);

/// For files: from a clip through a cabinet to gigabytes through a large matrix.
std::vector<Workload> drawRenders(std::uint64_t seed, std::size_t count);

} // namespace longtail::bench
