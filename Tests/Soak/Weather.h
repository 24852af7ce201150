// What the machine does to the subjects in a storm: devices go wrong, and threads are denied the processor.
#pragma once

#include "Support/FakeDevice.h"

#include <thread>

namespace longtail::test {

/// Rages until it is destroyed, and leaves both devices well. Only `mortal` hangs for so long that the engine
/// never asks it again.
std::jthread startWeather(std::uint64_t seed, FakeDevice& lasting, FakeDevice& mortal);

} // namespace longtail::test
