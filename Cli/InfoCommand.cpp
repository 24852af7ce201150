#include "Command.h"
#include "Console.h"
#include "Json.h"
#include "Signals.h"
#include "Sound.h"

#include "Core/Text.h"
#include "Engine/Convolver.h"
#include "Files/OutputFile.h"
#include "Files/Partners.h"
#include "Response/Layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace longtail::cli {
namespace {

namespace fs = std::filesystem;
using Text = const std::string&;

struct Arguments {
    SoundArguments sound;
    std::size_t inputs = 0;
    std::size_t sampleRateHz = 0;
    std::size_t blockFrames = 128;
    fs::path plotFile;
    bool force = false;
    bool json = false;
};

Description examine(const std::vector<fs::path>& files, const Arguments& arguments) {
    // Looking for the partners of each of many files would list their folder again and again.
    const bool isOneOfMany = files.size() < arguments.sound.response.size();
    StoredResponse stored = loadNamedResponse({files}, isOneOfMany);
    std::ranges::for_each(stored.warnings, printWarning);
    FitOptions options{.layout = arguments.sound.layout.value_or(Layout::automatic),
                       .channel = arguments.sound.channel,
                       .normalize = Normalize::off};
    options.inputs = options.channel ? 1 : naturalInputs(stored, options.layout);
    if (arguments.inputs != 0)
        options.inputs = arguments.inputs;
    if (stored.sampleRateHz != 0)
        options.sampleRateHz = stored.sampleRateHz;
    if (arguments.sampleRateHz != 0)
        options.sampleRateHz = static_cast<double>(arguments.sampleRateHz);

    const FittedResponse fitted = fit(stored, options);
    return {std::move(stored),
            fitted,
            analyse(fitted.response),
            arguments.blockFrames,
            cpuPlan(fitted.response, LiveOptions{.blockFrames = arguments.blockFrames}),
            cpuPlan(fitted.response, OfflineOptions{})};
}

std::string describeDecay(const Analysis& analysis) {
    std::string bands;
    std::string times;
    for (const auto& [hz, seconds] : analysis.octaves) {
        bands += fmt::format("{:<6}", hz < 1000 ? fmt::format("{}", hz) : fmt::format("{}k", hz / 1000));
        times += fmt::format("{:<6}", seconds ? fmt::format("{:.2f}", *seconds) : "-");
    }
    if (std::ranges::none_of(analysis.octaves,
                             [](const OctaveDecay& octave) { return octave.rt60Seconds.has_value(); }))
        return fact("RT60", "no decay to measure");
    return fact("RT60",
                analysis.rt60Seconds ? duration(*analysis.rt60Seconds) + "; by octave:" : "by octave:") +
           fact("", bands + "Hz") + fact("", times + "s");
}

std::string describe(const Description& description) {
    const auto& [stored, fitted, analysis, blockFrames, livePlan, offlinePlan] = description;
    const Response& response = fitted.response;
    const std::string rate =
        stored.sampleRateHz == 0 ? "no rate of its own" : fmt::format("{} Hz", stored.sampleRateHz);
    const bool turnedDown = !stored.calibrated && analysis.gainDb >= 0.005;
    return stored.name + '\n' +
           fact("format",
                fmt::format("{}, {}, {}", stored.format, counted(stored.channels.size(), "channel"), rate)) +
           fact("layout", describeLayout(fitted.layout, response.inputs(), response.outputs())) +
           fact("length",
                fmt::format("{}, {} at {} Hz",
                            duration(static_cast<double>(response.frames()) / response.sampleRateHz()),
                            counted(response.frames(), "frame"), response.sampleRateHz())) +
           fact("onset", duration(analysis.onsetSeconds)) + fact("peak", decibels(analysis.peakDb, "dBFS")) +
           fact("gain", fmt::format("{}, which by default is {}", decibels(analysis.gainDb),
                                    turnedDown ? "turned down to 0 dB" : "left alone")) +
           fact("highest",
                fmt::format("{} at {:.0f} Hz", decibels(analysis.highestGainDb), analysis.highestGainHz)) +
           describeDecay(analysis) +
           fact("plan", fmt::format("live, at block {}: {}", blockFrames, toString(livePlan))) +
           fact("", "offline: " + toString(offlinePlan));
}

void writePlot(const Description& description, const Arguments& arguments) {
    for (const fs::path& file : description.stored.files)
        if (std::error_code absent; fs::equivalent(file, arguments.plotFile, absent))
            throw Error(toUtf8(file) +
                        " is the response, and would be lost: choose another name for the plot");
    OutputFile output(arguments.plotFile, arguments.force ? Existing::replace : Existing::refuse);
    output.file().write(plot(description));
    output.commit();
}

int run(const Arguments& arguments) {
    const std::vector<fs::path>& files = arguments.sound.response;
    if (files.empty())
        throw UsageError("name a response, as in: longtail info hall.wav");
    const bool areOne = files.size() == 1 || arguments.sound.layout || placesInSet(files);
    if (!arguments.plotFile.empty() && (!areOne || extensionOf(arguments.plotFile) != "svg"))
        throw UsageError("--plot draws one response, to a file whose name ends in .svg");
    cleanUpOnSignals();

    if (areOne) {
        const Description description = examine(files, arguments);
        if (!arguments.plotFile.empty())
            writePlot(description, arguments);
        printResult(arguments.json ? toJson(description) : describe(description));
        return 0;
    }

    int status = 0;
    std::vector<std::string> documents;
    for (const fs::path& file : files) {
        try {
            const Description description = examine({file}, arguments);
            if (arguments.json)
                documents.push_back(toJson(description));
            else
                printResult(describe(description) + '\n');
        } catch (const Error& error) {
            printError(error.what());
            status = 1;
        }
    }
    if (arguments.json)
        printResult(toJsonArray(documents));
    return status;
}

} // namespace

Command infoCommand() {
    const auto held = std::make_shared<Arguments>();
    Arguments& to = *held;
    std::vector<Option> options{{"RESPONSE", "...",
                                 "Files or builtin:NAME. A set, or files with --layout, make one\nresponse; "
                                 "others are described in turn",
                                 [&to](Text text) { to.sound.response.push_back(fromUtf8(text)); },
                                 responseOffer()}};
    to.sound.addLayoutOptions(options);
    options.insert(options.end(), {{"--inputs", "N", "Lay it out for an input of this many channels",
                                    [&to](Text text) { to.inputs = parseCount(text, 1, limits::channels); }},
                                   {"--rate", "HZ", "Describe it at this rate (default: its own, or 48000)",
                                    [&to](Text text) {
                                        to.sampleRateHz =
                                            parseCount(text, static_cast<std::size_t>(limits::lowestRateHz),
                                                       static_cast<std::size_t>(limits::highestRateHz));
                                    }},
                                   {"--block", "N", "Show the live plan for this block size (default: 128)",
                                    [&to](Text text) { to.blockFrames = parseCount(text, 1, 1 << 20); }},
                                   {"--plot",
                                    "FILE.svg",
                                    "Draw the waveform, the decay and the frequency response",
                                    [&to](Text text) { to.plotFile = fromUtf8(text); },
                                    {.files = true}},
                                   flag("-f,--force", "Replace an existing plot", to.force),
                                   flag("--json", "Print the description as JSON", to.json)});
    return {"info", "Describe a response: its format, layout, gain, decay and plan",
            "  longtail info hall.wav\n"
            "  longtail info builtin:plate --plot plate.svg\n"
            "  longtail info cabinets/*.wav --json",
            std::move(options), [held] { return run(*held); }};
}

} // namespace longtail::cli
