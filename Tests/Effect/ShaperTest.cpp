#include "Effect/Shaper.h"

#include "Effect/Contour.h"
#include "Effect/Signals.h"
#include "Response/Builtins.h"
#include "Response/Gain.h"
#include "Support/Catch.h"

using namespace longtail;
using namespace longtail::test;
using enum Setting;

namespace {

/// Tones that all fall by 60 dB in a second, after some silence: each shows its own band's decay time.
StoredResponse dyingTones(std::size_t silentFrames = 0) {
    std::vector<float> taps(silentFrames + 72'000);
    for (const double hz : {100, 1000, 10'000}) {
        const Buffer steady = tone(1, 72'000, hz);
        const std::span<const float> samples = steady[0];
        for (std::size_t frame = 0; frame < 72'000; ++frame)
            taps[silentFrames + frame] +=
                samples[frame] * std::pow(0.001F, static_cast<float>(frame) / 48'000);
    }
    return {.name = "tones", .channels = {makeTaps(taps)}, .sampleRateHz = rateHz, .calibrated = true};
}

/// The level of one frequency over a tenth of a second, under a Hann window.
double levelAtDb(const std::vector<float>& taps, double hz, double seconds) {
    double real = 0;
    double imaginary = 0;
    for (std::size_t frame = 0; frame < 4800; ++frame) {
        const double turn = 2 * std::numbers::pi * static_cast<double>(frame);
        const double sample =
            taps.at(static_cast<std::size_t>(seconds * rateHz) + frame) * (1 - std::cos(turn / 4800));
        real += sample * std::cos(turn * hz / rateHz);
        imaginary += sample * std::sin(turn * hz / rateHz);
    }
    return 20 * std::log10(std::hypot(real, imaginary));
}

double rt60(const std::vector<float>& taps, double hz) {
    return 60 * 0.15 / (levelAtDb(taps, hz, 0.05) - levelAtDb(taps, hz, 0.2));
}

std::vector<float> shaped(const StoredResponse& stored, const Settings& settings, std::size_t path = 0) {
    return *Shaper(stored, {.inputs = stored.channels.size()}).shape(settings).response.paths().at(path).taps;
}

StoredResponse storedOf(const std::vector<std::vector<float>>& channels) {
    StoredResponse stored{.name = "taps", .sampleRateHz = rateHz, .calibrated = true};
    for (const std::vector<float>& channel : channels)
        stored.channels.push_back(makeTaps(channel));
    return stored;
}

} // namespace

TEST_CASE("neutral settings leave the very same taps, also after other settings") {
    const StoredResponse stored = storedOf({noise(1000, 1)});
    Shaper shaper(stored, {.inputs = 1});
    shaper.shape(settingsOf({{stretch, 150}, {decay, 50}, {normalize, 1}}));
    const Settings idle = settingsOf({{mix, 20}, {lowCrossover, 90}});
    CHECK(shaper.shape(idle).response.paths()[0].taps == stored.channels[0]);
}

TEST_CASE("trims keep what lies between them, with a short fade at the end") {
    const std::vector<float> taps = noise(10'000, 2);
    const std::vector<float> trimmed = shaped(storedOf({taps}), settingsOf({{start, 10}, {end, 60}}));
    REQUIRE(trimmed.size() == 5000);
    CHECK(std::equal(trimmed.begin(), trimmed.end() - 480, taps.begin() + 1000));
    CHECK(std::abs(trimmed.back()) < 1e-4F);
    CHECK((shaped(storedOf({taps}), settingsOf({{start, 60}, {end, 10}})) == trimmed));
    CHECK(shaped(storedOf({taps}), settingsOf({{start, 100}})) == std::vector{taps.back()});
}

TEST_CASE("reversed paths of unequal length stay in step") {
    const StoredResponse stored = storedOf({{1, 2, 3}, {4}});
    CHECK(shaped(stored, settingsOf({{reverse, 1}}), 0) == std::vector<float>{3, 2, 1});
    CHECK(shaped(stored, settingsOf({{reverse, 1}}), 1) == std::vector<float>{0, 0, 4});
}

TEST_CASE("attack and decay count from the onset, not through leading silence") {
    std::vector<float> step(9600, 1);
    std::fill_n(step.begin(), 4800, 0.0F);
    const std::vector<float> faded = shaped(storedOf({step}), settingsOf({{attack, 20}}));
    CHECK(faded[4800] == 0);
    CHECK(faded[5280] == Approx(0.5));
    CHECK(faded[5760] == 1);

    const Settings shorter = settingsOf({{decay, 40}});
    CHECK(shaped(dyingTones(24'000), shorter)[24'100] ==
          Approx(shaped(dyingTones(), shorter)[100]).epsilon(1e-3));
}

TEST_CASE("decay and damping scale the decay time of their bands alone") {
    const auto check = [](const Settings& settings, double low, double middle, double high) {
        const std::vector<float> taps = shaped(dyingTones(), settings);
        CHECK(rt60(taps, 100) == Approx(low).epsilon(0.03));
        CHECK(rt60(taps, 1000) == Approx(middle).epsilon(0.03));
        CHECK(rt60(taps, 10'000) == Approx(high).epsilon(0.03));
    };
    check({}, 1, 1, 1);
    check(settingsOf({{decay, 50}}), 0.5, 0.5, 0.5);
    check(settingsOf({{lowDamping, 60}}), 0.4, 1, 1);
    check(settingsOf({{highDamping, 70}}), 1, 1, 0.3);
    check(settingsOf({{decay, 80}, {lowDamping, 25}, {highDamping, 50}}), 0.6, 0.8, 0.4);
}

TEST_CASE("a cabinet whose middle dies at once counts as decaying over its length") {
    std::vector<float> taps = noise(9600, 4);
    for (std::size_t frame = 0; frame < taps.size(); ++frame)
        taps[frame] *= std::pow(0.001F, static_cast<float>(frame) / 1500) + 1e-6F;
    const Contour contour = findContour({1, 1, rateHz, {{0, 0, makeTaps(taps)}}}, settingsOf({{decay, 50}}));
    CHECK(contour.decayDbPerFrame == Approx(60.0 / 9600).epsilon(0.01));
}

TEST_CASE("the contour that a window draws is the one that is applied") {
    const StoredResponse steady = storedOf({std::vector<float>(20'000, 1)});
    const Settings settings = settingsOf({{start, 5}, {end, 80}, {attack, 30}, {decay, 70}});
    const ShapedResponse result = Shaper(steady, {.inputs = 1}).shape(settings);
    const Contour contour = findContour(result.whole, settings);
    for (const std::size_t frame : {1000U, 1500U, 8000U, 15'900U})
        CHECK(result.response.paths()[0].taps->at(frame - 1000) ==
              Approx(contour.gainAt(frame)).epsilon(1e-5));
    CHECK(contour.gainAt(16'000) == 0);
}

TEST_CASE("stretching scales time and frequency, and keeps the level") {
    const std::vector<float> taps = shaped(dyingTones(), settingsOf({{stretch, 200}}));
    CHECK(static_cast<double>(taps.size()) == Approx(144'000).epsilon(0.01));
    CHECK(rt60(taps, 500) == Approx(2).epsilon(0.03));
    CHECK(levelAtDb(taps, 500, 0.1) > levelAtDb(taps, 1000, 0.1) + 60);

    Shaper room(builtinResponse("room"), {});
    for (const float percent : {50.0F, 137.3F, 200.0F})
        CHECK(gainDb(room.shape(settingsOf({{stretch, percent}})).response) == Approx(0).margin(1));
}

TEST_CASE("normalising follows its setting, and ignores the shaping") {
    StoredResponse stored = storedOf({{0.1F}});
    stored.calibrated = false;
    Shaper quiet(stored, {.inputs = 1});
    stored.channels = {makeTaps({10, 0, 0, 0})};
    Shaper loud(stored, {.inputs = 1});
    const auto appliedDb = [](Shaper& shaper, std::string_view mode) {
        return shaper.shape(settingsOf({{start, 50}, {normalize, parseSetting(normalize, mode)}}))
            .appliedGainDb;
    };
    CHECK(appliedDb(quiet, "auto") == 0);
    CHECK(appliedDb(quiet, "on") == Approx(20).margin(0.01));
    CHECK(appliedDb(loud, "auto") == Approx(-20).margin(0.01));
    CHECK(appliedDb(loud, "off") == 0);
}

TEST_CASE("a built-in room fits any number of channels") {
    const StoredResponse room = builtinResponse("room");
    for (const std::size_t channels : {1U, 2U, 3U, 4U, 12U, 64U}) {
        const Response response = Shaper(room, {.inputs = channels, .outputs = channels}).shape({}).response;
        CHECK(response.paths().back().output == channels - 1);
        CHECK(gainDb(response) == Approx(0).margin(4));
    }
}

TEST_CASE("any settings on a response of any length or rate give finite taps, no louder than before") {
    const std::vector<float> draws = noise(200 * settingCount, 3);
    auto draw = draws.begin();
    for (std::size_t round = 0; round < 200; ++round) {
        Settings settings;
        for (const SettingInfo& row : settingTable())
            settings.set(row.setting, std::lerp(row.lowest, row.highest, 0.5F + 0.7F * *draw++));
        const double hz = round % 3 == 0 ? 1000 : rateHz;
        const Response response(
            1, 2, hz, {{0, 0, makeTaps(noise(1 + round * round / 20, round))}, {0, 1, makeTaps({})}});
        const Response result = applyContour(response, settings);
        REQUIRE(result.frames() > 0);
        REQUIRE(result.frames() <= response.frames());
        REQUIRE(std::ranges::all_of(*result.paths()[0].taps, [](float tap) { return std::abs(tap) < 2; }));
    }
}

TEST_CASE("a stretch past the longest path is refused") {
    StoredResponse stored = storedOf({std::vector<float>(400'000, 1)});
    stored.sampleRateHz = 1000;
    CHECK_THROWS_WITH(shaped(stored, settingsOf({{stretch, 200}})), mentions("800.0 s"));
}

TEST_CASE("reversing is refused when paths in step would not fit in memory") {
    std::vector<Path> paths{{0, 0, makeTaps(std::vector<float>(20'000'000, 1))}};
    for (std::size_t index = 1; index < limits::channels * limits::channels; ++index)
        paths.push_back({index / limits::channels, index % limits::channels, makeTaps({1})});
    const Response response(limits::channels, limits::channels, rateHz, paths);
    CHECK_THROWS_WITH(applyContour(response, settingsOf({{reverse, 1}})), mentions("memory"));
}
