// What the planner needs to know of a response: where its paths sound, not what they hold.
#pragma once

#include "Response/Response.h"

#include <utility>

namespace longtail {

class Shape {
public:
    explicit Shape(const Response& response);

    /// Every input to every output, `frames` long.
    Shape(std::size_t inputs, std::size_t outputs, std::size_t frames, double sampleRateHz);

    /// The work of one job in a stage.
    struct Work {
        double inputs = 0;
        double outputs = 0;
        double terms = 0;      ///< Products of a partition and an input spectrum.
        double partitions = 0; ///< Distinct partitions: fewer than the terms where paths share taps.
        double allInputs = 0;  ///< Those without a path too, which a device also transforms.
    };
    Work workOf(std::size_t size, std::size_t offset, std::size_t count) const;

    /// The first tap that sounds, and the one after the last. Equal for a silent response.
    std::size_t begin() const { return begins_.empty() ? 0 : begins_.front(); }
    std::size_t end() const { return ends_.empty() ? 0 : ends_.back(); }
    double sampleRateHz() const { return sampleRateHz_; }

private:
    void summarise();

    std::size_t inputs_;
    std::size_t outputs_;
    double sampleRateHz_;
    double distinctShare_ = 1;
    std::vector<std::size_t> begins_, ends_;       // Of each path, sorted.
    std::vector<std::size_t> beginSums_, endSums_; // Their running totals.
};

} // namespace longtail
