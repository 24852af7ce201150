#include "Instance/Playing.h"

#include <future>
#include <thread>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace longtail;
using namespace longtail::test;
using enum Setting;

namespace {

std::size_t threadCount() {
    std::error_code error;
    const std::filesystem::directory_iterator threads("/proc/self/task", error);
    return static_cast<std::size_t>(std::distance(begin(threads), std::filesystem::end(threads)));
}

} // namespace

TEST_CASE("a new instance makes reverb at once, on any bus") {
    for (const auto& [inputs, outputs] : {std::pair(1U, 1U), {1U, 2U}, {2U, 2U}, {12U, 12U}}) {
        Instance instance;
        instance.prepare({.inputs = inputs, .outputs = outputs});
        Buffer click(inputs, 6000);
        click[inputs - 1][0] = 1;
        const Buffer output = bounce(instance, click, outputs);
        CHECK(output[outputs - 1][0] == Approx(0.7));
        CHECK(levelDb(output[outputs - 1].subspan(1000)) > -80);
        CHECK(instance.tailSeconds() > 2);
        CHECK(instance.status().notice.empty());
    }
}

TEST_CASE("a window has a response to show with no audio running") {
    std::atomic<bool> told = false;
    Instance instance([&] { told = true; });
    CHECK(instance.status().presetName == "Concert Hall");
    while (!instance.status().shaped)
        std::this_thread::yield();
    CHECK(told);
}

TEST_CASE("a file that fails to load or to fit is an error, and the old response plays on") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 400, 1);
    Instance instance;
    instance.prepare({});
    loadExactly(instance, {scratch.write("good.wav", taps)});

    for (const auto& file :
         {scratch / "absent input layout.wav", scratch.write("words.wav", "RIFF but no more"),
          scratch.write("three.wav", noiseBuffer(3, 50, 2)), scratch.write("zero.wav", Buffer(2, 9))}) {
        instance.load({{file}});
        instance.finish();
        CHECK_THAT(instance.status().error, mentions(toUtf8(file.filename())));
        CHECK(instance.status().errorIsMisfit == (file.filename() == "three.wav"));
        CHECK(instance.status().responseName == "good.wav");
        CHECK(errorAgainstDb(instance, taps) < accuracyDb);
    }
    instance.load({.files = {scratch / "three.wav"}, .channel = 2});
    instance.finish();
    CHECK(instance.status().error.empty());
    CHECK(instance.status().shaped->response.frames() == 50);
}

TEST_CASE("a file that never answers holds up neither a save, nor the next file, nor the end") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 400, 1);
    const std::filesystem::path pipe = scratch / "stuck.wav";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    std::vector<int> writers;
    const auto getStuck = [&](Instance& instance) {
        instance.load({{pipe}});
        while (writers.emplace_back(open(pipe.c_str(), O_WRONLY | O_NONBLOCK)) < 0) {
            writers.pop_back();
            std::this_thread::yield();
        }
    };
    {
        Instance instance;
        instance.prepare({});
        loadExactly(instance, {scratch.write("a.wav", noiseBuffer(2, 10, 2))});
        const Bytes before = instance.save();
        getStuck(instance);
        CHECK(instance.save() == before);
        loadExactly(instance, {scratch.write("b.wav", taps)});
        CHECK(errorAgainstDb(instance, taps) < accuracyDb);

        std::filesystem::remove(pipe);
        REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
        getStuck(instance);
    }
    std::ranges::for_each(writers, close);
}

TEST_CASE("instances whose files never answer leave a thread for the others") {
    const Scratch scratch;
    const std::filesystem::path pipe = scratch / "stuck.wav";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    const int writer = open(pipe.c_str(), O_RDWR);
    {
        std::array<Instance, 3> instances;
        for (Instance& instance : instances)
            instance.finish();
        instances[0].load({{pipe}});
        instances[1].load({{pipe}});
        instances[0].awaitLoading();
        instances[2].load({{"builtin:room"}});
        instances[2].awaitLoading();
        CHECK(instances[2].status().responseName == "builtin:room");
    }
    close(writer);
}

TEST_CASE("settings alone do not cancel a load that is under way") {
    Instance instance;
    instance.load({{"builtin:cathedral"}});
    instance.applyPreset({.settings = settingsOf({{mix, 12}})});
    instance.finish();
    CHECK(instance.status().responseName == "builtin:cathedral");
    CHECK(instance.get(mix) == 12);

    instance.applyPreset(loadPreset("factory:vocal-plate"));
    instance.applyPreset({});
    instance.finish();
    CHECK(instance.status().responseName == "builtin:plate");
    CHECK(instance.settings() == Settings());
}

