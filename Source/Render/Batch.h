// Many renders at once. Each response is prepared once for each rate and channel count.
#pragma once

#include "Files/Jobs.h"
#include "Render/Render.h"

namespace longtail {

struct Outcome {
    enum class Status { done, skipped, failed };

    Status status = Status::done;
    RenderReport report; ///< When done.
    std::string error;   ///< When failed.
};

struct BatchOptions {
    std::optional<StoredResponse> response; ///< For the jobs that name none.
    bool skipExisting = false;

    /// Hears of each job as it ends, from any thread but one at a time.
    std::function<void(const Job&, const Outcome&)> onOutcome;
};

/// One outcome for each job, in order; a failure does not stop the others. Missing folders are made.
/// Throws Error, before any work, when outputs collide or a named device cannot be opened.
std::vector<Outcome> renderBatch(const std::vector<Job>& jobs, const RenderOptions& options,
                                 const BatchOptions& batch);

} // namespace longtail
