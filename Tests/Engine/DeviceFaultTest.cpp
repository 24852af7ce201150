// A device that fails, hangs or is late, at each step in turn.
#include "Support/Catch.h"
#include "Support/FakeDevice.h"
#include "Support/Rig.h"

using namespace longtail;
using namespace longtail::test;

namespace {

constexpr std::size_t frames = 48'000;
constexpr std::size_t faultFrame = 12'800;

struct Programme {
    Response response = denseResponse(2, 2, 9'000, 1);
    Buffer input = noiseBuffer(2, frames, 2);
    Exact expected = convolveExactly(response, input.view(), frames);
};

const Programme& programme() {
    static const Programme shared;
    return shared;
}

/// As `settle`, but a device that hangs is not waited for.
void keepUp(Convolver& convolver, const FakeDevice& device) {
    while (!convolver.settle(-1) && !device.isHung())
        std::this_thread::yield();
}

LiveOptions liveOn(const FakeDevice& device) {
    return {.blockFrames = 128, .device = onFirstDevice, .environment = device.environment};
}

} // namespace

TEST_CASE("the CPU plays while the device gets ready, and the handover changes nothing") {
    FakeDevice device;
    device.inject(Step::prepare, Fault::hangs);
    Convolver convolver(programme().response, liveOn(device));
    Host host = raggedHost(3, 128);
    bool healed = false;
    host.afterCall = [&](Convolver&, std::size_t played) {
        if (played >= faultFrame && !std::exchange(healed, true)) {
            CHECK(convolver.placement().device.empty());
            device.heal();
        }
        keepUp(convolver, device);
    };
    CHECK(errorDb(play(convolver, programme().input.view(), 2, frames, host).view(), programme().expected) <=
          accuracyDb);
    CHECK(convolver.placement().device == "Fake GPU");
    CHECK(convolver.statistics().deviceBytes > 0);
    CHECK(device.piecesRun() > 100);
}

TEST_CASE("a device that goes wrong as it starts leaves the job to the CPU, live and offline") {
    const Step step = GENERATE(Step::list, Step::open, Step::prepare, Step::selfCheck);
    const Fault fault = step == Step::selfCheck ? GENERATE(Fault::fails, Fault::hangs, Fault::lies)
                                                : GENERATE(Fault::fails, Fault::hangs);
    const bool offline = GENERATE(false, true);
    CAPTURE(step, fault, offline);
    FakeDevice device;
    device.inject(step, fault);
    const std::jthread clock = offline ? device.runClock() : std::jthread();

    Convolver convolver =
        offline ? Convolver(programme().response,
                            OfflineOptions{.device = onFirstDevice, .environment = device.environment})
                : Convolver(programme().response, liveOn(device));
    Host host = steadyHost(128, offline ? Pace::offline : Pace::live);
    host.afterCall = [&](Convolver&, std::size_t) { keepUp(convolver, device); };
    CHECK(errorDb(play(convolver, programme().input.view(), 2, faultFrame, host).view(),
                  programme().expected) <= accuracyDb);
    CHECK(convolver.placement().device.empty());
    CHECK_THAT(convolver.placement().reason, mentions(fault == Fault::fails  ? "the fake device broke"
                                                      : fault == Fault::lies ? "self-check"
                                                      : offline              ? "did not answer"
                                                                             : "getting ready"));
}

TEST_CASE("offline, a device lost in mid-stream costs nothing") {
    const Step step = GENERATE(Step::forward, Step::multiply, Step::inverse);
    const Fault fault = GENERATE(Fault::fails, Fault::hangs);
    const bool livePlan = GENERATE(false, true);
    CAPTURE(step, fault, livePlan);
    FakeDevice device;
    const std::jthread clock = device.runClock();
    Convolver convolver =
        livePlan ? Convolver(programme().response, liveOn(device))
                 : Convolver(programme().response,
                             OfflineOptions{.device = onFirstDevice, .environment = device.environment});
    Host host = steadyHost(3'200, Pace::offline);
    host.afterCall = [&](Convolver&, std::size_t played) {
        if (played == faultFrame) {
            CHECK(convolver.placement().device == "Fake GPU");
            device.inject(step, fault);
        }
    };
    CHECK(errorDb(play(convolver, programme().input.view(), 2, frames, host).view(), programme().expected) <=
          accuracyDb);
    CHECK(convolver.placement().device.empty());
    CHECK_THAT(convolver.placement().reason, mentions(fault == Fault::fails ? "broke" : "stopped answering"));
}

TEST_CASE("offline, a device lost at any point of one long call costs nothing") {
    const Fault fault = GENERATE(Fault::none, Fault::fails, Fault::hangs);
    const std::size_t lostAt =
        GENERATE(0U, 3'000U, 30'000U, 39'000U); // Before and after the ring is refilled.
    CAPTURE(fault, lostAt);
    static const Response response = denseResponse(1, 2, 1'500, 1);
    static const Buffer input = noiseBuffer(1, 44'000, 2);
    static const Exact expected = convolveExactly(response, input.view(), input.frames());
    FakeDevice device;
    const std::jthread clock = device.runClock();
    Convolver convolver(
        response,
        OfflineOptions{.inputFrames = 1'000, .device = onFirstDevice, .environment = device.environment});
    const Stage stage = convolver.placement().plan.stages.at(0);
    REQUIRE(stage.size * stage.batch <= 4'096);

    Buffer output(2, input.frames());
    const auto call = [&](std::size_t from, std::size_t to) {
        convolver.process(input.view().slice(from, to - from), output.view().slice(from, to - from));
    };
    call(0, 1'001);
    device.inject(Step::multiply, fault, lostAt / stage.size * 3);
    call(1'001, 42'000);
    CHECK(convolver.placement().device.empty() == (fault != Fault::none));
    convolver.setResponse(response); // Which is primed from what the long call left in the ring.
    call(42'000, 44'000);
    CHECK(errorDb(output.view(), expected) <= accuracyDb);
}

TEST_CASE(
    "offline, a change of response sounds on a device as on the CPU, even if the device fails in priming") {
    const std::size_t soundingFrames = GENERATE(0U, 1'000U, 20'480U); // The first two have rung out by then.
    const Fault fault = GENERATE(Fault::none, Fault::fails);
    CAPTURE(soundingFrames, fault);
    constexpr std::size_t change = 20'480;
    Buffer input = noiseBuffer(1, 30'000, 3);
    clear(input.view().slice(soundingFrames, change - soundingFrames));
    FakeDevice device;
    const auto render = [&](DeviceChoice choice) {
        Convolver convolver(
            denseResponse(1, 1, 1'500, 4),
            OfflineOptions{.inputFrames = 1'000, .device = choice, .environment = device.environment});
        Buffer output(1, input.frames());
        convolver.process(input.view().slice(0, change), output.view().slice(0, change));
        device.inject(Step::forward, choice == onCpu ? Fault::none : fault);
        convolver.setResponse(denseResponse(1, 1, 1'500, 5));
        convolver.settle(60);
        convolver.process(input.view().slice(change, 30'000 - change),
                          output.view().slice(change, 30'000 - change));
        return output;
    };
    const Buffer expected = render(onCpu);
    CHECK(errorDb(render(onFirstDevice).view(), expected.view()) <= accuracyDb);
}

TEST_CASE("live, the head plays on when the device is lost, and the CPU brings the tail back") {
    const Step step = GENERATE(Step::forward, Step::multiply, Step::inverse);
    const Fault fault = GENERATE(Fault::fails, Fault::hangs);
    CAPTURE(step, fault);
    FakeDevice device;
    Convolver convolver(programme().response, liveOn(device));
    keepUp(convolver, device);
    Host host = steadyHost(128);
    host.afterCall = [&](Convolver&, std::size_t played) {
        if (played == faultFrame)
            device.inject(step, fault);
        keepUp(convolver, device);
        device.environment->keeper.drain(60);
    };
    const Buffer output = play(convolver, programme().input.view(), 2, frames, host);
    CHECK(errorDb(output.view().slice(0, faultFrame), programme().expected) <= accuracyDb);
    CHECK(errorDb(output.view(), programme().expected, faultFrame + 20'000) <= accuracyDb);
    CHECK(std::ranges::count(output[0], 0.0F) < 10);
    CHECK(convolver.placement().device.empty());
    CHECK_THAT(convolver.placement().reason,
               mentions(fault == Fault::fails ? "broke" : "missing its deadlines"));
    CHECK(convolver.statistics().latePieces > 0);
}

TEST_CASE("a device that is late once is kept, one that keeps being late is given up") {
    const Step step = GENERATE(Step::forward, Step::multiply, Step::inverse);
    const std::size_t stalls = GENERATE(1U, 5U);
    CAPTURE(step, stalls);
    constexpr std::size_t cycle = 5'120; // Stalled for all but the last two calls of each.
    FakeDevice device;
    Convolver convolver(programme().response, liveOn(device));
    keepUp(convolver, device);
    Host host = steadyHost(128);
    host.afterCall = [&](Convolver&, std::size_t played) {
        const bool stalled = played >= cycle && played < (1 + stalls) * cycle && played % cycle < cycle - 256;
        device.inject(step, stalled ? Fault::hangs : Fault::none);
        stalled ? keepUp(convolver, device) : void(convolver.settle(60));
    };
    const Buffer output = play(convolver, programme().input.view(), 2, frames, host);
    CHECK(convolver.statistics().latePieces > 0);
    CHECK(errorDb(output.view(), programme().expected, (1 + stalls) * cycle + (stalls > 1 ? 2'400 : 0)) <=
          accuracyDb);
    CHECK(convolver.placement().device.empty() == (stalls > 1));
}

TEST_CASE("a hung device does not hold up a change of response or the shutdown") {
    const Step step = GENERATE(Step::list, Step::open, Step::prepare, Step::selfCheck, Step::forward,
                               Step::multiply, Step::inverse, Step::release);
    CAPTURE(step);
    FakeDevice device;
    device.inject(step, Fault::hangs);
    std::optional<Convolver> convolver(std::in_place, denseResponse(2, 2, 9'000, 4), liveOn(device));
    Host host = steadyHost(128);
    host.afterCall = [&](Convolver& playing, std::size_t) { keepUp(playing, device); };
    keepUp(*convolver, device);
    play(*convolver, programme().input.view(), 2, 4'096, host);

    convolver->reset();
    convolver->setResponse(programme().response);
    device.environment->keeper.drain(60);
    device.environment->keeper.drain(60); // Charges are attended after the tasks of a round.
    CHECK(errorDb(play(*convolver, programme().input.view(), 2, 512, host).view(), programme().expected) <=
          accuracyDb);

    while (!device.isHung())
        play(*convolver, programme().input.view(), 2, 4'096, host);
    convolver.reset(); // The clock stands still, so any wait for the device would be for ever.
    CHECK(device.isHung());
}

TEST_CASE("a matrix that the CPU cannot carry waits for the device, and reports overload if it loses it") {
    FakeDevice device;
    device.environment->costs.termSeconds *= 1e5;
    Convolver convolver(programme().response, liveOn(device));
    CHECK(convolver.placement().device == "Fake GPU");
    CHECK_FALSE(convolver.placement().overloaded);

    device.inject(Step::multiply, Fault::fails);
    const Buffer output = play(convolver, programme().input.view(), 2, faultFrame, steadyHost(128));
    CHECK(convolver.placement().overloaded);
    CHECK(std::ranges::count(output[0], 0.0F) < 10);
}

TEST_CASE("a small job never opens a device unless one is named") {
    FakeDevice device;
    device.environment->costs = {};
    device.inject(Step::list, Fault::fails);
    const Convolver live(programme().response, LiveOptions{.environment = device.environment});
    const Convolver offline(programme().response,
                            OfflineOptions{.inputFrames = 30'000'000, .environment = device.environment});
    CHECK_THAT(live.placement().reason, mentions("CPU is as fast"));
    CHECK_THAT(offline.placement().reason, mentions("CPU is as fast"));
}

TEST_CASE("live, a device that never gets ready or never catches up is given up, unheard") {
    const Step step = GENERATE(Step::prepare, Step::multiply);
    FakeDevice device;
    device.inject(Step::prepare, Fault::hangs);
    Convolver convolver(programme().response, liveOn(device));
    Host host = steadyHost(128);
    host.afterCall = [&](Convolver&, std::size_t) { keepUp(convolver, device); };
    play(convolver, programme().input.view(), 2, 4'096, host);
    if (step == Step::prepare) {
        device.advance(1'000);
    } else {
        device.inject(step, Fault::hangs);
        device.environment->devices().setup()->drain(60);
    }
    for (int second = 0; second < 7; ++second)
        play(convolver, programme().input.view(), 2, frames, host);
    while (convolver.placement().reason == "the GPU is getting ready")
        std::this_thread::yield();
    CHECK_THAT(convolver.placement().reason,
               mentions(step == Step::prepare ? "did not answer" : "never caught up"));
    CHECK(convolver.placement().device.empty());
    CHECK(convolver.statistics().latePieces == 0);
}

TEST_CASE("a driver that has left one job waiting is not waited for by the next") {
    FakeDevice device;
    device.inject(Step::open, Fault::hangs);
    const OfflineOptions options{.device = onFirstDevice, .environment = device.environment};
    {
        const std::jthread clock = device.runClock();
        const Convolver first(programme().response, options);
    }
    CHECK_THAT(Convolver(programme().response, options).placement().reason,
               mentions("has stopped answering"));
}
