#include "Response/Fit.h"

#include "Core/Naming.h"
#include "Core/Text.h"
#include "Dsp/Levels.h"
#include "Response/Gain.h"
#include "Response/Layout.h"
#include "Response/Resample.h"
#include "Response/Transform.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace longtail {
namespace {

struct Matrix {
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::vector<Path> paths;
};

Matrix dense(const std::vector<Taps>& channels, std::size_t inputs) {
    Matrix matrix{inputs, channels.size() / inputs};
    for (std::size_t index = 0; index < channels.size(); ++index)
        matrix.paths.push_back({index / matrix.outputs, index % matrix.outputs, channels[index]});
    return matrix;
}

Matrix parallel(const std::vector<Taps>& channels, std::size_t inputs) {
    Matrix matrix{inputs, std::max(inputs, channels.size())};
    for (std::size_t output = 0; output < matrix.outputs; ++output)
        matrix.paths.push_back({output % inputs, output, channels[output % channels.size()]});
    return matrix;
}

/// Two coincident cardioids, 60° to the left and to the right.
std::vector<Taps> decodeToStereo(const std::vector<Taps>& channels, Layout layout) {
    const bool fuma = layout == Layout::fuma;
    std::vector<Taps> stereo;
    for (const double azimuth : {std::numbers::pi / 3, -std::numbers::pi / 3}) {
        std::vector<float> cardioid;
        addScaled(cardioid, *channels[0], 0.5 * (fuma ? std::numbers::sqrt2 : 1));
        addScaled(cardioid, *channels[fuma ? 1 : 3], 0.5 * std::cos(azimuth));
        addScaled(cardioid, *channels[fuma ? 2 : 1], 0.5 * std::sin(azimuth));
        stereo.push_back(makeTaps(std::move(cardioid)));
    }
    return stereo;
}

/// Turns one end of every path from stereo into mono, or from mono into stereo.
void convertEnd(std::vector<Path>& paths, std::size_t Path::* end, std::size_t channels, double gain) {
    std::vector<Path> moved;
    for (Path path : paths)
        for (path.*end = 0; path.*end < channels; ++(path.*end))
            moved.push_back(path);
    paths = mergePaths(std::move(moved), gain);
}

Matrix layOut(const StoredResponse& stored, Layout layout, std::size_t inputs) {
    if (stored.routing) {
        Matrix matrix{stored.routing->inputs.size(), stored.routing->outputs.size()};
        for (const Routing::Route& route : stored.routing->routes)
            matrix.paths.push_back({route.input, route.output, stored.channels.at(route.channel)});
        return matrix;
    }
    if (layout == Layout::fuma || layout == Layout::ambix)
        return parallel(decodeToStereo(stored.channels, layout), inputs);
    if (layout == Layout::parallel)
        return parallel(stored.channels, inputs);
    return dense(stored.channels, layout == Layout::trueStereo ? 2 : inputs);
}

void adaptToBus(Matrix& matrix, const StoredResponse& stored, const FitOptions& options) {
    if (matrix.inputs != options.inputs) {
        // A file is never folded down to suit a routing file; a plugin has no say in its bus.
        const bool adapts = matrix.inputs + options.inputs == 3 && (!stored.routing || options.outputs != 0);
        if (!adapts)
            throw MisfitError(fmt::format("{} routes {} and the input has {}", stored.name,
                                          counted(matrix.inputs, "input"),
                                          counted(options.inputs, "channel")));
        convertEnd(matrix.paths, &Path::input, options.inputs, options.inputs == 1 ? 1 : 0.5);
        matrix.inputs = options.inputs;
    }
    if (options.outputs == 0)
        return;
    if (matrix.outputs + options.outputs == 3)
        convertEnd(matrix.paths, &Path::output, options.outputs, options.outputs == 1 ? 0.5 : 1);
    else if (matrix.outputs > options.outputs)
        throw MisfitError(fmt::format("{} gives {} for {}, and there is room for {}", stored.name,
                                      counted(matrix.outputs, "output"), counted(options.inputs, "input"),
                                      options.outputs));
    matrix.outputs = options.outputs;
}

StoredResponse oneChannel(const StoredResponse& stored, std::size_t channel) {
    if (stored.routing)
        throw MisfitError(stored.name + " is a routing file, which picks its own channels");
    if (channel >= stored.channels.size())
        throw MisfitError(fmt::format("{} has {}, so there is no channel {}", stored.name,
                                      counted(stored.channels.size(), "channel"), channel + 1));
    return {.name = fmt::format("channel {} of {}", channel + 1, stored.name),
            .channels = {stored.channels[channel]},
            .sampleRateHz = stored.sampleRateHz,
            .calibrated = stored.calibrated};
}

double normalisingGainDb(const Response& response, const StoredResponse& stored, const FitOptions& options) {
    const bool automatic = options.normalize == Normalize::automatic;
    if (options.normalize == Normalize::off || (automatic && stored.calibrated))
        return 0;
    const double change = -gainDb(response, options.threads);
    constexpr double roundingDb = 0.001; // What is at 0 dB already keeps its exact taps.
    if (std::abs(change) < roundingDb || (automatic && change > 0))
        return 0;
    if (!(std::abs(change) < 300))
        throw Error(stored.name + " is too quiet or too loud to normalise");
    return change;
}

FittedResponse arrangeChannels(const StoredResponse& stored, const FitOptions& options) {
    if (options.inputs == 0 || stored.channels.empty())
        throw Error(stored.name + " and its input need at least one channel each");
    LayoutChoice choice = chooseLayout(stored, options.layout, options.inputs, options.outputs);
    Matrix matrix = layOut(stored, choice.layout, options.inputs);
    adaptToBus(matrix, stored, options);

    const auto sounds = [](const Path& path) {
        return std::ranges::any_of(*path.taps, [](float tap) { return tap != 0; });
    };
    if (std::ranges::none_of(matrix.paths, sounds))
        throw Error(stored.name + " is silent: every sample is zero");

    const double rateHz = stored.sampleRateHz > 0 ? stored.sampleRateHz : options.sampleRateHz;
    Response response = naming(stored.name, [&] {
        return Response(matrix.inputs, matrix.outputs, rateHz, std::move(matrix.paths));
    });
    const double changeDb = normalisingGainDb(response, stored, options);
    if (changeDb != 0)
        response = amplify(response, changeDb, options.threads);
    return {std::move(response), std::move(choice), changeDb};
}

} // namespace

FittedResponse arrange(const StoredResponse& stored, const FitOptions& options) {
    return options.channel ? arrangeChannels(oneChannel(stored, *options.channel), options)
                           : arrangeChannels(stored, options);
}

FittedResponse fit(const StoredResponse& stored, const FitOptions& options) {
    FittedResponse fitted = arrange(stored, options);
    fitted.response = resample(fitted.response, options.sampleRateHz, options.threads);
    return fitted;
}

} // namespace longtail
