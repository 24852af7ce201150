#include "Files/ResponseLoader.h"

#include "Files/Partners.h"
#include "Files/Scratch.h"
#include "Files/WaveWriter.h"
#include "Response/Fit.h"
#include "Support/Catch.h"

#include <cmath>

using namespace longtail;
using namespace longtail::test;
using namespace std::string_literals;

namespace {

using Paths = std::vector<std::filesystem::path>;
using Floats = std::vector<float>;

StoredResponse load(const std::string& name, const std::string& bytes) {
    return loadResponse({Scratch().write(name, bytes)});
}

/// The same text as different editors save it.
std::vector<std::string> savedForms(const std::string& text) {
    const auto replaced = [&](char old, const std::string& with) {
        std::string result;
        for (const char letter : text)
            result += letter == old ? with : std::string(1, letter);
        return result;
    };
    return {text,
            replaced('\n', "\r\n"),
            replaced('\n', "\r"),
            replaced('\n', " \t\n\n\t"),
            "\xef\xbb\xbf" + text,
            text.substr(0, text.size() - 1)};
}

const std::string wizardHeader =
    "* Impulse Response data saved by REW V5.20\n* IR is normalised\n"
    "0.03 // Peak value before normalisation\n1 // Peak index\n3 // Response length\n"
    "2.2675736961451248E-5 // Sample interval (seconds)\n"
    "-1.0 // Start time (seconds)\n* Data start\n";

} // namespace

TEST_CASE("audio is known by its content, whatever its name") {
    const Scratch folder;
    folder.write("a.wav", bufferOf({{0, 0.5}}));
    folder.write("a.aiff", bufferOf({{0, 0.5}}));
    for (const auto& [source, name] : {std::pair{"a.wav", "a.irs"s},
                                       {"a.aiff", "a.sdir"},
                                       {"a.wav", "a.raw"},
                                       {"a.wav", std::string(200, 'n') + " ß東京.txt"}}) {
        const StoredResponse stored = loadResponse({folder.write(name, folder.bytes(source))});
        CHECK(*stored.channels.at(0) == Floats{0, 0.5});
        CHECK(stored.name == name);
        CHECK_FALSE(stored.calibrated);
    }
}

