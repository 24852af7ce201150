#include "Command.h"
#include "Console.h"
#include "Json.h"

#include "Core/Machine.h"
#include "Core/Text.h"

#include <fmt/core.h>

#include <array>

namespace longtail::cli {
namespace {

std::string gibibytes(std::size_t bytes) {
    return fmt::format("{:.1f} GiB", static_cast<double>(bytes) / (1 << 30));
}

std::string describe(const DeviceList& list) {
    const std::optional<std::size_t> automatic = pickDevice(list.devices, {});
    std::string text =
        fmt::format("{:10}{}, {}\n{:10}auto uses it for {}\n", "cpu", counted(coreCount(), "core"),
                    gibibytes(memoryLimitBytes()), "", automatic ? "small jobs" : "everything");
    for (std::size_t index = 0; index < list.devices.size(); ++index) {
        const DeviceInfo& device = list.devices[index];
        text += fmt::format(
            "opencl:{:<3}{} ({}, {}), {}, {}\n{:10}{}\n", index, device.name, name(device.type),
            device.platform, counted(device.computeUnits, "compute unit"), gibibytes(device.memoryBytes), "",
            index == automatic ? "auto uses it for jobs that it makes faster" : "auto never uses it");
    }
    return list.advice.empty() ? text : text + '\n' + list.advice;
}

} // namespace

std::string_view name(DeviceType type) {
    return std::array{"gpu", "accelerator", "cpu"}.at(static_cast<std::size_t>(type));
}

Command devicesCommand() {
    const auto json = std::make_shared<bool>();
    return {"devices",
            "List the devices that can convolve, and which of them auto uses",
            "  longtail devices\n  longtail devices --json",
            {flag("--json", "Print the list as JSON", *json)},
            [json] {
                const DeviceList list = listDevices();
                printResult(*json ? toJson(list) : describe(list));
                return 0;
            }};
}

} // namespace longtail::cli
