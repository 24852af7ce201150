#include "Editor/Pictures.h"

#include "Dsp/Levels.h"
#include "Response/Spectrum.h"
#include "Response/Transform.h"

#include <algorithm>
#include <bit>

namespace longtail {
namespace {

/// Raises the start of `peaks` to the level of one output, in so many columns.
void addPeaks(Trace& peaks, const Response& response, std::size_t output, std::size_t columns) {
    std::ranges::transform(
        waveform(response, output, columns), peaks, peaks.begin(),
        [](Extent extent, float most) { return std::max({most, extent.highest, -extent.lowest}); });
}

/// Turns amplitudes into dB below `reference`.
void toDb(std::vector<float>& levels, float reference) {
    for (float& level : levels)
        level = level > 0 && reference > 0
                    ? std::max(static_cast<float>(amplitudeToDb(level / reference)), floorDb)
                    : floorDb;
}

std::array<Trace, 2> sides(const Response& response, std::size_t columns) {
    std::array<Trace, 2> traces;
    traces.fill(Trace(std::clamp<std::size_t>(response.frames(), 1, std::max<std::size_t>(columns, 1))));
    for (std::size_t output = 0; output < response.outputs(); ++output)
        addPeaks(traces.at(2 * output / response.outputs()), response, output, traces[0].size());
    if (response.outputs() == 1)
        traces[1] = traces[0];
    return traces;
}

double rowHz(double row) {
    return Spectra::lowestHz * std::pow(Spectra::highestHz / Spectra::lowestHz, row / Spectra::rows);
}

/// The power in each bin, of the paths around one frame.
std::vector<double> powerAround(std::size_t centre, const std::vector<Path>& paths, Fourier& fourier,
                                const std::vector<float>& window) {
    std::vector<double> power(fourier.bins());
    std::vector<float> piece(window.size());
    for (const Path& path : paths) {
        for (std::size_t index = 0; index < piece.size(); ++index) {
            const std::size_t frame = centre + index - piece.size() / 2; // Wraps round before the start.
            piece[index] =
                frame < path.taps->size() ? (*path.taps)[frame] * window[index] * window[index] : 0;
        }
        const Spectrum spectrum = fourier.forward(piece);
        for (std::size_t bin = 0; bin < power.size(); ++bin)
            power[bin] += std::norm(spectrum[bin]);
    }
    return power;
}

} // namespace

Outline outlineOf(const ShapedResponse& shaped, const Settings& settings) {
    constexpr std::size_t columns = 720;
    const std::size_t frames = std::max<std::size_t>(shaped.whole.frames(), 1);

    // Any attack at all makes the contour find the onset, where the handles begin.
    const Settings seeking =
        Settings(settings).set(Setting::attack, std::max(settings[Setting::attack], 1e-4F));
    Outline outline{.whole = sides(shaped.whole, columns),
                    .shaped = sides(shaped.response, columns * shaped.response.frames() / frames),
                    .wholeFrames = frames,
                    .shapedFrames = shaped.response.frames(),
                    .outputs = shaped.whole.outputs(),
                    .sampleRateHz = shaped.whole.sampleRateHz(),
                    .contour = findContour(shaped.whole, seeking)};
    const float top = std::max(peak(outline.whole[0]), peak(outline.whole[1]));
    for (Trace& trace : outline.whole)
        toDb(trace, top);
    for (Trace& trace : outline.shaped) {
        toDb(trace, top);
        if (settings.isOn(Setting::reverse))
            std::ranges::reverse(trace);
    }
    return outline;
}

double Spectra::positionOf(double hertz) {
    return std::log(hertz / lowestHz) / std::log(highestHz / lowestHz);
}

Spectra spectraOf(const Response& response) {
    const double rateHz = response.sampleRateHz();
    const std::vector<Path> paths = strongestPaths(response.paths(), 4);
    const auto longest = std::bit_ceil(static_cast<std::size_t>(rateHz / 30));
    const std::vector<float> window =
        sineWindow(std::min(std::max<std::size_t>(response.frames() / 16, 256), longest));
    Fourier fourier(2 * longest); // Padded, so that the low rows blend.

    Spectra spectra{.seconds = static_cast<double>(response.frames()) / rateHz};
    std::vector<double> edgesHz(Spectra::rows + 1);
    std::vector<double> centresHz(Spectra::rows);
    for (std::size_t row = 0; row < edgesHz.size(); ++row)
        edgesHz[row] = rowHz(static_cast<double>(row));
    for (std::size_t row = 0; row < centresHz.size(); ++row)
        centresHz[row] = rowHz(static_cast<double>(row) + 0.5);

    for (std::size_t column = 0; column < Spectra::columns; ++column) {
        const std::vector<double> power =
            powerAround(column * response.frames() / Spectra::columns, paths, fourier, window);
        for (std::size_t row = 0; row < Spectra::rows; ++row) {
            const bool exists = edgesHz[row + 1] <= rateHz / 2;
            const double mean = exists ? meanPower(power, rateHz, edgesHz[row], edgesHz[row + 1]) : 0;
            spectra.levelsDb.push_back(static_cast<float>(std::sqrt(mean)));
        }
    }
    toDb(spectra.levelsDb, peak(spectra.levelsDb));
    spectra.gainDb = frequencyResponseDb(response, paths.empty() ? 0 : paths[0].output, centresHz, 1.0 / 6);
    spectra.octaves = octaveDecays({response.inputs(), response.outputs(), rateHz, paths});
    return spectra;
}

PathGrid gridOf(const Response& response) {
    const std::size_t columns = std::clamp<std::size_t>(response.frames(), 1, 320 / response.outputs() + 4);
    PathGrid grid{response.inputs(), response.outputs()};
    float top = 0;
    for (const Path& path : mergePaths(response.paths())) {
        PathGrid::Cell cell{path.input, path.output, Trace(columns)};
        const std::size_t reach = columns * path.taps->size() / std::max<std::size_t>(response.frames(), 1);
        addPeaks(cell.trace, {1, 1, response.sampleRateHz(), {{0, 0, path.taps}}}, 0,
                 std::max<std::size_t>(reach, 1));
        cell.seconds = static_cast<double>(path.taps->size()) / response.sampleRateHz();
        top = std::max(top, peak(cell.trace));
        grid.cells.push_back(std::move(cell));
    }
    for (PathGrid::Cell& cell : grid.cells) {
        toDb(cell.trace, top);
        cell.peakDb = std::ranges::max(cell.trace);
    }
    return grid;
}

} // namespace longtail
