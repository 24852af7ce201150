#include "Files/Jobs.h"

#include "Core/Error.h"
#include "Core/Text.h"
#include "Files/AudioReader.h"
#include "Files/AudioWriter.h"
#include "Files/TextLines.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace longtail {
namespace {

namespace fs = std::filesystem;

bool isReadable(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator entries(folder, error);
    return !error;
}

/// Leaves out hidden files, and the output folder if it lies within. A folder that cannot be read is listed
/// itself, and so fails as one job.
std::vector<fs::path> audioBelow(const fs::path& folder, const fs::path& outputFolder) {
    std::vector<fs::path> files;
    std::error_code error;
    std::error_code ignored;
    fs::path reached = folder;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        reached = entry->path();
        const bool isFolder = entry->is_directory(ignored);
        if (toUtf8(reached.filename()).starts_with('.') ||
            (isFolder && fs::equivalent(reached, outputFolder, ignored)))
            entry.disable_recursion_pending();
        else if (isFolder ? !isReadable(reached)
                          : std::ranges::count(audioExtensions(), extensionOf(reached)) > 0) {
            entry.disable_recursion_pending();
            files.push_back(reached);
        }
    }
    if (error)
        throw Error("cannot read " + toUtf8(reached) + ": " + error.message());
    if (files.empty())
        throw Error(toUtf8(folder) + " holds no audio files");
    std::ranges::sort(files);
    return files;
}

std::vector<std::string> cellsOf(std::string_view line) {
    std::vector<std::string> cells;
    while (!line.empty()) {
        const std::size_t end = std::min(line.find('\t'), line.size());
        std::string_view cell = trimmed(line.substr(0, end));
        // As spreadsheets save some cells.
        if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"'))
            cell = cell.substr(1, cell.size() - 2);
        if (!cell.empty())
            cells.emplace_back(cell);
        line = trimmed(line.substr(end));
    }
    return cells;
}

/// One spelling for each file, through links. It asks about each folder once.
class Spelling {
public:
    std::string of(const fs::path& file) {
        std::error_code ignored;
        if (fs::is_symlink(file, ignored))
            return toUtf8(resolved(file));
        const auto [folder, isNew] = folders_.try_emplace(toUtf8(file.parent_path()));
        if (isNew)
            folder->second = resolved(file.has_parent_path() ? file.parent_path() : ".");
        return toUtf8(folder->second / file.filename());
    }

private:
    static fs::path resolved(const fs::path& path) {
        std::error_code error;
        const fs::path result = fs::weakly_canonical(fs::absolute(path, error), error);
        return error ? path : result;
    }

    std::unordered_map<std::string, fs::path> folders_;
};

} // namespace

std::vector<Job> jobsFor(const std::vector<fs::path>& inputs, const fs::path& folder,
                         const std::string& extension) {
    std::vector<Job> jobs;
    const auto add = [&](const fs::path& input, fs::path name) {
        if (!extension.empty() || !containerFor(name))
            name.replace_extension(extension.empty() ? "wav" : extension);
        jobs.push_back({input, folder / name});
    };
    for (const fs::path& input : inputs) {
        if (std::error_code ignored; !fs::is_directory(input, ignored))
            add(input, input.filename());
        else
            for (const fs::path& file : audioBelow(input, folder))
                add(file, file.lexically_relative(input));
    }
    return jobs;
}

std::vector<Job> parseJobs(std::string_view text, const std::string& fileName) {
    std::vector<Job> jobs;
    forEachLine(text, fileName, [&](std::string_view line, std::size_t) {
        const std::vector<std::string> cells = cellsOf(line);
        if (line.starts_with('#') || cells.empty())
            return;
        if (cells.size() != 3)
            throw Error(
                fmt::format("it has {}, and a job is an input, a response and an output, split by tabs",
                            counted(cells.size(), "column")));
        if (jobs.empty() && lowerCase(cells[0]) == "input" && lowerCase(cells[2]) == "output")
            return;
        if (std::ranges::count(cells, "-") > 0)
            throw Error("a job cannot use standard input or output");
        jobs.push_back({fromUtf8(cells[0]), fromUtf8(cells[2]), {fromUtf8(cells[1])}});
    });
    if (jobs.empty())
        throw Error(fileName + " holds no jobs");
    return jobs;
}

void requireSeparateOutputs(const std::vector<Job>& jobs, const std::vector<fs::path>& alsoRead) {
    Spelling spelling;
    std::unordered_map<std::string, const Job*> writers;
    for (const Job& job : jobs)
        if (const auto [first, isNew] = writers.emplace(spelling.of(job.output), &job); !isNew)
            throw Error(fmt::format("{} and {} would both be written to {}", toUtf8(first->second->input),
                                    toUtf8(job.input), toUtf8(job.output)));

    const auto requireUnwritten = [&](const fs::path& file) {
        if (writers.contains(spelling.of(file)))
            throw Error(toUtf8(file) +
                        " is both an input and an output, and would be lost: choose another output");
    };
    std::ranges::for_each(alsoRead, requireUnwritten);
    for (const Job& job : jobs) {
        requireUnwritten(job.input);
        std::ranges::for_each(job.response, requireUnwritten);
    }
}

} // namespace longtail
