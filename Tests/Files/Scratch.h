// A folder that lasts for one test, and files made for it.
#pragma once

#include "Core/Buffer.h"
#include "Files/AudioWriter.h"

namespace longtail::test {

class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path& path() const { return folder_; }
    std::filesystem::path operator/(std::string_view name) const { return folder_ / fromUtf8(name); }

    /// Both make any folders in the name, and return the path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;
    std::filesystem::path write(std::string_view name, const Buffer& audio,
                                AudioInfo info = {.sampleRateHz = 48'000},
                                std::optional<SampleFormat> samples = {}) const;

    std::string bytes(std::string_view name) const;

    /// Every file below the folder, hidden ones too, in order.
    std::vector<std::string> names() const;

private:
    std::filesystem::path folder_;
};

struct Audio {
    Buffer samples;
    AudioInfo info;
    std::vector<std::string> warnings;
};

Audio readAudio(const std::filesystem::path& file);

Buffer bufferOf(const std::vector<std::vector<float>>& channels);
std::vector<std::vector<float>> valuesOf(const Buffer& audio);

} // namespace longtail::test
