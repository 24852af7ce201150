// Plays the host's part: random responses, and audio sent through a convolver in calls of chosen lengths.
#pragma once

#include "Engine/Convolver.h"
#include "Support/Reference.h"

#include <functional>
#include <random>

namespace longtail::test {

using Random = std::mt19937_64;

/// Between the two, inclusive; and spread evenly over the octaves between them.
std::size_t between(Random& random, std::size_t least, std::size_t most);
std::size_t octavesBetween(Random& random, std::size_t least, std::size_t most);

/// A sparse matrix of paths of unequal length, some with silent stretches, shared taps or a twin.
Response randomResponse(Random& random, std::size_t mostChannels, std::size_t mostFrames);

Response monoResponse(std::vector<float> taps);

/// How a host calls.
struct Host {
    std::function<std::size_t()> nextCall; ///< The length of each call.
    Pace pace = Pace::live;
    bool inPlace = false;

    /// Runs after each call, with the frames played so far. By default it gives the other threads all the
    /// time that they need, as a machine that keeps up would.
    std::function<void(Convolver&, std::size_t)> afterCall = [](Convolver& convolver, std::size_t) {
        convolver.settle(300);
    };
};

Host steadyHost(std::size_t frames, Pace pace = Pace::live);

/// Calls of 0 to `most` frames.
Host raggedHost(std::uint64_t seed, std::size_t most, Pace pace = Pace::live);

/// Plays the input, then silence, for `frames` in all. Throws if a live call allocates, locks or waits.
/// `afterCall` stands in for the host's.
Buffer play(const std::function<void(ConstChannels, Channels)>& process, ConstChannels input,
            std::size_t outputs, std::size_t frames, const Host& host,
            const std::function<void(std::size_t)>& afterCall);
Buffer play(Convolver& convolver, ConstChannels input, std::size_t outputs, std::size_t frames,
            const Host& host);

/// The error of the whole of `input` played through a new convolver, tail and all.
template <typename Options>
double errorThrough(const Response& response, const Options& options, ConstChannels input, const Host& host,
                    std::size_t latencyFrames = 0) {
    Convolver convolver(response, options);
    convolver.settle(300);
    const std::size_t frames = input.frames() + response.frames() + latencyFrames;
    return errorDb(play(convolver, input, response.outputs(), frames, host).view(),
                   convolveExactly(response, input, frames, latencyFrames));
}

constexpr DeviceChoice onCpu{DeviceChoice::Kind::cpu};
constexpr DeviceChoice onFirstDevice{DeviceChoice::Kind::opencl, 0};

} // namespace longtail::test
