// What a batch is to do: made from inputs and folders, or read from a list.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace longtail {

struct Job {
    std::filesystem::path input;
    std::filesystem::path output;
    std::vector<std::filesystem::path> response; ///< Empty for the batch's own.
};

/// A file goes straight into `folder`; the audio files below a folder keep their relative paths. Without an
/// `extension` each keeps its own, or becomes WAV where that cannot be written.
/// Throws Error for a folder that cannot be read or holds no audio.
std::vector<Job> jobsFor(const std::vector<std::filesystem::path>& inputs,
                         const std::filesystem::path& folder, const std::string& extension);

/// A line for each job: input, response and output, split by tabs. Throws Error with the line and the cause.
std::vector<Job> parseJobs(std::string_view text, const std::string& fileName);

/// Throws Error when two jobs share an output, or an output is an input, a response or one of `alsoRead`.
void requireSeparateOutputs(const std::vector<Job>& jobs, const std::vector<std::filesystem::path>& alsoRead);

} // namespace longtail
