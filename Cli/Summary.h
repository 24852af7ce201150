// What `longtail render` says when it is done.
#pragma once

#include "Render/Batch.h"

namespace longtail::cli {

std::string summarise(const Job& job, const Outcome& outcome, const RenderOptions& options, double seconds);

/// The facts of a single render's summary, with each different line once.
std::string summarise(const std::vector<Job>& jobs, const std::vector<Outcome>& outcomes,
                      const RenderOptions& options, double seconds);

} // namespace longtail::cli
