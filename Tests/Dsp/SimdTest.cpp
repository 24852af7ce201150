#include "Dsp/BlockTransform.h"
#include "Dsp/Samples.h"
#include "Plan/Plan.h"
#include "Support/Catch.h"
#include "Support/RealTimeTrap.h"
#include "Support/Rig.h"

#include <hwy/targets.h>

using namespace longtail;
using namespace longtail::test;

namespace {

/// Runs `check` with each SIMD target that this machine has.
template <typename Check>
void onEveryTarget(Check check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        INFO(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace

TEST_CASE(
    "the product of two spectra is the convolution of their blocks, at every size, without allocating") {
    for (std::size_t size = 16; size <= largestSize; size *= 2) {
        CAPTURE(size);
        const BlockTransform transform(size);
        Buffer blocks = noiseBuffer(2, size, size);
        constexpr std::size_t shortFrames = 13;
        const Exact expected =
            convolveExactly(monoResponse({blocks[1].begin(), blocks[1].begin() + shortFrames}),
                            blocks.view().subset(0, 1), 2 * size);
        onEveryTarget([&] {
            Buffer spectra(2, 2 * size);
            Buffer result(1, 2 * size);
            const std::string forbidden = forbiddenCallIn([&] {
                transform.forward(blocks[0].data(), size, spectra[0].data());
                transform.forward(blocks[1].data(), shortFrames, spectra[1].data());
                auto* product = reinterpret_cast<std::complex<float>*>(spectra[0].data());
                const auto* factor = reinterpret_cast<const std::complex<float>*>(spectra[1].data());
                for (std::size_t bin = 0; bin < size; ++bin)
                    product[bin] *= factor[bin] / static_cast<float>(size);
                transform.inverse(spectra[0].data(), result[0].data() + size, true, result[0].data());
            });
            CHECK(forbidden == "nothing");
            CHECK(errorDb(result.view(), expected) <= accuracyDb);
        });
    }
}

TEST_CASE("a streaming copy writes just its samples, wherever they start") {
    const std::vector<float> from = noise(70, 1);
    onEveryTarget([&] {
        for (std::size_t start = 0; start < 17; ++start)
            for (const std::size_t count : {0U, 3U, 16U, 70U}) {
                Buffer both(2, 100);
                streamSamples(std::span(from).first(count), both[0].data() + start);
                std::copy_n(from.data(), count, both[1].data() + start);
                REQUIRE(std::ranges::equal(both[0], both[1]));
            }
    });
}

TEST_CASE("the engine is accurate on every SIMD target") {
    const Response response = denseResponse(3, 2, 6'000, 1);
    const Buffer input = noiseBuffer(3, 5'001, 2);
    onEveryTarget([&] {
        CHECK(errorThrough(response, LiveOptions{.blockFrames = 48}, input.view(), raggedHost(3, 48)) <=
              accuracyDb);
        REQUIRE(cpuPlan(response, OfflineOptions{}).stages.front().batch >=
                4); // The kernel that tiles over blocks.
        CHECK(errorThrough(response, OfflineOptions{}, input.view(), steadyHost(100'000, Pace::offline)) <=
              accuracyDb);
    });
}
