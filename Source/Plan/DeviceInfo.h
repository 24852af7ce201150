// What is known about an OpenCL device before it is opened.
#pragma once

#include <cstddef>
#include <string>

namespace longtail {

enum class DeviceType { gpu, accelerator, cpu };

struct DeviceInfo {
    std::string name;
    std::string platform;
    DeviceType type = DeviceType::gpu;
    std::size_t memoryBytes = 0;
    std::size_t computeUnits = 0;
    bool sharesHostMemory = false;
};

} // namespace longtail
