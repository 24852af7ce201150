// One engine and its buffers, carrying audio from a reader to a writer.
#pragma once

#include "Effect/Effect.h"
#include "Files/AudioReader.h"
#include "Render/Render.h"

#include <cmath>
#include <limits>

namespace longtail {

/// The part of the audio that a pass covers, from where the reader stands.
struct Stretch {
    std::uint64_t primingFrames = 0; ///< Read first, only so that their tail sounds in what follows.
    std::uint64_t inputFrames = std::numeric_limits<std::uint64_t>::max(); ///< At most, after those.
    std::size_t tailFrames = 0;                                            ///< Of silence, after the input.
    bool convolve = true;
};

/// Without a writer a pass only measures, as it does from the first sample above `ceiling`.
struct Sink {
    AudioWriter* writer = nullptr;
    float ceiling = HUGE_VALF;
};

struct Tally {
    std::uint64_t inputFrames = 0;
    std::uint64_t frames = 0;
    float peak = 0; ///< Before the writer's gain.
    bool inputWasFinite = true;
};

class Strand {
public:
    /// `usualFrames` is how long the inputs are, roughly, or 0 if unknown.
    Strand(const Response& response, const RenderOptions& options, std::uint64_t usualFrames);

    /// What ran before does not change a bit of the result. `onFrames` hears the length of each block, on the
    /// calling thread, and may throw.
    Tally run(AudioReader& reader, const Stretch& stretch, Sink sink,
              const std::function<void(std::size_t)>& onFrames);

    Placement placement() const { return effect_.convolver().placement(); }

private:
    void convolve(Channels audio);
    std::span<Buffer> blocksFor(std::optional<std::uint64_t> frames);

    std::size_t inputs_;
    std::size_t outputs_;
    std::size_t liveBlockFrames_;
    bool mayOverlap_;
    std::size_t fileThreads_;
    Effect effect_;
    std::vector<Buffer> blocks_;
    bool used_ = false;
};

/// The threads that may read one strand's input, and as many its output.
inline std::size_t fileThreads(const RenderOptions& options) {
    return std::max<std::size_t>(options.threadCount() / 2, 1);
}

/// How many strands should share an input of this length, each with a stretch of its own. A light response is
/// quickest that way, because every sample stays on one core. A heavy one, or a device, is best served by
/// one.
std::size_t strandsFor(const Response& response, const RenderOptions& options, std::uint64_t inputFrames,
                       std::uint64_t primingFrames);

} // namespace longtail
