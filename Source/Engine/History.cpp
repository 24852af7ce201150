#include "Engine/History.h"

#include "Dsp/Samples.h"
#include "Engine/Ring.h"

#include <algorithm>

#ifdef __SANITIZE_THREAD__
extern "C" void AnnotateIgnoreWritesBegin(const char*, int);
extern "C" void AnnotateIgnoreWritesEnd(const char*, int);
#endif

namespace longtail {
namespace {

/// Runs a write to the ring, which by design may overtake a reader: see the header.
template <typename Write>
void overwrite(Channels ring, Frame from, Frame to, Write write, std::size_t threads = 1) {
    visitRing(ring, from, to, threads, [&](Channels part, std::size_t before) {
#ifdef __SANITIZE_THREAD__
        AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
        write(part, before);
        AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
#else
        write(part, before);
#endif
    });
}

} // namespace

History::History(std::size_t channels, std::size_t capacity, std::size_t blockFrames, FloatArray::Pages pages)
    : ring_(channels, capacity, pages), blockFrames_(blockFrames) {}

bool History::store(ConstChannels input, std::size_t threads) {
    return storeAt(written(), input, threads);
}

void History::storeEnd(ConstChannels input, std::size_t threads) {
    const std::size_t kept = std::min(input.frames(), ring_.frames());
    const Frame end = written() + static_cast<Frame>(input.frames());
    lostBefore_ = end - static_cast<Frame>(ring_.frames());
    storeAt(end - static_cast<Frame>(kept), input.slice(input.frames() - kept, kept), threads);
}

bool History::storeAt(Frame first, ConstChannels input, std::size_t threads) {
    std::atomic<bool> sounds = false;
    const auto write = [&](Channels part, std::size_t before) {
        for (std::size_t channel = 0; channel < part.channels(); ++channel)
            if (copyFinite(input[channel].subspan(before, part.frames()), part[channel].data()))
                sounds.store(true, std::memory_order_relaxed);
    };
    overwrite(ring_.view(), first, first + static_cast<Frame>(input.frames()), write, threads);
    return sounds;
}

void History::restart(std::size_t phase) {
    constexpr auto step = static_cast<Frame>(largestSize);
    const Frame boundary = (written() / step + 2) * step;
    const Frame start = boundary + static_cast<Frame>(phase);
    silence(boundary, start);
    for (auto* mark : {&validFrom_, &played_, &written_, &released_})
        mark->store(start, publish);
}

void History::silence(Frame from, Frame to) {
    const Frame oldest = to - static_cast<Frame>(ring_.frames());
    overwrite(ring_.view(), std::max(from, oldest), to, [](Channels part, std::size_t) { clear(part); });
}

void History::follow(const History& leader) {
    const Frame played = leader.played();
    const Frame leaderWritten = leader.written();
    const Frame start = leader.validFrom();
    const Frame end = std::max(start, leaderWritten);

    const Frame from = std::max({start, written(), end - std::min(reach(), leader.reach())});

    const bool isNew = written() == 0;
    if (!isNew)
        silence(std::max(start - start % static_cast<Frame>(phases), written()), from);
    overwrite(ring_.view(), from, end, [&](Channels part, std::size_t before) {
        const Frame first = from + static_cast<Frame>(before);
        visitRing(leader.ring(), first, first + static_cast<Frame>(part.frames()),
                  [&](ConstChannels source, std::size_t skipped) {
                      copy(source, part.slice(skipped, source.frames()));
                  });
    });
    // What was overwritten as we copied.
    silence(from, std::min(end, std::max(leader.written() - leader.reach(), leader.lostBefore_.load())));

    validFrom_.store(isNew ? from : std::max(start, validFrom()), publish);
    played_.store(std::max(played, start), publish);
    written_.store(end, publish);
}

} // namespace longtail
