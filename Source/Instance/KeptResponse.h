// A loaded response, together with the form in which it is saved.
#pragma once

#include "Instance/Packing.h"

#include <atomic>
#include <mutex>

namespace longtail {

/// Past this much, compressed, saved state holds only the response's paths and checksum.
constexpr std::size_t largestEmbeddedBytes = 64'000'000;

/// Immutable to its users, and safe to share between threads.
class KeptResponse {
public:
    /// With a limit of 0 it is never embedded.
    KeptResponse(StoredResponse stored, std::size_t limitBytes)
        : stored_(std::move(stored)), checksum_(longtail::checksum(stored_)), limitBytes_(limitBytes),
          tooLarge_(limitBytes == 0) {}

    /// From saved state. Throws Error.
    explicit KeptResponse(std::span<const std::byte> packed) : KeptResponse(unpack(packed), packed.size()) {
        std::call_once(packing_, [&] { packed_.assign(packed.begin(), packed.end()); });
    }

    const StoredResponse& stored() const { return stored_; }
    std::uint32_t checksum() const { return checksum_; }

    /// Compresses on the first call alone. Empty past the limit.
    const Bytes& packed() const {
        std::call_once(packing_, [&] {
            if (!tooLarge_)
                packed_ = pack(stored_, limitBytes_);
            tooLarge_ = packed_.empty();
        });
        return packed_;
    }

    /// Never waits: false until `packed` has found out.
    bool isTooLarge() const { return tooLarge_; }

private:
    StoredResponse stored_;
    std::uint32_t checksum_;
    std::size_t limitBytes_;
    mutable std::atomic<bool> tooLarge_;
    mutable std::once_flag packing_;
    mutable Bytes packed_;
};

} // namespace longtail
