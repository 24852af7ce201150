#include "Files/File.h"

#include "Core/Error.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <utility>

#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#define fseeko _fseeki64
#else
#include <unistd.h>
#endif

namespace longtail {
namespace {

namespace fs = std::filesystem;

std::FILE* openHandle(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
    return _wfopen(path.c_str(), fs::path(mode).c_str());
#else
    return std::fopen(path.c_str(), (std::string(mode) + 'e').c_str()); // Not for a host's children.
#endif
}

/// A file without a name, and the path that reaches it meanwhile. Null where that cannot be had.
std::pair<std::FILE*, fs::path> openNameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    if (const int number = ::open((folder / ".").c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
        number >= 0) {
        const fs::path path = "/proc/self/fd/" + std::to_string(number);
        if (access(path.c_str(), W_OK) == 0)
            return {fdopen(number, "w+b"), path};
        ::close(number);
    }
#endif
    return {};
}

/// Readies a pipe for audio: untranslated, and roomy enough that its two ends seldom wait for each other.
std::FILE* forAudio(std::FILE* stream) {
#ifdef _WIN32
    _setmode(_fileno(stream), _O_BINARY);
#elif defined(F_SETPIPE_SZ)
    fcntl(fileno(stream), F_SETPIPE_SZ, 1 << 20);
#endif
    return stream;
}

int closeHandle(std::FILE* handle) {
    if (handle == stdin)
        return 0;
    return handle == stdout ? std::fflush(handle) : std::fclose(handle);
}

} // namespace

fs::path hiddenPathIn(const fs::path& folder) {
    thread_local std::mt19937_64 random(std::random_device{}());
    return folder / (".longtail-" + std::to_string(random()) + ".part");
}

File::File(std::FILE* handle, std::string name, const char* verb)
    : handle_(handle, closeHandle), name_(std::move(name)) {
    if (handle == nullptr)
        fail(verb);
}

File File::open(const fs::path& path) {
    if (path == "-")
        return {forAudio(stdin), "standard input", "open"};
    std::string name = toUtf8(path);
    File file(openHandle(path, "rb"), std::move(name), "open");
    std::error_code notRegular;
    if (const std::uintmax_t size = fs::file_size(path, notRegular); !notRegular) {
        file.size_ = size;
        file.path_ = path;
    }
    return file;
}

File File::openStream(const fs::path& path) {
    if (path == "-")
        return {forAudio(stdout), "standard output", "write"};
    std::string name = toUtf8(path);
    return {openHandle(path, "wb"), std::move(name), "write"};
}

File File::createIn(const fs::path& folder, std::string name) {
    auto [handle, path] = openNameless(folder);
    const bool nameless = handle != nullptr;
    if (!nameless) {
        path = hiddenPathIn(folder);
        handle = openHandle(path, "w+bx");
    }
    File file(handle, std::move(name), "write");
    file.path_ = std::move(path);
    file.nameless_ = nameless;
    file.size_ = 0;
    return file;
}

File File::scratch() {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error);
    if (error)
        throw Error("there is no folder for temporary files: set TMPDIR to one");
    File file = createIn(folder, "a temporary file in " + toUtf8(folder));
    if (!file.nameless_)
        fs::remove(file.path_, error);
    file.path_.clear();
    return file;
}

bool File::appearAs([[maybe_unused]] const fs::path& path) {
    seek(position_);
#ifdef O_TMPFILE
    if (linkat(AT_FDCWD, path_.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0)
        return true;
#endif
    if (errno != EEXIST)
        fail("write");
    return false;
}

File File::reopened() const {
    File file(openHandle(path_, "r+b"), name_, "write");
    file.seek(position_);
    return file;
}

std::size_t File::readDirectly(std::span<char> bytes) {
    const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), handle_.get());
    if (std::ferror(handle_.get()) != 0)
        fail("read");
    return count;
}

std::size_t File::read(std::span<char> bytes) {
    std::size_t count = peeked_.copy(bytes.data(), bytes.size());
    peeked_.erase(0, count);
    count += readDirectly(bytes.subspan(count));
    position_ += count;
    return count;
}

std::string File::read(std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(read(bytes));
    return bytes;
}

std::string_view File::peek(std::size_t count) {
    if (const std::size_t held = peeked_.size(); held < count) {
        peeked_.resize(count);
        peeked_.resize(held + readDirectly(std::span(peeked_).subspan(held)));
    }
    return std::string_view(peeked_).substr(0, count);
}

void File::skip(std::uint64_t count) {
    if (size_)
        return seek(position_ + std::min(count, *size_ - std::min(position_, *size_)));
    std::array<char, 4096> unwanted{};
    for (std::size_t got = 1; count > 0 && got > 0; count -= got)
        got = read(std::span(unwanted).first(std::min<std::uint64_t>(count, unwanted.size())));
}

void File::seek(std::uint64_t position) {
    peeked_.clear();
    if (fseeko(handle_.get(), static_cast<std::int64_t>(position), SEEK_SET) != 0)
        fail("write"); // Seeking writes what was buffered, and that is what can fail.
    position_ = position;
}

void File::write(std::span<const char> bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), handle_.get()) != bytes.size())
        fail("write");
    position_ += bytes.size();
    if (size_)
        size_ = std::max(*size_, position_);
}

void File::truncate() {
    seek(position_);
    std::error_code error;
    fs::resize_file(path_, position_, error);
    if (error)
        throw Error("cannot write " + name_ + ": " + error.message());
    size_ = position_;
}

void File::close() {
    if (handle_ && closeHandle(handle_.release()) != 0)
        fail("write");
}

void File::fail(const char* verb) const {
    const std::string reason = std::generic_category().message(errno);
    throw Error(std::string("cannot ") + verb + ' ' + name_ + ": " + reason);
}

} // namespace longtail
