#include "Engine/SelfCheck.h"

#include "Core/Buffer.h"
#include "Core/Error.h"

#include <algorithm>
#include <random>

namespace longtail {
namespace {

struct Sum {
    double value = 0;
    double energy = 0; ///< Of the terms, as a measure of how large the value might have been.
};

Sum directSum(const Partitions& partitions, const Partitions::Output& output, const Buffer& input,
              std::size_t frame) {
    Sum sum;
    for (const auto& term : output.terms) {
        const std::span<const float> taps = partitions.taps[term.partition];
        const std::span<const float> samples = input[term.input];
        const std::size_t first = term.delay * partitions.stage.size;
        for (std::size_t tap = 0; tap < taps.size() && first < input.frames(); ++tap) {
            const double weight = taps[tap];
            sum.value += first + tap <= frame ? weight * samples[frame - first - tap] : 0;
            sum.energy += weight * weight;
        }
    }
    return sum;
}

} // namespace

void selfCheck(StageRunner& runner, const Partitions& partitions, const Response& response) {
    const std::size_t size = partitions.stage.size;
    Buffer input(response.inputs(), 2 * size);
    Buffer output(response.outputs(), 2 * size);
    std::minstd_rand random;
    std::uniform_real_distribution<float> noise(-1, 1);
    for (std::size_t channel = 0; channel < input.channels(); ++channel)
        std::ranges::generate(input[channel], [&] { return noise(random); });

    for (const Frame block : {0, 1})
        runWhole(runner, {block, 1, size, block == 0, true, input.view(), output.view()});

    for (const auto* checked : {&partitions.outputs.front(), &partitions.outputs.back()})
        for (const std::size_t frame : {size - 1, size + size / 3, 2 * size - 1}) {
            const Sum expected = directSum(partitions, *checked, input, frame);
            const double error = output[checked->channel][frame] - expected.value;
            if (!(error * error <= 1e-9 * expected.energy + 1e-50))
                throw Error("it gave a wrong answer in the self-check");
        }
}

} // namespace longtail
