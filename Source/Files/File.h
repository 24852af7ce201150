// Bytes from and to files and pipes. Every failure is an Error that names the file and the system's reason.
#pragma once

#include "Files/Paths.h"

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>

namespace longtail {

/// One that nothing else has, for a file that is not finished.
std::filesystem::path hiddenPathIn(const std::filesystem::path& folder);

class File {
public:
    /// `-` is standard input.
    static File open(const std::filesystem::path& path);

    /// Writes to a stream that exists. `-` is standard output.
    static File openStream(const std::filesystem::path& path);

    /// A new file in `folder`, to write and read. Messages call it `name`. Where the disk allows, it is
    /// nameless, and so goes with the process however that ends. Elsewhere it has a `hiddenPathIn` the
    /// folder.
    static File createIn(const std::filesystem::path& folder, std::string name);

    /// A file without a name in the temporary folder, which goes when it is closed.
    static File scratch();

    /// A second way to write to a file that has a path, from the same position.
    File reopened() const;

    const std::string& name() const { return name_; }

    /// Empty for a stream or a scratch file. That of a nameless file holds only while it is open.
    const std::filesystem::path& path() const { return path_; }
    bool isNameless() const { return nameless_; }

    /// Puts a nameless file, with all that has been written, at `path`. False if something is there already.
    bool appearAs(const std::filesystem::path& path);

    /// Empty for a stream, which cannot seek either.
    std::optional<std::uint64_t> size() const { return size_; }
    std::uint64_t position() const { return position_; }

    /// Fills `bytes`, unless the file ends first.
    std::size_t read(std::span<char> bytes);
    std::string read(std::size_t count);

    /// The next bytes, which stay unread.
    std::string_view peek(std::size_t count);
    void skip(std::uint64_t count);
    void seek(std::uint64_t position);
    void write(std::span<const char> bytes);

    /// Drops what follows the position.
    void truncate();

    /// A full disk may show only here.
    void close();

private:
    File(std::FILE* handle, std::string name, const char* verb);
    std::size_t readDirectly(std::span<char> bytes);
    [[noreturn]] void fail(const char* verb) const;

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> handle_;
    std::string name_;
    std::filesystem::path path_;
    bool nameless_ = false;
    std::optional<std::uint64_t> size_;
    std::uint64_t position_ = 0;
    std::string peeked_;
};

} // namespace longtail
