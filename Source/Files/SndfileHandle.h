// What SndfileReader.cpp and SndfileWriter.cpp share: libsndfile on a File, and its names for tags and
// speakers.
#pragma once

#include "Files/File.h"

#include <sndfile.h>

#include <array>
#include <exception>
#include <mutex>

namespace longtail::sndfile {

/// libsndfile loses some failures to write, such as that of FLAC's last block. Through a File, we see them
/// all.
class Handle {
public:
    Handle() = default;
    ~Handle() { close(); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    /// False when libsndfile refuses. Hold `opening` until its reason has been read.
    bool open(File& file, int mode, SF_INFO& format);
    void close();

    SNDFILE* get() const { return handle_; }
    bool hasReadToEnd() const { return readToEnd_; }

    /// Throws the first Error that the file has met, which could not pass through libsndfile.
    void throwFileError() const;

private:
    template <typename Access>
    static sf_count_t guarded(void* self, Access access);

    SNDFILE* handle_ = nullptr;
    File* file_ = nullptr;
    std::exception_ptr fileError_;
    bool readToEnd_ = false;
};

/// The reason for a failure to open is kept in one variable for the whole process.
inline std::mutex opening;

constexpr std::array<std::pair<const char*, int>, 8> tags{{{"INAM", SF_STR_TITLE},
                                                           {"IART", SF_STR_ARTIST},
                                                           {"IPRD", SF_STR_ALBUM},
                                                           {"ICMT", SF_STR_COMMENT},
                                                           {"ICOP", SF_STR_COPYRIGHT},
                                                           {"ICRD", SF_STR_DATE},
                                                           {"IGNR", SF_STR_GENRE},
                                                           {"ITRK", SF_STR_TRACKNUMBER}}};

/// In the order of the bits of a channel mask.
constexpr std::array<int, 11> speakers{SF_CHANNEL_MAP_LEFT,
                                       SF_CHANNEL_MAP_RIGHT,
                                       SF_CHANNEL_MAP_CENTER,
                                       SF_CHANNEL_MAP_LFE,
                                       SF_CHANNEL_MAP_REAR_LEFT,
                                       SF_CHANNEL_MAP_REAR_RIGHT,
                                       SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER,
                                       SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER,
                                       SF_CHANNEL_MAP_REAR_CENTER,
                                       SF_CHANNEL_MAP_SIDE_LEFT,
                                       SF_CHANNEL_MAP_SIDE_RIGHT};

} // namespace longtail::sndfile
