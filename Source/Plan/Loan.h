// An offline caller's own input and output, lent to a device's thread for the length of one long job.
// That spares the copies through the engine's rings, and lets the device overlap its transfers with its work.
#pragma once

#include "Core/Error.h"

#include <atomic>
#include <mutex>

namespace longtail {

class Loan {
public:
    /// The borrower touches the audio, and the views of it, only in `access`, which must not call a driver.
    /// Throws once the loan is recalled.
    template <typename Access>
    void use(Access access) {
        const std::scoped_lock lock(mutex_);
        if (recalled_)
            throw Error("its caller stopped waiting");
        access();
    }

    /// The lender, for good, when the device has failed or hangs. Waits only for an access under way.
    void recall() {
        const std::scoped_lock lock(mutex_);
        recalled_ = true;
    }

    /// How much of the output is complete.
    std::atomic<std::size_t> deliveredFrames = 0;

private:
    std::mutex mutex_;
    bool recalled_ = false;
};

} // namespace longtail
