// The part of an instance that makes its sound, and that undo brings back.
#pragma once

#include "Effect/Preset.h"
#include "Instance/KeptResponse.h"

namespace longtail {

struct Document {
    Preset preset;                                ///< The name, the response's source and the settings.
    std::shared_ptr<const KeptResponse> response; ///< Empty while it has yet to be read, or is missing.
    std::string responseName;                     ///< These two outlast a missing response.
    std::uint32_t checksum = 0;

    bool operator==(const Document&) const = default;
};

} // namespace longtail
