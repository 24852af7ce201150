// Endless input for a workload, and the check of whatever comes out.
#pragma once

#include "Core/Buffer.h"
#include "Response/Response.h"

#include <cstdint>
#include <string>

namespace longtail::bench {

/// The input is noise that repeats after a prime number of frames, so once the response has filled, the
/// output repeats too. It is worked out at 1,000 seeded positions, spread over all outputs, as a direct sum
/// in double.
class Probe {
public:
    Probe(const Response& response, std::size_t longestCall);

    static constexpr std::size_t period = 30'011;

    ConstChannels input(std::uint64_t frame, std::size_t frames) const {
        return input_.view().slice(frame % period, frames);
    }

    /// Sums up the errors of one contender.
    class Tally {
    public:
        explicit Tally(const Probe& probe) : probe_(&probe) {}

        /// `output` starts at `frame`. Frames must not go backwards.
        void check(ConstChannels output, std::uint64_t frame) {
            if (frame + output.frames() > next_)
                compare(output, frame);
        }

        /// Throws Error, naming the contender, if it is above the limit or nothing was checked.
        double errorDb(const std::string& contender, double limitDb) const;

    private:
        void compare(ConstChannels output, std::uint64_t frame);

        const Probe* probe_;
        std::uint64_t next_ = 0;
        std::size_t count_ = 0;
        double error_ = 0;
        double energy_ = 0;
    };

private:
    struct Sample {
        std::size_t phase;
        std::size_t output;
        double value;
    };

    Buffer input_;
    std::size_t filledAt_;
    std::vector<Sample> samples_; // By phase.
};

} // namespace longtail::bench
