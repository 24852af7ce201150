// Each room is early reflections, from the mirror images of two sources in a box, and a tail of noise that
// dies at its own pace in every band. There is no direct sound: the dry signal is that.
#include "Response/Builtins.h"

#include "Core/Error.h"
#include "Core/Machine.h"
#include "Core/Parallel.h"
#include "Dsp/Levels.h"
#include "Response/Gain.h"
#include "Response/Spectrum.h"
#include "Response/Transform.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numbers>

namespace longtail {
namespace {

constexpr double rateHz = 48'000;

using Point = std::array<double, 3>; ///< Metres: to the right, to the front, upwards.

struct Room {
    std::string_view name;
    Point size;
    double bassSeconds;  ///< RT60 at the bottom,
    double midSeconds;   ///< around 1 kHz,
    double dampingHz;    ///< and the frequency at which it has fallen to half of that.
    double brightnessHz; ///< Where the whole sound starts to roll off.
    double lowCutHz;
    double buildSeconds; ///< From the first reflection until the tail is dense.
    double earlyShare;   ///< The reflections' energy, relative to the tail's.
};

constexpr std::array<Room, 4> rooms{{
    {"room", {5.3, 7.1, 2.9}, 0.62, 0.55, 8'500, 9'000, 50, 0.025, 0.7},
    {"hall", {21, 37, 14}, 2.6, 2.1, 6'500, 7'000, 40, 0.09, 0.3},
    {"plate", {2.1, 1.3, 0.9}, 2.0, 2.3, 9'000, 13'000, 90, 0.006, 0.04},
    {"cathedral", {27, 74, 29}, 6.6, 5.4, 4'200, 5'000, 35, 0.17, 0.12},
}};

std::size_t framesIn(double seconds) {
    return static_cast<std::size_t>(seconds * rateHz);
}

/// Between −1 and 1, from a linear congruential sequence: quick, and the same with every standard library.
float draw(std::uint64_t& state) {
    state = state * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
    return static_cast<float>(static_cast<std::int32_t>(state >> 32)) * 0x1p-31F;
}

void lowPass(std::vector<float>& samples, double cornerHz) {
    const auto step = static_cast<float>(1 - std::exp(-2 * std::numbers::pi * cornerHz / rateHz));
    float state = 0;
    for (float& sample : samples)
        sample = state += step * (sample - state);
}

/// An all-pass, which smears each reflection as a rough wall would.
void diffuse(std::vector<float>& samples, std::size_t delay) {
    constexpr float feedback = 0.45F;
    std::vector<float> line(delay);
    for (std::size_t frame = 0; frame < samples.size(); ++frame) {
        float& delayed = line[frame % delay];
        const float fed = samples[frame] + feedback * delayed;
        samples[frame] = delayed - feedback * fed;
        delayed = fed;
    }
}

/// From the left (0) or right (1) source to the left or right of two cardioids that point apart.
std::vector<float> reflections(const Room& room, std::size_t input, std::size_t output,
                               std::uint64_t& random) {
    constexpr int deepest = 6;
    constexpr double metresASecond = 343;
    const double side = output == 0 ? -1 : 1;
    const Point& size = room.size;
    const Point source{size[0] * (input == 0 ? 0.31 : 0.67), size[1] * 0.78, size[2] * 0.36};
    const Point microphone{size[0] * (0.49 + 0.025 * side), size[1] * 0.41, size[2] * 0.43};
    const double direct = std::hypot(source[0] - microphone[0], source[1] - microphone[1]);
    const std::size_t span = framesIn(2 * room.buildSeconds);

    // The deepest come first, so that each reflection is dulled once for every wall that it met.
    std::vector<float> taps(span + framesIn(0.05));
    for (int walls = deepest; walls > 0; --walls) {
        constexpr int across = 2 * deepest + 1;
        for (int index = 0; index < across * across * across; ++index) {
            const std::array cell{index % across - deepest, index / across % across - deepest,
                                  index / across / across - deepest};
            if (std::abs(cell[0]) + std::abs(cell[1]) + std::abs(cell[2]) != walls)
                continue;
            Point to{};
            for (std::size_t axis = 0; axis < 3; ++axis)
                to[axis] = cell[axis] * size[axis] - microphone[axis] +
                           (cell[axis] % 2 == 0 ? source[axis] : size[axis] - source[axis]);
            const double distance = std::hypot(to[0], to[1], to[2]);
            const std::size_t frame = framesIn((distance - direct) / metresASecond);
            const double cardioid = 0.5 + 0.5 * (0.87 * side * to[0] + 0.5 * to[1]) / distance;
            const double sign = walls == 1 || draw(random) > 0 ? 1 : -1; // Equal signs would pile up bass.
            const double fade = 1 - static_cast<double>(frame) / static_cast<double>(span);
            if (frame < span)
                taps[frame] += static_cast<float>(sign * cardioid * fade * std::pow(0.85, walls) / distance);
        }
        lowPass(taps, 1.4 * room.brightnessHz);
    }
    diffuse(taps, 37 + 6 * output + 16 * input);
    diffuse(taps, 113 + 14 * output + 24 * input);
    std::vector<float> rumble = taps;
    lowPass(rumble, room.lowCutHz);
    addScaled(taps, rumble, -1);
    return taps;
}

double rt60Seconds(const Room& room, double hz) {
    const double bass = 1 / (1 + std::pow(hz / 300, 2));
    return std::lerp(room.midSeconds, room.bassSeconds, bass) / (1 + std::pow(hz / room.dampingHz, 1.6));
}

/// Overlapping frames of noise, each with the spectrum that the room has left by then.
std::vector<float> tail(const Room& room, std::uint64_t& random) {
    Fourier fourier(1024);
    const std::size_t hop = fourier.size() / 2;
    std::vector<float> level(fourier.bins());
    std::vector<float> decay(fourier.bins());
    for (std::size_t bin = 1; bin + 1 < level.size(); ++bin) {
        const double hz = static_cast<double>(bin) * rateHz / static_cast<double>(fourier.size());
        level[bin] = static_cast<float>(
            1 / std::sqrt((1 + std::pow(room.lowCutHz / hz, 4)) * (1 + std::pow(hz / room.brightnessHz, 2))));
        decay[bin] = static_cast<float>(
            dbToAmplitude(-60 * static_cast<double>(hop) / rateHz / rt60Seconds(room, hz)));
    }

    const std::size_t frames = framesIn(1.2 * std::max(room.bassSeconds, room.midSeconds));
    const std::vector<float> window = sineWindow(fourier.size());
    std::vector<float> taps(frames + 3 * hop);
    Spectrum spectrum(fourier.bins());
    for (std::size_t first = 0; first < frames + hop; first += hop) {
        for (std::size_t bin = 0; bin < spectrum.size(); ++bin) {
            spectrum[bin] = {level[bin] * draw(random), level[bin] * draw(random)};
            level[bin] = level[bin] > 1e-9F ? level[bin] * decay[bin] : 0;
        }
        const std::vector<float> piece = fourier.inverse(spectrum);
        for (std::size_t index = 0; index < piece.size(); ++index)
            taps[first + index] += window[index] * piece[index];
    }
    taps.erase(taps.begin(), taps.begin() + static_cast<std::ptrdiff_t>(hop));
    taps.resize(frames);

    const std::size_t build = framesIn(room.buildSeconds);
    for (std::size_t frame = 0; frame < build; ++frame) {
        const float rise = static_cast<float>(frame) / static_cast<float>(build);
        taps[frame] *= rise * rise * (3 - 2 * rise);
        taps[frames - 1 - frame] *= rise;
    }
    return taps;
}

Response synthesise(const Room& room) {
    std::array<std::vector<float>, 4> early;
    std::array<std::vector<float>, 4> late;
    parallelFor(4, coreCount(), [&](std::size_t path) {
        std::uint64_t random =
            (4 * static_cast<std::uint64_t>(&room - rooms.data()) + path) * 0x9e37'79b9'7f4a'7c15U;
        early[path] = reflections(room, path / 2, path % 2, random);
        late[path] = tail(room, random);
    });
    double earlyEnergy = 0;
    double lateEnergy = 0;
    for (std::size_t path = 0; path < 4; ++path) {
        earlyEnergy += energy(early[path]);
        lateEnergy += energy(late[path]);
    }

    std::vector<Path> paths;
    for (std::size_t path = 0; path < 4; ++path) {
        std::vector<float> taps;
        addScaled(taps, late[path], path / 2 == path % 2 ? 1.1 : 0.88);
        addScaled(taps, early[path], std::sqrt(room.earlyShare * lateEnergy / earlyEnergy));
        paths.push_back({path / 2, path % 2, makeTaps(std::move(taps))});
    }
    const Response response(2, 2, rateHz, std::move(paths));
    return amplify(response, -gainDb(response));
}

} // namespace

std::vector<std::string> builtinNames() {
    std::vector<std::string> names(rooms.size());
    std::ranges::transform(rooms, names.begin(), [](const Room& room) { return std::string(room.name); });
    return names;
}

StoredResponse builtinResponse(std::string_view name) {
    StoredResponse stored{.name = std::string(builtinPrefix).append(name),
                          .sampleRateHz = rateHz,
                          .fourChannels = {Layout::trueStereo, "built in"},
                          .builtin = std::string(name),
                          .format = "built in"};
    const auto* room = std::ranges::find(rooms, name, &Room::name);
    if (room == rooms.end())
        throw Error("there is no " + stored.name +
                    ": the built-in responses are room, hall, plate and cathedral");
    const Response response = synthesise(*room);
    for (const Path& path : response.paths())
        stored.channels.push_back(path.taps);
    return stored;
}

} // namespace longtail
