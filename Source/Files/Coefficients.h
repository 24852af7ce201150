// Filters stored as bare numbers: text, Room EQ Wizard's export, and headerless floats.
#pragma once

#include "Response/StoredResponse.h"

namespace longtail {

/// One number a line, among comments and after any title. Throws Error with the line and the cause.
StoredResponse parseCoefficients(std::string_view text, const std::string& fileName);

/// Little-endian floats of 4 or 8 bytes. Throws Error for bytes that cannot be such.
StoredResponse decodeCoefficients(std::string_view bytes, std::size_t sampleBytes,
                                  const std::string& fileName);

} // namespace longtail
