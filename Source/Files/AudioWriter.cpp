#include "Files/AudioWriter.h"

#include "Core/Error.h"
#include "Files/Sndfile.h"
#include "Files/WaveWriter.h"

#include <algorithm>
#include <array>

namespace longtail {

std::string_view name(SampleFormat format) {
    return std::array{"f32", "s16", "s24", "s32"}.at(static_cast<std::size_t>(format));
}

Encoding encodingOf(SampleFormat format) {
    return std::array{Encoding::f32, Encoding::s16, Encoding::s24, Encoding::s32}.at(
        static_cast<std::size_t>(format));
}

std::optional<Container> containerFor(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    const auto isOneOf = [&](auto... names) { return ((extension == names) || ...); };
    if (isOneOf("wav", "wave", "bwf", "rf64", "amb") || isStream(path))
        return Container::wav;
    if (isOneOf("aiff", "aif", "aifc"))
        return Container::aiff;
    if (isOneOf("caf"))
        return Container::caf;
    if (isOneOf("w64"))
        return Container::w64;
    if (isOneOf("flac"))
        return Container::flac;
    return std::nullopt;
}

OutputFormat outputFormatFor(const std::filesystem::path& path, std::optional<SampleFormat> wish) {
    const std::optional<Container> container = containerFor(path);
    if (!container)
        throw Error("cannot tell the format of " + toUtf8(path) +
                    ": end its name in .wav, .aiff, .caf, .w64 or .flac, or in / for a folder");
    if (container != Container::flac)
        return {*container, wish.value_or(SampleFormat::f32)};
    if (wish == SampleFormat::f32 || wish == SampleFormat::s32)
        throw Error(toUtf8(path) + ": FLAC holds s16 or s24, not " + std::string(name(*wish)));
    return {*container, wish.value_or(SampleFormat::s24)};
}

std::unique_ptr<AudioWriter> createAudio(File& file, OutputFormat format, const AudioInfo& info, float gain) {
    if (format.container == Container::wav)
        return createWave(file, info, {.encoding = encodingOf(format.samples), .gain = gain});
    return createWithSndfile(file, format, info, gain);
}

Metadata carriedOver(const AudioInfo& input, std::size_t outputChannels) {
    Metadata metadata = input.metadata;
    metadata.tags.erase("ISFT"); // The program that wrote the input.
    if (outputChannels != input.channels) {
        metadata.channelMask = 0;
        metadata.bFormat = false;
        std::erase_if(metadata.waveChunks, [](const Metadata::Chunk& chunk) { return chunk.id == "iXML"; });
    }
    // The time stamp stands, but not the five loudness figures of version 2, which get the mark for
    // "unknown".
    constexpr std::size_t version = 346;
    constexpr std::size_t loudness = 412;
    for (Metadata::Chunk& chunk : metadata.waveChunks)
        if (chunk.id == "bext" && chunk.bytes.size() >= loudness + 10 && chunk.bytes[version] >= 2)
            chunk.bytes.replace(loudness, 10, "\xff\x7f\xff\x7f\xff\x7f\xff\x7f\xff\x7f");
    return metadata;
}

} // namespace longtail
