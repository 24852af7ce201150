#include "Files/Scratch.h"

#include "Files/AudioReader.h"
#include "Files/OutputFile.h"
#include "Files/TextLines.h"

#include <algorithm>
#include <random>

namespace longtail::test {

namespace fs = std::filesystem;

Scratch::Scratch()
    : folder_(fs::temp_directory_path() / ("longtail-test-" + std::to_string(std::random_device{}()))) {
    fs::create_directory(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view bytes) const {
    fs::create_directories((*this / name).parent_path());
    OutputFile output(*this / name, Existing::replace);
    output.file().write(bytes);
    output.commit();
    return *this / name;
}

fs::path Scratch::write(std::string_view name, const Buffer& audio, AudioInfo info,
                        std::optional<SampleFormat> samples) const {
    fs::create_directories((*this / name).parent_path());
    info.channels = audio.channels();
    info.frames = audio.frames();
    info.framesAreCertain = true;
    OutputFile output(*this / name, Existing::replace);
    const auto writer = createAudio(output.file(), outputFormatFor(*this / name, samples), info);
    writer->write(audio.view());
    writer->finish();
    output.commit();
    return *this / name;
}

std::string Scratch::bytes(std::string_view name) const {
    File file = File::open(*this / name);
    return readAll(file, 1 << 30);
}

std::vector<std::string> Scratch::names() const {
    std::vector<std::string> found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_))
        if (!entry.is_directory())
            found.push_back(toUtf8(entry.path().lexically_relative(folder_)));
    std::ranges::sort(found);
    return found;
}

Audio readAudio(const fs::path& file) {
    const auto reader = openAudio(File::open(file));
    std::vector<std::vector<float>> channels(reader->info().channels);
    Buffer piece(channels.size(), 10'007);
    while (const std::size_t frames = reader->read(piece.view()))
        for (std::size_t channel = 0; channel < channels.size(); ++channel)
            channels[channel].insert(channels[channel].end(), piece[channel].data(),
                                     piece[channel].data() + frames);
    return {bufferOf(channels), reader->info(), reader->warnings()};
}

Buffer bufferOf(const std::vector<std::vector<float>>& channels) {
    Buffer audio(channels.size(), channels[0].size());
    for (std::size_t channel = 0; channel < channels.size(); ++channel)
        std::ranges::copy(channels[channel], audio[channel].begin());
    return audio;
}

std::vector<std::vector<float>> valuesOf(const Buffer& audio) {
    std::vector<std::vector<float>> channels(audio.channels());
    for (std::size_t channel = 0; channel < channels.size(); ++channel)
        channels[channel].assign(audio[channel].begin(), audio[channel].end());
    return channels;
}

} // namespace longtail::test
