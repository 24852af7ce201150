#include "Files/Partners.h"

#include "Core/Text.h"
#include "Files/Paths.h"

#include <algorithm>
#include <array>

namespace longtail {
namespace {

namespace fs = std::filesystem;
using Family = std::array<std::string_view, 4>; ///< The suffixes of a set, in order. A pair leaves two empty.

constexpr std::array<Family, 4> families{
    {{"1-1", "1-2", "2-1", "2-2"}, {"ll", "lr", "rl", "rr"}, {"left", "right"}, {"l", "r"}}};

struct Member {
    std::string base; ///< The name without its suffix, in lower case.
    const Family* family = nullptr;
    std::size_t place = 0;

    bool isPartnerOf(const Member& other) const { return base == other.base && family == other.family; }
};

std::optional<Member> asMember(const fs::path& file) {
    const std::string stem = lowerCase(toUtf8(file.stem()));
    if (stem.find("m-to-s") != std::string::npos) // Mono to stereo: whole in itself, whatever it ends in.
        return std::nullopt;
    for (const Family& family : families)
        for (std::size_t place = 0; place < family.size(); ++place) {
            if (family[place].empty() || !stem.ends_with(family[place]))
                continue;
            const std::string base = stem.substr(0, stem.size() - family[place].size());
            if (base.empty() || std::string_view(" _-.").find(base.back()) != std::string_view::npos)
                return Member{base + '.' + extensionOf(file), &family, place};
        }
    return std::nullopt;
}

} // namespace

std::vector<fs::path> findSet(const fs::path& file) {
    const std::optional<Member> own = asMember(file);
    if (!own)
        return {file};
    std::vector<fs::path> set((*own->family)[2].empty() ? 2 : 4);
    std::error_code error;
    for (fs::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error), end;
         !error && entry != end; entry.increment(error))
        if (const std::optional<Member> other = asMember(entry->path()); other && other->isPartnerOf(*own))
            set[other->place] = file.parent_path() / entry->path().filename();
    set[own->place] = file;
    return std::ranges::any_of(set, &fs::path::empty) ? std::vector{file} : set;
}

std::optional<std::vector<std::size_t>> placesInSet(const std::vector<fs::path>& files) {
    std::vector<std::size_t> places;
    for (const fs::path& file : files) {
        const std::optional<Member> member = asMember(file);
        if (!member || !member->isPartnerOf(*asMember(files[0])) ||
            std::ranges::count(places, member->place) > 0)
            return std::nullopt;
        places.push_back(member->place);
    }
    return places;
}

} // namespace longtail
