// What this computer has to offer.
#pragma once

#include <cstddef>

namespace longtail {

/// The cores that this process may run on. At least 1.
std::size_t coreCount();

/// The most memory that this process could hold: the machine's, or its own limit where that is lower.
std::size_t memoryLimitBytes();

} // namespace longtail
