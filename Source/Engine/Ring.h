// Walking over part of a ring of samples, in which frame f lies at f modulo the length.
#pragma once

#include "Core/Parallel.h"
#include "Core/RealTime.h"
#include "Plan/Backend.h"

namespace longtail {

/// Calls `visit(part, framesBefore)` for the one or two stretches that hold the frames in [from, to).
template <typename Sample, typename Visit>
void visitRing(ChannelView<Sample> ring, Frame from, Frame to, Visit visit) {
    if (from >= to)
        return;
    const auto frames = static_cast<std::size_t>(to - from);
    const std::size_t start = static_cast<std::size_t>(from) % ring.frames();
    const std::size_t first = std::min(frames, ring.frames() - start);
    visit(ring.slice(start, first), std::size_t{0});
    if (first < frames)
        visit(ring.slice(0, frames - first), first);
}

/// The same, but a long walk is shared among up to `threads` threads. With one it is safe on the audio
/// thread.
template <typename Sample, typename Visit>
void visitRing(ChannelView<Sample> ring, Frame from, Frame to, std::size_t threads, Visit visit) {
    const std::size_t frames = from < to ? static_cast<std::size_t>(to - from) : 0;
    const std::size_t shares = threads > 1 ? threadsToCopy(frames * ring.channels(), threads) : 1;
    if (shares == 1)
        return visitRing(ring, from, to, visit);
    parallelFor(shares, shares, [&](std::size_t share) {
        const FlushDenormals flush;
        const std::size_t begin = frames * share / shares;
        const std::size_t end = frames * (share + 1) / shares;
        visitRing(ring, from + static_cast<Frame>(begin), from + static_cast<Frame>(end),
                  [&](ChannelView<Sample> part, std::size_t before) { visit(part, begin + before); });
    });
}

} // namespace longtail
