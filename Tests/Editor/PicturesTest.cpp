// What the window shows and lists, without a window.
#include "Editor/Pictures.h"
#include "Dsp/Levels.h"
#include "Editor/Folder.h"
#include "Editor/Wording.h"
#include "Files/Scratch.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <numbers>

using namespace longtail;
using namespace longtail::test;

namespace {

/// One second of noise that falls by 60 dB.
std::vector<float> decaying(float level) {
    std::vector<float> taps = noise(48'000, 1, level);
    for (std::size_t frame = 0; frame < taps.size(); ++frame)
        taps[frame] *= static_cast<float>(dbToAmplitude(-60 * static_cast<double>(frame) / 48'000));
    return taps;
}

} // namespace

TEST_CASE("the outline is in dB below the peak, left and right apart, and follows the trim") {
    const StoredResponse stored{.channels = {makeTaps(decaying(1)), makeTaps(decaying(0.1F))},
                                .sampleRateHz = 48'000};
    Settings settings = Settings().set(Setting::start, 25).set(Setting::end, 75);
    settings.set(Setting::reverse, GENERATE(0.0F, 1.0F));
    const Outline outline = outlineOf(Shaper(stored, {}).shape(settings), settings);
    const std::size_t columns = outline.whole[0].size();
    CHECK(outline.whole[0][columns / 2] == Approx(-30).margin(1));
    CHECK(outline.whole[1][columns / 2] == Approx(-50).margin(1));
    CHECK(outline.contour.firstFrame == 12'000);
    CHECK(outline.shaped[0].size() == columns / 2);
    CHECK(outline.shaped[0].front() == Approx(-15).margin(1));
}

TEST_CASE("a tone lies on its row of the spectrogram, and noise has its decay time in each octave") {
    std::vector<float> tone(24'000);
    for (std::size_t frame = 0; frame < tone.size(); ++frame)
        tone[frame] =
            static_cast<float>(std::sin(2 * std::numbers::pi * 2'000 * static_cast<double>(frame) / 48'000));
    const Spectra spectra = spectraOf({1, 1, 48'000, {{0, 0, makeTaps(tone)}}});
    const auto column = std::span(spectra.levelsDb).subspan(200 * Spectra::rows, Spectra::rows);
    CHECK(static_cast<double>(std::ranges::max_element(column) - column.begin()) ==
          Approx(Spectra::positionOf(2'000) * Spectra::rows).margin(1));

    const Spectra room = spectraOf({1, 1, 48'000, {{0, 0, makeTaps(decaying(1))}}});
    REQUIRE(room.octaves.size() == 9);
    CHECK(room.octaves[5].rt60Seconds.value() == Approx(1).margin(0.1));
}

TEST_CASE("the grid has a cell for each path, at its level") {
    const PathGrid grid = gridOf({3, 2, 48'000, {{0, 1, makeTaps({1})}, {2, 0, makeTaps({0, 0.1F})}}});
    REQUIRE(grid.cells.size() == 2);
    const auto quiet = std::ranges::find(grid.cells, 2U, &PathGrid::Cell::input);
    CHECK(quiet->output == 0);
    CHECK(quiet->peakDb == Approx(-20));
}

TEST_CASE("a response of any length and rate gives finite pictures") {
    const std::size_t frames = GENERATE(1U, 2U, 17U, 721U, 5'000U);
    const double rateHz = GENERATE(1'000.0, 44'100.0, 768'000.0);
    const Response response = denseResponse(1, 3, frames, 2, rateHz);
    const auto finite = [](const std::vector<float>& levels) {
        return !levels.empty() && std::ranges::all_of(levels, [](float db) { return std::isfinite(db); });
    };
    CHECK(finite(outlineOf({response, response}, {}).shaped[1]));
    const Spectra spectra = spectraOf(response);
    CHECK(finite(spectra.levelsDb));
    CHECK(finite(spectra.gainDb));
    CHECK(finite(gridOf(response).cells.at(2).trace));
}

TEST_CASE("a folder is listed as people count, and a set is gathered in its order") {
    const Scratch scratch;
    for (const char* name :
         {"Room 10.wav", "room 2.WAV", "notes.pdf", ".hidden.wav", "z/a R.wav", "z/a L.wav"})
        scratch.write(name, "");
    std::vector<std::string> names;
    for (const FolderEntry& entry : listFolder(scratch.path(), {"wav"}))
        names.push_back(toUtf8(entry.path.filename()));
    CHECK(names == std::vector<std::string>{"z", "room 2.WAV", "Room 10.wav"});
    CHECK(listFolder(scratch / "absent", {"wav"}).empty());

    const std::vector set{scratch / "z/a L.wav", scratch / "z/a R.wav"};
    CHECK(gatherSet({set[1]}) == set);
    CHECK(gatherSet({set[1], set[0]}) == set);
    CHECK(gatherSet({scratch / "Room 10.wav", scratch / "room 2.WAV"})[0] == scratch / "room 2.WAV");

    CHECK(completed(scratch / "new", "wav", false) == scratch / "new.wav");
    CHECK_THROWS_WITH(completed(scratch / "Room 10", "wav", false), mentions("exists"));
}

TEST_CASE("figures and messages read as people write them") {
    CHECK(wording::duration(0.0004) == "0.4 ms");
    CHECK(wording::duration(0.9999) == "1.00 s");
    CHECK(wording::decibels(-0.01) == "0.0 dB");
    CHECK(wording::clock(67.9) == "1:07");
    CHECK(wording::title({{"/a/hall L.wav", "/a/hall R.wav"}}) == "hall L.wav + 1 more");
    CHECK(wording::sentence("choose a --layout: matrix") == "choose a layout: matrix.");
}
