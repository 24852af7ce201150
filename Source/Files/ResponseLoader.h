// The one way in for responses: audio files, sets of them, coefficient files, routing files and built-ins.
#pragma once

#include "Response/StoredResponse.h"

#include <filesystem>

namespace longtail {

/// Each source is a file or `builtin:NAME`; several are the parts of one matrix, in order. It reads just
/// those: Files/Partners.h finds the rest of a set. Throws Error with the file and the cause.
/// Large files are read on up to `threads` threads; 0 is one for each core.
StoredResponse loadResponse(const std::vector<std::filesystem::path>& sources, std::size_t threads = 0);

/// In lower case, without the dot: for a file chooser. The loader itself knows audio by its content.
std::vector<std::string> responseExtensions();

} // namespace longtail
