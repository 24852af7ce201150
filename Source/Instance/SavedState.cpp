// "Longtail", the version, the fields, and a CRC-32 of all that. Whatever has a name is saved by its name.
#include "Instance/SavedState.h"

#include <fmt/core.h>

#include <algorithm>

namespace longtail {
namespace {

constexpr std::string_view magic = "Longtail";
constexpr std::uint32_t version = 1;

template <typename Archive, typename State>
void describePlainFields(Archive& archive, State& state) {
    archive.field(state.document.preset.name);
    archive.list(state.document.preset.response.files, [&](auto& file) { archive.field(file); });
    archive.field(state.document.responseName);
    archive.field(state.document.checksum);
    archive.field(state.device.name);
    archive.field(state.latencyFrames);
    archive.field(state.mixLocked);
    archive.field(state.editorState);
}

void requireReadable(ByteReader& reader, std::span<const std::byte> bytes) {
    ByteReader::require(std::ranges::equal(reader.take(magic.size()), std::as_bytes(std::span(magic))));
    const auto found = reader.read<std::uint32_t>();
    if (found > version)
        throw Error(fmt::format("it has version {}, and needs a newer Longtail", found));

    const std::size_t covered = bytes.size() - sizeof(std::uint32_t);
    const auto expected = ByteReader(bytes.subspan(covered)).read<std::uint32_t>();
    ByteReader::require(found == version && checksum(bytes.first(covered)) == expected);
}

} // namespace

Bytes writeState(const SavedState& state) {
    const Document& document = state.document;
    const ResponseSource& source = document.preset.response;
    ByteWriter writer;
    writer.append(std::as_bytes(std::span(magic)));
    writer.field(version);
    describePlainFields(writer, state);
    writer.field(toString(state.device.choice));
    writer.field(std::string(name(source.layout)));
    writer.field(source.channel ? *source.channel + 1 : 0);

    writer.field(settingCount);
    for (const SettingInfo& row : settingTable()) {
        writer.field(std::string(row.id));
        writer.field(document.preset.settings[row.setting]);
    }

    const bool embeds = document.response && !source.isBuiltin();
    writer.block(embeds ? std::span(document.response->packed()) : std::span<const std::byte>());
    writer.field(checksum(writer.bytes));
    return std::move(writer.bytes);
}

SavedState readState(std::span<const std::byte> bytes) {
    ByteReader reader(bytes);
    requireReadable(reader, bytes);

    SavedState state;
    Preset& preset = state.document.preset;
    describePlainFields(reader, state);
    ByteReader::require(state.latencyFrames <= longestLatencyFrames);
    state.device.choice = parseDeviceChoice(reader.read<std::string>());
    preset.response.layout = parseLayout(reader.read<std::string>());
    if (const auto channel = reader.read<std::size_t>(); channel > 0)
        preset.response.channel = channel - 1;

    for (auto count = reader.read<std::size_t>(); count > 0; --count) {
        const std::optional<Setting> setting = findSetting(reader.read<std::string>());
        ByteReader::require(setting.has_value());
        preset.settings.set(*setting, reader.read<float>());
    }

    if (const std::span<const std::byte> packed = reader.block(); !packed.empty())
        state.document.response = std::make_shared<const KeptResponse>(packed);
    return state;
}

} // namespace longtail
