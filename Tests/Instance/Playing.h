// Playing an instance as a host would.
#pragma once

#include "Effect/Signals.h"
#include "Files/Scratch.h"
#include "Instance/Instance.h"
#include "Support/Catch.h"

namespace longtail::test {

/// Loads the files with every setting neutral, even normalising, so that the instance is an exact convolver.
inline void loadExactly(Instance& instance, std::vector<std::filesystem::path> files) {
    instance.applyPreset({"exact", {std::move(files)}, settingsOf({{Setting::normalize, 2}})});
    instance.finish();
    REQUIRE(instance.status().error.empty());
}

/// Offline, in ragged blocks, some of them longer than announced.
inline Buffer bounce(Instance& instance, const Buffer& input, std::size_t outputs = 2) {
    return inBlocks(input, outputs, {441, 1, 0, 48, 1000},
                    [&](ConstChannels in, Channels out) { instance.process(in, out, Pace::offline); });
}

/// Channel n of the file from input n to output n.
inline Response parallelResponse(const Buffer& taps) {
    std::vector<Path> paths;
    for (std::vector<float>& channel : valuesOf(taps))
        paths.push_back({paths.size(), paths.size(), makeTaps(std::move(channel))});
    return {taps.channels(), taps.channels(), rateHz, paths};
}

/// How far the instance is from convolving with these taps.
inline double errorAgainstDb(Instance& instance, const Buffer& taps, std::size_t latencyFrames = 0) {
    const Buffer input = noiseBuffer(taps.channels(), 3000, 99);
    instance.reset();
    return errorDb(bounce(instance, input, taps.channels()).view(),
                   convolveExactly(parallelResponse(taps), input.view(), 3000, latencyFrames));
}

inline bool passesDry(Instance& instance, std::size_t channels = 2) {
    const Buffer input = noiseBuffer(channels, 500, 98);
    instance.reset();
    return valuesOf(bounce(instance, input, channels)) == valuesOf(input);
}

} // namespace longtail::test
