// What the live and the offline planner have in common.
#pragma once

#include "Plan/DeviceInfo.h"

#include <array>

namespace longtail {

/// Few, because each costs up to a second to compile, and these are the ones that clFFT runs fastest.
constexpr std::array<std::size_t, 4> deviceSizes{256, 2048, 16384, 65536};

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
