// Results go to standard output; messages and progress to standard error.
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string>

namespace longtail::cli {

/// Each of these ends its text with a newline. The first throws Error if it cannot be written.
void printResult(const std::string& text);
void printMessage(const std::string& text);
void printWarning(const std::string& text);
void printError(const std::string& text);

bool isTerminal(std::FILE* stream);

/// `+3.00 dB`, with no sign on zero.
std::string decibels(double db, const char* unit = "dB");

/// `250 ms`, `3.20 s`, `10 min 3 s`.
std::string duration(double seconds);

/// `  name    text` and a newline, for a block of facts.
std::string fact(const std::string& name, const std::string& text);

/// Shows only on a terminal, and only once the job has taken long enough to need it. Any message replaces it.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted);
    ~ProgressBar();

    /// Without a share there is just the text.
    void show(std::optional<double> share, const std::string& text);

private:
    bool enabled_;
    std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

} // namespace longtail::cli
