// A response, reduced to the few numbers that a view draws. Slow for a large one: not for the message thread.
#pragma once

#include "Effect/Contour.h"
#include "Effect/Shaper.h"
#include "Response/Analysis.h"

#include <array>

namespace longtail {

/// Peak levels in dB, evenly spaced in time.
using Trace = std::vector<float>;

struct Outline {
    /// The first half of the outputs, and the second: left and right. 0 dB is the peak of `whole`.
    std::array<Trace, 2> whole;
    std::array<Trace, 2> shaped; ///< Not reversed, even if the response is.
    std::size_t wholeFrames = 0;
    std::size_t shapedFrames = 0;
    std::size_t outputs = 0;
    double sampleRateHz = 0;
    Contour contour;
};

Outline outlineOf(const ShapedResponse& shaped, const Settings& settings);

struct Spectra {
    static constexpr std::size_t columns = 400;
    static constexpr std::size_t rows = 160;
    static constexpr double lowestHz = 40;
    static constexpr double highestHz = 22'000;

    /// From 0 at `lowestHz` to 1 at `highestHz`, by octaves.
    static double positionOf(double hertz);

    double seconds = 0;
    std::vector<float> levelsDb; ///< Column by column, from the lowest row up. 0 dB is the highest.
    std::vector<float> gainDb;   ///< The frequency response into one output, for each row.
    std::vector<OctaveDecay> octaves;
};

Spectra spectraOf(const Response& response);

struct PathGrid {
    struct Cell {
        std::size_t input = 0;
        std::size_t output = 0;
        Trace trace; ///< Over the whole response's length. 0 dB is the peak of all paths.
        float peakDb = 0;
        double seconds = 0;
    };

    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::vector<Cell> cells;
};

PathGrid gridOf(const Response& response);

} // namespace longtail
