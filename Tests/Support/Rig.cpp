#include "Support/Rig.h"

#include "Support/RealTimeTrap.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace longtail::test {

std::size_t between(Random& random, std::size_t least, std::size_t most) {
    return least + random() % (most - least + 1);
}

std::size_t octavesBetween(Random& random, std::size_t least, std::size_t most) {
    const double ratio = static_cast<double>(most + 1) / static_cast<double>(least);
    return static_cast<std::size_t>(static_cast<double>(least) *
                                    std::pow(ratio, static_cast<double>(random() % 9973) / 9973));
}

Response randomResponse(Random& random, std::size_t mostChannels, std::size_t mostFrames) {
    const std::size_t inputs = between(random, 1, mostChannels);
    const std::size_t outputs = between(random, 1, mostChannels);
    const std::size_t frames = random() % 2 == 0 ? octavesBetween(random, 1, mostFrames)
                                                 : between(random, mostFrames / 2, mostFrames);
    std::vector<Path> paths;
    for (std::size_t count = between(random, 1, inputs * outputs + 1); paths.size() < count;) {
        std::vector<float> taps = noise(paths.empty() ? frames : between(random, 1, frames), random());
        if (random() % 3 == 0) {
            const std::size_t end = between(random, 0, taps.size() - 1);
            const std::size_t begin = random() % 2 == 0 ? 0 : between(random, 0, end);
            std::fill_n(taps.data() + begin, end - begin, 0.0F);
        }
        const bool shares = !paths.empty() && random() % 5 == 0;
        paths.push_back(
            {random() % inputs, random() % outputs, shares ? paths.back().taps : makeTaps(std::move(taps))});
    }
    return {inputs, outputs, 48'000, std::move(paths)};
}

Response monoResponse(std::vector<float> taps) {
    return {1, 1, 48'000, {{0, 0, makeTaps(std::move(taps))}}};
}

Host steadyHost(std::size_t frames, Pace pace) {
    return {[frames] { return frames; }, pace};
}

Host raggedHost(std::uint64_t seed, std::size_t most, Pace pace) {
    return {[random = Random(seed), most]() mutable { return between(random, 0, most); }, pace};
}

Buffer play(const std::function<void(ConstChannels, Channels)>& process, ConstChannels input,
            std::size_t outputs, std::size_t frames, const Host& host,
            const std::function<void(std::size_t)>& afterCall) {
    Buffer padded(std::max(input.channels(), outputs), frames);
    const std::size_t sounding = std::min(frames, input.frames());
    const Channels in = padded.view().subset(0, input.channels());
    copy(input.slice(0, sounding), in.slice(0, sounding));

    Buffer result(outputs, frames);
    for (std::size_t channel = 0; channel < outputs; ++channel)
        std::ranges::fill(result[channel], NAN); // So that a frame left unwritten shows.
    const Channels out = host.inPlace ? padded.view().subset(0, outputs) : result.view();

    for (std::size_t played = 0; played < frames;) {
        const std::size_t length = std::min(host.nextCall(), frames - played);
        const std::string_view forbidden =
            forbiddenCallIn([&] { process(in.slice(played, length), out.slice(played, length)); });
        if (host.pace == Pace::live && forbidden != "nothing")
            throw std::logic_error("the audio thread called " + std::string(forbidden));
        played += length;
        afterCall(played);
    }
    if (host.inPlace)
        copy(out, result.view());
    return result;
}

Buffer play(Convolver& convolver, ConstChannels input, std::size_t outputs, std::size_t frames,
            const Host& host) {
    return play([&](ConstChannels in, Channels out) { convolver.process(in, out, host.pace); }, input,
                outputs, frames, host,
                [&](std::size_t played) {
                    if (host.afterCall)
                        host.afterCall(convolver, played);
                });
}

} // namespace longtail::test
