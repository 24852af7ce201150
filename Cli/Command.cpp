#include "Command.h"

#include "Core/Text.h"
#include "Files/TextLines.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace longtail::cli {
namespace {

std::size_t parseChoice(const std::string& text, const std::vector<std::string>& words) {
    const auto found = std::ranges::find(words, lowerCase(text));
    if (found == words.end())
        throw Error(fmt::format("{} is not one of {}", excerpt(text), fmt::join(words, ", ")));
    return static_cast<std::size_t>(found - words.begin());
}

} // namespace

std::vector<Command> allCommands() {
    return {renderCommand(), liveCommand(), infoCommand(), devicesCommand()};
}

Option flag(std::string name, std::string help, bool& target) {
    return {std::move(name), "", std::move(help),
            [&target](const std::string& text) { target = parseChoice(text, {"off", "on"}) == 1; }};
}

Option choice(std::string name, std::string help, const std::vector<std::string>& words,
              std::function<void(std::size_t)> take) {
    return {.name = std::move(name),
            .value = fmt::format("{}", fmt::join(words, "|")),
            .help = std::move(help),
            .take = [words, take = std::move(take)](const auto& text) { take(parseChoice(text, words)); },
            .offer = {words}};
}

std::size_t parseCount(const std::string& text, std::size_t lowest, std::size_t highest) {
    const double value = parseNumber(text);
    if (value != std::floor(value) || value < static_cast<double>(lowest) ||
        value > static_cast<double>(highest))
        throw Error(fmt::format("{} is not a whole number from {} to {}", text, lowest, highest));
    return static_cast<std::size_t>(value);
}

} // namespace longtail::cli
