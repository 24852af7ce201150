// Audio from a file or a pipe, known by its content and never by its name.
#pragma once

#include "Core/Channels.h"
#include "Files/AudioInfo.h"
#include "Files/File.h"

namespace longtail {

class AudioReader {
public:
    virtual ~AudioReader() = default;

    /// Fills `to`, unless the audio ends first, and returns the frames read. Throws Error for damaged audio.
    virtual std::size_t read(Channels to) = 0;

    /// Only a reader that can seek may be asked to, within its length, which is then certain.
    virtual bool canSeek() const { return false; }
    virtual void seek(std::uint64_t /*frame*/) {}

    const AudioInfo& info() const { return info_; }

    /// The frames that the header claims, which may be more than there are.
    std::optional<std::uint64_t> declaredFrames() const { return declaredFrames_; }

    /// Complete once `read` has met the end.
    const std::vector<std::string>& warnings() const { return warnings_; }

protected:
    /// Warns if the audio fell short of `declaredFrames_`.
    void noteEnd(const std::string& name, std::uint64_t frames);

    AudioInfo info_;
    std::optional<std::uint64_t> declaredFrames_;
    std::vector<std::string> warnings_;
};

/// Throws Error, with the cause, for anything that it cannot read right or that is past the limits.
std::unique_ptr<AudioReader> openAudio(File file);

/// Throws Error for a channel count or a rate past the limits.
void requireWithinLimits(const std::string& name, const AudioInfo& info);

/// Whether these first bytes are those of a common audio container.
bool hasAudioSignature(std::string_view start);

/// Those that mark a file in a folder as audio, in lower case.
const std::vector<std::string>& audioExtensions();

} // namespace longtail
