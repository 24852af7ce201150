#include "Engine/Devices.h"

#include "Core/Error.h"
#include "Engine/DeviceHub.h"

#include <fmt/core.h>

#include <charconv>

namespace longtail {

using Kind = DeviceChoice::Kind;

DeviceChoice parseDeviceChoice(std::string_view text) {
    for (const Kind kind : {Kind::automatic, Kind::cpu, Kind::gpu})
        if (text == toString({kind}))
            return {kind};
    if (constexpr std::string_view prefix = "opencl:"; text.starts_with(prefix)) {
        DeviceChoice choice{Kind::opencl};
        const char* end = text.data() + text.size();
        if (const auto read = std::from_chars(text.data() + prefix.size(), end, choice.index);
            read.ec == std::errc() && read.ptr == end)
            return choice;
    }
    throw Error(fmt::format("\"{}\" is not a device: use auto, cpu, gpu or opencl:N", text));
}

std::string toString(DeviceChoice choice) {
    switch (choice.kind) {
    case Kind::automatic:
        return "auto";
    case Kind::cpu:
        return "cpu";
    case Kind::gpu:
        return "gpu";
    case Kind::opencl:
        break;
    }
    return fmt::format("opencl:{}", choice.index);
}

DeviceList listDevices() {
    return DeviceHub::shared().list();
}

std::optional<std::size_t> pickDevice(const std::vector<DeviceInfo>& devices, DeviceChoice choice) {
    if (choice.kind == Kind::opencl)
        return choice.index < devices.size() ? std::optional(choice.index) : std::nullopt;
    const auto rank = [&](std::size_t index) {
        return std::pair(!devices[index].sharesHostMemory, devices[index].computeUnits);
    };
    std::optional<std::size_t> best;
    for (std::size_t index = 0; choice.kind != Kind::cpu && index < devices.size(); ++index)
        if (devices[index].type != DeviceType::cpu && (!best || rank(index) > rank(*best)))
            best = index;
    return best;
}

void requireDevice(DeviceChoice choice) {
    if (choice.kind == Kind::gpu || choice.kind == Kind::opencl)
        DeviceHub::shared().open(DeviceHub::shared().find(choice));
}

} // namespace longtail
