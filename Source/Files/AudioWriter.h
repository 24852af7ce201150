// Audio to a file or a pipe.
#pragma once

#include "Dsp/Pcm.h"
#include "Files/AudioInfo.h"
#include "Files/File.h"

namespace longtail {

enum class Container { wav, aiff, caf, w64, flac };
enum class SampleFormat { f32, s16, s24, s32 };

std::string_view name(SampleFormat format);
Encoding encodingOf(SampleFormat format);

/// By the extension; empty for one that cannot be written. A stream is WAV.
std::optional<Container> containerFor(const std::filesystem::path& path);

struct OutputFormat {
    Container container = Container::wav;
    SampleFormat samples = SampleFormat::f32;
};

/// Without a wish, float where the container has it, else 24-bit. Throws Error for an extension that cannot
/// be written, and for samples that the container cannot hold.
OutputFormat outputFormatFor(const std::filesystem::path& path, std::optional<SampleFormat> wish);

class AudioWriter {
public:
    virtual ~AudioWriter() = default;
    virtual void write(ConstChannels audio) = 0;

    /// Only a writer that can split may be asked to: it hands its next `frames` frames to a new writer, which
    /// another thread may use, and moves on past them. Finish that one first.
    virtual bool canSplit() const { return false; }
    virtual std::unique_ptr<AudioWriter> split(std::uint64_t /*frames*/) { return nullptr; }

    /// Completes the header. The file stays open.
    virtual void finish() = 0;
};

/// Every sample is multiplied by `gain`. The file must outlive the writer. WAV turns into RF64 past 4 GB.
std::unique_ptr<AudioWriter> createAudio(File& file, OutputFormat format, const AudioInfo& info,
                                         float gain = 1);

/// What still holds of an input's metadata once its audio is processed.
Metadata carriedOver(const AudioInfo& input, std::size_t outputChannels);

} // namespace longtail
