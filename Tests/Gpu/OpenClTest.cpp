// The OpenCL back end, on device 0: POCL where there is no GPU. Each transform size is slow to compile there.
#include "Engine/Environment.h"
#include "Engine/PinnedBuffer.h"
#include "Support/Catch.h"
#include "Support/Rig.h"

#include <csignal>
#include <locale>

using namespace longtail;
using namespace longtail::test;

namespace {

/// Makes the planner give the device all that it can, however small the response.
std::shared_ptr<Environment> eagerForTheDevice() {
    auto environment = std::make_shared<Environment>(1);
    environment->costs.deviceJobSeconds = 1e-6;
    environment->costs.termSeconds *= 20;
    return environment;
}

template <typename Options>
Buffer playOnDevice(const Response& response, const Options& options, ConstChannels input, std::size_t frames,
                    const Host& host) {
    Convolver convolver(response, options);
    convolver.settle(300);
    Buffer output = play(convolver, input, response.outputs(), frames, host);
    INFO(convolver.placement().reason);
    REQUIRE(convolver.placement().plan.usesDevice());
    return output;
}

/// Runs one stage from tap 0 directly on the device, `batch` blocks to a job.
double stageError(const Response& response, const Stage& stage, std::size_t jobs) {
    std::locale::global(std::locale("")); // As hosts do.
    const Partitions partitions(response, stage);
    const auto runner = DeviceHub::shared().open(0).device->prepare(response, {&partitions, 1}, 2).at(0);
    const std::size_t frames = jobs * stage.batch * stage.size;
    const Buffer input = noiseBuffer(response.inputs(), frames, 1);
    Buffer output(response.outputs(), frames);
    for (std::size_t job = 0; job < jobs; ++job)
        runWhole(*runner, {static_cast<Frame>(job * stage.batch), stage.batch, stage.size, job == 0, true,
                           input.view(), output.view()});
    CHECK((runner->pieces()[1] > 1) == (stage.jobSeconds > 0));
    return errorDb(output.view(), convolveExactly(response, input.view(), frames));
}

} // namespace

// First, as it must see the first use of OpenCL.
TEST_CASE("listing devices leaves the process's signals alone") {
    const auto handlers = [] {
        std::vector<void (*)(int)> found;
        for (const int number : {SIGFPE, SIGHUP, SIGINT, SIGSEGV, SIGTERM}) {
            struct sigaction action{};
            sigaction(number, nullptr, &action);
            found.push_back(action.sa_handler);
        }
        return found;
    };
    const auto before = handlers();
    REQUIRE_FALSE(listDevices().devices.empty());
    const bool unchanged = handlers() == before;
    CHECK(unchanged);
}

TEST_CASE("a stage is accurate in tiles of outputs and blocks", "[small]") {
    CHECK(stageError(denseResponse(1, 7, 700, 2), {.size = 256, .count = 3, .batch = 4}, 2) <= accuracyDb);
}

