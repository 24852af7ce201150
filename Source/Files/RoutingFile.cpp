#include "Files/RoutingFile.h"

#include "Core/Naming.h"
#include "Core/Parallel.h"
#include "Core/Text.h"
#include "Files/TextLines.h"
#include "Response/Transform.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace longtail {
namespace {

namespace fs = std::filesystem;
using Ends = std::pair<std::size_t, std::size_t>;

/// The rate by which the length of a script without audio is limited.
constexpr double usualRateHz = 48'000;

/// One addition to a path, already cut to the maximum length.
struct Term {
    const Impulse* impulse = nullptr;
    Taps channel;                 ///< Of a file.
    std::span<const float> audio; ///< The part of it that is used.
    std::size_t start = 0;
    std::size_t frames = 0;
};

struct Cell {
    std::vector<Term> terms;
    const Impulse* copy = nullptr;
    std::size_t channel = 0;

    std::size_t frames() const {
        std::size_t end = 0;
        for (const Term& term : terms)
            end = std::max(end, term.start + term.frames);
        return end;
    }
};

std::vector<float> hilbert(std::size_t length) {
    const std::size_t centre = length / 2;
    std::vector<float> taps(length);
    for (std::size_t distance = 1; distance < centre; distance += 2) {
        const double angle = std::numbers::pi * static_cast<double>(distance);
        taps[centre - distance] =
            static_cast<float>(2 / angle * (0.43 + 0.57 * std::cos(angle / static_cast<double>(centre))));
        taps[centre + distance] = -taps[centre - distance];
    }
    return taps;
}

Taps tapsOf(const Cell& cell) {
    if (const Term& only = cell.terms.front(); cell.terms.size() == 1 && only.channel &&
                                               only.impulse->gain == 1 && only.start == 0 &&
                                               only.frames == only.channel->size())
        return only.channel;
    std::vector<float> taps(cell.frames());
    for (const auto& [impulse, channel, audio, start, frames] : cell.terms) {
        const std::vector<float> made =
            impulse->kind == Impulse::Kind::hilbert ? hilbert(impulse->length) : std::vector{1.0F};
        addScaled(taps, (impulse->kind == Impulse::Kind::read ? audio : made).first(frames), impulse->gain,
                  start);
    }
    return makeTaps(std::move(taps));
}

class Builder {
public:
    Builder(const RoutingScript& script, const fs::path& scriptFile, const AudioLoader& loadAudio)
        : script_(script), scriptFile_(scriptFile), loadAudio_(loadAudio) {}

    StoredResponse build(std::size_t threads) {
        for (const Impulse& impulse : script_.impulses)
            naming(placeOf(impulse.line), [&] { run(impulse); });
        naming(placeOf(script_.sizeLine), [&] { requireRoom(); });

        std::vector<const Cell*> filled;
        std::size_t taps = 0;
        for (auto& [ends, cell] : cells_)
            if (!cell.terms.empty()) {
                cell.channel = filled.size();
                filled.push_back(&cell);
                taps += cell.frames();
            }
        stored_.channels.resize(filled.size());
        parallelFor(filled.size(), threadsToCopy(taps, threads),
                    [&](std::size_t channel) { stored_.channels[channel] = tapsOf(*filled[channel]); });
        stored_.routing = script_.routing;
        for (const auto& [ends, cell] : cells_)
            stored_.routing->routes.push_back({ends.first, ends.second, originalOf(cell).channel});
        if (cells_.empty())
            throw Error(toUtf8(scriptFile_) + " defines no impulse");
        return std::move(stored_);
    }

private:
    std::string placeOf(std::size_t line) const { return place(toUtf8(scriptFile_), line); }

    void warn(const Impulse& impulse, const std::string& text) {
        stored_.warnings.push_back(placeOf(impulse.line) + ": " + text);
    }

    void run(const Impulse& impulse) {
        const Ends ends{impulse.input, impulse.output};
        const auto existing = cells_.find(ends);
        if (impulse.kind == Impulse::Kind::copy) {
            if (existing != cells_.end())
                warn(impulse, "the copy replaces what this path held");
            cells_[ends] = {.copy = &impulse};
            return;
        }
        if (existing != cells_.end() && existing->second.copy != nullptr)
            return warn(impulse, "ignored, as in jconvolver: this path is a copy of another");

        Term term{.impulse = &impulse, .start = impulse.delay, .frames = 1};
        if (impulse.kind == Impulse::Kind::hilbert) {
            term.start -= impulse.length / 2;
            term.frames = impulse.length;
        } else if (impulse.kind == Impulse::Kind::read) {
            term.channel = channelFor(impulse);
            term.audio = partFor(impulse, *term.channel);
            term.frames = term.audio.size();
        }
        const std::size_t room = script_.longestFrames - std::min(term.start, script_.longestFrames);
        if (term.frames > room)
            warn(impulse, fmt::format("{} past the maximum length of {} cut off",
                                      counted(term.frames - room, "frame"), script_.longestFrames));
        term.frames = std::min(term.frames, room);
        if (term.frames > 0)
            cells_[ends].terms.push_back(term);
    }

