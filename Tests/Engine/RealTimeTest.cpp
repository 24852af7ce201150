// The promises to the audio thread. `play` runs every live call of every test under the trap.
#include "Engine/Environment.h"
#include "Support/Catch.h"
#include "Support/RealTimeTrap.h"
#include "Support/Rig.h"

#include <cmath>
#include <filesystem>
#include <set>

#include <sched.h>

using namespace longtail;
using namespace longtail::test;

namespace {

std::size_t threadCount() {
    const std::filesystem::directory_iterator tasks("/proc/self/task");
    return static_cast<std::size_t>(std::distance(begin(tasks), end(tasks)));
}

std::size_t realTimeThreadCount() {
    std::size_t count = 0;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task"))
        count += sched_getscheduler(std::stoi(task.path().filename())) == SCHED_FIFO ? 1U : 0U;
    return count;
}

bool isDenormal(float sample) {
    return std::fpclassify(sample) == FP_SUBNORMAL;
}

} // namespace

TEST_CASE("the trap fires on allocating, freeing, locking and sleeping") {
    std::unique_ptr<int> block;
    std::mutex mutex;
    CHECK(forbiddenCallIn([&] { block = std::make_unique<int>(); }) == std::string("malloc"));
    CHECK(forbiddenCallIn([&] { block.reset(); }) == std::string("free"));
    CHECK(forbiddenCallIn([&] { const std::scoped_lock lock(mutex); }) == std::string("pthread_mutex_lock"));
    CHECK(forbiddenCallIn([] { std::this_thread::sleep_for(std::chrono::microseconds(1)); }) ==
          std::string("nanosleep"));
    CHECK(forbiddenCallIn([] {}) == std::string("nothing"));
}

