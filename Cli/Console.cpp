#include "Console.h"

#include "Files/File.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include <unistd.h>

namespace longtail::cli {
namespace {

constexpr const char* clearLine = "\r\x1b[K";
std::atomic<bool> barIsShowing = false;

/// A file's name may hold control characters, which a terminal would obey.
std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; }, '?');
    return text.ends_with('\n') ? text : text + '\n';
}

} // namespace

void printResult(const std::string& text) {
    File output = File::openStream("-");
    output.write(printable(text));
    output.close();
}

void printMessage(const std::string& text) {
    std::fputs(((barIsShowing.exchange(false) ? clearLine : "") + printable(text)).c_str(), stderr);
}

void printWarning(const std::string& text) {
    printMessage("longtail: warning: " + text);
}

void printError(const std::string& text) {
    printMessage("longtail: " + text);
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::string decibels(double db, const char* unit) {
    return std::abs(db) < 0.005 ? fmt::format("0.00 {}", unit) : fmt::format("{:+.2f} {}", db, unit);
}

std::string duration(double seconds) {
    if (seconds < 1)
        return fmt::format("{:.3g} ms", std::min(1000 * seconds, 999.0));
    if (seconds < 60)
        return fmt::format("{:.2f} s", seconds);
    const long whole = std::lround(seconds);
    return fmt::format("{} min {} s", whole / 60, whole % 60);
}

std::string fact(const std::string& name, const std::string& text) {
    return fmt::format("  {:9}{}\n", name, text);
}

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && isTerminal(stderr)) {}

ProgressBar::~ProgressBar() {
    if (barIsShowing.exchange(false))
        std::fputs(clearLine, stderr);
}

void ProgressBar::show(std::optional<double> share, const std::string& text) {
    const auto now = std::chrono::steady_clock::now();
    if (!enabled_ || now - shown_ < std::chrono::milliseconds(100))
        return;
    shown_ = now;
    std::string bar;
    if (share) {
        const double done = std::clamp(*share, 0.0, 1.0);
        bar = fmt::format("[{:<30}] {:3.0f} %  ", std::string(static_cast<std::size_t>(30 * done), '#'),
                          100 * done);
    }
    barIsShowing = true;
    std::fputs((clearLine + bar + text).c_str(), stderr);
}

} // namespace longtail::cli
