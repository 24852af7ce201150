#include "Engine/DeviceHub.h"

#include "Core/Error.h"
#include "Core/SharedLibrary.h"

#include <fmt/core.h>

#include <cstdlib>

namespace longtail {
namespace {

/// A plugin or a build has it beside the binary. Installed, it is in a folder of ours among the libraries.
std::filesystem::path findModule() {
    const std::filesystem::path here = binaryFolder();
    for (const char* folder : {".", "longtail", LONGTAIL_PROGRAMS_TO_LIBRARIES "/longtail"}) {
        auto module = (here / folder / LONGTAIL_GPU_MODULE).lexically_normal();
        if (std::error_code absent; exists(module, absent))
            return module;
    }
    throw Error(
        fmt::format("Longtail's GPU module is missing: put {} in {}", LONGTAIL_GPU_MODULE, here.string()));
}

std::shared_ptr<DeviceDriver> loadOpenCl() {
    const std::filesystem::path module = findModule();
    try {
        return std::shared_ptr<DeviceDriver>(
            SharedLibrary(module).function<DriverFactory>("longtailDriver")());
    } catch (const Error& error) {
        throw Error(fmt::format("OpenCL could not be loaded ({}): install an OpenCL loader and clFFT "
                                "(ocl-icd-libopencl1 and libclfft2 on Debian and Ubuntu)",
                                error.what()));
    }
}

/// Libraries tear themselves down at exit, under the feet of a thread that is still inside them. Handlers run
/// in reverse order, so this is asked for once they have registered theirs.
void drainAtExit() {
    std::atexit([] { DeviceHub::shared().setup()->drain(3); });
}

} // namespace

DeviceHub& DeviceHub::shared() {
    static auto* const hub = new DeviceHub([] {
        auto driver = loadOpenCl();
        driver->list(); // Loads the vendors' libraries.
        drainAtExit();
        return driver;
    });
    return *hub;
}

DeviceHub::DeviceHub(std::function<std::shared_ptr<DeviceDriver>()> connect) : connect_(std::move(connect)) {}

DeviceList DeviceHub::list() {
    if (listed_)
        return list_;
    const std::scoped_lock lock(mutex_);
    if (listed_)
        return list_;
    try {
        driver_ = connect_();
        list_.devices = driver_->list();
        if (!pickDevice(list_.devices, {DeviceChoice::Kind::gpu}))
            list_.advice = driver_->advice();
    } catch (const std::exception& error) {
        list_.advice = error.what();
    }
    listed_ = true;
    return list_;
}

std::size_t DeviceHub::find(DeviceChoice choice) {
    const DeviceList found = list();
    if (const auto index = pickDevice(found.devices, choice))
        return *index;
    if (choice.kind != DeviceChoice::Kind::opencl || found.devices.empty())
        throw Error(fmt::format("there is no GPU to use: {}", found.advice));
    throw Error(fmt::format("there is no device {}: the highest number that `longtail devices` lists is {}",
                            toString(choice), found.devices.size() - 1));
}

DeviceHub::OpenDevice DeviceHub::open(std::size_t index) {
    const DeviceInfo info = list().devices.at(index);
    const std::scoped_lock lock(mutex_);
    if (!open_.contains(index)) {
        try {
            open_[index] = {info, driver_->open(index), std::make_shared<WorkerPool>("longtail device", 1)};
        } catch (const std::exception& error) {
            throw Error(fmt::format("{} could not be opened: {}", info.name, error.what()));
        }
    }
    return open_[index];
}

} // namespace longtail
