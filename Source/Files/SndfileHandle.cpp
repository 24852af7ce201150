#include "Files/SndfileHandle.h"

#include <utility>

namespace longtail::sndfile {

template <typename Access>
sf_count_t Handle::guarded(void* self, Access access) {
    Handle& handle = *static_cast<Handle*>(self);
    try {
        return handle.fileError_ ? 0 : static_cast<sf_count_t>(access(*handle.file_));
    } catch (...) {
        handle.fileError_ = std::current_exception();
        return 0;
    }
}

bool Handle::open(File& file, int mode, SF_INFO& format) {
    SF_VIRTUAL_IO access{};
    access.get_filelen = [](void* self) { return guarded(self, [](File& at) { return *at.size(); }); };
    access.tell = [](void* self) { return guarded(self, [](File& at) { return at.position(); }); };
    access.seek = [](sf_count_t offset, int whence, void* self) {
        return guarded(self, [&](File& at) -> sf_count_t {
            const std::uint64_t base = whence == SEEK_CUR   ? at.position()
                                       : whence == SEEK_END ? *at.size()
                                                            : 0;
            const std::uint64_t position = base + static_cast<std::uint64_t>(offset);
            if (position > std::uint64_t{1} << 42) // Before the start, or past the end of any disk.
                return -1;
            at.seek(position);
            return static_cast<sf_count_t>(position);
        });
    };
    access.read = [](void* bytes, sf_count_t count, void* self) {
        return guarded(self, [&](File& at) {
            const std::size_t got = at.read({static_cast<char*>(bytes), static_cast<std::size_t>(count)});
            static_cast<Handle*>(self)->readToEnd_ |= at.position() >= at.size();
            return got;
        });
    };
    access.write = [](const void* bytes, sf_count_t count, void* self) {
        return guarded(self, [&](File& at) {
            at.write({static_cast<const char*>(bytes), static_cast<std::size_t>(count)});
            return count;
        });
    };
    file_ = &file;
    handle_ = sf_open_virtual(&access, mode, &format, this);
    throwFileError();
    return handle_ != nullptr;
}

void Handle::close() {
    if (handle_ != nullptr)
        sf_close(std::exchange(handle_, nullptr));
}

void Handle::throwFileError() const {
    if (fileError_)
        std::rethrow_exception(fileError_);
}

} // namespace longtail::sndfile
