// Spectra of whole responses, for measuring and designing them. The engine has its own, quicker form.
#pragma once

#include <complex>
#include <memory>
#include <span>
#include <vector>

namespace longtail {

using Spectrum = std::vector<std::complex<float>>; ///< From 0 Hz to the Nyquist frequency.

/// A Fourier transform of one size, a power of two. One thread at a time.
class Fourier {
public:
    explicit Fourier(std::size_t size);
    ~Fourier();

    std::size_t size() const { return size_; }
    std::size_t bins() const { return size_ / 2 + 1; }

    /// Silence follows the samples.
    Spectrum forward(std::span<const float> samples);
    std::vector<float> inverse(const Spectrum& spectrum);

private:
    struct Work;
    std::size_t size_;
    std::unique_ptr<Work> work_;
};

/// Without the zeros at its end.
std::span<const float> sounding(std::span<const float> taps);

/// A window whose squares add up to 1 when it is moved by half its size.
std::vector<float> sineWindow(std::size_t size);

/// The squared gain at evenly spaced frequencies from 0 Hz to the Nyquist frequency, fine enough for the
/// length. Past half a second it is smoothed over a hertz or two, and needs no more memory.
std::vector<double> powerSpectrum(std::span<const float> taps, double sampleRateHz);

/// The mean of a power spectrum over a band, with equal weight for each octave.
double meanPower(const std::vector<double>& power, double sampleRateHz, double lowHz, double highHz);

} // namespace longtail
