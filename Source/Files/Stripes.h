// Reading and writing on several threads, each with a stripe of every block. With many channels one thread
// cannot convert samples as fast as the other cores convolve them.
#pragma once

#include "Files/AudioReader.h"
#include "Files/AudioWriter.h"

namespace longtail {

[[noreturn]] void refuseChanged(const std::filesystem::path& input);

/// Another reader of the input that `reader` can seek in. Throws Error if it is not the same any more.
std::unique_ptr<AudioReader> openAgain(const AudioReader& reader, const std::filesystem::path& input);

class StripedReader final : public AudioReader {
public:
    /// `reader` has just opened `input`. It reads each block's last stripe, and so keeps the warnings.
    StripedReader(AudioReader& reader, std::filesystem::path input, std::size_t threads);

    std::size_t read(Channels to) override;

private:
    AudioReader& reader_;
    std::filesystem::path input_;
    std::size_t threads_;
    std::vector<std::unique_ptr<AudioReader>> others_;
    std::uint64_t position_ = 0;
};

class StripedWriter final : public AudioWriter {
public:
    StripedWriter(AudioWriter& writer, std::size_t threads)
        : writer_(writer), threads_(writer.canSplit() ? threads : 1) {}

    void write(ConstChannels audio) override;
    void finish() override { writer_.finish(); }

private:
    AudioWriter& writer_;
    std::size_t threads_;
};

} // namespace longtail
