#include "Console.h"
#include "Description.h"
#include "Files/Utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace longtail::cli {
namespace {

constexpr double left = 64;
constexpr double width = 870;
constexpr double height = 170;
constexpr std::size_t columns = 870;
constexpr std::array colours{"#1f6fb2", "#d9641e", "#2e9457", "#9a4fb0"};

/// Markup becomes a character reference, and a control character, which XML forbids, a question mark.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char byte : validUtf8(text))
        if (byte == '<' || byte == '>' || byte == '&')
            result += fmt::format("&#{};", static_cast<int>(byte));
        else
            result += static_cast<unsigned char>(byte) < ' ' ? '?' : byte;
    return result;
}

std::string label(double x, double y, const char* anchor, const std::string& text,
                  const std::string& style = "") {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", x, y, anchor,
                       style, escaped(text));
}

/// 1, 2 or 5 times a power of ten, which cuts `range` into at most `most` parts.
double roundStep(double range, double most) {
    const double power = std::pow(10, std::floor(std::log10(range / most)));
    for (const double factor : {1, 2, 5})
        if (range / (factor * power) <= most)
            return factor * power;
    return 10 * power;
}

/// One chart. Across, positions run from 0 to 1; upwards, from `lowest` to `highest`.
class Panel {
public:
    Panel(double top, const std::string& title, double lowest, double highest, const char* unit)
        : top_(top), lowest_(lowest), highest_(highest) {
        svg = label(left, top - 8, "start", title, " font-weight=\"bold\"");
        const double step = roundStep(highest - lowest, 6);
        for (auto mark = std::lround(std::ceil(lowest / step)); static_cast<double>(mark) * step <= highest;
             ++mark) {
            const double value = static_cast<double>(mark) * step;
            svg += fmt::format("<path d=\"M{} {:.1f}h{}\" stroke=\"#ddd\"/>\n", left, y(value), width) +
                   label(left - 6, y(value) + 4, "end", fmt::format("{:.3g}{}", value, unit));
        }
        svg += fmt::format("<path d=\"M{} {}h{}v{}H{}z\" fill=\"none\" stroke=\"#999\"/>\n", left, top, width,
                           height, left);
    }

    void mark(double position, const std::string& text) {
        const double x = left + position * width;
        svg += fmt::format("<path d=\"M{:.1f} {}v{}\" stroke=\"#ddd\"/>\n", x, top_, height) +
               label(x, top_ + height + 15, "middle", text);
    }

    void markTime(double seconds) {
        const double step = roundStep(seconds, 10);
        for (int index = 0; index * step <= seconds; ++index)
            mark(index * step / seconds, seconds < 1 ? fmt::format("{:.3g} ms", 1000 * index * step)
                                                     : fmt::format("{:.3g} s", index * step));
    }

    void line(const std::vector<float>& values, const char* colour) {
        svg += fmt::format("<polyline fill=\"none\" stroke=\"{}\" stroke-width=\"1.3\" points=\"", colour);
        for (std::size_t column = 0; column < values.size(); ++column)
            svg += fmt::format("{:.1f},{:.1f} ", x(column, values.size()), y(values[column]));
        svg += "\"/>\n";
    }

    void bars(const std::vector<Extent>& extents, const char* colour) {
        const double thickness = std::min(4.0, width / static_cast<double>(extents.size()));
        svg += fmt::format("<path stroke=\"{}\" stroke-width=\"{:.1f}\" opacity=\"0.65\" d=\"", colour,
                           thickness);
        for (std::size_t column = 0; column < extents.size(); ++column)
            svg += fmt::format("M{:.1f} {:.1f}V{:.1f}", x(column, extents.size()) + 0.5,
                               y(extents[column].lowest), y(extents[column].highest));
        svg += "\"/>\n";
    }

    std::string svg;

private:
    static double x(std::size_t column, std::size_t count) {
        return left + width * static_cast<double>(column) / static_cast<double>(count);
    }
    double y(double value) const {
        return top_ + height * std::clamp((highest_ - value) / (highest_ - lowest_), 0.0, 1.0);
    }

    double top_;
    double lowest_;
    double highest_;
};

std::string frequencyPanel(double top, const Response& response, std::size_t outputs) {
    constexpr double lowestHz = 20;
    const double octaves = std::log2(std::min(response.sampleRateHz() / 2, 24'000.0) / lowestHz);
    std::vector<double> frequencies(columns);
    for (std::size_t column = 0; column < columns; ++column)
        frequencies[column] = lowestHz * std::exp2(octaves * static_cast<double>(column) / columns);
    std::vector<std::vector<float>> curves(outputs);
    float highestDb = floorDb;
    for (std::size_t output = 0; output < outputs; ++output) {
        curves[output] = frequencyResponseDb(response, output, frequencies);
        highestDb = std::max(highestDb, std::ranges::max(curves[output]));
    }

    const double ceilingDb = 10 * std::ceil(highestDb / 10 + 0.1);
    Panel panel(top, "Frequency response, smoothed over 1/12 octave", ceilingDb - 60, ceilingDb, " dB");
    for (const int hz : {20, 50, 100, 200, 500, 1'000, 2'000, 5'000, 10'000, 20'000})
        if (const double position = std::log2(hz / lowestHz) / octaves; position <= 1)
            panel.mark(position, hz < 1000 ? fmt::format("{} Hz", hz) : fmt::format("{} kHz", hz / 1000));
    for (std::size_t output = 0; output < outputs; ++output)
        panel.line(curves[output], colours.at(output));
    return panel.svg;
}

} // namespace

std::string plot(const Description& description) {
    const Response& response = description.fitted.response;
    const Analysis& analysis = description.analysis;
    const double seconds = static_cast<double>(response.frames()) / response.sampleRateHz();
    const std::size_t outputs = std::min(response.outputs(), colours.size());
    const std::size_t timeColumns = std::min(columns, response.frames());

    const double reach = 1.05 * std::pow(10, std::max<double>(analysis.peakDb, floorDb) / 20);
    Panel wave(72, "Waveform", -reach, reach, "");
    wave.markTime(seconds);
    std::string legend;
    for (std::size_t output = 0; output < outputs; ++output) {
        wave.bars(waveform(response, output, timeColumns), colours.at(output));
        legend +=
            label(left + width - 70 * static_cast<double>(outputs - 1 - output), 64, "end",
                  fmt::format("output {}", output + 1), fmt::format(" fill=\"{}\"", colours.at(output)));
    }

    Panel decay(300, analysis.rt60Seconds ? "Decay, RT60 " + duration(*analysis.rt60Seconds) : "Decay", -80,
                0, " dB");
    decay.markTime(seconds);
    decay.line(decayCurveDb(response, timeColumns), "#333");

    const std::string& title = description.stored.name;
    const std::size_t titleSize = std::clamp<std::size_t>(1500 / (title.size() + 1), 8, 18);
    return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"960\" height=\"730\" viewBox=\"0 0 960 730\" "
           "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
           "<rect width=\"960\" height=\"730\" fill=\"#fff\"/>\n" +
           label(left, 32, "start", title, fmt::format(" font-size=\"{}\"", titleSize)) + legend + wave.svg +
           decay.svg + frequencyPanel(528, response, outputs) + "</svg>\n";
}

} // namespace longtail::cli
