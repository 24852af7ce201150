// The built app, driven with a keyboard and a mouse on the private desktop that Scripts/desktop gives it.
#include "Cli/Daemon.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

using namespace longtail;
using namespace longtail::test;

namespace {

struct Desk : Shell {
    Desk() { REQUIRE(std::getenv("LONGTAIL_PRIVATE_DESKTOP") != nullptr); }

    /// Without a PATH it finds no file dialog of the desktop's, and uses its own.
    Daemon start(const std::string& arguments) const {
        run("rm -f app.*");
        return {*this, "app",
                "env PATH= XDG_CONFIG_HOME=$PWD/config $(command -v longtail-app) " + arguments};
    }

    /// Waits for the window with this title, and gives it the keyboard.
    void go(const std::string& title) {
        INFO(title << '\n' << bytes("app.log"));
        window =
            succeed("timeout 40 xdotool search --sync --limit 1 --onlyvisible --name '^" + title + "'").out;
        window.pop_back();
        succeed("xdotool windowfocus --sync " + window + " sleep 0.3");
    }

    void key(const std::string& keys) const { succeed("xdotool key " + keys + " sleep 0.2"); }
    void type(const std::string& text) const {
        succeed("xdotool type '" + text + "' && xdotool key Return sleep 0.3");
    }
    void click(int x, int y) const {
        succeed("xdotool mousemove --window " + window + " " + std::to_string(x) + " " + std::to_string(y) +
                " sleep 0.1 click 1 sleep 0.3");
    }

    void answer(const std::string& keys, const std::string& dialog, const std::string& file) {
        key(keys);
        go(dialog);
        click(300, 437); // The name's field.
        key("ctrl+a");
        type(toUtf8(*this / file)); // This goes to the folder,
        key("Return");              // and this takes the file.
    }

    bool appears(const std::string& name) const {
        return eventually([&] { return exists(*this / name); });
    }

    std::string window;
};

} // namespace

TEST_CASE("with no audio device, what is loaded, set and exported nulls against longtail render, in the next "
          "run too") {
    Desk desk;
    desk.write("rooms/room.wav", noiseBuffer(2, 20'000, 1), {.sampleRateHz = 44'100});
    desk.write("voice.wav", noiseBuffer(1, 30'000, 2, 0.2F));
    desk.succeed(
        "longtail render voice.wav --ir rooms/room.wav --mix 62.5 --predelay 20 --decay 40 -o expected.wav");
    const std::string title = "voice.wav through room.wav - Longtail";
    {
        const Daemon app = desk.start("");
        desk.go("Hall - Longtail");
        desk.key("ctrl+o");
        desk.go("Open a response");
        desk.click(300, 53); // The folder's field, which JUCE 8 puts higher than JUCE 7,
        desk.key("ctrl+a");
        desk.type(toUtf8(desk / "rooms"));
        desk.succeed("sleep 1");
        desk.click(100, 86); // and its first file.
        desk.key("Return");
        desk.go("room.wav - Longtail");
        desk.answer("ctrl+shift+o", "Open a recording", "voice.wav");
        desk.go(title);
        desk.click(1'088, 360); // The mix,
        desk.type("62.5");
        desk.click(278, 608); // and the decay.
        desk.type("40");
        desk.answer("ctrl+e", "Export the recording", "first.wav");
        REQUIRE(desk.appears("first.wav"));
        desk.go(title);
        desk.run("xdotool key ctrl+q");
        CHECK(app.status() == 0);
    }
    CHECK(errorDb(desk.audio("first.wav").samples.view(), desk.audio("expected.wav").samples.view()) <=
          accuracyDb);
    CHECK(desk.bytes("first.wav") == desk.bytes("expected.wav"));

    desk.succeed("rm -r rooms");
    const Daemon app = desk.start("");
    desk.go(title);
    desk.answer("ctrl+e", "Export the recording", "second");
    REQUIRE(desk.appears("second.wav"));
    CHECK(desk.bytes("second.wav") == desk.bytes("expected.wav"));
}

TEST_CASE("a recording named on the command line plays through JACK as longtail render has it") {
    Desk desk;
    const Daemon server(desk, "jackd",
                        "jackd -n $JACK_DEFAULT_SERVER -r -S -t 10000 -d dummy -r 48000 -p 1024");
    desk.succeed("jack_wait -w -t 30");
    Buffer dry = noiseBuffer(2, 12'000, 2, 0.2F);
    desk.write("voice.wav", dry);
    desk.write("cab.wav", noiseBuffer(4, 600, 1));
    desk.succeed("longtail render voice.wav --ir cab.wav --mix 30 --predelay 20 -o expected.wav");
    const Daemon app = desk.start("cab.wav voice.wav");
    desk.go("voice.wav through cab.wav");
    desk.click(281, 700); // No loop.

    desk.succeed("jack_rec -f heard.wav -d 4 -b 32 -B 262144 Longtail:out_1 Longtail:out_2 & "
                 "until jack_lsp -c Longtail:out_2 | grep -q jackrec; do sleep 0.05; done; "
                 "sleep 0.5; xdotool key space; wait");
    const Buffer heard = desk.audio("heard.wav").samples;
    const Buffer expected = desk.audio("expected.wav").samples;
    const auto onset =
        std::ranges::find_if(heard[0], [](float sample) { return sample != 0; }) - heard[0].begin();
    const auto first = static_cast<std::size_t>(onset);
    REQUIRE(first > 0); // Silence until it is asked to play.
    REQUIRE(first + expected.frames() <= heard.frames());
    CHECK(errorDb(heard.view().slice(first, expected.frames()), expected.view()) <= accuracyDb);
    desk.run("xdotool key ctrl+q");
    CHECK(app.status() == 0);
}

TEST_CASE("a wrong call says what is wrong") {
    const Desk desk;
    const Result wrong = desk.run("longtail-app --mix 3");
    CHECK(wrong.status == 2);
    CHECK_THAT(wrong.err, mentions("no option --mix"));
    CHECK_THAT(desk.succeed("longtail-app --help").out, mentions("--play"));
}
