#include "Files/ResponseLoader.h"
#include "Files/TextLines.h"
#include "Instance/Playing.h"
#include "Support/FakeDevice.h"

#include <sys/stat.h>

using namespace longtail;
using namespace longtail::test;
using enum Setting;

namespace {

Bytes savedWith(const std::vector<std::filesystem::path>& files,
                std::size_t embeddedBytes = largestEmbeddedBytes) {
    Instance instance({}, embeddedBytes);
    loadExactly(instance, files);
    return instance.save();
}

Bytes storedState(const char* name) {
    File file = File::open(std::filesystem::path(STATES) / name);
    const std::string text = readAll(file, 1 << 20);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

} // namespace

TEST_CASE("packing loses no bit, and shrinks a recorded tail") {
    std::vector<float> tail = noise(150'000, 1);
    for (std::size_t frame = 0; frame < tail.size(); ++frame)
        tail[frame] =
            std::round(tail[frame] * std::pow(0.9999F, static_cast<float>(frame)) * 0x1p23F) / 0x1p23F;
    const std::vector<float> odd{-0.0F, 1e-42F, 3e38F};
    const StoredResponse stored{.channels = {makeTaps(tail), makeTaps({}), makeTaps(odd)},
                                .sampleRateHz = 44'100};
    const Bytes packed = pack(stored, largestEmbeddedBytes);
    CHECK(packed.size() < 2 * tail.size());

    const StoredResponse back = unpack(packed);
    CHECK((*back.channels.at(0) == tail));
    CHECK(checksum(back) == checksum(stored));
    CHECK(pack(stored, packed.size() - 1).empty());

    const KeptResponse kept(stored, largestEmbeddedBytes);
    const std::byte* first = kept.packed().data();
    CHECK(kept.packed().data() == first);
}

TEST_CASE("version 1 of the state opens whole") {
    Instance instance;
    instance.restore(storedState("Version1.state"));
    const Status status = instance.status();
    CHECK(status.notice.empty());
    CHECK(status.presetName == "Straße");
    CHECK(status.source == ResponseSource{{"/responses/東京.conf"}, Layout::matrix});
    CHECK(status.device == DeviceSetting{{DeviceChoice::Kind::opencl, 3}, "A Graphics Card"});
    CHECK(status.mixLocked);
    CHECK(status.editorState == "900x600");
    CHECK(instance.latencyFrames() == 256);
    CHECK(instance.settings() ==
          settingsOf({{mix, 41},        {gain, -3},          {predelay, 12},    {predelaySync, 4},
                      {tempo, 90},      {lowCut, 80},        {highCut, 9000},   {width, 120},
                      {invert, 1},      {bypass, 1},         {start, 1},        {end, 95},
                      {attack, 2},      {decay, 80},         {stretch, 110},    {reverse, 1},
                      {lowDamping, 10}, {lowCrossover, 300}, {highDamping, 20}, {highCrossover, 5000},
                      {normalize, 1}}));

    const StoredResponse& stored = status.stored.value();
    CHECK(stored.sampleRateHz == 44'100);
    CHECK(stored.calibrated);
    CHECK(*stored.channels.at(0) == std::vector{0.5F, -0.25F, 0.1F});
    CHECK(*stored.channels.at(1) == std::vector{1.0F});
    CHECK(stored.routing.value().routes.at(1).output == 1);
    CHECK(stored.routing.value().outputs.at(1).connection == "system:playback_2");
    CHECK(stored.warnings == std::vector<std::string>{"a warning"});
}

TEST_CASE("a built-in response is saved by name") {
    Instance instance;
    const Bytes state = instance.save();
    CHECK(state.size() < 1000);
    instance.applyPreset(loadPreset("factory:studio-room"));
    instance.finish();
    instance.restore(state);
    CHECK(instance.status().responseName == "builtin:hall");
    CHECK((instance.save() == state));
}

TEST_CASE("a project saved with a device that is not here plays, says so, and keeps the device") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 300, 2);
    Instance saver;
    loadExactly(saver, {scratch.write("a.wav", taps)});
    saver.setDevice({{DeviceChoice::Kind::opencl, 0}, "No Such Card"});
    const Bytes state = saver.save();

    Instance instance;
    instance.restore(state);
    instance.prepare({});
    CHECK_THAT(instance.status().notice, mentions("No Such Card"));
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
    CHECK((instance.save() == state));
}

TEST_CASE(
    "a response too large to embed is linked; when it has moved nothing is lost, and it can be relocated") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 2000, 3);
    const auto side = [&](std::size_t channel) { return bufferOf({valuesOf(taps)[channel]}); };
    const Bytes state =
        savedWith({scratch.write("old/hall L.wav", side(0)), scratch.write("old/hall R.wav", side(1))}, 1000);
    CHECK(state.size() < 1000);

