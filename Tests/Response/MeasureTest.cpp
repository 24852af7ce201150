// Gain, resampling, analysis and the built-in rooms, each against a Fourier sum or a known decay.
#include "Dsp/Levels.h"
#include "Response/Analysis.h"
#include "Response/Builtins.h"
#include "Response/Fit.h"
#include "Response/Gain.h"
#include "Response/Resample.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <complex>
#include <numbers>
#include <numeric>

using namespace longtail;
using namespace longtail::test;

namespace {

std::complex<double> responseAt(const std::vector<float>& taps, double hz, double rateHz) {
    const std::complex<double> step = std::polar(1.0, -2 * std::numbers::pi * hz / rateHz);
    std::complex<double> sum;
    for (std::size_t frame = taps.size(); frame-- > 0;)
        sum = sum * step + static_cast<double>(taps[frame]);
    return sum;
}

Response mono(std::vector<float> taps, double rateHz = 48'000) {
    return {1, 1, rateHz, {{0, 0, makeTaps(std::move(taps))}}};
}

/// Starts at full level, rings, and is 30 dB down at the top, as a loudspeaker is.
std::vector<float> cabinet() {
    std::vector<float> taps(600);
    for (std::size_t frame = 0; frame < taps.size(); ++frame) {
        const auto at = static_cast<double>(frame);
        taps[frame] = static_cast<float>(std::exp(-at / 9) * std::cos(0.3 * at) +
                                         0.05 * std::exp(-at / 70) * std::cos(0.02 * at));
    }
    return taps;
}

std::vector<float> decayingNoise(double rt60Seconds, double seconds, float noiseFloor) {
    std::vector<float> taps = noise(static_cast<std::size_t>(48'000 * seconds), 1);
    const std::vector<float> hiss = noise(taps.size(), 2, noiseFloor);
    for (std::size_t frame = 0; frame < taps.size(); ++frame)
        taps[frame] =
            hiss[frame] + taps[frame] * static_cast<float>(dbToAmplitude(-60 * static_cast<double>(frame) /
                                                                         48'000 / rt60Seconds));
    return taps;
}

} // namespace

TEST_CASE("gain is that of pink noise at the loudest output") {
    CHECK(gainDb(mono({1})) == Approx(0).margin(1e-4));
    CHECK(gainDb(mono({0, 0, 0.5}, 8'000)) == Approx(-6.0206).margin(1e-3));
    const Taps unit = makeTaps({1});
    CHECK(gainDb({2, 2, 48'000, {{0, 0, unit}, {0, 1, unit}, {1, 1, unit}}}) == Approx(3.0103).margin(1e-3));
    CHECK(gainDb({1, 1, 48'000, {{0, 0, unit}, {0, 0, unit}}}) == Approx(6.0206).margin(1e-3));

    std::vector<float> late(100'000);
    late.push_back(1);
    CHECK(gainDb(mono(late)) == Approx(0).margin(1e-3));

    double power = 0;
    for (int step = 0; step < 500; ++step)
        power += std::norm(responseAt(cabinet(), 20 * std::pow(1000, (step + 0.5) / 500), 48'000)) / 500;
    CHECK(gainDb(mono(cabinet())) == Approx(powerToDb(power)).margin(0.01));
}

TEST_CASE("resampling keeps level and timing") {
    const auto [fromHz, toHz] = GENERATE(table<double, double>({{44'100, 48'000},
                                                                {48'000, 44'100},
                                                                {44'100, 192'000},
                                                                {192'000, 44'100},
                                                                {96'000, 48'000},
                                                                {48'000, 61'234.5}}));
    std::vector<float> delayed(500);
    delayed.push_back(1);
    const std::vector<float> taps =
        GENERATE_COPY(std::vector{1.0F}, std::vector{0.0F, 1.0F}, std::vector{1.0F, -1.0F},
                      std::vector{0.5F, 0.3F, -0.1F}, cabinet(), delayed);
    const std::vector<float> resampled = resample(taps, fromHz, toHz);
    CAPTURE(fromHz, toHz, taps.size(), resampled.size());

    double worstDb = 0;
    for (int step = 1; step <= 60; ++step) {
        const double hz = 0.015 * step * std::min(fromHz, toHz) / 2;
        const double change = std::abs(responseAt(resampled, hz, toHz) / responseAt(taps, hz, fromHz));
        worstDb = std::max(worstDb, std::abs(amplitudeToDb(change)));
    }
    CHECK(worstDb < 0.05);
    for (const double hz : {300, 1'000, 4'000}) {
        const double phase = std::arg(responseAt(resampled, hz, toHz) / responseAt(taps, hz, fromHz));
        CHECK(std::abs(phase) / (2 * std::numbers::pi * hz) < 0.05e-3);
    }
}

TEST_CASE("a room keeps its level at awkward ratios of rates, as stretching makes them") {
    const double toHz = GENERATE(8'000.0, 44'100.0);
    const double fromHz = toHz / GENERATE(0.7313, 0.91187, 1.37003, 1.9850007);
    CAPTURE(fromHz, toHz);
    const std::vector<float> taps = noise(static_cast<std::size_t>(1.5 * fromHz), 1);
    const std::vector<float> resampled = resample(taps, fromHz, toHz);
    double before = 0;
    double after = 0;
    for (int step = 1; step <= 40; ++step) {
        const double hz = 0.01 * step * std::min(fromHz, toHz);
        before += std::norm(responseAt(taps, hz, fromHz));
        after += std::norm(responseAt(resampled, hz, toHz));
    }
    CHECK(std::abs(powerToDb(after / before)) < 0.05);
}

TEST_CASE("a path is resampled alike however faint or loud it is") {
    const float gain = GENERATE(1e-17F, 1e-25F, 1e20F);
    const auto scaled = [&](std::vector<float> taps, float by) {
        std::ranges::transform(taps, taps.begin(), [&](float tap) { return tap * by; });
        return taps;
    };
    const std::vector<float> resampled = scaled(resample(scaled(cabinet(), gain), 44'100, 48'000), 1 / gain);
    for (const double hz : {100, 3'000, 15'000})
        CHECK(std::abs(responseAt(resampled, hz, 48'000) / responseAt(cabinet(), hz, 44'100)) ==
              Approx(1).margin(0.01));
    CHECK(energy(resample(scaled(cabinet(), 1e-42F), 44'100, 48'000)) < 1e-70);
}

TEST_CASE("a response that starts and ends in silence keeps its length when resampled") {
    std::vector<float> taps(44'100);
    taps[441] = 1;
    const std::vector<float> resampled = resample(taps, 44'100, 48'000);
    CHECK(resampled.size() == 48'000);
    CHECK(std::ranges::max_element(resampled) - resampled.begin() == 480);
}

TEST_CASE("analysis finds a known decay, above a noise floor too") {
    const Analysis analysis = analyse(mono(decayingNoise(0.8, 2, GENERATE(0.0F, 0.003F))));
    REQUIRE(analysis.octaves.size() == 9);
    CHECK(analysis.rt60Seconds.value() == Approx(0.8).epsilon(0.05));
    for (const OctaveDecay& octave : analysis.octaves)
        CHECK(octave.rt60Seconds.value() == Approx(0.8).epsilon(octave.centreHz < 500 ? 0.35 : 0.07));
    CHECK_FALSE(analyse(mono(noise(20'000, 3))).rt60Seconds);
}

TEST_CASE("a noise floor that is faded out is not taken for the decay") {
    std::vector<float> taps = decayingNoise(0.5, 2, 0.01F);
    for (std::size_t left = 0; left < 15'000; ++left)
        taps[taps.size() - 1 - left] *= std::pow(static_cast<float>(left) / 15'000, 4.0F);
    CHECK(analyse(mono(taps)).rt60Seconds.value() == Approx(0.5).epsilon(0.1));
}

TEST_CASE("nor is what comes before the onset taken for the noise floor") {
    std::vector<float> taps = noise(GENERATE(20'000U, 24'000U, 40'000U), 3, GENERATE(0.0F, 1e-4F));
    std::ranges::copy(decayingNoise(0.5, 0.55, 0), std::back_inserter(taps));
    CHECK(analyse(mono(taps)).rt60Seconds.value() == Approx(0.5).epsilon(0.1));
}

TEST_CASE("analysis and its curves describe a simple filter") {
    std::vector<float> taps(96);
    taps[48] = 0.5;
    taps[49] = -0.5;
    const Response response = mono(taps);
    const Analysis analysis = analyse(response);
    CHECK(analysis.onsetSeconds == Approx(0.001));
    CHECK(analysis.peakDb == Approx(-6.0206).margin(1e-3));
    CHECK(analysis.highestGainDb == Approx(0).margin(1e-3));
    CHECK(analysis.highestGainHz == Approx(24'000).epsilon(0.01));
    CHECK_FALSE(analysis.rt60Seconds);

    CHECK(decayCurveDb(response, 4) == std::vector<float>{0, 0, 0, floorDb});
    CHECK(waveform(response, 0, 4)[2].lowest == -0.5);
    CHECK(waveform(response, 0, 4)[1].highest == 0);
    const std::vector<float> curve = frequencyResponseDb(response, 0, std::vector{12'000.0, 30'000.0});
    CHECK(curve[0] == Approx(-3.01).margin(0.02));
    CHECK(curve[1] == floorDb);
}

TEST_CASE("the built-in rooms are true stereo at 0 dB, and their highs die first") {
    const auto [room, rt60Seconds] = GENERATE(
        table<std::string, double>({{"room", 0.55}, {"hall", 2.1}, {"plate", 2.2}, {"cathedral", 5.3}}));
    const FittedResponse fitted = fit(builtinResponse(room), {});
    CHECK(fitted.layout.layout == Layout::trueStereo);
    CHECK(fitted.appliedGainDb == 0);
    const Analysis analysis = analyse(fitted.response);
    CHECK(analysis.gainDb == Approx(0).margin(0.01));
    CHECK(analysis.rt60Seconds.value() == Approx(rt60Seconds).epsilon(0.1));
    CHECK(analysis.octaves[7].rt60Seconds.value() < 0.7 * rt60Seconds);
}

TEST_CASE("an unknown room is refused with the names of the known ones") {
    CHECK_THROWS_WITH(builtinResponse("cave"), mentions("room, hall, plate and cathedral"));
}

TEST_CASE("the built-in rooms never change, as saved projects hold only their names") {
    const auto [room, frames, fingerprint] =
        GENERATE(table<std::string, std::size_t, double>({{"room", 35'712, -0.70311},
                                                          {"hall", 149'760, 0.21783},
                                                          {"plate", 132'480, 0.28893},
                                                          {"cathedral", 380'159, 0.54493}}));
    const StoredResponse stored = builtinResponse(room);
    double sum = 0;
    for (std::size_t channel = 0; channel < stored.channels.size(); ++channel) {
        const std::vector<float>& taps = *stored.channels[channel];
        sum = std::inner_product(taps.begin(), taps.end(), noise(taps.size(), channel).begin(), sum);
    }
    CHECK(stored.frames() == frames);
    CHECK(sum == Approx(fingerprint).margin(1e-4));
}
