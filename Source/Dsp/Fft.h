// The complex Fourier transform. Only Fft.cpp knows that it is FFTW's.
#pragma once

#include <cstddef>
#include <memory>

namespace longtail {

/// Unscaled both ways: there and back multiplies by the size.
class Fft {
public:
    /// Any thread but the audio thread. The same size always computes the same bits.
    explicit Fft(std::size_t size);
    ~Fft();

    /// Both arrays hold `size` pairs of real and imaginary parts, are aligned to 64 bytes as a FloatArray is,
    /// and do not overlap. `from` may be overwritten. Any number of threads may call these at once.
    void forward(float* from, float* to) const;
    void inverse(float* from, float* to) const;

private:
    struct Plans;
    std::unique_ptr<Plans> plans_;
};

} // namespace longtail
