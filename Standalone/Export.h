// Writing what the window shows to files. Both take long, and throw Error or Cancelled, leaving no file.
#pragma once

#include "Instance/Status.h"
#include "Render/Render.h"

namespace longtail {

/// As `longtail render` would with the same settings. The bypass is no part of them.
RenderReport exportRecording(const std::filesystem::path& recording, const Status& status,
                             const Settings& settings, const std::filesystem::path& output,
                             const Progress& progress);

/// The shaped response at its own rate, whatever the bus: a channel for each path, all of the first input's
/// first, or just one for each input where no path crosses.
void exportResponse(const Status& status, const Settings& settings, const std::filesystem::path& output,
                    const Progress& progress);

} // namespace longtail
