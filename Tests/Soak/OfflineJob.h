// An offline job in the midst of a storm. Whatever the machine does, every frame of it must be exact.
#pragma once

#include "Engine/Environment.h"

namespace longtail::test {

/// Throws if it is not exact. Gives whether it lost its device on the way.
bool runOfflineJob(std::uint64_t seed, const std::shared_ptr<Environment>& environment);

} // namespace longtail::test