    /// From the current folder, as jconvolver looks; then from the script's, with its `/cd` and without.
    fs::path locate(const Impulse& impulse) const {
        const fs::path named = impulse.folder / impulse.file;
        const fs::path beside = scriptFile_.parent_path();
        std::error_code ignored;
        for (const fs::path& path :
             {named, beside / named, beside / impulse.file.relative_path(), beside / impulse.file.filename()})
            if (fs::is_regular_file(path, ignored))
                return path == "-" ? "./-" : path;
        throw Error("cannot find " + toUtf8(named) + ", neither there nor beside the routing file");
    }

    const StoredResponse& load(const fs::path& file) {
        if (const auto found = audio_.find(file); found != audio_.end())
            return found->second;
        const StoredResponse& audio = audio_[file] = loadAudio_(file);
        if (stored_.sampleRateHz != 0 && audio.sampleRateHz != stored_.sampleRateHz)
            throw Error(fmt::format("{} is at {} Hz and the files before it are at {} Hz; they must agree",
                                    toUtf8(file), audio.sampleRateHz, stored_.sampleRateHz));
        stored_.sampleRateHz = audio.sampleRateHz;
        stored_.warnings.insert(stored_.warnings.end(), audio.warnings.begin(), audio.warnings.end());
        stored_.files.push_back(file);
        return audio;
    }

    Taps channelFor(const Impulse& impulse) {
        const std::vector<Taps>& channels = load(locate(impulse)).channels;
        if (impulse.channel >= channels.size())
            throw Error(fmt::format("{} has {}, so there is no channel {}", toUtf8(impulse.file),
                                    counted(channels.size(), "channel"), impulse.channel + 1));
        return channels[impulse.channel];
    }

    std::span<const float> partFor(const Impulse& impulse, std::span<const float> all) {
        const std::string name = toUtf8(impulse.file);
        if (impulse.offset >= all.size())
            throw Error(fmt::format("the offset lies past the end of {}, which has {}", name,
                                    counted(all.size(), "frame")));
        const std::span<const float> rest = all.subspan(impulse.offset);
        if (impulse.length > rest.size())
            warn(impulse, fmt::format("{} ends {} short of the length", name,
                                      counted(impulse.length - rest.size(), "frame")));
        return impulse.length == 0 ? rest : rest.first(std::min(impulse.length, rest.size()));
    }

    void requireRoom() const {
        const double rateHz = stored_.sampleRateHz == 0 ? usualRateHz : stored_.sampleRateHz;
        if (const double seconds = static_cast<double>(script_.longestFrames) / rateHz;
            seconds > limits::pathSeconds)
            throw Error(fmt::format("the maximum length is {:.0f} s at {} Hz, and the limit is {} s", seconds,
                                    rateHz, limits::pathSeconds));
        double taps = 0;
        for (const auto& [ends, cell] : cells_)
            taps += static_cast<double>(cell.frames());
        requireRoomForTaps(taps);
    }

    const Cell& originalOf(const Cell& start) const {
        const Cell* cell = &start;
        for (std::size_t links = 0; cell->copy != nullptr; ++links) {
            const auto found = cells_.find({cell->copy->fromInput, cell->copy->fromOutput});
            if (found == cells_.end() || links == limits::channels)
                throw Error(placeOf(start.copy->line) + ": the path to copy from holds no impulse");
            cell = &found->second;
        }
        return *cell;
    }

    const RoutingScript& script_;
    const fs::path& scriptFile_;
    const AudioLoader& loadAudio_;
    std::map<fs::path, StoredResponse> audio_;
    std::map<Ends, Cell> cells_;
    StoredResponse stored_{.calibrated = true, .format = "jconvolver routing file"};
};

} // namespace

StoredResponse runRouting(const RoutingScript& script, const fs::path& scriptFile,
                          const AudioLoader& loadAudio, std::size_t threads) {
    return Builder(script, scriptFile, loadAudio).build(threads);
}

} // namespace longtail
