// Sample storage that suits SIMD and the audio thread.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace longtail {

/// A fixed array of floats, zeroed and aligned to a cache line.
class FloatArray {
public:
    enum class Pages {
        resident,  ///< Touched now, so that the audio thread meets no page fault.
        onFirstUse ///< For an array that is about to be filled, or may never be.
    };

    FloatArray() = default;
    explicit FloatArray(std::size_t size, Pages pages = Pages::resident);

    float* data() { return data_.get(); }
    const float* data() const { return data_.get(); }
    std::size_t size() const { return data_ ? data_.get_deleter().size : 0; }
    std::size_t bytes() const { return size() * sizeof(float); }
    std::span<float> span() { return {data(), size()}; }

private:
    struct Release {
        std::size_t size;
        void operator()(float* data) const;
    };
    std::unique_ptr<float, Release> data_;
};

/// The distance to keep between rows of `size` floats: whole cache lines, and an odd number of them, so that
/// the same column of many rows does not crowd into one cache set.
constexpr std::size_t rowStride(std::size_t size) {
    constexpr std::size_t line = 16;
    return (((size + line - 1) / line) | 1U) * line;
}

} // namespace longtail
