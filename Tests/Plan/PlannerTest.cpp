#include "Plan/Planner.h"

#include "Plan/Partitions.h"
#include "Support/Catch.h"
#include "Support/Rig.h"

using namespace longtail;
using namespace longtail::test;

namespace {

const DeviceInfo gpu{"GPU", "", DeviceType::gpu, std::size_t{80} << 30, 132};
const DeviceInfo pocl{"CPU", "", DeviceType::cpu, std::size_t{8} << 30, 256, true};
const DeviceInfo integrated{"Laptop", "", DeviceType::gpu, std::size_t{8} << 30, 200, true};

void checkKeepsItsPromises(const Plan& plan, const Shape& shape, const LiveUse& use) {
    std::size_t covered = 0;
    for (const Stage& stage : plan.stages) {
        CHECK(stage.offset == covered);
        covered = stage.end();
        const std::size_t slack = stage.runner == Runner::device ? 480 : 0;
        if (stage.runner != Runner::caller)
            CHECK(stage.offset + use.latencyFrames >= stage.size + use.blockFrames + slack);
    }
    CHECK(covered >= shape.end());
    CHECK(covered < shape.end() + plan.stages.back().size);
}

} // namespace

TEST_CASE("a live plan covers the response once, and gives other threads their slack") {
    Random random(1);
    for (int round = 0; round < 60; ++round) {
        const Shape shape(octavesBetween(random, 1, 64), octavesBetween(random, 1, 64),
                          octavesBetween(random, 1, 3'000'000), 48'000);
        const LiveUse use{octavesBetween(random, 1, 8'192),
                          round % 2 == 0 ? 0 : octavesBetween(random, 1, 20'000), between(random, 1, 15)};
        CAPTURE(round);
        checkKeepsItsPromises(planOnCpu(shape, use), shape, use);
        if (const auto plan = planOnDevice(shape, use, gpu)) {
            CHECK(plan->usesDevice());
            checkKeepsItsPromises(*plan, shape, use);
        }
    }
}

TEST_CASE("a cabinet needs no worker, and many paths get more stages than few") {
    CHECK(planOnCpu({1, 1, 4'096, 48'000}, LiveUse{64}).stages.back().runner == Runner::caller);
    CHECK(planOnCpu({16, 16, 96'000, 48'000}, LiveUse{128}).stages.size() >
          planOnCpu({1, 1, 96'000, 48'000}, LiveUse{128}).stages.size());
}

TEST_CASE("latency buys a cheaper plan, or the whole job on the device") {
    const Shape shape(16, 16, 480'000, 48'000);
    CHECK(planOnCpu(shape, LiveUse{128, 4'096}).cpuLoad < planOnCpu(shape, LiveUse{128, 0}).cpuLoad);
    CHECK(planOnDevice(shape, LiveUse{128, 4'096}, gpu)->stages.front().runner == Runner::device);
}

TEST_CASE("a device pays for large jobs only") {
    const auto pays = [](const Shape& shape, const auto& use) {
        return devicePays(planOnCpu(shape, use), *planOnDevice(shape, use, gpu), use, shape);
    };
    CHECK_FALSE(pays({2, 2, 144'000, 48'000}, LiveUse{128}));
    CHECK(pays({16, 16, 480'000, 48'000}, LiveUse{128}));
    CHECK_FALSE(pays({2, 2, 144'000, 48'000}, OfflineUse{28'800'000, 2}));
    CHECK(pays({64, 64, 96'000, 48'000}, OfflineUse{28'800'000, 2}));
}

TEST_CASE("a device gets no more than fits its memory") {
    DeviceInfo small = gpu;
    small.memoryBytes = 256 << 20;
    CHECK_FALSE(planOnDevice({16, 16, 480'000, 48'000}, OfflineUse{}, small));
    const Stage last =
        planOnDevice({16, 16, 480'000, 48'000}, LiveUse{128}, small).value_or(Plan{{Stage{}}}).stages.back();
    CHECK(256 * last.size * last.count * 8 < small.memoryBytes);
}

TEST_CASE("a device's loads stay small where few of many inputs have a path") {
    const Shape shape(Response(256, 1, 48'000, {{0, 0, makeTaps(std::vector<float>(480'000, 1))}}));
    CHECK(256 * planOnDevice(shape, OfflineUse{28'800'000, 2}, gpu)
                    .value_or(Plan{.blockFrames = largestCall})
                    .blockFrames <=
          1 << 24);
}

TEST_CASE("silent partitions are left out, and shared taps are listed once") {
    std::vector<float> taps(64);
    taps[3] = taps[50] = 1;
    const Taps shared = makeTaps(taps);
    const Partitions partitions(Response(2, 3, 48'000, {{0, 0, shared}, {1, 2, shared}}),
                                {.size = 16, .offset = 0, .count = 4});
    CHECK(partitions.taps.size() == 2);
    REQUIRE(partitions.outputs.size() == 2);
    CHECK(partitions.outputs[1].channel == 2);
    CHECK(partitions.outputs[1].terms.at(1).delay == 3);
}

TEST_CASE("auto and gpu take the strongest GPU and never a CPU device; a number takes any") {
    const std::vector devices{pocl, integrated, gpu};
    CHECK(pickDevice(devices, parseDeviceChoice("auto")) == 2U);
    CHECK(pickDevice(devices, parseDeviceChoice("gpu")) == 2U);
    CHECK(pickDevice(devices, parseDeviceChoice("opencl:0")) == 0U);
    CHECK_FALSE(pickDevice(devices, parseDeviceChoice("cpu")));
    CHECK_FALSE(pickDevice(devices, parseDeviceChoice("opencl:3")));
    CHECK_FALSE(pickDevice({pocl}, parseDeviceChoice("auto")));
    for (const char* wrong : {"", "cuda", "opencl:", "opencl:-1", "opencl:1x"})
        CHECK_THROWS_WITH(parseDeviceChoice(wrong), mentions("use auto, cpu, gpu or opencl:N"));
}
