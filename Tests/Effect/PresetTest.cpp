#include "Effect/Preset.h"

#include "Effect/Shaper.h"
#include "Effect/Signals.h"
#include "Files/ResponseLoader.h"
#include "Files/Scratch.h"
#include "Response/Gain.h"
#include "Support/Catch.h"

#include <map>

using namespace longtail;
using namespace longtail::test;
using enum Setting;

TEST_CASE("what projects and automation rely on has not changed") {
    std::string rows;
    for (const SettingInfo& row : settingTable())
        rows += std::string(row.id) + ": " + describeRange(row.setting) + ", " +
                formatSetting(row.setting, row.centre) + ", " + formatSetting(row.setting, row.neutral) +
                '\n';
    CHECK(rows.starts_with(R"(mix: 0 to 100 %, 50 %, 100 %
gain: -48 to 24 dB, -12 dB, 0 dB
predelay: 0 to 1000 ms, 100 ms, 0 ms
predelay-sync: off, 1/64, 1/32, 1/16t, 1/16, 1/16d, 1/8t, 1/8, 1/8d, 1/4t or 1/4, 1/16d, off
tempo: 30 to 300 BPM, 120 BPM, 120 BPM
low-cut: 10 to 2000 Hz, or off, 150 Hz, off
high-cut: 500 to 20000 Hz, or off, 5 kHz, off
width: 0 to 200 %, 100 %, 100 %
invert: off or on, on, off
bypass: off or on, on, off
start: 0 to 100 %, 20 %, 0 %
end: 0 to 100 %, 50 %, 100 %
attack: 0 to 2000 ms, 200 ms, 0 ms
decay: 10 to 100 %, 55 %, 100 %
stretch: 50 to 200 %, 100 %, 100 %
reverse: off or on, on, off
low-damping: 0 to 90 %, 45 %, 0 %
low-crossover: 50 to 1000 Hz, 250 Hz, 250 Hz
high-damping: 0 to 90 %, 45 %, 0 %
high-crossover: 1000 to 16000 Hz, 4 kHz, 4 kHz
normalize: auto, on or off, on, auto
)"));
}

TEST_CASE("values are read as people type them") {
    CHECK(parseSetting(mix, " 25.5 % ") == 25.5F);
    CHECK(parseSetting(mix, "25,5") == 25.5F);
    CHECK(parseSetting(gain, "−6dB") == -6);
    CHECK(parseSetting(gain, "+3") == 3);
    CHECK(parseSetting(predelay, "0,125 s") == 125);
    CHECK(parseSetting(highCut, "2.5 KHz") == 2500);
    CHECK(parseSetting(highCut, "Off") == 20'000);
    CHECK(parseSetting(reverse, "TRUE") == 1);
    for (const SettingInfo& row : settingTable())
        for (const float value : {row.lowest, row.neutral, row.highest})
            CHECK(parseSetting(row.setting, formatSetting(row.setting, value)) == value);

    CHECK_THROWS_WITH(parseSetting(highCut, "2,500"), mentions("comma"));
    for (const char* text : {"", "101", "-1", "nan", "5 Hz", "1.2.3", "1e400", "half"})
        CHECK_THROWS_WITH(parseSetting(mix, text), mentions("mix takes 0 to 100 %"));
    CHECK(Settings().set(mix, NAN).set(gain, 99) == settingsOf({{gain, 24}}));
}

TEST_CASE("a saved preset comes back whole, and moves with its responses") {
    const Scratch scratch;
    Preset preset{
        "Straße \"東京\"",
        {{scratch.write("a/ir/ß L.wav", ""), scratch.write("elsewhere/R.wav", "")}, Layout::parallel, 1}};
    for (const SettingInfo& row : settingTable())
        if (row.setting != bypass)
            preset.settings.set(row.setting, std::lerp(row.lowest, row.highest, 0.6137F));
    savePreset(preset, scratch / "a/p.json");
    CHECK(loadPreset(scratch / "a/p.json") == preset);

    std::filesystem::rename(scratch / "a", scratch / "b");
    preset.response.files[0] = scratch / "b/ir/ß L.wav";
    CHECK(loadPreset(scratch / "b/p.json") == preset);
    CHECK_THROWS_WITH(savePreset(preset, scratch / "a/p.json"), mentions("p.json"));

    std::filesystem::remove(preset.response.files[1]);
    CHECK_THROWS_WITH(savePreset(preset, scratch / "b/p.json"), mentions("R.wav is gone"));
}

TEST_CASE("a preset as people write it reads as a clean one") {
    const Scratch scratch;
    const Preset expected{
        "東京", {{"builtin:hall"}}, settingsOf({{mix, 25.5F}, {reverse, 1}, {highCut, 8000}})};
    for (
        const char* text :
        {R"({"version": 1, "response": ["builtin:hall"], "settings": {"mix": 25.5, "reverse": true, "high-cut": 8e3}})",
         "\xEF\xBB\xBF\r\n{\r\n\t\"Response\": \"builtin:hall\",\r\n\r\n\t\"Settings\": {\"MIX\": \"25,5 "
         "%\", "
         "\"reverse\": \"On\", \"high-cut\": \"8 kHz\"}\r\n}"})
        CHECK(loadPreset(scratch.write("東京.json", text)) == expected);
}

TEST_CASE("a bad preset is refused with its file and the cause") {
    const Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not JSON"},
        {"{\n\"settings\": {\"mix\": 25,5}}", "line 2"},
        {"[]", "no preset"},
        {std::string(100'000, '['), "nests too deeply"},
        {R"({"future": 1, "version": 2})", "needs a newer Longtail"},
        {R"({"mix": 20})", "but no \"mix\""},
        {R"({"settings": {"mixx": 20}})", "no setting named \"mixx\""},
        {R"({"settings": {"mix": 1e300}})", "0 to 100 %"},
        {R"({"settings": {"mix": [20]}})", "0 to 100 %"},
        {R"({"settings": {"normalize": 1}})", "auto, on or off"},
        {R"({"response": [7]})", "text in quotes"},
        {R"({"layout": "quad"})", "true-stereo"},
        {R"({"channel": 2})", "need a \"response\""},
        {R"({"channel": 0})", "from 1"}};
    for (const auto& [text, cause] : cases)
        CHECK_THROWS_WITH(loadPreset(scratch.write("bad.json", text)),
                          mentions("bad.json") && mentions(cause));
    CHECK_THROWS_WITH(loadPreset(scratch / "absent.json"), mentions("absent.json"));
    CHECK_THROWS_WITH(loadPreset("factory:cave"), mentions("concert-hall"));
}

TEST_CASE("every factory preset has a name to call it by, and sounds at a sensible level") {
    CHECK(factoryPresets().size() >= 12);
    CHECK(loadPreset("factory:warm-hall").name == "Warm Hall");
    std::map<std::filesystem::path, StoredResponse> rooms;
    for (const Preset& preset : factoryPresets()) {
        INFO(preset.name);
        CHECK(loadPreset("factory:" + preset.name) == preset);
        StoredResponse& room = rooms[preset.response.files.at(0)];
        if (room.channels.empty())
            room = loadResponse(preset.response.files);
        const double wetDb = gainDb(Shaper(room, {.channel = 0}).shape(preset.settings).response);
        CHECK(wetDb > -15);
        CHECK(wetDb < 1);
    }
}
