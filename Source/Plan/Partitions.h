// A stage's share of a response, listed for a back end. What is silent is left out, and so costs nothing.
#pragma once

#include "Plan/Plan.h"
#include "Response/Response.h"

#include <span>

namespace longtail {

/// Borrows the taps of the response that it was made from.
struct Partitions {
    Partitions(const Response& response, const Stage& of);

    /// An output's spectrum is the sum of `partition` times what `input` was `delay` blocks ago.
    struct Term {
        std::size_t input;
        std::size_t delay;
        std::size_t partition;
    };
    struct Output {
        std::size_t channel;
        std::vector<Term> terms;
    };

    /// Writes a partition's `stage.size` taps, padded with zeros and scaled for the inverse transform.
    void write(std::size_t partition, float* to) const;

    Stage stage;
    std::vector<std::span<const float>> taps; ///< Each distinct partition once, in the order of first use.
    std::vector<Output> outputs;              ///< Those that have a term.
};

} // namespace longtail
