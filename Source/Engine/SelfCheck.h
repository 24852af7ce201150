// A device proves itself before it is heard.
#pragma once

#include "Plan/Backend.h"

namespace longtail {

/// Runs two blocks of noise through a stage and compares a few samples with a direct sum. Throws Error when
/// they differ. It also warms up the driver, whose first launches are slow.
void selfCheck(StageRunner& runner, const Partitions& partitions, const Response& response);

} // namespace longtail
