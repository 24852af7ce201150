// The ring of past input that every stage reads, and the marks that say how far the audio thread has come.
//
//     validFrom                        played   released   written
//         |───────────────────────────────|────────|──────────|──────▶ frames
//
// Input before `validFrom` is silence. Output before `played` has been delivered, or missed. Other threads
// start on input up to `released`, so that they keep out of the way of a long call.
//
// Nothing stops the writer from overtaking a reader that is far behind. That reader then sees newer samples,
// but only in blocks so old that every output they reach has been played.
#pragma once

#include "Core/Buffer.h"
#include "Plan/Backend.h"

#include <atomic>

namespace longtail {

/// One thread at a time writes; any may read.
class History {
public:
    History(std::size_t channels, std::size_t capacity, std::size_t blockFrames, FloatArray::Pages pages);

    /// Stores up to a block after `written`, with non-finite samples as zero. Returns whether any sounds.
    /// With more than one thread it is not for live use.
    bool store(ConstChannels input, std::size_t threads);

    /// Offline. Stores input of any length after `written`: as much of its end as the ring holds.
    void storeEnd(ConstChannels input, std::size_t threads);

    void markWritten(std::size_t frames) { written_.store(written() + static_cast<Frame>(frames), publish); }
    void markPlayed() { played_.store(written(), publish); }
    void release() { released_.store(written(), publish); }

    /// Forgets everything, by leaping so far ahead that every stage finds itself out of date.
    /// It lands `phase` frames, fewer than `phases`, after a boundary that all stages share.
    void restart(std::size_t phase);
    static constexpr std::size_t phases = 8192;

    /// Takes over what is new in another history of the same timeline, which may be in use meanwhile.
    void follow(const History& leader);

    Frame validFrom() const { return validFrom_.load(observe); }
    Frame played() const { return played_.load(observe); }
    Frame released() const { return released_.load(observe); }
    Frame written() const { return written_.load(observe); }

    ConstChannels ring() const { return ring_.view(); }
    std::size_t bytes() const { return ring_.bytes(); }

private:
    static constexpr auto publish = std::memory_order_release;
    static constexpr auto observe = std::memory_order_acquire;

    /// How far back the ring is safe from the block that may be on its way in.
    Frame reach() const { return static_cast<Frame>(ring_.frames() - blockFrames_); }
    bool storeAt(Frame first, ConstChannels input, std::size_t threads);
    void silence(Frame from, Frame to);

    Buffer ring_;
    std::size_t blockFrames_;
    std::atomic<Frame> validFrom_ = 0;
    std::atomic<Frame> played_ = 0;
    std::atomic<Frame> released_ = 0;
    std::atomic<Frame> written_ = 0;
    std::atomic<Frame> lostBefore_ = 0; // What `storeEnd` has begun to overwrite.
};

} // namespace longtail
