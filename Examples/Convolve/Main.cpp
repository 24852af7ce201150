// convolve RESPONSE [DEVICE] <in >out: mono 32-bit floats at 48 kHz, through a response.
#include <longtail/Convolver.h>
#include <longtail/Error.h>
#include <longtail/Fit.h>
#include <longtail/ResponseLoader.h>

#include <cstdio>
#include <vector>

int main(int argc, char** argv) try {
    using namespace longtail;
    if (argc < 2)
        throw Error("name a response, such as hall.wav or builtin:hall");
    const DeviceChoice device = parseDeviceChoice(argc > 2 ? argv[2] : "auto");
    requireDevice(device);

    const FitOptions bus{.inputs = 1, .outputs = 1, .sampleRateHz = 48'000};
    Convolver convolver(fit(loadResponse({argv[1]}), bus).response, OfflineOptions{.device = device});

    std::vector<float> samples(convolver.blockFrames());
    float* const channel = samples.data();
    while (const std::size_t frames = std::fread(channel, sizeof(float), samples.size(), stdin)) {
        const Channels audio(&channel, 1, frames);
        convolver.process(audio, audio);
        std::fwrite(channel, sizeof(float), frames, stdout);
    }
    if (std::ferror(stdin) || std::fflush(stdout) != 0 || std::ferror(stdout))
        throw Error("the audio could not be read or written");
} catch (const longtail::Error& error) {
    std::fprintf(stderr, "convolve: %s\n", error.what());
    return 1;
}
