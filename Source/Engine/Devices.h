// Finding the OpenCL devices, and choosing among them.
#pragma once

#include "Plan/DeviceInfo.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace longtail {

struct DeviceChoice {
    enum class Kind {
        automatic, ///< Whichever is faster. Small jobs never open OpenCL.
        cpu,
        gpu,   ///< The best GPU or accelerator.
        opencl ///< The device numbered `index`, of any type.
    };
    Kind kind = Kind::automatic;
    std::size_t index = 0;

    bool operator==(const DeviceChoice&) const = default;
};

/// Reads `auto`, `cpu`, `gpu` or `opencl:N`. Throws Error for anything else.
DeviceChoice parseDeviceChoice(std::string_view text);
std::string toString(DeviceChoice choice);

struct DeviceList {
    std::vector<DeviceInfo> devices; ///< The position is the N of `opencl:N`.
    std::string advice;              ///< When no GPU is among them: why not, and what to do.
};

/// Loads OpenCL on first use, which can take half a second. Without OpenCL the list is empty.
DeviceList listDevices();

/// The number of the device that a choice stands for, if there is one. `auto` never means a CPU device.
std::optional<std::size_t> pickDevice(const std::vector<DeviceInfo>& devices, DeviceChoice choice);

/// Throws Error, with the cause and the way out, when `gpu` or `opencl:N` cannot be opened.
/// A convolver does not ask: it runs on the CPU and says why.
void requireDevice(DeviceChoice choice);

} // namespace longtail
