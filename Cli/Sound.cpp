#include "Sound.h"

#include "Console.h"
#include "Core/Text.h"
#include "Files/File.h"
#include "Files/Partners.h"
#include "Files/ResponseLoader.h"
#include "Response/Builtins.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace longtail::cli {
namespace {

using Text = const std::string&;

Option settingOption(const SettingInfo& row, std::vector<std::pair<Setting, float>>& settings) {
    const auto take = [&settings, setting = row.setting](Text text) {
        settings.emplace_back(setting, parseSetting(setting, text));
    };
    const std::string group = row.role == SettingInfo::Role::chain ? "Mixing" : "Shaping the response";
    const std::string name = "--" + std::string(row.id);
    if (row.kind == SettingInfo::Kind::toggle)
        return {name, "", std::string(row.help), take, {}, group};
    return {name,
            row.kind == SettingInfo::Kind::choice ? "CHOICE" : "N",
            fmt::format("{}\n({}; default {})", row.help, describeRange(row.setting),
                        formatSetting(row.setting, row.neutral)),
            take,
            {{row.choices.begin(), row.choices.end()}},
            group};
}

Offer layoutOffer() {
    Offer offer;
    for (int layout = 0; layout <= static_cast<int>(Layout::matrix); ++layout)
        offer.words.emplace_back(name(static_cast<Layout>(layout)));
    return offer;
}

Offer presetOffer() {
    Offer offer{.files = true};
    for (const Preset& preset : factoryPresets())
        std::ranges::replace(offer.words.emplace_back(std::string(factoryPrefix) + lowerCase(preset.name)),
                             ' ', '-');
    return offer;
}

} // namespace

void SoundArguments::addLayoutOptions(std::vector<Option>& options) {
    options.push_back(
        {"--layout", "NAME",
         fmt::format("What the response's channels mean:\n{}", fmt::join(layoutOffer().words, ", ")),
         [this](Text text) { layout = parseLayout(lowerCase(text)); }, layoutOffer()});
    options.push_back(
        {"--ir-channel", "N", "Use one channel of the response, counted from 1",
         [this](Text text) { channel = parseCount(text, 1, limits::channels * limits::channels) - 1; }});
}

void SoundArguments::addOptions(std::vector<Option>& options) {
    options.push_back({"--ir", "RESPONSE",
                       fmt::format("An audio file, a coefficient file, a jconvolver .conf, or one of\n{}.\n"
                                   "Repeated: the parts of one matrix, in order",
                                   fmt::join(responseOffer().words, ", ")),
                       [this](Text text) { response.push_back(fromUtf8(text)); }, responseOffer()});
    options.back().isList = true;
    addLayoutOptions(options);
    options.push_back({"--preset", "FILE", "Start from a preset, or factory:NAME; other options override it",
                       [this](Text text) { presetFile = fromUtf8(text); }, presetOffer()});
    options.push_back({"--device",
                       "NAME",
                       "auto, cpu, gpu, or opencl:N from `longtail devices`",
                       [this](Text text) { device = parseDeviceChoice(lowerCase(text)); },
                       {{"auto", "cpu", "gpu", "opencl:0"}}});
    options.push_back({"--threads", "N", "Convolve on at most this many cores (default: all)",
                       [this](Text text) { threads = parseCount(text, 0, 1024); }});
    for (const SettingInfo& row : settingTable())
        if (row.role != SettingInfo::Role::bypass)
            options.push_back(settingOption(row, settings));
}

Preset SoundArguments::preset() const {
    Preset result = presetFile.empty() ? Preset{} : loadPreset(presetFile);
    if (!response.empty())
        result.response = {response};
    result.response.layout = layout.value_or(result.response.layout);
    if (channel)
        result.response.channel = channel;
    for (const auto& [setting, value] : settings)
        result.settings.set(setting, value);
    return result;
}

Offer responseOffer() {
    Offer offer{builtinNames(), true};
    for (std::string& word : offer.words)
        word.insert(0, builtinPrefix);
    return offer;
}

StoredResponse loadNamedResponse(const ResponseSource& source, bool quiet, std::size_t threads) {
    if (source.files.empty())
        throw UsageError("name a response, as in --ir hall.wav or --ir builtin:hall");
    const std::string first = toUtf8(source.files[0]);
    if (std::error_code ignored;
        std::ranges::count(builtinNames(), first) > 0 && !exists(source.files[0], ignored))
        throw Error(
            fmt::format("there is no file named {0}: the built-in response is {1}{0}", first, builtinPrefix));
    StoredResponse stored = loadResponse(source.files, threads);
    if (const auto set = findSet(source.files[0]); !quiet && set.size() > source.files.size()) {
        std::string all;
        for (const std::filesystem::path& file : set)
            all += fmt::format("\n  {}", toUtf8(file));
        printMessage(fmt::format(
            "longtail: note: {} is part of a set. To use it all, name each file, in this order:{}",
            toUtf8(source.files[0].filename()), all));
    }
    return stored;
}

std::string describeLayout(const LayoutChoice& choice, std::size_t inputs, std::size_t outputs) {
    return fmt::format("{}, {} in, {} out ({}{}{})", name(choice.layout), inputs, outputs,
                       choice.guessed ? "a guess: " : "", choice.reason,
                       choice.guessed ? "; --layout changes it" : "");
}

} // namespace longtail::cli
