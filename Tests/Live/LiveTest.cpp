// `longtail live` on a JACK server of the test's own.
#include "Cli/Daemon.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <jack/jack.h>

#include <atomic>

#include <unistd.h>

using namespace longtail;
using namespace longtail::test;

namespace {

using Client = std::unique_ptr<jack_client_t, int (*)(jack_client_t*)>;

/// A server that waits for slow clients; `player:out`, which sends a click; and `recorder:dry` and
/// `recorder:wet`, which note the same cycles. They are two clients, as a loop through one would add a
/// period.
class Studio {
public:
    explicit Studio(const Shell& shell)
        : server(shell, "jackd",
                 "env JACK_NO_AUDIO_RESERVATION=1 jackd -n " + name +
                     " -r -S -t 10000 -d dummy -r 48000 -p 128") {
        jack_set_error_function([](const char*) {});
        player = open("player");
        recorder = open("recorder");
        out_ = jack_port_register(player.get(), "out", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
        for (std::size_t side = 0; side < 2; ++side)
            in_[side] = jack_port_register(recorder.get(), side == 0 ? "dry" : "wet", JACK_DEFAULT_AUDIO_TYPE,
                                           JackPortIsInput, 0);
        jack_set_process_callback(player.get(), play, this);
        jack_set_process_callback(recorder.get(), record, this);
        jack_activate(player.get());
        jack_activate(recorder.get());
        jack_connect(player.get(), "player:out", "recorder:dry");
    }
    ~Studio() { leave(); }

    void leave() {
        player.reset();
        recorder.reset();
    }

    /// The error of what comes back from a click, against these taps.
    double errorAgainst(
        const Buffer& taps, std::size_t latencyFrames = 0, const std::function<void()>& afterClick = [] {}) {
        const std::size_t frames = clickCycle + taps.frames() + 2'048;
        tape_ = Buffer(2, frames);
        recorded_ = 0;
        recording_ = true;
        REQUIRE(eventually([&] { return recorded_ > clickCycle; }));
        afterClick();
        REQUIRE(eventually([&] { return !recording_; }));
        REQUIRE(std::ranges::count(tape_[0], 1.0F) == 1);
        const Response response(1, 1, 48'000, {{0, 0, makeTaps({taps[0].begin(), taps[0].end()})}});
        return errorDb(tape_.view().subset(1, 1),
                       convolveExactly(response, tape_.view().subset(0, 1), frames, latencyFrames));
    }

    jack_port_t* port(const char* portName) const { return jack_port_by_name(player.get(), portName); }

    const std::string name = "longtail-test-" + std::to_string(getpid());
    Daemon server;
    Client player{nullptr, jack_client_close};
    Client recorder{nullptr, jack_client_close};

private:
    static constexpr std::size_t clickCycle = 8'192; // After any crossfade.

    Client open(const char* client) const {
        jack_client_t* opened = nullptr;
        const auto options = static_cast<jack_options_t>(JackNoStartServer + JackServerName);
        REQUIRE(eventually([&] {
            return opened != nullptr ||
                   (opened = jack_client_open(client, options, nullptr, name.c_str())) != nullptr;
        }));
        return {opened, jack_client_close};
    }

    static int play(jack_nframes_t count, void* self) {
        auto& studio = *static_cast<Studio*>(self);
        auto* samples = static_cast<float*>(jack_port_get_buffer(studio.out_, count));
        std::fill_n(samples, count, 0.0F);
        samples[5] = studio.recorded_ == clickCycle ? 1 : 0;
        return 0;
    }

    static int record(jack_nframes_t count, void* self) {
        auto& studio = *static_cast<Studio*>(self);
        if (!studio.recording_)
            return 0;
        const std::size_t at = studio.recorded_;
        const std::size_t frames = std::min<std::size_t>(count, studio.tape_.frames() - at);
        for (std::size_t side = 0; side < 2; ++side)
            std::copy_n(static_cast<float*>(jack_port_get_buffer(studio.in_[side], count)), frames,
                        &studio.tape_[side][at]);
        studio.recorded_ += frames;
        studio.recording_ = at + frames < studio.tape_.frames();
        return 0;
    }

    jack_port_t* out_ = nullptr;
    std::array<jack_port_t*, 2> in_{};
    Buffer tape_;
    std::atomic<std::size_t> recorded_ = 0;
    std::atomic<bool> recording_ = false;
};

const std::string patched = " --normalize off --from player:out --to recorder:wet";

} // namespace

TEST_CASE("an impulse comes back as the response with no delay, through a reload and a new block size") {
    const Shell shell;
    Studio studio(shell);
    const Buffer first = noiseBuffer(1, 3'000, 1);
    const Buffer second = noiseBuffer(1, 48'000, 2);
    shell.write("ir.wav", first);
    const Daemon live(shell, "live", "longtail live --ir ir.wav --server " + studio.name + patched);
    REQUIRE(live.says("longtail plays ir.wav"));
    CHECK(studio.errorAgainst(first) <= accuracyDb);

    shell.write("ir.wav", "no longer audio");
    live.signal("HUP");
    REQUIRE(live.says("the old response plays on"));
    CHECK(studio.errorAgainst(first) <= accuracyDb);

    shell.write("ir.wav", second);
    live.signal("HUP");
    REQUIRE(live.says("reloaded ir.wav"));
    CHECK(studio.errorAgainst(second) <= accuracyDb);

    // The click is still ringing as the plan changes.
    CHECK(studio.errorAgainst(second, 0, [&] { jack_set_buffer_size(studio.player.get(), 1'024); }) <=
          accuracyDb);
    REQUIRE(live.says("the block size is now 1024"));
    CHECK(studio.errorAgainst(second) <= accuracyDb);

    live.signal("INT");
    CHECK(live.status() == 0);
    CHECK_THAT(live.log(), mentions("0 late"));
}

TEST_CASE("a stated latency is both real and reported, and the end of the server is an error") {
    const Shell shell;
    Studio studio(shell);
    const Buffer taps = noiseBuffer(1, 2'000, 3);
    shell.write("ir.wav", taps);
    const Daemon live(shell, "live",
                      "longtail live --ir ir.wav --latency 300 --name verb --server " + studio.name +
                          patched);
    REQUIRE(live.says("verb plays"));
    CHECK(studio.errorAgainst(taps, 300) <= accuracyDb);
    CHECK(eventually([&] {
        jack_latency_range_t range{};
        jack_port_get_latency_range(studio.port("verb:out-1"), JackCaptureLatency, &range);
        return range.min == 300 && range.max == 300;
    }));

    studio.leave();
    studio.server.signal("TERM");
    CHECK(live.status() == 1);
    CHECK_THAT(live.log(), mentions("the JACK server has stopped"));
}

TEST_CASE("a routing file names the client and its ports, and connects them") {
    const Shell shell;
    Studio studio(shell);
    shell.write(
        "array.conf",
        "/convolver/new 1 2 128 1000\n/input/name 1 Mic player:out\n/output/name 1 Front recorder:wet\n"
        "/output/name 2 Rear absent:port\n/impulse/dirac 1 1 0.5 2\n/impulse/dirac 1 2 1 0\n");
    const Daemon live(shell, "live", "longtail live --ir array.conf --server " + studio.name);
    REQUIRE(live.says("plays array.conf"));
    CHECK_THAT(live.log(), mentions("longtail:Rear could not be connected to absent:port"));
    CHECK(studio.port("longtail:Mic") != nullptr);
    CHECK(studio.errorAgainst(bufferOf({{0, 0, 0.5}})) <= accuracyDb);

    const Result wrong = shell.run("longtail live --ir array.conf --to absent:port --server " + studio.name);
    CHECK(wrong.status == 1);
    CHECK_THAT(wrong.err, mentions("could not be connected to absent:port"));
}

TEST_CASE("without a server it says so in one line, and no other command needs JACK") {
    const Shell shell;
    const Result result = shell.run("longtail live --ir builtin:room --server longtail-test-absent");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions("no JACK server named longtail-test-absent is running"));
    CHECK(std::ranges::count(result.err, '\n') == 1);
    CHECK_THAT(shell.succeed("ldd $(command -v longtail)").out, !mentions("jack") && !mentions("OpenCL"));
}
