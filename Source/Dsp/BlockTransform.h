// The transform of overlap-add: N real samples to N complex bins, whose products give 2N samples of
// convolution.
//
// A block is a polynomial, and its bins are its values at the N roots of x^N = i. Multiplying bins multiplies
// polynomials modulo x^N − i, which folds the second half of a product onto the first, times i:
//
//     inverse(forward(a) · forward(b))[n]  =  N · (y[n] + i · y[n + N]),   where y = a ∗ b
//
// So the real part is this block's output and the imaginary part is the overlap for the next. Unlike a real
// transform of size 2N it needs no padding, no untangling and no special case for the first bin.
#pragma once

#include "Core/Memory.h"
#include "Dsp/Fft.h"

#include <array>
#include <complex>
#include <vector>

namespace longtail {

class BlockTransform {
public:
    /// The process's transform of this size, a power of two from 16. Not the audio thread.
    static std::shared_ptr<const BlockTransform> shared(std::size_t size);

    explicit BlockTransform(std::size_t size);

    /// Any thread. `samples` has `size` floats, of which all after the first `frames` count as zero.
    /// `spectrum` gets `size` pairs, in an order of this class's own. All arrays are aligned to 64 bytes.
    void forward(const float* samples, std::size_t frames, float* spectrum) const;

    /// Any thread. Writes `size` samples, the first half of the result plus `overlap`. With `advance`, the
    /// second half then replaces `overlap`. Overwrites `spectrum`.
    void inverse(float* spectrum, float* overlap, bool advance, float* samples) const;

    /// FFTW slows threefold once a transform leaves the first cache, so larger ones are split in four, again
    /// and again: x^n − r⁴ has the factors x^(n/4) − r·i^k. Node j of that tree has the children 4j + 1 + k.
    struct Tree {
        std::size_t size;
        std::size_t leafSize;
        Fft leafFft;
        std::vector<std::array<std::complex<float>, 3>> rotations; ///< r, r² and r³ for each inner node.
        FloatArray twists; ///< In bands: the factors that turn each leaf into a plain Fourier transform.
    };
    static constexpr std::size_t largestLeaf = 1024;

private:
    Tree tree_;
};

} // namespace longtail
