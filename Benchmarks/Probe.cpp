#include "Probe.h"

#include "Core/Error.h"
#include "Core/Machine.h"
#include "Core/Parallel.h"
#include "Support/Reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace longtail::bench {

Probe::Probe(const Response& response, std::size_t longestCall)
    : input_(test::noiseBuffer(response.inputs(), period + longestCall, 1, 0.25F)),
      filledAt_(response.frames()), samples_(1000) {
    for (std::size_t channel = 0; channel < input_.channels(); ++channel)
        for (std::size_t frame = period; frame < input_.frames(); ++frame)
            input_[channel][frame] = input_[channel][frame - period];

    std::mt19937 random(1);
    for (std::size_t index = 0; index < samples_.size(); ++index)
        samples_[index] = {random() % period, index % response.outputs(), 0};
    std::ranges::sort(samples_, {}, &Sample::phase);

    // Taps a whole period apart meet the same input, so they are added up first.
    parallelFor(response.outputs(), coreCount(), [&](std::size_t output) {
        for (const Path& path : response.paths()) {
            if (path.output != output)
                continue;
            std::vector<double> folded(std::min(period, path.taps->size()));
            for (std::size_t tap = 0; tap < path.taps->size(); ++tap)
                folded[tap % period] += (*path.taps)[tap];
            const std::span<const float> input = input_[path.input];
            for (Sample& sample : samples_)
                for (std::size_t tap = 0; sample.output == output && tap < folded.size(); ++tap)
                    sample.value +=
                        folded[tap] *
                        input[tap <= sample.phase ? sample.phase - tap : sample.phase + period - tap];
        }
    });
}

void Probe::Tally::compare(ConstChannels output, std::uint64_t frame) {
    const std::vector<Sample>& samples = probe_->samples_;
    const std::uint64_t from = std::max<std::uint64_t>(frame, probe_->filledAt_);
    std::uint64_t cycle = from - from % period;
    auto sample = std::ranges::lower_bound(samples, from % period, {}, &Sample::phase);
    for (;; ++sample, ++count_) {
        if (sample == samples.end()) {
            sample = samples.begin();
            cycle += period;
        }
        next_ = cycle + sample->phase;
        if (next_ >= frame + output.frames())
            return;
        error_ += std::pow(output[sample->output][next_ - frame] - sample->value, 2);
        energy_ += sample->value * sample->value;
    }
}

double Probe::Tally::errorDb(const std::string& contender, double limitDb) const {
    const double db = 10 * std::log10(error_ / energy_);
    if (count_ < probe_->samples_.size() || !(db <= limitDb))
        throw Error(fmt::format("{} is wrong: an error of {:.1f} dB over {} samples", contender, db, count_));
    return db;
}

} // namespace longtail::bench
