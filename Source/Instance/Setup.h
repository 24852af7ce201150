// What an instance's engine is made for. A change to any of it needs a new engine.
#pragma once

#include "Engine/Devices.h"

namespace longtail {

constexpr std::size_t largestBusChannels = 64;
constexpr std::size_t longestLatencyFrames = 16'384;

struct BusFormat {
    std::size_t inputs = 2;
    std::size_t outputs = 2;
    double sampleRateHz = 48'000;
    std::size_t blockFrames = 512;
    bool ambisonic = false; ///< The outputs are.

    /// All that the shaping of a response depends on.
    BusFormat channelsAndRate() const { return {inputs, outputs, sampleRateHz}; }

    bool operator==(const BusFormat&) const = default;
};

/// An OpenCL device goes by its name, because its number is another on another machine.
struct DeviceSetting {
    DeviceChoice choice;
    std::string name; ///< For `Kind::opencl`, as `listDevices` gives it.

    bool operator==(const DeviceSetting&) const = default;
};

struct Setup {
    BusFormat format;
    DeviceSetting device;
    std::size_t latencyFrames = 0;

    bool operator==(const Setup&) const = default;
};

} // namespace longtail
