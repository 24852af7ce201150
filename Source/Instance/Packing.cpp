// Samples are packed in chunks. Each holds the first byte of all its floats, then the second, and so on: the
// exponents change slowly, and the low bytes of what was once an integer are zero, which deflate makes use
// of.
#include "Instance/Packing.h"

#include "Response/Transform.h"

#include <zlib.h>

#include <algorithm>

namespace longtail {
namespace {

constexpr std::size_t chunkFrames = 65'536;

/// Everything but the layouts' names and the samples.
template <typename Archive, typename Stored>
void describe(Archive& archive, Stored& stored) {
    archive.field(stored.name);
    archive.field(stored.sampleRateHz);
    archive.field(stored.calibrated);
    archive.field(stored.needsLayout);
    archive.field(stored.fourChannels.reason);
    archive.field(stored.fourChannels.guessed);
    archive.list(stored.warnings, [&](auto& warning) { archive.field(warning); });
}

template <typename Archive, typename Routes>
void describeRoutes(Archive& archive, Routes& routes) {
    archive.list(routes, [&](auto& route) {
        archive.field(route.input);
        archive.field(route.output);
        archive.field(route.channel);
    });
}

template <typename Archive, typename Routed>
void describeRouting(Archive& archive, Routed& routing) {
    for (auto* ports : {&routing.inputs, &routing.outputs})
        archive.list(*ports, [&](auto& port) {
            archive.field(port.name);
            archive.field(port.connection);
        });
    describeRoutes(archive, routing.routes);
    archive.field(routing.jackClient);
    archive.field(routing.jackServer);
}

Bytes packChunk(std::span<const float> samples) {
    std::vector<Bytef> planes(samples.size_bytes());
    for (std::size_t plane = 0; plane < sizeof(float); ++plane)
        for (std::size_t frame = 0; frame < samples.size(); ++frame)
            planes[plane * samples.size() + frame] =
                static_cast<Bytef>(std::bit_cast<std::uint32_t>(samples[frame]) >> (8 * plane));

    z_stream stream{};
    // Searching noise finds no repeats.
    if (deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS, 8, Z_RLE) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, deflateEnd);
    Bytes packed(deflateBound(&stream, planes.size()));
    stream.next_in = planes.data();
    stream.avail_in = static_cast<uInt>(planes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        throw Error("the response cannot be compressed");
    packed.resize(stream.total_out);
    return packed;
}

void unpackChunk(std::span<const std::byte> packed, std::size_t frames, std::vector<float>& samples) {
    std::vector<Bytef> planes(frames * sizeof(float));
    uLongf size = planes.size();
    const int result =
        uncompress(planes.data(), &size, reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    ByteReader::require(result == Z_OK && size == planes.size());
    for (std::size_t frame = 0; frame < frames; ++frame) {
        std::uint32_t bits = 0;
        for (std::size_t plane = 0; plane < sizeof(float); ++plane)
            bits |= std::uint32_t{planes[plane * frames + frame]} << (8 * plane);
        samples.push_back(std::bit_cast<float>(bits));
    }
}

} // namespace

Bytes pack(const StoredResponse& stored, std::size_t limitBytes) {
    ByteWriter writer;
    describe(writer, stored);
    writer.field(std::string(name(stored.fourChannels.layout)));
    writer.field(stored.routing.has_value());
    if (stored.routing)
        describeRouting(writer, *stored.routing);
    writer.list(stored.channels, [&](const Taps& channel) { writer.field(channel->size()); });

    for (const Taps& channel : stored.channels)
        for (std::size_t first = 0; first < channel->size(); first += chunkFrames) {
            writer.block(packChunk(
                std::span(*channel).subspan(first, std::min(chunkFrames, channel->size() - first))));
            if (writer.bytes.size() > limitBytes)
                return {};
        }
    return std::move(writer.bytes);
}

StoredResponse unpack(std::span<const std::byte> packed) {
    ByteReader reader(packed);
    StoredResponse stored;
    describe(reader, stored);
    stored.fourChannels.layout = parseLayout(reader.read<std::string>());
    if (reader.read<bool>())
        describeRouting(reader, stored.routing.emplace());

    std::vector<std::size_t> lengths;
    double taps = 0;
    reader.list(lengths, [&](std::size_t& frames) {
        reader.field(frames);
        taps += static_cast<double>(frames);
    });
    requireRoomForTaps(taps);
    if (stored.routing)
        for (const Routing::Route& route : stored.routing->routes)
            ByteReader::require(route.channel < lengths.size());

    for (const std::size_t frames : lengths) {
        std::vector<float> samples;
        samples.reserve(frames);
        while (samples.size() < frames)
            unpackChunk(reader.block(), std::min(chunkFrames, frames - samples.size()), samples);
        stored.channels.push_back(makeTaps(std::move(samples)));
    }
    return stored;
}

std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t soFar) {
    if (bytes.empty())
        return soFar; // To zlib, no pointer means starting again.
    return static_cast<std::uint32_t>(
        crc32_z(soFar, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint32_t checksum(const StoredResponse& stored) {
    ByteWriter form;
    form.field(stored.sampleRateHz);
    form.list(stored.channels, [&](const Taps& channel) { form.field(channel->size()); });
    if (stored.routing)
        describeRoutes(form, stored.routing->routes);

    std::uint32_t sum = checksum(form.bytes);
    for (const Taps& channel : stored.channels)
        sum = checksum(std::as_bytes(std::span(*channel)), sum);
    return sum;
}

} // namespace longtail
