// An output that appears whole or not at all.
#pragma once

#include "Files/File.h"

namespace longtail {

enum class Existing { refuse, replace };

/// Throws Error when `path` is a folder, or a file that may not be replaced.
void requireWritable(const std::filesystem::path& path, Existing existing);

/// Writes to a nameless or hidden file beside its target, which `commit` puts in place and the destructor
/// otherwise removes. A stream is written directly.
class OutputFile {
public:
    OutputFile(const std::filesystem::path& path, Existing existing);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    File& file() { return file_; }
    void commit();

private:
    void moveIntoPlace() const;

    std::filesystem::path target_;
    Existing existing_;
    std::filesystem::path hidden_; ///< The file's name, if it has one yet.
    File file_;
};

/// For a process that is about to end: removes every uncommitted output, and blocks any thread that would
/// start another. Not for a signal handler.
void abandonOutputs();

} // namespace longtail
