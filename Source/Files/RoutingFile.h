// Carrying out a jconvolver routing file, to the same taps that `fconvolver` makes of it.
#pragma once

#include "Files/RoutingScript.h"

#include <functional>

namespace longtail {

using AudioLoader = std::function<StoredResponse(const std::filesystem::path&)>;

/// `scriptFile` names the script in messages, and audio is also looked for beside it.
/// Throws Error with the line and the cause, before it allocates any path.
StoredResponse runRouting(const RoutingScript& script, const std::filesystem::path& scriptFile,
                          const AudioLoader& loadAudio, std::size_t threads);

} // namespace longtail
