// The commands of a jconvolver routing file, read and checked but not yet carried out.
#pragma once

#include "Response/StoredResponse.h"

#include <filesystem>

namespace longtail {

struct Impulse {
    enum class Kind { read, dirac, hilbert, copy };

    Kind kind = Kind::dirac;
    std::size_t line = 0;
    std::size_t input = 0; ///< Like every index here, counted from 0.
    std::size_t output = 0;
    double gain = 1;
    std::size_t delay = 0;
    std::size_t offset = 0;
    std::size_t length = 0; ///< For `read`, 0 is all.
    std::size_t channel = 0;
    std::filesystem::path folder; ///< From the last `/cd`.
    std::filesystem::path file;
    std::size_t fromInput = 0; ///< For `copy`.
    std::size_t fromOutput = 0;
};

struct RoutingScript {
    Routing routing; ///< Without its routes.
    std::size_t longestFrames = 0;
    std::size_t sizeLine = 0; ///< The line of `/convolver/new`.
    std::vector<Impulse> impulses;
};

/// Reads no file. Throws Error with the line and the cause.
RoutingScript parseRouting(std::string_view text, const std::string& fileName);

} // namespace longtail
