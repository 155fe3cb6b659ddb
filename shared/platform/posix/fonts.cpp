#include "shared/platform/fonts.hpp"

#include <dlfcn.h>

#include <cstdint>
#include <span>

// Fontconfig is loaded as the program runs, as SDL loads the display's libraries, so that the game builds and
// starts without it. The few declarations that are needed follow fontconfig.h, whose interface is stable.

namespace skerry::platform {
namespace {

struct FcFontSet {
    int count;
    int room;
    void** fonts;
};

constexpr int fc_match_pattern = 0;
constexpr int fc_result_match = 0;
constexpr std::size_t most_candidates = 6;

class Fontconfig {
public:
    Fontconfig() : library_(dlopen("libfontconfig.so.1", RTLD_NOW | RTLD_LOCAL)) {
        if (library_ == nullptr) {
            return;
        }
        config_ = call<void*>("FcInitLoadConfigAndFonts");
        void* pattern = config_ != nullptr ? call<void*>("FcNameParse", "sans-serif") : nullptr;
        if (pattern == nullptr) {
            return;
        }
        // These two add the user's language, which decides between Japanese and Chinese forms.
        call<int>("FcConfigSubstitute", config_, pattern, fc_match_pattern);
        call<void>("FcDefaultSubstitute", pattern);
        int result = 0;
        sorted_ = call<FcFontSet*>("FcFontSort", config_, pattern, 0, static_cast<void*>(nullptr), &result);
        call<void>("FcPatternDestroy", pattern);
    }
    ~Fontconfig() {
        if (sorted_ != nullptr) {
            call<void>("FcFontSetDestroy", sorted_);
        }
        if (config_ != nullptr) {
            call<void>("FcConfigDestroy", config_);
        }
    }
    Fontconfig(const Fontconfig&) = delete;
    Fontconfig& operator=(const Fontconfig&) = delete;

    std::vector<FontFace> having(char32_t character) const {
        std::vector<FontFace> faces;
        if (sorted_ == nullptr) {
            return faces;
        }
        const auto get_characters = function<int, void*, const char*, int, void**>("FcPatternGetCharSet");
        const auto has = function<int, void*, std::uint32_t>("FcCharSetHasChar");
        for (void* font : std::span(sorted_->fonts, sorted_->count)) {
            void* characters = nullptr;
            char* file = nullptr;
            int index = 0;
            if (faces.size() < most_candidates &&
                get_characters(font, "charset", 0, &characters) == fc_result_match &&
                has(characters, character) != 0 &&
                call<int>("FcPatternGetString", font, "file", 0, &file) == fc_result_match &&
                call<int>("FcPatternGetInteger", font, "index", 0, &index) == fc_result_match &&
                // Larger indexes are the named weights of a variable font, whose plain face is listed too.
                index <= UINT16_MAX) {
                faces.push_back({file, index});
            }
        }
        return faces;
    }

private:
    template <typename Returned, typename... Arguments>
    auto function(const char* name) const -> Returned (*)(Arguments...) {
        return reinterpret_cast<Returned (*)(Arguments...)>(dlsym(library_, name));
    }
    template <typename Returned, typename... Arguments>
    Returned call(const char* name, Arguments... arguments) const {
        return function<Returned, Arguments...>(name)(arguments...);
    }

    void* library_;
    void* config_ = nullptr;
    FcFontSet* sorted_ = nullptr;
};

} // namespace

std::vector<FontFace> fonts_for(char32_t character) {
    static const Fontconfig fontconfig;
    return fontconfig.having(character);
}

} // namespace skerry::platform
