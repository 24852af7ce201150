// The bundles that lie, or are linked, beside this program. The scripts here copy it to test installed ones.
#include "Plugin/PluginHost.h"

#include "Core/SharedLibrary.h"
#include "Instance/Playing.h"

#include <fstream>
#include <sstream>

using namespace longtail;
using namespace longtail::test;
namespace fs = std::filesystem;

namespace {

std::string textOf(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    return text.str();
}

/// Each copy of the engine starts one for each device that it has opened.
int deviceThreads() {
    int count = 0;
    for (const fs::directory_entry& task : fs::directory_iterator("/proc/self/task"))
        count += textOf(task.path() / "comm") == "longtail device\n" ? 1 : 0;
    return count;
}

void checkBounce(PluginFormat format, const DeviceSetting& device) {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 3000, 1);
    Instance project;
    loadExactly(project, {scratch.write("room.wav", taps)});
    project.setDevice(device);

    PluginHost host(format);
    host.restore(project.save());
    REQUIRE(host.prepare({}, Pace::offline));
    const Buffer input = noiseBuffer(2, 6000, 2);
    const Buffer output = inBlocks(input, 2, {512}, [&](ConstChannels in, Channels out) {
        copy(in, out);
        host.process(out);
    });
    CHECK(errorDb(output.view(), convolveExactly(parallelResponse(taps), input.view(), 6000)) < accuracyDb);
}

} // namespace

TEST_CASE("a plugin that is asked for a GPU plays, whether or not there is OpenCL", "[anywhere]") {
    checkBounce(GENERATE(PluginFormat::vst3, PluginFormat::lv2), {{DeviceChoice::Kind::gpu}});
}

TEST_CASE("a plugin opens a device through the module in its own bundle", "[opencl]") {
    const DeviceList list = listDevices();
    INFO(list.advice);
    REQUIRE(!list.devices.empty());
    int plugins = 0;
    for (const auto& [format, name] :
         {std::pair{PluginFormat::vst3, "Longtail.vst3"}, {PluginFormat::lv2, "Longtail.lv2"}}) {
        checkBounce(format, {{DeviceChoice::Kind::opencl, 0}, list.devices[0].name});
        CHECK(deviceThreads() >= ++plugins); // With a GPU, the test above has opened it in both.

        const fs::recursive_directory_iterator files(canonical(binaryFolder() / name));
        const auto module = std::find_if(begin(files), end(files),
                                         [](const fs::path& file) { return file.stem() == "longtail-gpu"; });
        REQUIRE(module != end(files));
        CHECK_THAT(textOf("/proc/self/maps"), mentions(module->path().string()));
    }
}
