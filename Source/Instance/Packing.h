// A stored response as losslessly compressed bytes.
#pragma once

#include "Instance/Bytes.h"
#include "Response/StoredResponse.h"

namespace longtail {

/// Gives up, with no bytes, as soon as they pass `limitBytes`.
Bytes pack(const StoredResponse& stored, std::size_t limitBytes);

/// Throws Error when the bytes are damaged, or the response would not fit in memory.
StoredResponse unpack(std::span<const std::byte> packed);

/// CRC-32.
std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t soFar = 0);

/// Of the samples, the rate and the routes; not of the name.
std::uint32_t checksum(const StoredResponse& stored);

} // namespace longtail
