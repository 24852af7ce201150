#include "Files/OutputFile.h"

#include "Core/Error.h"

#include <mutex>
#include <set>

namespace longtail {
namespace {

namespace fs = std::filesystem;

struct Unfinished {
    std::mutex mutex;
    std::set<fs::path> files;
};

Unfinished& unfinished() {
    static Unfinished all;
    return all;
}

[[noreturn]] void refuseToReplace(const std::string& name) {
    throw Error(name + " already exists: use --force to replace it");
}

/// A link is written through, as a shell's redirection would.
fs::path followed(const fs::path& path) {
    std::error_code error;
    if (isStream(path) || !fs::is_symlink(path, error))
        return path;
    const fs::path target = fs::canonical(path, error);
    return error ? path : target;
}

File start(const fs::path& target, const fs::path& shown, Existing existing, fs::path& hidden) {
    if (isStream(target))
        return File::openStream(target);
    requireWritable(shown, existing);
    const std::scoped_lock lock(unfinished().mutex);
    File file = File::createIn(target.parent_path(), toUtf8(shown));
    if (!file.isNameless())
        unfinished().files.insert(hidden = file.path());
    return file;
}

} // namespace

void requireWritable(const fs::path& path, Existing existing) {
    std::error_code ignored;
    if (isStream(path))
        return;
    if (fs::is_directory(path, ignored))
        throw Error(toUtf8(path) + " is a folder, and cannot be replaced by a file");
    if (existing == Existing::refuse && fs::exists(fs::symlink_status(path, ignored)))
        refuseToReplace(toUtf8(path));
}

OutputFile::OutputFile(const fs::path& path, Existing existing)
    : target_(followed(path)), existing_(existing), file_(start(target_, path, existing, hidden_)) {}

OutputFile::~OutputFile() {
    if (hidden_.empty())
        return;
    std::error_code ignored;
    fs::remove(hidden_, ignored);
    const std::scoped_lock lock(unfinished().mutex);
    unfinished().files.erase(hidden_);
}

void OutputFile::commit() {
    if (file_.isNameless() && !file_.appearAs(target_)) {
        if (existing_ == Existing::refuse)
            refuseToReplace(file_.name());
        const std::scoped_lock lock(unfinished().mutex); // Only a file with a name can replace another.
        unfinished().files.insert(hidden_ = hiddenPathIn(target_.parent_path()));
        file_.appearAs(hidden_);
    }
    file_.close();
    if (!hidden_.empty())
        moveIntoPlace();
}

void OutputFile::moveIntoPlace() const {
    std::error_code error;
    if (existing_ == Existing::refuse) {
        // Unlike a rename, a link cannot replace a file that has appeared meanwhile. Not every disk has
        // links.
        fs::create_hard_link(hidden_, target_, error);
        if (!error)
            return;
        if (fs::exists(target_, error))
            refuseToReplace(file_.name());
    } else if (const fs::file_status old = fs::status(target_, error); !error) {
        fs::permissions(hidden_, old.permissions(), error);
    }
    fs::rename(hidden_, target_, error);
    if (error)
        throw Error("cannot write " + file_.name() + ": " + error.message());
}

void abandonOutputs() {
    unfinished().mutex.lock();
    std::error_code ignored;
    for (const fs::path& file : unfinished().files)
        fs::remove(file, ignored);
}

} // namespace longtail
