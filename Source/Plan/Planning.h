// What the live and the offline planner have in common.
#pragma once

#include "Plan/DeviceInfo.h"

namespace longtail {

constexpr std::size_t smallestDeviceSize = 256;

constexpr std::size_t ceilDiv(std::size_t a, std::size_t b) {
    return (a + b - 1) / b;
}

constexpr double real(std::size_t count) {
    return static_cast<double>(count);
}

/// Room is left for the desktop and for the next response.
inline bool fits(double bytes, const DeviceInfo& device) {
    return bytes <= 0.7 * real(device.memoryBytes);
}

} // namespace longtail
