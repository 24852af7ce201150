#include "Response/Spectrum.h"

#include "Core/Memory.h"
#include "Dsp/Fft.h"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <numbers>

namespace longtail {

namespace {

using Complex = std::complex<float>;

/// Without the standard product's care for infinities, which keeps a loop from being vectorised.
Complex times(Complex a, Complex b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// Real samples are transformed in pairs, as a complex signal of half the size. Bin k of either spectrum is
/// then a mix of bins k and half − k of the other, with `weights[k]` one way and its conjugate the other.
struct Pairing {
    explicit Pairing(std::size_t half) : fft(half), weights(half + 1) {
        const std::complex<double> step = std::polar(1.0, -std::numbers::pi / static_cast<double>(half));
        std::complex<double> turn(0, -1);
        for (Complex& weight : weights) {
            weight = Complex(0.5 + 0.5 * turn);
            turn *= step;
        }
    }

    Fft fft;
    Spectrum weights;
};

Complex mix(Complex bin, Complex mirror, Complex weight) {
    return std::conj(mirror) + times(bin - std::conj(mirror), weight);
}

/// Small ones are kept: a large matrix asks for the same size again and again.
std::shared_ptr<const Pairing> pairingFor(std::size_t half) {
    if (half > 1 << 15)
        return std::make_shared<Pairing>(half);
    static std::mutex mutex;
    static std::map<std::size_t, std::shared_ptr<const Pairing>> kept;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const Pairing>& pairing = kept[half];
    if (!pairing)
        pairing = std::make_shared<Pairing>(half);
    return pairing;
}

} // namespace

struct Fourier::Work {
    std::shared_ptr<const Pairing> pairing;
    FloatArray samples;
    FloatArray pairs;
};

Fourier::Fourier(std::size_t size)
    : size_(size), work_(new Work{pairingFor(size / 2), FloatArray(size), FloatArray(size + 2)}) {}

Fourier::~Fourier() = default;

Spectrum Fourier::forward(std::span<const float> samples) {
    const std::size_t half = size_ / 2;
    std::fill(std::ranges::copy(samples, work_->samples.data()).out, work_->samples.data() + size_, 0.0F);
    work_->pairing->fft.forward(work_->samples.data(), work_->pairs.data());
    auto* const pairs = reinterpret_cast<Complex*>(work_->pairs.data());
    pairs[half] = pairs[0];
    Spectrum spectrum(bins());
    for (std::size_t bin = 0; bin <= half; ++bin)
        spectrum[bin] = mix(pairs[bin], pairs[half - bin], work_->pairing->weights[bin]);
    return spectrum;
}

std::vector<float> Fourier::inverse(const Spectrum& spectrum) {
    const std::size_t half = size_ / 2;
    const float scale = 1 / static_cast<float>(half);
    auto* const pairs = reinterpret_cast<Complex*>(work_->pairs.data());
    for (std::size_t bin = 0; bin < half; ++bin)
        pairs[bin] =
            scale * mix(spectrum[bin], spectrum[half - bin], std::conj(work_->pairing->weights[bin]));
    work_->pairing->fft.inverse(work_->pairs.data(), work_->samples.data());
    return {work_->samples.data(), work_->samples.data() + size_};
}

std::span<const float> sounding(std::span<const float> taps) {
    const auto last = std::find_if(taps.rbegin(), taps.rend(), [](float tap) { return tap != 0; });
    return taps.first(static_cast<std::size_t>(taps.rend() - last));
}

std::vector<float> sineWindow(std::size_t size) {
    std::vector<float> window(size);
    const float step = std::numbers::pi_v<float> / static_cast<float>(size);
    for (std::size_t index = 0; index < (size + 1) / 2; ++index)
        window[index] = window[size - 1 - index] = std::sin(step * (static_cast<float>(index) + 0.5F));
    return window;
}

std::vector<double> powerSpectrum(std::span<const float> taps, double sampleRateHz) {
    taps = sounding(taps);
    const std::size_t largest = std::bit_ceil(static_cast<std::size_t>(sampleRateHz / 2));
    Fourier fourier(std::clamp<std::size_t>(std::bit_ceil(16 * taps.size()), 256, largest));
    std::vector<double> power(fourier.bins());
    const auto add = [&](std::span<const float> samples) {
        const Spectrum spectrum = fourier.forward(samples);
        for (std::size_t bin = 0; bin < power.size(); ++bin) {
            const double real = spectrum[bin].real();
            const double imaginary = spectrum[bin].imag();
            power[bin] += real * real + imaginary * imaginary;
        }
    };

    const std::size_t hop = fourier.size() / 2;
    if (taps.size() <= hop) {
        add(taps);
        return power;
    }
    // Each piece is centred on a multiple of the hop, so the start, where most of the energy is, meets the
    // flat top of a window.
    const std::vector<float> window = sineWindow(fourier.size());
    std::vector<float> piece(fourier.size());
    for (std::size_t centre = 0; centre < taps.size() + hop; centre += hop) {
        std::ranges::fill(piece, 0.0F);
        const std::size_t end = std::min(piece.size(), taps.size() + hop - centre);
        for (std::size_t index = centre == 0 ? hop : 0; index < end; ++index)
            piece[index] = window[index] * taps[centre + index - hop];
        add(piece);
    }
    return power;
}

double meanPower(const std::vector<double>& power, double sampleRateHz, double lowHz, double highHz) {
    // In bins, each of which reaches half a bin to either side.
    const double binsPerHz = 2 * static_cast<double>(power.size() - 1) / sampleRateHz;
    const double low = lowHz * binsPerHz;
    const double high = std::min(highHz, sampleRateHz / 2) * binsPerHz;
    double sum = 0;
    double from = low;
    for (auto bin = static_cast<std::size_t>(std::lround(low)); from < high; ++bin) {
        const double to = std::min(static_cast<double>(bin) + 0.5, high);
        sum += power[bin] * std::log(to / from);
        from = to;
    }
    return sum / std::log(high / low);
}

} // namespace longtail