TEST_CASE("a first request that fails leaves the first preset playing") {
    Instance instance;
    instance.load({{"builtin:cave"}});
    instance.prepare({});
    instance.finish();
    CHECK_THAT(instance.status().error, mentions("cave"));
    CHECK(instance.status().playsResponse);
}

TEST_CASE("on a bus that the response does not fit, it says so and passes the dry signal, no louder") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 400, 3);
    Instance instance;
    loadExactly(instance, {scratch.write("stereo.wav", taps)});
    instance.set(gain, 20);
    instance.prepare({.inputs = 6, .outputs = 6});
    CHECK_THAT(instance.status().notice, mentions("2 channels") && mentions("dry signal"));
    CHECK(instance.status().shaped->response.outputs() == 2);
    CHECK(passesDry(instance, 6));

    instance.set(gain, 0);
    instance.prepare({});
    CHECK(instance.status().notice.empty());
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
}

TEST_CASE("at a rate that no engine takes, the dry signal passes and nothing else is left in the outputs") {
    Instance instance;
    instance.prepare({.inputs = 1, .outputs = 2, .sampleRateHz = 0});
    CHECK_THAT(instance.status().notice, mentions("Nothing can be played"));
    Buffer audio = bufferOf({{0.5F, NAN}, {1, 1}});
    instance.process(audio.view().subset(0, 1), audio.view(), Pace::live);
    CHECK(valuesOf(audio) == valuesOf(bufferOf({{0.5F, 0}, {0, 0}})));
}

TEST_CASE("on a mono bus a stereo response is mixed down") {
    const Scratch scratch;
    Instance instance;
    instance.prepare({.inputs = 1, .outputs = 1});
    loadExactly(instance, {scratch.write("stereo.wav", bufferOf({{1, 0, 0.5F}, {0, 1, 0.5F}}))});
    CHECK(errorAgainstDb(instance, bufferOf({{0.5F, 0.5F, 0.5F}})) < accuracyDb);
}

TEST_CASE("a matrix plays on a bus of 64 channels") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(64, 100, 4);
    Instance instance;
    instance.prepare({.inputs = 64, .outputs = 64});
    loadExactly(instance, {scratch.write("array.wav", taps)});
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
}

TEST_CASE("the latency is the setting's, whatever plays, and the tail is the response's") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 481, 5);
    Instance instance;
    instance.prepare({});
    loadExactly(instance, {scratch.write("a.wav", taps)});
    CHECK(instance.latencyFrames() == 0);
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
    instance.setLatencyFrames(1024);
    CHECK(instance.latencyFrames() == 1024);
    CHECK(errorAgainstDb(instance, taps, 1024) < accuracyDb);

    CHECK(instance.tailSeconds() == Approx(0.01));
    instance.set(predelay, 250);
    instance.set(end, 50);
    instance.finish();
    CHECK(instance.tailSeconds() == Approx(0.255));
}

