#include "Response/Fit.h"

#include "Response/Gain.h"
#include "Response/Layout.h"
#include "Response/Transform.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <cmath>

using namespace longtail;
using namespace longtail::test;

namespace {

using Gains = std::vector<std::vector<float>>;

/// Channel n is one tap of height n.
StoredResponse numbered(std::size_t channels) {
    StoredResponse stored{.name = "ir.wav", .sampleRateHz = 48'000};
    for (std::size_t channel = 1; channel <= channels; ++channel)
        stored.channels.push_back(makeTaps({static_cast<float>(channel)}));
    return stored;
}

/// The first taps, with a row for each input.
Gains gains(const StoredResponse& stored, FitOptions options) {
    options.normalize = Normalize::off;
    const Response response = fit(stored, options).response;
    Gains result(response.inputs(), std::vector<float>(response.outputs()));
    for (const Path& path : response.paths())
        result[path.input][path.output] += path.taps->front();
    return result;
}

/// A direct sound with these gains, then a room with these levels.
StoredResponse recording(std::array<float, 4> direct, std::array<float, 4> room) {
    StoredResponse stored{.name = "take 3.wav", .sampleRateHz = 48'000};
    for (std::size_t channel = 0; channel < 4; ++channel) {
        std::vector<float> taps(100);
        taps.push_back(direct[channel]);
        addScaled(taps, noise(9'000, channel), 0.03 * room[channel], 200);
        stored.channels.push_back(makeTaps(taps));
    }
    return stored;
}

} // namespace

TEST_CASE("each form of stored response gives its matrix") {
    CHECK(gains(numbered(1), {.inputs = 3}) == Gains{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    CHECK(gains(numbered(2), {.inputs = 2}) == Gains{{1, 0}, {0, 2}});
    CHECK(gains(numbered(3), {.inputs = 1}) == Gains{{1, 2, 3}});
    CHECK(gains(numbered(4), {.inputs = 2}) == Gains{{1, 2}, {3, 4}});
    CHECK(gains(numbered(4), {.inputs = 1}) == Gains{{4, 6}});
    CHECK(gains(numbered(4), {.inputs = 4})[3] == std::vector<float>{0, 0, 0, 4});
    CHECK(gains(numbered(6), {.inputs = 2}) == Gains{{1, 2, 3}, {4, 5, 6}});
    CHECK(gains(numbered(4), {.inputs = 1, .layout = Layout::matrix}) == Gains{{1, 2, 3, 4}});
    CHECK(gains(numbered(2), {.inputs = 2, .layout = Layout::matrix}) == Gains{{1}, {2}});
    CHECK(gains(numbered(3), {.inputs = 2, .channel = 2}) == Gains{{3, 0}, {0, 3}});
}

TEST_CASE("mono and stereo adapt to a bus") {
    CHECK(gains(numbered(1), {.inputs = 1, .outputs = 2}) == Gains{{1, 1}});
    CHECK(gains(numbered(2), {.inputs = 1, .outputs = 1}) == Gains{{1.5}});
    CHECK(gains(numbered(4), {.inputs = 1, .outputs = 4}) == Gains{{1, 2, 3, 4}});
    CHECK_THROWS_WITH(fit(numbered(6), {.inputs = 1, .outputs = 2}), mentions("6 outputs"));

    StoredResponse routed = numbered(2);
    routed.routing = {.inputs = {{}}, .outputs = {{}, {}}, .routes = {{0, 0, 0}, {0, 1, 1}}};
    CHECK(gains(routed, {.inputs = 2, .outputs = 2}) == Gains{{0.5, 1}, {0.5, 1}});
    CHECK_THROWS_WITH(fit(routed, {.inputs = 2}), mentions("routes 1 input and the input has 2"));
}

TEST_CASE("channels that fit no layout are refused with both counts and the way out") {
    CHECK_THROWS_WITH(fit(numbered(3), {.inputs = 2}),
                      mentions("ir.wav has 3 channels and the input has 2") &&
                          mentions("matrix takes 2, 4, 6"));
    CHECK_THROWS_WITH(fit(numbered(2), {.layout = Layout::fuma}), mentions("would work: parallel, matrix"));
    CHECK_THROWS_WITH(fit(numbered(2), {.channel = 2}), mentions("no channel 3"));
    CHECK_THROWS_WITH(fit({.name = "ir.wav", .channels = {makeTaps({0, 0})}}, {}),
                      mentions("ir.wav is silent"));
}

TEST_CASE("B-format is told from true stereo by marker, name and signal") {
    StoredResponse fuma = recording({0.7F, 1, 0, 0}, {1, 0.9F, 0.9F, 0.5});
    CHECK(identifyFourChannels(fuma, false).layout == Layout::fuma);
    CHECK(identifyFourChannels(fuma, false).guessed);
    CHECK(identifyFourChannels(recording({1, 0.2F, 0, 0.9F}, {1, 0.6F, 0.3F, 0.6F}), false).layout ==
          Layout::ambix);
    fuma.name = "Hall True_Stereo.wav";
    CHECK(identifyFourChannels(fuma, false).layout == Layout::trueStereo);
    CHECK_FALSE(identifyFourChannels(fuma, true).guessed);

    StoredResponse mirrored = recording({1, 0.4F, 0.4F, 1}, {1, 0.7F, 0.7F, 1});
    CHECK(identifyFourChannels(mirrored, false).layout == Layout::trueStereo);
    CHECK(identifyFourChannels(recording({}, {1, 0.8F, 0.5F, 0.3F}), false).layout == Layout::trueStereo);
    CHECK(identifyFourChannels(mirrored, true).layout == Layout::fuma);
    mirrored.name = "Hall B-Format.wav";
    CHECK(identifyFourChannels(mirrored, false).layout == Layout::fuma);
    mirrored.name = "hall_ambiX.wav";
    CHECK(identifyFourChannels(mirrored, false).layout == Layout::ambix);
}

TEST_CASE("both B-formats decode a source on the left alike") {
    StoredResponse stored = numbered(4);
    const Taps zero = makeTaps({0});
    stored.channels = {makeTaps({0.70711F}), zero, makeTaps({1}), zero};
    const std::vector<float> fromFuma = gains(stored, {.inputs = 1, .layout = Layout::fuma})[0];
    stored.channels = {makeTaps({1}), makeTaps({1}), zero, zero};
    CHECK_THAT(gains(stored, {.inputs = 1, .layout = Layout::ambix})[0],
               Catch::Matchers::Approx(fromFuma).margin(1e-4F));
    CHECK(fromFuma[0] == Approx(0.933).margin(0.001));
    CHECK(fromFuma[1] == Approx(0.067).margin(0.001));
}

TEST_CASE("normalising uses one gain, and by default only turns down") {
    const FittedResponse loud = fit(numbered(2), {});
    CHECK(loud.appliedGainDb == Approx(-6.0206).margin(0.001));
    CHECK(loud.response.paths()[0].taps->front() == Approx(0.5));
    CHECK(loud.response.paths()[1].taps->front() == Approx(1));

    StoredResponse quiet{.channels = {makeTaps({0.1F})}, .sampleRateHz = 48'000};
    CHECK(fit(quiet, {}).appliedGainDb == 0);
    CHECK(fit(quiet, {.normalize = Normalize::on}).appliedGainDb == Approx(20));

    StoredResponse calibrated = numbered(2);
    calibrated.calibrated = true;
    CHECK(fit(calibrated, {}).appliedGainDb == 0);
}

TEST_CASE("level does not change with the rate or with padding") {
    std::vector<float> taps = noise(30'000, 5);
    const double appliedDb = fit({.channels = {makeTaps(taps)}, .sampleRateHz = 48'000}, {}).appliedGainDb;
    taps.resize(taps.size() + 5 * 48'000);
    for (const double rateHz : {44'100, 48'000, 96'000, 192'000}) {
        const FittedResponse fitted =
            fit({.channels = {makeTaps(taps)}, .sampleRateHz = 48'000}, {.sampleRateHz = rateHz});
        CHECK(fitted.appliedGainDb == appliedDb);
        CHECK(gainDb(fitted.response) == Approx(0).margin(0.02));
        CHECK(fitted.response.paths()[0].taps == fitted.response.paths()[1].taps);
    }
}
