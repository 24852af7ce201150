#include "Command.h"
#include "Console.h"
#include "Json.h"
#include "Signals.h"
#include "Sound.h"
#include "Summary.h"

#include "Core/Stopwatch.h"
#include "Core/Text.h"
#include "Files/TextLines.h"
#include "Render/Batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace longtail::cli {
namespace {

namespace fs = std::filesystem;
using Text = const std::string&;

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

struct Arguments {
    SoundArguments sound;
    std::vector<fs::path> inputs;
    fs::path output;
    fs::path jobsFile;
    std::string extension;
    RenderOptions render;
    bool force = false;
    bool skipExisting = false;
    bool quiet = false;
    bool json = false;

    bool readsMany() const { return inputs.size() > 1 || (!inputs.empty() && isFolder(inputs[0])); }

    bool writesFolder() const {
        return output != "-" &&
               (!output.has_filename() || isFolder(output) || (readsMany() && !output.has_extension()));
    }
};

void checkJobsCall(const Arguments& arguments) {
    if (!arguments.inputs.empty() || !arguments.output.empty() || !arguments.sound.response.empty() ||
        !arguments.extension.empty())
        throw UsageError("--jobs names every input, response and output, so give none beside it");
}

void checkFilesCall(const Arguments& arguments) {
    if (arguments.inputs.empty())
        throw UsageError("name an input, as in: longtail render dry.wav --ir builtin:hall -o wet.wav");
    if (arguments.output.empty())
        throw UsageError("name an output with -o FILE, or -o FOLDER/");
    const auto pipes = std::ranges::count(arguments.inputs, "-");
    if (pipes + std::ranges::count(arguments.sound.response, "-") > 1 ||
        (pipes > 0 && arguments.writesFolder()))
        throw UsageError("standard input can be read once, and needs -o FILE or -o -");
    if (!arguments.writesFolder() && arguments.readsMany())
        throw UsageError("several inputs go to a folder: end its name with /");
    if (!arguments.writesFolder() && !arguments.extension.empty())
        throw UsageError("--ext is for a folder of outputs; a file's own name sets its format");
    if (arguments.output == "-" && (arguments.json || isTerminal(stdout)))
        throw UsageError(
            "-o - writes audio to standard output, which can be neither a terminal nor shared with --json");
    try {
        if (!arguments.writesFolder() || !arguments.extension.empty())
            outputFormatFor(arguments.writesFolder() ? fromUtf8("*." + arguments.extension)
                                                     : arguments.output,
                            arguments.render.format);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

int renderOne(const Arguments& arguments, const StoredResponse& response, const Stopwatch& stopwatch) {
    const Job job{arguments.inputs[0], arguments.output};
    Outcome outcome;
    if (std::error_code ignored; arguments.skipExisting && fs::is_regular_file(job.output, ignored)) {
        outcome.status = Outcome::Status::skipped;
    } else {
        ProgressBar bar(!arguments.quiet);
        outcome.report =
            render(job.input, response, job.output, arguments.render, [&](std::uint64_t done, auto total) {
                bar.show(total ? std::optional(static_cast<double>(done) / static_cast<double>(*total))
                               : std::nullopt,
                         total ? "" : counted(done, "frame"));
                return true;
            });
    }

    std::ranges::for_each(outcome.report.warnings, printWarning);
    if (arguments.json)
        printResult(toJson(job, outcome));
    else if (!arguments.quiet)
        printMessage(summarise(job, outcome, arguments.render, stopwatch.seconds()));
    return 0;
}

int renderMany(const Arguments& arguments, const std::vector<Job>& jobs,
               std::optional<StoredResponse> response, const Stopwatch& stopwatch) {
    ProgressBar bar(!arguments.quiet);
    std::size_t ended = 0;
    std::set<std::string> warned;
    const auto onOutcome = [&](const Job& job, const Outcome& outcome) {
        const std::string input = toUtf8(job.input);
        if (outcome.status == Outcome::Status::failed)
            printError(outcome.error.find(input) == std::string::npos ? input + ": " + outcome.error
                                                                      : outcome.error);
        for (const std::string& warning : outcome.report.warnings)
            if (warned.insert(warning).second)
                printWarning(warning);
        ++ended;
        bar.show(static_cast<double>(ended) / static_cast<double>(jobs.size()),
                 fmt::format("{} of {} files", ended, jobs.size()));
    };
    const std::vector<Outcome> outcomes =
        renderBatch(jobs, arguments.render, {std::move(response), arguments.skipExisting, onOutcome});
    if (arguments.json)
        printResult(toJson(jobs, outcomes, stopwatch.seconds()));
    else if (!arguments.quiet)
        printMessage(summarise(jobs, outcomes, arguments.render, stopwatch.seconds()));
    return std::ranges::count(outcomes, Outcome::Status::failed, &Outcome::status) > 0 ? 1 : 0;
}

int run(Arguments& arguments) {
    const Stopwatch stopwatch;
    (arguments.jobsFile.empty() ? checkFilesCall : checkJobsCall)(arguments);
    if (arguments.force && arguments.skipExisting)
        throw UsageError("--force and --skip-existing contradict each other");
    cleanUpOnSignals();

    const Preset preset = arguments.sound.preset();
    RenderOptions& options = arguments.render;
    options.layout = preset.response.layout;
    options.channel = preset.response.channel;
    options.settings = preset.settings;
    options.device = arguments.sound.device;
    options.threads = arguments.sound.threads;
    options.existing = arguments.force ? Existing::replace : Existing::refuse;

    if (!arguments.jobsFile.empty()) {
        // A preset's layout and channel go with its own response.
        options.layout = arguments.sound.layout.value_or(Layout::automatic);
        options.channel = arguments.sound.channel;
        constexpr std::size_t largestList = 256 << 20;
        File list = File::open(arguments.jobsFile);
        return renderMany(arguments, parseJobs(readText(list, largestList), list.name()), std::nullopt,
                          stopwatch);
    }
    const StoredResponse response =
        loadNamedResponse(preset.response, arguments.quiet, arguments.sound.threads);
    if (!arguments.writesFolder())
        return renderOne(arguments, response, stopwatch);
    return renderMany(arguments, jobsFor(arguments.inputs, arguments.output, arguments.extension), response,
                      stopwatch);
}

double parsePeak(const std::string& text) {
    const double db = parseNumber(trimmed(text.substr(0, lowerCase(text).find("db"))));
    if (std::abs(db) > 120)
        throw Error(text + " is not a level from -120 to 120 dB");
    return db;
}

} // namespace

Command renderCommand() {
    const auto held = std::make_shared<Arguments>();
    Arguments& to = *held;
    std::vector<Option> options{
        {"INPUT",
         "...",
         "Audio files or folders; - is standard input",
         [&to](Text text) { to.inputs.push_back(fromUtf8(text)); },
         {.files = true}},
        {"-o,--output",
         "FILE",
         "A .wav, .aiff, .caf, .w64 or .flac file, a FOLDER/, or - for\nstandard output",
         [&to](Text text) { to.output = fromUtf8(text); },
         {.files = true}}};
    to.sound.addOptions(options);
    options.insert(
        options.end(),
        {choice("--format", "The samples (default: f32, but s24 for FLAC)", {"f32", "s16", "s24", "s32"},
                [&to](std::size_t index) { to.render.format = static_cast<SampleFormat>(index); }),
         {"--peak", "DB", "Bring each output's peak to this level",
          [&to](Text text) { to.render.peakDb = parsePeak(text); }},
         choice("--tail", "Let the response ring out (default), or end with the input", {"keep", "cut"},
                [&to](std::size_t index) { to.render.tail = static_cast<Tail>(index); }),
         {"--block", "N", "Stream through the live engine N frames at a time, as a host would",
          [&to](Text text) { to.render.blockFrames = parseCount(text, 1, 1 << 20); }},
         {"--jobs",
          "FILE",
          "A line for each job: input, response and output, split by tabs",
          [&to](Text text) { to.jobsFile = fromUtf8(text); },
          {.files = true}},
         {"--ext",
          "NAME",
          "The container for a folder of outputs (default: each input's own)",
          [&to](Text text) { to.extension = text.substr(text.starts_with('.') ? 1 : 0); },
          {{"wav", "aiff", "caf", "w64", "flac"}}},
         flag("--skip-existing", "Leave out inputs whose output exists, to resume a batch", to.skipExisting),
         flag("-f,--force", "Replace existing outputs", to.force),
         flag("-q,--quiet", "Print only warnings and errors", to.quiet),
         flag("--json", "Print the summary as JSON, on standard output", to.json)});
    return {"render", "Convolve audio files with a response",
            "  longtail render dry.wav --ir builtin:hall --mix 30 -o wet.wav\n"
            "  longtail render guitar.flac --ir cabinet.wav --peak -1 -o amp.flac\n"
            "  longtail render mix.wav --ir \"hall L.wav\" --ir \"hall R.wav\" -o hall.wav\n"
            "  longtail render clips/ --ir room.conf -o out/ --ext flac --skip-existing\n"
            "  ffmpeg -i in.m4a -f wav - | longtail render - --ir eq.txt -o - | ffmpeg -i - out.opus",
            std::move(options), [held] { return run(*held); }};
}

} // namespace longtail::cli
