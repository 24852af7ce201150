#include "Files/Coefficients.h"

#include "Core/Error.h"
#include "Core/Text.h"
#include "Files/TextLines.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace longtail {
namespace {

/// Beyond any filter, and well within what integers look like when they are read as floats.
constexpr double largestTap = 1e12;

/// Words before the first number, unless they spell a number that is not finite.
bool isTitle(std::string_view line) {
    if ((line[0] & 0x80) != 0) { // A letter of any script, but not a typeset sign or space before a number.
        const std::size_t digit = line.find_first_of("0123456789");
        const auto isLetter = [](char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; };
        return digit == std::string_view::npos ? !line.ends_with("∞")
                                               : std::ranges::any_of(line.substr(0, digit), isLetter);
    }
    const std::string lower = lowerCase(std::string(line));
    return lower[0] >= 'a' && lower[0] <= 'z' && lower != "nan" && lower != "inf" && lower != "infinity";
}

class TextReader {
public:
    explicit TextReader(std::string_view text)
        : inHeader_(lowerCase(std::string(text.substr(0, 8192))).find("* data start") != std::string::npos),
          wizard_(inHeader_) {}

    void readLine(std::string_view line) {
        if (line[0] == '*' && lowerCase(std::string(line)).find("* data start") != std::string::npos)
            inHeader_ = false;
        const std::size_t comment = std::min(line.find("//"), line.find_first_of("#%"));
        std::string_view value = trimmed(line.substr(0, comment));
        if (value.empty() || value[0] == '*' || value[0] == ';')
            return;

        const std::string label = lowerCase(std::string(line.substr(std::min(comment, line.size()))));
        const bool isInterval = label.find("sample interval") != std::string::npos;
        if (isInterval && !inHeader_)
            throw Error("this looks like Room EQ Wizard's header, but no \"* Data start\" line follows it");
        if (isInterval)
            setRate(1 / number(value));
        else if (inHeader_ && label.find("response length") != std::string::npos)
            declaredTaps = number(value);
        else if (!inHeader_)
            readTap(value);
    }

    std::vector<float> taps;
    double sampleRateHz = 0;
    double declaredTaps = 0;
    std::string title;

private:
    /// In other text, `1,5` might be two columns. Room EQ Wizard writes one.
    double number(std::string_view text) const {
        if (!wizard_)
            return parseNumber(text);
        std::string withPoint(text);
        std::ranges::replace(withPoint, ',', '.');
        return parseNumber(withPoint);
    }

    void setRate(double rateHz) {
        // The interval is printed to a limited number of digits.
        sampleRateHz = std::abs(rateHz - std::round(rateHz)) < 1e-5 * rateHz ? std::round(rateHz) : rateHz;
        requireSampleRate(sampleRateHz);
    }

    void readTap(std::string_view text) {
        if (taps.empty() && isTitle(text)) {
            title = title.empty() ? text : title;
            return;
        }
        if (text.ends_with(',') || text.ends_with(';')) // Pasted from an array or a spreadsheet.
            text.remove_suffix(1);
        if (text.find_first_of(" \t;") != std::string_view::npos && !isTitle(text))
            throw Error(excerpt(text) + " has several columns, and a coefficient file has one number a line");
        const double tap = number(text);
        if (std::abs(tap) > largestTap)
            throw Error(excerpt(text) + " is too large for a coefficient");
        taps.push_back(static_cast<float>(tap));
    }

    bool inHeader_;
    bool wizard_;
};

} // namespace

StoredResponse parseCoefficients(std::string_view text, const std::string& fileName) {
    TextReader reader(text);
    forEachLine(text, fileName, [&](std::string_view line, std::size_t) { reader.readLine(line); });
    if (reader.taps.empty())
        throw Error(fileName + " is not an audio file, and holds no coefficients");

    StoredResponse stored{
        .sampleRateHz = reader.sampleRateHz, .calibrated = true, .format = "text coefficients"};
    if (!reader.title.empty())
        stored.warnings.push_back(fmt::format("{}: took {} for a title", fileName, excerpt(reader.title)));
    if (const auto taps = static_cast<double>(reader.taps.size()); taps < reader.declaredTaps)
        stored.warnings.push_back(fmt::format("{} is cut short: {} of its {} coefficients are missing",
                                              fileName, reader.declaredTaps - taps, reader.declaredTaps));
    stored.channels = {makeTaps(std::move(reader.taps))};
    return stored;
}

StoredResponse decodeCoefficients(std::string_view bytes, std::size_t sampleBytes,
                                  const std::string& fileName) {
    const std::string format = fmt::format("little-endian {}-bit floats", 8 * sampleBytes);
    if (bytes.size() % sampleBytes != 0)
        throw Error(fmt::format("{} is not {}: its {} bytes are no multiple of {}", fileName, format,
                                bytes.size(), sampleBytes));
    std::vector<float> taps(bytes.size() / sampleBytes);
    double largest = 0;
    for (std::size_t frame = 0; frame < taps.size(); ++frame) {
        double tap = 0;
        std::memcpy(sampleBytes == sizeof tap ? static_cast<void*>(&tap) : &taps[frame],
                    &bytes[frame * sampleBytes], sampleBytes);
        tap += taps[frame];
        if (!(std::abs(tap) <= largestTap))
            throw Error(fmt::format("{} has NaN, infinity or a huge value at frame {}: it must hold {}",
                                    fileName, frame, format));
        taps[frame] = static_cast<float>(tap);
        largest = std::max(largest, std::abs(tap));
    }
    if (largest > 0 && largest < 1 / largestTap)
        throw Error(fmt::format("{} has only vanishingly small values: it must hold {}", fileName, format));
    return {.channels = {makeTaps(std::move(taps))}, .calibrated = true, .format = "headerless " + format};
}

} // namespace longtail