    Instance instance;
    instance.prepare({});
    instance.restore(state);
    CHECK(instance.status().keeping == Status::Keeping::linked);
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);

    std::filesystem::rename(scratch / "old", scratch / "new");
    instance.restore(state);
    CHECK(instance.status().keeping == Status::Keeping::missing);
    CHECK_THAT(instance.status().notice, mentions("hall L.wav") && mentions("missing"));
    CHECK(passesDry(instance));
    CHECK((instance.save() == state));

    scratch.write("other/hall L.wav", side(0));
    instance.relocate(scratch.write("other/hall R.wav", side(0)));
    instance.finish();
    CHECK_THAT(instance.status().error, mentions("samples differ"));
    CHECK((instance.save() == state));

    instance.relocate(scratch / "new/hall R.wav");
    instance.finish();
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
    CHECK(readState(instance.save()).document.preset.response.files.at(0) == scratch / "new/hall L.wav");
}

TEST_CASE("neither settings nor a layout let a changed file stand in for a linked one") {
    const Scratch scratch;
    const Bytes state = savedWith({scratch.write("a.wav", noiseBuffer(2, 2000, 3))}, 1000);
    scratch.write("a.wav", noiseBuffer(2, 2000, 4));
    Instance instance;
    instance.prepare({});
    instance.restore(state);
    instance.applyPreset({.settings = settingsOf({{width, 50}})});
    instance.setLayout(Layout::parallel);
    instance.finish();
    CHECK(instance.get(width) == 50);
    CHECK(instance.status().keeping == Status::Keeping::missing);
    CHECK(readState(instance.save()).document.checksum == readState(state).document.checksum);
}

TEST_CASE("undo to a time when a linked file was absent looks for it again") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 2000, 3);
    const Bytes state = savedWith({scratch.write("a.wav", taps)}, 1000);
    std::filesystem::rename(scratch / "a.wav", scratch / "b.wav");
    Instance instance;
    instance.prepare({});
    instance.restore(state);
    instance.applyPreset({});
    std::filesystem::rename(scratch / "b.wav", scratch / "a.wav");
    instance.undo();
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
}

TEST_CASE("a project whose linked file does not answer opens, keeps its link, and plays when it does") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 2000, 3);
    const Bytes state = savedWith({scratch.write("a.wav", taps)}, 1000);
    const std::string file = scratch.bytes("a.wav");
    std::filesystem::remove(scratch / "a.wav");
    REQUIRE(mkfifo((scratch / "a.wav").c_str(), 0600) == 0);
    Instance instance;
    instance.restore(state);
    instance.prepare({});
    CHECK_THAT(instance.status().notice, mentions("still being read"));
    CHECK((instance.save() == state));

    File pipe = File::openStream(scratch / "a.wav");
    pipe.write(file);
    pipe.close();
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
}

TEST_CASE("a driver that hangs does not hold up a project that names its device") {
    FakeDevice device;
    device.inject(Step::list, Fault::hangs);
    const std::jthread clock = device.runClock();
    Instance instance({}, largestEmbeddedBytes, device.environment);
    instance.setDevice({{DeviceChoice::Kind::opencl, 0}, "Fake GPU"});
    instance.prepare({});
    CHECK_THAT(instance.status().notice, mentions("Fake GPU was not found"));
    CHECK(instance.status().playsResponse);
}

TEST_CASE("a save straight after a load holds that response") {
    const Scratch scratch;
    Instance instance;
    instance.load({{scratch.write("a.wav", noiseBuffer(2, 100'000, 4))}});
    CHECK(readState(instance.save()).document.response->stored().frames() == 100'000);
}

TEST_CASE("newer or damaged state is refused, and saved again unchanged until the user loads something") {
    const Scratch scratch;
    const Bytes good = savedWith({scratch.write("a.wav", noiseBuffer(2, 50, 5))});
    Bytes newer = good;
    newer.at(8) = std::byte{2};
    const Bytes cut(good.begin(), good.end() - 20);

    for (const auto& [state, cause] : {std::pair(newer, "newer Longtail"), {cut, "damaged"}}) {
        Instance instance;
        instance.prepare({});
        instance.restore(Instance().save()); // Neither of these is work to lose.
        instance.applyPreset(factoryPresets()[1]);
        instance.finish();
        instance.restore(state);
        instance.applyPreset({});
        instance.finish();
        instance.set(mix, 80);
        CHECK_THAT(instance.status().notice, mentions(cause));
        CHECK(passesDry(instance));
        CHECK((instance.save() == state));
        loadExactly(instance, {scratch / "a.wav"});
        CHECK((instance.save() == good));

        instance.restore(state); // Now it has work of its own, which stays.
        CHECK_THAT(instance.status().error, mentions(cause));
        CHECK((instance.save() == good));
    }
}

TEST_CASE(
    "any change to a byte of the state is noticed, and none does harm even if the checksum is made to fit") {
    const Bytes good = storedState("Version1.state");
    const std::size_t covered = good.size() - 4;
    std::size_t opened = 0;
    for (std::size_t index = 0; index < good.size(); ++index) {
        REQUIRE_THROWS_AS(readState(std::span(good).first(index)), Error);
        Bytes changed = good;
        changed[index] ^= std::byte{0x81};
        REQUIRE_THROWS_AS(readState(changed), Error);

        const std::uint32_t sum = checksum(std::span(changed).first(covered));
        std::memcpy(&changed[covered], &sum, sizeof sum);
        try {
            if (const Document document = readState(changed).document; document.response)
                arrange(document.response->stored(), {});
            ++opened;
        } catch (const Error&) {
            continue;
        }
    }
    CHECK(opened > 0);
    CHECK(opened < good.size());
}
