#include "Files/Utf8.h"

#include <nlohmann/json.hpp>

namespace longtail {

std::string validUtf8(std::string_view text, std::size_t largestBytes) {
    using Json = nlohmann::json;
    std::string valid = Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
    for (const char* reserved : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) // Neither FLAC nor XML takes these two.
        for (std::size_t at = 0; (at = valid.find(reserved, at)) != std::string::npos;)
            valid.replace(at, 3, "\xef\xbf\xbd");
    while (largestBytes < valid.size() && (valid[largestBytes] & 0xc0) == 0x80)
        --largestBytes;
    return valid.substr(0, largestBytes);
}

} // namespace longtail
