#include "shared/platform/fonts.hpp"

#include "shared/platform/process.hpp"
#include "shared/platform/windows/win32.hpp"

namespace skerry::platform {
namespace {

/// The user's own language comes first, since Japanese and Chinese draw some characters differently.
std::vector<const char*> east_asian_fonts(bool hangul, bool kana) {
    const LANGID language = GetUserDefaultUILanguage();
    std::vector<const char*> names;
    if (hangul || PRIMARYLANGID(language) == LANG_KOREAN) {
        names = {"malgun.ttf", "gulim.ttc"};
    } else if (kana || PRIMARYLANGID(language) == LANG_JAPANESE) {
        names = {"YuGothM.ttc", "meiryo.ttc", "msgothic.ttc"};
    } else if (PRIMARYLANGID(language) == LANG_CHINESE && SUBLANGID(language) != SUBLANG_CHINESE_SIMPLIFIED &&
               SUBLANGID(language) != SUBLANG_CHINESE_SINGAPORE) {
        names = {"msjh.ttc"};
    }
    for (const char* name :
         {"msyh.ttc", "YuGothM.ttc", "msjh.ttc", "malgun.ttf", "simsun.ttc", "msgothic.ttc"}) {
        names.push_back(name);
    }
    return names;
}

} // namespace

std::vector<FontFace> fonts_for(char32_t character) {
    const auto within = [character](char32_t first, char32_t last) {
        return first <= character && character <= last;
    };
    const bool hangul = within(0x1100, 0x11ff) || within(0x3130, 0x318f) || within(0xac00, 0xd7ff);
    // These are the files in which Windows ships the fonts of its own interface.
    const std::vector<const char*> names =
        hangul || character >= 0x2e80
            ? east_asian_fonts(hangul, within(0x3040, 0x30ff))
            : std::vector<const char*>{"segoeui.ttf", "seguisym.ttf", "LeelawUI.ttf", "Nirmala.ttf",
                                       "Nirmala.ttc", "ebrima.ttf",   "gadugi.ttf"};
    std::vector<FontFace> faces;
    for (const char* name : names) {
        const std::filesystem::path file = std::filesystem::path(variable("WINDIR")) / "Fonts" / name;
        if (std::error_code ignored; is_regular_file(file, ignored)) {
            faces.push_back({file});
        }
    }
    return faces;
}

} // namespace skerry::platform
