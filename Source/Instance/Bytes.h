// Writing and reading the fields of saved state. One description of a structure serves both directions.
#pragma once

#include "Core/Error.h"
#include "Files/File.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace longtail {

static_assert(std::endian::native == std::endian::little && sizeof(std::size_t) == 8, "as saved state is");

using Bytes = std::vector<std::byte>;

template <typename Value>
concept Number = std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>;

class ByteWriter {
public:
    void append(std::span<const std::byte> raw) { bytes.insert(bytes.end(), raw.begin(), raw.end()); }

    template <Number Value>
    void field(Value value) {
        append(std::as_bytes(std::span(&value, 1)));
    }
    void field(bool value) { field(static_cast<std::uint8_t>(value)); }
    void field(const std::filesystem::path& path) { field(toUtf8(path)); }
    void field(const std::string& text) { block(std::as_bytes(std::span(text))); }

    void block(std::span<const std::byte> raw) {
        field(raw.size());
        append(raw);
    }

    template <typename Item, typename Describe>
    void list(const std::vector<Item>& items, Describe describe) {
        field(items.size());
        for (const Item& item : items)
            describe(item);
    }

    Bytes bytes;
};

/// Throws Error instead of reading past the end.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    static void require(bool sound) {
        if (!sound)
            throw Error("it is damaged");
    }

    std::span<const std::byte> take(std::size_t size) {
        require(size <= rest_.size());
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }

    template <typename Value>
    Value read() {
        Value value{};
        field(value);
        return value;
    }

    template <Number Value>
    void field(Value& value) {
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
    }
    void field(bool& value) { value = read<std::uint8_t>() != 0; }
    void field(std::filesystem::path& path) { path = fromUtf8(read<std::string>()); }
    void field(std::string& text) {
        const std::span<const std::byte> raw = block();
        text.assign(reinterpret_cast<const char*>(raw.data()), raw.size());
    }

    std::span<const std::byte> block() { return take(read<std::size_t>()); }

    /// Grows item by item, so that a false count runs out of bytes before it runs out of memory.
    template <typename Item, typename Describe>
    void list(std::vector<Item>& items, Describe describe) {
        for (auto count = read<std::size_t>(); count > 0; --count)
            describe(items.emplace_back());
    }

private:
    std::span<const std::byte> rest_;
};

} // namespace longtail