TEST_CASE("resetting and reading statistics are safe on the audio thread, in mid-fade too") {
    Convolver convolver(denseResponse(2, 2, 90'000, 1), LiveOptions{.blockFrames = 64, .device = onCpu});
    const Buffer input = noiseBuffer(2, 640, 2);
    play(convolver, input.view(), 2, 640, steadyHost(64));
    convolver.setResponse(denseResponse(2, 2, 50'000, 3));
    play(convolver, input.view(), 2, 640, steadyHost(64));

    Statistics statistics;
    CHECK(forbiddenCallIn([&] {
              convolver.reset();
              statistics = convolver.statistics();
          }) == std::string("nothing"));
    CHECK(statistics.load > 0);
    CHECK(statistics.worstCallSeconds > 0);
    CHECK(statistics.hostBytes > 4 * 50'000 * 8);
    CHECK(std::ranges::count(play(convolver, Buffer(2, 1).view(), 2, 640, steadyHost(64))[0], 0.0F) == 640);
}

TEST_CASE("no denormal is computed on any thread, and the caller's mode comes back") {
    // Faint taps and a fading input, whose products would all be denormal.
    std::vector<float> taps = noise(900'000, 4, 1e-20F);
    std::fill_n(taps.begin() + 100, 100, 1e-41F);
    Buffer input = noiseBuffer(1, 4'000, 5, 1e-21F);
    std::fill_n(input[0].begin() + 100, 100, 1e-41F);
    Convolver convolver(monoResponse(taps), LiveOptions{.blockFrames = 256, .device = onCpu});
    REQUIRE(convolver.placement().plan.stages.back().runner == Runner::workers);

    const Buffer output = play(convolver, input.view(), 1, 100'000, steadyHost(256));
    CHECK(std::ranges::count(output[0], 0.0F) == 100'000);
    const volatile float smallest = std::numeric_limits<float>::min();
    CHECK(isDenormal(smallest / 2));
}

TEST_CASE("with no worker awake, the audio thread does the work itself") {
    const LiveOptions options{
        .blockFrames = 256, .device = onCpu, .environment = std::make_shared<Environment>(0)};
    const Response response = denseResponse(2, 2, 200'000, 6);
    REQUIRE(cpuPlan(response, options).stages.back().runner == Runner::workers);
    Host host = steadyHost(256);
    host.afterCall = nullptr;
    CHECK(errorThrough(response, options, noiseBuffer(2, 300, 7).view(), host) <= accuracyDb);
}

TEST_CASE("a worker starved for a second costs counted output, and then all is exact again") {
    const auto environment = std::make_shared<Environment>(0); // The test is the worker.
    const Response response = denseResponse(2, 2, 100'000, 8);
    Convolver convolver(response,
                        LiveOptions{.blockFrames = 64, .device = onCpu, .environment = environment});
    REQUIRE(convolver.placement().plan.stages.back().runner == Runner::workers);

    constexpr std::size_t frames = 120'000;
    constexpr std::size_t recovery = 96'000;
    Buffer input(2, frames);
    for (std::size_t frame = 0; frame < frames; frame += 5'003)
        input[frame % 2][frame] = 1;

    std::optional<WorkerPool::Piece> stuck;
    Host host = steadyHost(64);
    host.afterCall = [&](Convolver&, std::size_t played) {
        const bool starved = played > recovery - 60'000 && played < recovery;
        if (!stuck)
            stuck = environment->workers.claim();
        for (; !starved && stuck; stuck = environment->workers.claim())
            stuck->run();
    };
    const Buffer output = play(convolver, input.view(), 2, frames, host);
    const Exact expected = convolveExactly(response, input.view(), frames);
    CHECK(errorDb(output.view().slice(0, recovery), expected) > -40);
    CHECK(errorDb(output.view(), expected, recovery) <= accuracyDb);
    CHECK(convolver.statistics().latePieces > 0);
    CHECK(convolver.statistics().lateCalls >= convolver.statistics().latePieces);
}

TEST_CASE("32 convolvers made at once on several threads share one set of workers") {
    const Response response = denseResponse(1, 1, 300'000, 9);
    const Buffer input = noiseBuffer(1, 50, 10);
    const LiveOptions options{.blockFrames = 64, .device = onCpu};
    const Convolver first(response, options);
    REQUIRE(first.placement().plan.stages.back().runner == Runner::workers);
    const std::size_t threadsForOne = threadCount();

    const Exact expected = convolveExactly(response, input.view(), 40'000);
    std::vector<std::optional<Convolver>> convolvers(32);
    std::vector<double> errors(convolvers.size());
    std::vector<std::thread> hosts(4);
    for (std::size_t host = 0; host < 4; ++host)
        hosts[host] = std::thread([&, host] {
            for (std::size_t index = host; index < convolvers.size(); index += 4)
                errors[index] = errorDb(play(convolvers[index].emplace(response, options), input.view(), 1,
                                             40'000, steadyHost(4'000, Pace::offline))
                                            .view(),
                                        expected);
        });
    for (std::thread& host : hosts)
        host.join();
    CHECK(std::ranges::all_of(errors, [](double error) { return error <= accuracyDb; }));
    CHECK(threadCount() <= threadsForOne + hosts.size()); // A joined thread may linger in the list.
}

TEST_CASE("a new response is heard in the end, even if no worker ever has time to prime it") {
    const Response next = denseResponse(2, 2, 200'000, 11);
    const LiveOptions options{
        .blockFrames = 256, .device = onCpu, .environment = std::make_shared<Environment>(0)};
    options.environment->costs.termSeconds *= 3'000; // Too much for the keeper to prime by itself.
    options.environment->costs.callShare = 0;
    REQUIRE(cpuPlan(next, options).stages.back().runner == Runner::workers);
    Convolver convolver(denseResponse(2, 2, 100, 12), options);
    const Buffer input = noiseBuffer(2, 48'000, 13);
    Host host = steadyHost(256);
    host.afterCall = nullptr;
    play(convolver, input.view(), 2, 48'000, host);

    const std::size_t bytesBefore = convolver.statistics().hostBytes;
    convolver.setResponse(next);
    while (convolver.statistics().hostBytes == bytesBefore)
        std::this_thread::yield();
    play(convolver, input.view(), 2, 48'000, host);
    CHECK(convolver.placement().plan.stages.back().end() < 1'000);
    for (int second = 0; second < 5; ++second)
        play(convolver, input.view(), 2, 48'000, host);
    CHECK(convolver.placement().plan.stages.back().end() >= next.frames());
}

TEST_CASE("live convolvers that start together have their long jobs in different callbacks") {
    const auto environment = std::make_shared<Environment>(0);
    const Response response = denseResponse(2, 2, 200'000, 14);
    const Buffer input = noiseBuffer(2, 64, 15);
    std::set<std::size_t> firstJobCalls;
    for (int instance = 0; instance < 8; ++instance) {
        Convolver convolver(response,
                            LiveOptions{.blockFrames = 64, .device = onCpu, .environment = environment});
        Host host = steadyHost(64);
        host.afterCall = nullptr;
        std::size_t calls = 0;
        for (; !environment->workers.claim(); ++calls)
            play(convolver, input.view(), 2, 64, host);
        firstJobCalls.insert(calls);
    }
    CHECK(firstJobCalls.size() == 8);
}

TEST_CASE("workers have real-time priority only while the audio thread has it") {
    const bool wanted = GENERATE(false, true);
    const LiveOptions options{
        .blockFrames = 64, .device = onCpu, .environment = std::make_shared<Environment>(1)};
    Convolver convolver(denseResponse(2, 2, 200'000, 16), options);
    bool granted = false;
    std::thread([&] {
        const sched_param priority{.sched_priority = 10};
        granted = wanted && sched_setscheduler(0, SCHED_FIFO, &priority) == 0;
        play(convolver, noiseBuffer(2, 64, 17).view(), 2, 64, steadyHost(64));
        const sched_param ordinary{};
        sched_setscheduler(0, SCHED_OTHER, &ordinary);
    }).join();
    play(convolver, noiseBuffer(2, 64, 18).view(), 2, 40'000, steadyHost(64));
    CHECK(realTimeThreadCount() == (granted ? 1 : 0));
}
