// Running whole programs, ours and the peers', on files in memory.
#pragma once

#include "Files/AudioWriter.h"
#include "Probe.h"

namespace longtail::bench {

/// The current folder while it lives: a new one in memory, so that no disk is measured.
class WorkFolder {
public:
    WorkFolder();
    ~WorkFolder();
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    std::filesystem::path path_;
};

/// From start to exit. What it prints goes to `printed.txt`. Throws Error if it fails.
double secondsToRun(std::vector<std::string> words);

/// Repeats `audio` until the file has `frames` frames.
void writeFile(const std::filesystem::path& path, ConstChannels audio, std::size_t frames, double rateHz,
               SampleFormat samples);

/// Throws Error unless the first `seconds` of the file are the probe's output.
void checkFile(const std::filesystem::path& path, double seconds, const Probe& probe, double limitDb);

} // namespace longtail::bench
