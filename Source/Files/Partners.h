// Sets of files that hold one response: `hall L.wav` and `hall R.wav`, or `hall_LL.wav` to `hall_RR.wav`.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace longtail {

/// The whole set that a file belongs to, in the order that the loader wants, the file itself included.
/// Just the file when no complete set lies beside it. Never throws.
std::vector<std::filesystem::path> findSet(const std::filesystem::path& file);

/// Each file's place in its set, when the names are different members of one set. Reads nothing.
std::optional<std::vector<std::size_t>> placesInSet(const std::vector<std::filesystem::path>& files);

} // namespace longtail