TEST_CASE("a change of device or latency while playing makes no click") {
    const Scratch scratch;
    Instance instance;
    instance.prepare({});
    loadExactly(instance, {scratch.write("a.wav", bufferOf({{1}}))});
    std::size_t block = 0;
    const Buffer output = inBlocks(tone(2, 12'000, 100), 2, {100}, [&](ConstChannels in, Channels out) {
        if (++block == 22)
            instance.setDevice({{DeviceChoice::Kind::cpu}});
        if (block == 24 || block == 52)
            instance.setLatencyFrames(block == 24 ? 64 : 240);
        instance.finish();
        instance.process(in, out, Pace::live);
    });
    CHECK(largestStep(output[0]) < 0.02F);
    CHECK(output[0][11'880] == Approx(1)); // Half a period late.
}

TEST_CASE("a preset brings its response and settings, but leaves the bypass and a locked mix") {
    Instance instance;
    instance.set(bypass, 1);
    instance.set(mix, 100);
    instance.setMixLocked(true);
    instance.applyPreset(loadPreset("factory:vocal-booth"));
    instance.finish();
    CHECK(instance.status().responseName == "builtin:room");
    CHECK(instance.settings() == loadPreset("factory:vocal-booth").settings.set(mix, 100).set(bypass, 1));

    instance.setMixLocked(false);
    instance.applyPreset({.name = "Any response", .settings = settingsOf({{mix, 12}})});
    instance.finish();
    CHECK(instance.status().responseName == "builtin:room");
    CHECK(instance.get(mix) == 12);
}

TEST_CASE("undo and redo bring back settings and responses, without their files") {
    const Scratch scratch;
    const Buffer first = noiseBuffer(2, 100, 6);
    const Buffer second = noiseBuffer(2, 200, 7);
    Instance instance;
    instance.prepare({});
    CHECK(!instance.status().canUndo);
    loadExactly(instance, {scratch.write("a.wav", first)});
    loadExactly(instance, {scratch.write("a.wav", second)});
    std::filesystem::remove(scratch / "a.wav");
    instance.remember();
    instance.set(reverse, 1);
    instance.remember(); // A gesture that changed nothing is no step.

    instance.undo();
    CHECK(errorAgainstDb(instance, second) < accuracyDb);
    instance.undo();
    CHECK(errorAgainstDb(instance, first) < accuracyDb);
    instance.redo();
    instance.redo();
    CHECK(instance.get(reverse) == 1);
    CHECK(!instance.status().canRedo);
}

TEST_CASE("the meters hold each channel's peak until it is taken") {
    Instance instance;
    instance.prepare({.inputs = 1});
    instance.set(mix, 0);
    instance.set(gain, -20);
    instance.takeLevels();
    bounce(instance, bufferOf({{0.25F, -0.5F, 0.1F}}));
    const Levels levels = instance.takeLevels();
    CHECK(levels.inputs == std::vector{0.5F});
    CHECK(levels.outputs.at(1) == Approx(0.05));
    CHECK(instance.takeLevels().inputs == std::vector{0.0F});
}

TEST_CASE("everything may happen at once while audio runs, and the last word stands") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 900, 8);
    const std::array files{scratch.write("a.wav", taps), scratch.write("b.wav", noiseBuffer(1, 5000, 9))};
    Instance instance;
    loadExactly(instance, {files[0]});
    instance.prepare({.blockFrames = 64});
    const Bytes state = instance.save();

    std::atomic<bool> done = false;
    std::atomic<bool> finite = true;
    std::thread audio([&] {
        const Buffer input = noiseBuffer(2, 64, 10);
        Buffer output(2, 64);
        for (std::size_t block = 0; !done; ++block) {
            instance.set(block % 2 == 0 ? decay : mix, static_cast<float>(50 + block % 50));
            instance.process(input.view(), output.view(), Pace::live, 100);
            finite = finite && std::isfinite(levelDb(output[0]) < -200 ? 0 : levelDb(output[0]));
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    });
    std::thread host([&] {
        for (int round = 0; round < 30; ++round)
            instance.restore(instance.save());
    });
    for (std::size_t round = 0; round < 60; ++round) {
        instance.load({{files[round % 2]}});
        instance.setLatencyFrames(round % 3 * 64);
        if (round % 5 == 0)
            instance.undo();
        instance.status();
        instance.placement();
        instance.takeLevels();
        std::this_thread::sleep_for(std::chrono::milliseconds(round % 4));
    }
    host.join();
    done = true;
    audio.join();
    CHECK(finite);
    instance.restore(state);
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
}

TEST_CASE("32 instances, made at once on several threads, need no more threads than one") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 20'000, 6);
    Instance first;
    first.prepare({});
    loadExactly(first, {scratch.write("a.wav", taps)});
    const Bytes state = first.save();
    const Buffer input = noiseBuffer(2, 2000, 7);
    const Buffer expected = bounce(first, input);
    const std::size_t threads = threadCount();

    std::array<std::unique_ptr<Instance>, 32> instances;
    std::array<double, 32> errorsDb{};
    {
        std::array<std::future<void>, 4> makers;
        for (std::size_t maker = 0; maker < 4; ++maker)
            makers.at(maker) = std::async(std::launch::async, [&, maker] {
                for (std::size_t index = maker; index < instances.size(); index += 4) {
                    instances[index] = std::make_unique<Instance>();
                    instances[index]->restore(state);
                    instances[index]->prepare({});
                    errorsDb[index] = errorDb(bounce(*instances[index], input).view(), expected.view());
                }
            });
    }
    CHECK(std::ranges::all_of(errorsDb, [](double db) { return db < accuracyDb; }));
    CHECK(threadCount() <= threads + 4); // A maker may still be leaving.
}
