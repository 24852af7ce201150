#include "Editor/Wording.h"

#include "Files/Paths.h"
#include "Response/Builtins.h"

#include <fmt/core.h>

#include <cmath>

namespace longtail {

std::string wording::duration(double seconds) {
    if (seconds >= 0.9995)
        return fmt::format("{:.{}f} s", seconds, seconds < 9.995 ? 2 : 1);
    return fmt::format("{:.{}f} ms", seconds * 1000, seconds > 0 && seconds < 0.00995 ? 1 : 0);
}

std::string wording::clock(double seconds) {
    const auto whole = static_cast<long>(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string wording::rate(double hertz) {
    return fmt::format("{:g} kHz", std::round(hertz / 10) / 100);
}

std::string wording::decibels(double db) {
    const char* sign = db <= -0.05 ? "−" : db >= 0.05 ? "+" : "";
    return fmt::format("{}{:.1f} dB", sign, std::abs(db));
}

std::string wording::capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

std::string wording::sentence(std::string text) {
    using Swap = std::pair<std::string_view, std::string_view>;
    for (const auto& [flag, words] :
         {Swap{" --layout", " layout"}, Swap{" --ir-channel", " the layout menu"}})
        if (const std::size_t at = text.find(flag); at != std::string::npos)
            text.replace(at, flag.size(), words);
    return text.empty() || text.ends_with('.') || text.ends_with(". ") ? text : text + '.';
}

std::string wording::title(const ResponseSource& source) {
    if (source.files.empty())
        return "No response";
    if (source.isBuiltin())
        return capitalised(toUtf8(source.files[0]).substr(builtinPrefix.size()));
    const std::string first = toUtf8(source.files[0].filename());
    return source.files.size() == 1 ? first : fmt::format("{} + {} more", first, source.files.size() - 1);
}

std::string wording::layoutName(Layout layout) {
    switch (layout) {
    case Layout::automatic:
        return "Automatic";
    case Layout::parallel:
        return "Parallel";
    case Layout::trueStereo:
        return "True stereo";
    case Layout::fuma:
        return "B-format, FuMa";
    case Layout::ambix:
        return "B-format, AmbiX";
    case Layout::matrix:
        break;
    }
    return "Matrix";
}

std::string wording::layout(const Status& status) {
    if (!status.shaped || !status.stored)
        return "None";
    if (status.source.channel)
        return fmt::format("Channel {}", *status.source.channel + 1);
    const LayoutChoice& choice = status.shaped->layout;
    const Response& response = status.shaped->response;
    const std::size_t channels = status.stored->channels.size();
    if (choice.layout == Layout::matrix)
        return fmt::format("Matrix {} × {}", response.inputs(), response.outputs());
    if (choice.layout != Layout::parallel)
        return layoutName(choice.layout) + (choice.guessed ? " (guess)" : "");
    if (!status.stored->builtin.empty() && response.inputs() > 2)
        return fmt::format("Mono, on {}", response.outputs());
    return channels == 1 ? "Mono" : channels == 2 ? "Stereo" : fmt::format("Parallel × {}", channels);
}

std::string wording::rates(const Status& status) {
    const double playedHz = status.format.sampleRateHz;
    const double ownHz = status.stored ? status.stored->sampleRateHz : 0;
    if (ownHz == 0 || ownHz == playedHz)
        return rate(playedHz);
    return fmt::format("{:g} → {}", std::round(ownHz / 10) / 100, rate(playedHz));
}

std::string wording::placement(const Placement& placement) {
    if (placement.overloaded)
        return sentence("The CPU cannot keep up with this response, and no GPU helps: " + placement.reason);
    return sentence(placement.device.empty() ? "On the CPU, because " + placement.reason : placement.reason);
}

} // namespace longtail
