// How the SIMD kernels store complex numbers.
#pragma once

#include <cstddef>

namespace longtail {

/// A band is this many real parts followed by as many imaginary parts: two cache lines, and a whole number
/// of vectors on every target.
constexpr std::size_t bandBins = 16;
constexpr std::size_t bandFloats = 2 * bandBins;

/// Where the real part of a bin lies in an array of bands.
constexpr std::size_t bandIndex(std::size_t bin) {
    return bin + (bin & ~(bandBins - 1));
}

} // namespace longtail
