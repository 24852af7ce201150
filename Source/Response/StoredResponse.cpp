#include "Response/StoredResponse.h"

#include "Core/Error.h"

#include <algorithm>
#include <array>

namespace longtail {
namespace {

constexpr std::array<std::string_view, 6> layoutNames{"auto", "parallel", "true-stereo",
                                                      "fuma", "ambix",    "matrix"};

} // namespace

std::string_view name(Layout layout) {
    return layoutNames.at(static_cast<std::size_t>(layout));
}

Layout parseLayout(std::string_view text) {
    for (std::size_t index = 0; index < layoutNames.size(); ++index)
        if (layoutNames[index] == text)
            return static_cast<Layout>(index);
    throw Error("there is no layout named " + std::string(text) +
                ": use auto, parallel, true-stereo, fuma, ambix or matrix");
}

std::size_t StoredResponse::frames() const {
    std::size_t longest = 0;
    for (const Taps& channel : channels)
        longest = std::max(longest, channel->size());
    return longest;
}

} // namespace longtail