TEST_CASE("a bad response is refused with its name and the cause") {
    const Scratch folder;
    CHECK_THROWS_WITH(loadResponse({folder.write("nan.wav", bufferOf({{1, 1}, {1, NAN}}))}),
                      mentions("nan.wav has NaN or infinity in channel 2 at frame 1"));
    CHECK_THROWS_WITH(loadResponse({folder.write("none.wav", Buffer(1, 0))}), mentions("none.wav is empty"));
    CHECK_THROWS_WITH(load("page.wav", "<html>404</html>"), mentions("not an audio file"));
    CHECK_THROWS_WITH(load("long.wav", waveHeader({1, 48'000}, Encoding::s16, 1'000'000'000)),
                      mentions("limit"));
}

TEST_CASE("coefficients are read however they were saved") {
    for (const std::string& text : savedForms("Low pass\n# made today\n0\n+0.5\n-2.5e-1, // last\n")) {
        const StoredResponse stored = load("größe.txt", text);
        CHECK(*stored.channels.at(0) == Floats{0, 0.5, -0.25});
        CHECK(stored.sampleRateHz == 0);
        CHECK(stored.calibrated);
    }
    for (const std::string& text : savedForms(wizardHeader + "0.0\n1,0\n-2.5E-1\n")) {
        const StoredResponse stored = load("rew.txt", text);
        CHECK(*stored.channels.at(0) == Floats{0, 1, -0.25});
        CHECK(stored.sampleRateHz == 44'100);
        CHECK(stored.warnings.empty());
    }
    CHECK_THAT(load("rew.txt", wizardHeader + "1\n").warnings.at(0), mentions("2 of its 3"));
    CHECK(*load("a.pcm", "\0\0\0\0\0\0\0\x3f"s).channels.at(0) == Floats{0, 0.5});
    CHECK(*load("a.DBL", "\0\0\0\0\0\0\xe0\x3f"s).channels.at(0) == Floats{0.5});
    CHECK(fit(load("a.txt", "2\n"), {.sampleRateHz = 96'000}).response.paths()[0].taps->size() == 1);
}

TEST_CASE("ambiguous coefficients are refused with the line and the cause") {
    CHECK_THROWS_WITH(load("a.txt", "1\r\n0,5\r\n"), mentions("a.txt, line 2") && mentions("decimal comma"));
    CHECK_THROWS_WITH(load("a.txt", "0 1.0\n1 0.5\n"), mentions("several columns"));
    CHECK_THROWS_WITH(load("a.txt", "1\noops\n"), mentions("\"oops\" is not a number"));
    CHECK_THROWS_WITH(load("a.txt", "NaN\n1\n"), mentions("NaN or infinity"));
    CHECK_THROWS_WITH(load("a.txt", "\xff\xfe\x31\0"s), mentions("UTF-16"));
    CHECK_THROWS_WITH(load("a.pcm", "\0\0\0"s), mentions("no multiple of 4"));
    CHECK_THROWS_WITH(load("a.raw", "\x10\0\xfe\xff"s), mentions("32-bit floats"));
}

TEST_CASE("the files of a set are found in order") {
    const Scratch folder;
    const auto touch = [&](std::initializer_list<const char*> names) {
        Paths files;
        for (const char* name : names)
            files.push_back(folder.write(name, ""));
        return files;
    };
    for (const Paths& set : {touch({"a L.wav", "a R.wav"}), touch({"b.Left.WAV", "b.RIGHT.wav"}),
                             touch({"c_ll.aif", "c_lr.aif", "c_rl.aif", "c_rr.aif"}),
                             touch({"d-1-1.wav", "d-1-2.wav", "d-2-1.wav", "d-2-2.wav"})})
        for (const std::filesystem::path& member : set)
            CHECK(findSet(member) == set);
    for (const auto& alone : touch(
             {"e L.wav", "hall.wav", "halr.wav", "f M-to-S L.wav", "f M-to-S R.wav", "g LL.wav", "g RR.wav"}))
        CHECK(findSet(alone) == Paths{alone});
}

TEST_CASE("several files are the parts of one matrix") {
    const Scratch folder;
    const auto left = folder.write("hall L.wav", bufferOf({{1}, {2}}));
    const auto right = folder.write("hall R.wav", bufferOf({{3, 0}, {4, 5}}));
    const FittedResponse fitted = fit(loadResponse({left, right}), {.normalize = Normalize::off});
    CHECK(fitted.layout.layout == Layout::trueStereo);
    CHECK(*fitted.response.paths().at(1).taps == Floats{2});
    CHECK(*fitted.response.paths().at(3).taps == Floats{4, 5});
    CHECK_THAT(loadResponse({right, left}).warnings.at(0), mentions("order given"));

    const auto one = folder.write("one.wav", bufferOf({{1}}));
    const StoredResponse unrelated = loadResponse({one, folder.write("two.wav", bufferOf({{1}}))});
    CHECK_THROWS_WITH(fit(unrelated, {}), mentions("--layout: parallel, matrix"));
    CHECK(fit(unrelated, {.layout = Layout::parallel}).response.outputs() == 2);
    CHECK_THROWS_WITH(loadResponse({left, one}), mentions("2 channels and one.wav has 1"));
}

TEST_CASE("a routing file is carried out however it was saved") {
    const Scratch folder;
    folder.write("ir/große halle.wav", bufferOf({{0, 0, 0, 0}, {1, 2, 3, 4}}), {.sampleRateHz = 44'100});
    for (const std::string& text :
         savedForms("# A comment\n/jack/client room\n/convolver/new 2\t2 64 8 0.5\n"
                    "/input/name 2 In.R system:capture_2\n/cd ir\n/impulse/copy 2 2 1 1\n"
                    "/impulse/read 1 1 0.5 1 1 2 2 \"große halle.wav\"  # two taps\n"
                    "/impulse/dirac 1 1 -1 2\n/impulse/hilbert 1 2 1 4 8\n")) {
        const StoredResponse stored = loadResponse({folder.write("room.conf", text)});
        CHECK(stored.sampleRateHz == 44'100);
        CHECK(stored.warnings.empty());
        CHECK(stored.routing.value().jackClient == "room");
        CHECK(stored.routing->inputs.at(1).connection == "system:capture_2");

        const Response response = fit(stored, {.sampleRateHz = 44'100}).response;
        const std::vector<Path>& paths = response.paths();
        REQUIRE(paths.size() == 3);
        CHECK(*paths[0].taps == Floats{0, 1, 0.5});
        CHECK(paths[2].taps == paths[0].taps);
        CHECK_THAT(*paths[1].taps,
                   Catch::Matchers::Approx(Floats{0, 0.005719F, 0, 0.530336F, 0, -0.530336F, 0, -0.005719F})
                       .margin(1e-5F));
    }
}

TEST_CASE("a routing file's faults are named with their line") {
    const std::string start = "/convolver/new 2 2 64 4\n";
    const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
        {"/impulse/dirac 1 1 1 0", "line 1: /convolver/new must come first"},
        {start + "/impulse/dirac 3 1 1 0", "line 2: the input is 3"},
        {start + "/impulse/dirac 1 1 0,5 0", "decimal comma"},
        {start + "/impulse/dirac 1 1 1", "line 2: the delay is missing"},
        {start + "\n/impulse/fly", "line 3: \"/impulse/fly\" is not a command"},
        {start + "/impulse/read 1 1 1 0 0 0 1 gone.wav", "line 2: cannot find gone.wav"},
        {start + "/impulse/read 1 1 1 0 0 0 1 my hall.wav", "needs quotation marks"},
        {start + "/impulse/hilbert 1 1 1 10 64", "half of the length"},
        {start + "/impulse/copy 1 1 2 2\n/impulse/copy 2 2 1 1",
         "line 2: the path to copy from holds no impulse"},
        {start, "defines no impulse"},
        {"/convolver/new 100000 2 64 4", "from 1 to 256"},
        {"/convolver/new 1 1 64 400000000\n/impulse/dirac 1 1 1 399999999", "the limit is 600 s"},
    }));
    CHECK_THROWS_WITH(load("a.conf", text), mentions("a.conf") && mentions(message));
}

TEST_CASE("a path is cut at the routing file's maximum length, with a warning") {
    const Scratch folder;
    folder.write("ir.wav", bufferOf({{1, 2, 3, 4}}));
    const StoredResponse stored = loadResponse(
        {folder.write("a.conf", "/cd /gone\n/convolver/new 1 1 64 4\n/impulse/read 1 1 1 1 0 0 1 ir.wav")});
    CHECK(*stored.channels.at(0) == Floats{0, 1, 2, 3});
    CHECK_THAT(stored.warnings.at(0), mentions("line 3: 1 frame past the maximum length"));
}
