// Catches a thread doing what the audio thread must not: allocating, freeing, locking, waiting or sleeping.
// Link `longtail_trap`, which stands in for the C library's functions in the whole program.
#pragma once

#include <cstddef>

namespace longtail::test {

/// Watches the thread that made it, for as long as it lives.
class RealTimeTrap {
public:
    RealTimeTrap();
    ~RealTimeTrap();
    RealTimeTrap(const RealTimeTrap&) = delete;
    RealTimeTrap& operator=(const RealTimeTrap&) = delete;

    /// The first forbidden function that was called, or null.
    static const char* caught();
};

/// Runs `call` under a trap, and returns the first forbidden function that it called, or "nothing".
template <typename Call>
const char* forbiddenCallIn(Call call) {
    const RealTimeTrap trap;
    call();
    return RealTimeTrap::caught() != nullptr ? RealTimeTrap::caught() : "nothing";
}

} // namespace longtail::test
