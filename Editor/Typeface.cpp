#include "Editor/Typeface.h"

#if JUCE_LINUX && JUCE_MAJOR_VERSION < 8
#include <fontconfig/fontconfig.h>

#include <map>

namespace longtail {
namespace {

/// On Linux, JUCE 7 draws a box for a letter that its one font lacks. This takes each letter from the first
/// of Fontconfig's choices that has it: Inter, the desktop's sans-serif, then the rest.
class MergedTypeface final : public juce::CustomTypeface {
public:
    explicit MergedTypeface(const juce::Font& font) {
        setCharacteristics(font.getTypefaceName(), font.getTypefaceStyle(), 0.8F, ' ');
        const char* wish = font.isBold() ? "Inter,sans-serif:semibold" : "Inter,sans-serif:regular";
        FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>(wish));
        FcConfigSubstitute(config_.get(), pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        FcResult result{};
        choices_.reset(FcFontSort(config_.get(), pattern, FcTrue, nullptr, &result));
        FcPatternDestroy(pattern);
    }

    bool loadGlyphIfPossible(juce::juce_wchar letter) override {
        constexpr juce::juce_wchar replacement = 0xfffd;
        if (!borrow(letter, letter) && (letter < ' ' || !borrow(replacement, letter)))
            addGlyph(letter, {}, 0);
        return true;
    }

private:
    struct Source {
        juce::Typeface::Ptr face;
        float scale = 1; ///< Gives its capitals the height of all others, so that layouts hold in any font.
    };

    const Source& open(const FcChar8* path) {
        const auto [place, isNew] = sources_.try_emplace(reinterpret_cast<const char*>(path));
        Source& source = place->second;
        if (juce::MemoryBlock data; isNew && juce::File(toJuce(place->first)).loadFileAsData(data)) {
            source.face = createSystemTypefaceFor(data.getData(), data.getSize());
            if (juce::Path capital; source.face->getOutlineForGlyph('H', capital) && !capital.isEmpty())
                source.scale = std::clamp(0.6F / capital.getBounds().getHeight(), 0.8F, 1.25F);
        }
        return source;
    }

    bool borrow(juce::juce_wchar shape, juce::juce_wchar letter) {
        for (int index = 0; choices_ && index < choices_->nfont; ++index) {
            FcCharSet* letters = nullptr;
            FcChar8* path = nullptr;
            if (FcPatternGetCharSet(choices_->fonts[index], FC_CHARSET, 0, &letters) != FcResultMatch ||
                FcPatternGetString(choices_->fonts[index], FC_FILE, 0, &path) != FcResultMatch ||
                FcCharSetHasChar(letters, static_cast<FcChar32>(shape)) == FcFalse)
                continue;
            const Source& source = open(path);
            if (juce::Path outline; source.face && source.face->getOutlineForGlyph(shape, outline)) {
                outline.applyTransform(juce::AffineTransform::scale(source.scale));
                addGlyph(letter, outline,
                         source.scale * source.face->getStringWidth(juce::String::charToString(shape)));
                return true;
            }
        }
        return false;
    }

    // Our own, because the process's belongs to the host.
    std::unique_ptr<FcConfig, void (*)(FcConfig*)> config_{FcInitLoadConfigAndFonts(), FcConfigDestroy};
    std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> choices_{nullptr, FcFontSetDestroy};
    std::map<std::string, Source> sources_;
};

} // namespace

juce::Typeface::Ptr typefaceFor(const juce::Font& font) {
    return new MergedTypeface(font);
}

} // namespace longtail
#else
juce::Typeface::Ptr longtail::typefaceFor(const juce::Font& font) {
    static const bool hasInter = juce::Font::findAllTypefaceNames().contains("Inter");
    return juce::Font::getDefaultTypefaceForFont(
        hasInter ? juce::Font("Inter", font.isBold() ? "SemiBold" : "Regular", font.getHeight()) : font);
}
#endif