TEST_CASE("a stage is accurate when its sums are sliced and its spectra cut into bands", "[small]") {
    std::vector<Path> paths(210); // Many terms from few transforms, for a simulator's sake.
    for (std::size_t path = 0; path < paths.size(); ++path)
        paths[path] = {path % 2, 0, path < 3 ? makeTaps(noise(500, path)) : paths[path % 3].taps};
    CHECK(stageError({2, 1, 48'000, paths}, {.size = 256, .count = 2, .jobSeconds = 0.007}, 3) <= accuracyDb);
}

TEST_CASE("a stage is accurate with two passes around its leaves", "[small]") {
    CHECK(stageError(denseResponse(1, 1, 300, 3), {.size = 4'096, .count = 1, .takesLoans = true}, 2) <=
          accuracyDb);
}

TEST_CASE("a stage is accurate at every size") {
    const std::size_t size = std::size_t{1} << GENERATE(range(8, 18));
    CAPTURE(size);
    CHECK(stageError(denseResponse(1, 1, 200, size), {.size = size, .count = 1}, 2) <= accuracyDb);
}

TEST_CASE("spectra larger than the device's largest buffer are split over several", "[.][allocation]") {
    const Response response = denseResponse(1, 40, 900'000, 4); // 288 MB of them.
    const Buffer input = noiseBuffer(1, 3, 5);
    const Buffer output = playOnDevice(response, OfflineOptions{.device = onFirstDevice}, input.view(),
                                       200'000, steadyHost(1 << 20, Pace::offline));
    CHECK(errorDb(output.view(), convolveExactly(response, input.view(), 200'000)) <= accuracyDb);
}

TEST_CASE("long calls give the same bits from and to ordinary memory, pinned memory and in place") {
    const bool everyOutputSounds = GENERATE(true, false);
    std::vector<Path> paths = denseResponse(3, 3, 700, 8).paths();
    std::erase_if(paths, [&](const Path& path) { return !everyOutputSounds && path.output == 1; });
    const Response response(3, 3, 48'000, paths);
    constexpr std::size_t frames = 50'001;
    Buffer input = noiseBuffer(3, frames, 9);
    input[0][20'000] = input[1][30'000] = 0;
    const Exact expected = convolveExactly(response, input.view(), frames);
    input[0][20'000] = NAN;
    input[1][30'000] = 1e30F;

    const auto render = [&](Channels from, Channels to) {
        copy(noiseBuffer(3, frames, 10).view(), to);
        copy(input.view(), from);
        Convolver convolver(response, OfflineOptions{.inputFrames = 1'000, .device = onFirstDevice});
        REQUIRE(convolver.blockFrames() < frames / 8);
        for (const auto& [first, count] : {std::pair(0U, 40'001U), std::pair(40'001U, 10'000U)})
            convolver.process(from.slice(first, count), to.slice(first, count));
        REQUIRE(convolver.placement().plan.usesDevice());
    };
    Buffer ordinary(6, frames);
    const Channels reference = ordinary.view().subset(3, 3);
    render(ordinary.view().subset(0, 3), reference);
    CHECK(errorDb(reference, expected) <= accuracyDb);

    PinnedBuffer pinned(6, frames, onFirstDevice);
    REQUIRE(pinned.isPinned());
    const Channels spare = ordinary.view().subset(0, 3);
    const Channels low = pinned.view().subset(0, 3);
    const Channels high = pinned.view().subset(3, 3);
    for (const auto& [from, to] :
         {std::pair(low, high), std::pair(low, spare), std::pair(spare, high), std::pair(low, low)}) {
        render(from, to);
        CHECK(errorDb(to, reference) == -HUGE_VAL);
    }
}

TEST_CASE("without a device a pinned buffer is an ordinary one") {
    PinnedBuffer buffer(2, 100, {DeviceChoice::Kind::opencl, 99});
    CHECK_FALSE(buffer.isPinned());
    CHECK(std::ranges::count(buffer.view()[1], 0.0F) == 100);
}

TEST_CASE("offline, random matrices match the direct sum on the device") {
    const std::uint64_t seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    Random random(seed);
    const Response response = randomResponse(random, 5, 6'000);
    const Buffer input = noiseBuffer(response.inputs(), between(random, 1, 12'000), seed);
    const std::size_t frames = input.frames() + response.frames();
    const OfflineOptions options{.inputFrames = input.frames(), .device = onFirstDevice};
    const Buffer output =
        playOnDevice(response, options, input.view(), frames, raggedHost(seed, 9'000, Pace::offline));
    CHECK(errorDb(output.view(), convolveExactly(response, input.view(), frames)) <= accuracyDb);
}

TEST_CASE("live, random matrices match the direct sum on the device at any latency and block sequence") {
    const std::uint64_t seed = GENERATE(range(100U, 112U));
    CAPTURE(seed);
    Random random(seed);
    Response response = randomResponse(random, 4, 20'000);
    while (response.frames() < 4'000)
        response = randomResponse(random, 4, 20'000);
    const Buffer input = noiseBuffer(response.inputs(), between(random, 1, 6'000), seed);
    const LiveOptions options{.blockFrames = octavesBetween(random, 32, 1'024),
                              .latencyFrames = seed % 3 == 0 ? octavesBetween(random, 100, 5'000) : 0,
                              .device = onFirstDevice,
                              .environment = eagerForTheDevice()};
    const std::size_t frames = input.frames() + response.frames() + options.latencyFrames;
    const Host host = raggedHost(seed, options.blockFrames, seed % 4 == 0 ? Pace::offline : Pace::live);
    CHECK(errorDb(playOnDevice(response, options, input.view(), frames, host).view(),
                  convolveExactly(response, input.view(), frames, options.latencyFrames)) <= accuracyDb);
}

TEST_CASE("a device that joins in mid-stream is primed with the input so far") {
    const Response response = denseResponse(2, 2, 20'000, 3);
    const Buffer input = noiseBuffer(2, 36'000, 4);
    Convolver convolver(
        response,
        LiveOptions{.blockFrames = 128, .device = onFirstDevice, .environment = eagerForTheDevice()});
    Host host = steadyHost(128);
    host.afterCall = [&](Convolver&, std::size_t played) {
        if (played == 25'600)
            convolver.setResponse(response);
        convolver.settle(300);
    };
    CHECK(errorDb(play(convolver, input.view(), 2, 36'000, host).view(),
                  convolveExactly(response, input.view(), 36'000)) <= accuracyDb);
    CHECK(convolver.placement().plan.usesDevice());
}

TEST_CASE("a long response is accurate on the device, and two runs give the same bits") {
    const Response response = denseResponse(2, 2, 300'000, 5);
    const Buffer input = noiseBuffer(2, 200, 6);
    const OfflineOptions options{.device = onFirstDevice};
    const Buffer first =
        playOnDevice(response, options, input.view(), 300'200, steadyHost(1 << 20, Pace::offline));
    const Buffer second =
        playOnDevice(response, options, input.view(), 300'200, steadyHost(1 << 20, Pace::offline));
    CHECK(errorDb(first.view(), convolveExactly(response, input.view(), 300'200)) <= accuracyDb);
    CHECK(errorDb(first.view(), second.view()) == -HUGE_VAL);
}

TEST_CASE("a device that does not exist is an error only when it is required") {
    const DeviceChoice absent{DeviceChoice::Kind::opencl, 99};
    CHECK_THROWS_WITH(requireDevice(absent), mentions("there is no device opencl:99"));
    const Convolver convolver(denseResponse(1, 1, 9'000, 7), OfflineOptions{.device = absent});
    CHECK_THAT(convolver.placement().reason, mentions("there is no device opencl:99"));
}
