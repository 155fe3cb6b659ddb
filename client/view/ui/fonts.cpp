#include "client/view/ui/fonts.hpp"

#include "client/view/draw/scale.hpp"
#include "shared/platform/directories.hpp"
#include "shared/platform/fonts.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <fstream>
#include <list>
#include <map>
#include <utility>

namespace skerry::view {
namespace {

/// Only body text is not bold. `size` is an index of the Font enum.
bool is_bold(std::size_t size) {
    return size != index_of(Font::body);
}

constexpr ImWchar replacement_mark = 0xfffd;
constexpr auto ascii_glyphs = std::to_array<ImWchar>({0x20, 0x7e, replacement_mark, replacement_mark, 0});
/// Past this many in one size, those that are off the screen are dropped, so chat cannot fill the atlas.
constexpr std::size_t glyphs_kept = 400;
constexpr std::uintmax_t largest_font_file = std::uintmax_t{128} << 20U;

/// ImGui asserts on a file that is not TrueType or OpenType, and on a face that a collection lacks.
bool holds_face(std::string_view bytes, int index) {
    constexpr std::size_t shortest_font = 256;
    if (bytes.size() < shortest_font) {
        return false;
    }
    if (bytes.starts_with("ttcf")) {
        return std::cmp_less(index, static_cast<unsigned char>(bytes[11]));
    }
    return index == 0 && (bytes.starts_with(std::string_view("\0\1\0\0", 4)) || bytes.starts_with("OTTO"));
}

/// One face of a font file, which is read once and lent to each atlas.
class Typeface {
public:
    explicit Typeface(platform::FontFace face) : face_(std::move(face)) {
        std::error_code failed;
        if (const auto size = file_size(face_.file, failed); !failed && size <= largest_font_file) {
            bytes_.resize(size);
            std::ifstream(face_.file, std::ios::binary).read(bytes_.data(), std::ssize(bytes_));
        }
        // An ideograph is as wide as the font's em, and fonts differ greatly in how much of a line that is.
        constexpr float share_of_line = 0.92F;
        for (const ImWchar square : std::to_array<ImWchar>({0x4e00, 0xac00})) {
            if (const std::optional<float> width = width_of(square); width > 0) {
                enlargement_ = std::clamp(share_of_line / *width, 0.8F, 1.5F);
                break;
            }
        }
    }

    const platform::FontFace& face() const { return face_; }
    bool usable() const { return holds_face(bytes_, face_.index); }

    /// Returns the character's width as a share of the line's height, or nothing if the face lacks it.
    std::optional<float> width_of(ImWchar character) {
        if (!usable()) {
            return std::nullopt;
        }
        constexpr float height = 32;
        const std::array<ImWchar, 5> ranges{' ', ' ', character, character, 0};
        ImFontAtlas trial;
        trial.Flags = ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
        // ImGui cannot build a font with no glyphs, so this one is merged into its own, cut down to a space.
        constexpr std::array<ImWchar, 3> space{' ', ' ', 0};
        ImFontConfig base;
        base.GlyphRanges = space.data();
        const ImFont* font = trial.AddFontDefault(&base);
        lend_to(trial, height, ranges.data(), true);
        if (!trial.Build()) {
            bytes_.clear();
            return std::nullopt;
        }
        const ImFontGlyph* glyph = font->FindGlyphNoFallback(character);
        return glyph != nullptr ? std::optional(glyph->AdvanceX / height) : std::nullopt;
    }

    /// `ranges` must last until the atlas is built. A plain face is `thickened` to stand among bold letters.
    void add_to(ImFontAtlas& atlas, float height, const ImWchar* ranges, bool merged,
                bool thickened = false) {
        lend_to(atlas, std::round(height * enlargement_), ranges, merged);
        atlas.ConfigData.back().RasterizerMultiply = thickened ? 2.2F : 1;
    }

private:
    void lend_to(ImFontAtlas& atlas, float height, const ImWchar* ranges, bool merged) {
        // Glyphs on whole pixels are copied and not stretched, which is sharp and quick on any renderer.
        ImFontConfig config;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        config.MergeMode = merged;
        config.FontNo = face_.index;
        atlas.AddFontFromMemoryTTF(bytes_.data(), static_cast<int>(bytes_.size()), height, &config, ranges);
        // Had it been told this beforehand, ImGui would have copied the whole file.
        atlas.ConfigData.back().FontDataOwnedByAtlas = false;
    }

    platform::FontFace face_;
    std::string bytes_;
    float enlargement_ = 1;
};

} // namespace

struct Fonts::State {
    struct Glyph {
        std::uint64_t last_wanted = 0;
        Typeface* source = nullptr;
        bool looked_for = false;
    };

    std::list<Typeface> typefaces;  ///< Glyphs point into it.
    std::array<Typeface*, 2> own{}; ///< Plain and bold. Each is null if the game's font is not installed.
    std::array<std::map<ImWchar, Glyph>, font_heights.size()> glyphs;
    std::uint64_t frame = 0;
    float scale = 0;
    bool has_new = false;

    Typeface& open(const platform::FontFace& face) {
        const auto found = std::ranges::find(typefaces, face, &Typeface::face);
        return found != typefaces.end() ? *found : typefaces.emplace_back(face);
    }

    Typeface* source_of(ImWchar character, bool bold) {
        if (Typeface* ours = own[bold ? 1 : 0]; ours != nullptr && ours->width_of(character)) {
            return ours;
        }
        for (const platform::FontFace& face : platform::fonts_for(character)) {
            if (Typeface& typeface = open(face); typeface.width_of(character)) {
                return &typeface;
            }
        }
        return nullptr;
    }

    /// Returns whether any of the new characters was found.
    bool find_new_glyphs() {
        bool found = false;
        for (std::size_t size = 0; size < glyphs.size(); ++size) {
            if (glyphs[size].size() > glyphs_kept) {
                std::erase_if(glyphs[size],
                              [&](const auto& each) { return each.second.last_wanted < frame; });
            }
            for (auto& [character, glyph] : glyphs[size]) {
                if (!std::exchange(glyph.looked_for, true)) {
                    glyph.source = source_of(character, is_bold(size));
                    found = found || glyph.source != nullptr;
                }
            }
        }
        return found;
    }

    void build(ImFontAtlas& atlas) {
        atlas.Clear();
        std::array<std::map<Typeface*, std::vector<ImWchar>>, font_heights.size()> ranges;
        for (std::size_t size = 0; size < glyphs.size(); ++size) {
            const float height = std::round(font_heights[size] * scale);
            if (Typeface* ours = own[is_bold(size) ? 1 : 0]) {
                ours->add_to(atlas, height, ascii_glyphs.data(), false);
            } else {
                ImFontConfig config;
                config.SizePixels = height;
                config.OversampleH = 1;
                config.PixelSnapH = true;
                atlas.AddFontDefault(&config);
            }
            for (const auto& [character, glyph] : glyphs[size]) {
                if (glyph.source != nullptr) {
                    std::vector<ImWchar>& list = ranges[size][glyph.source];
                    list.insert(list.end(), {character, character});
                }
            }
            for (auto& [source, list] : ranges[size]) {
                list.push_back(0);
                source->add_to(atlas, height, list.data(), true, is_bold(size) && source != own[1]);
            }
        }
        atlas.Build();
    }
};

Fonts::Fonts() : state_(std::make_unique<State>()) {
    for (const bool bold : {false, true}) {
        if (const std::optional<std::filesystem::path> file = platform::system_font(bold)) {
            Typeface& typeface = state_->open({*file});
            state_->own[bold ? 1 : 0] = typeface.usable() ? &typeface : nullptr;
        }
    }
    ImGui::GetIO().BackendRendererUserData = state_.get();
}

Fonts::~Fonts() = default;

bool Fonts::update(float scale) {
    const bool found = std::exchange(state_->has_new, false) && state_->find_new_glyphs();
    const bool resized = std::exchange(state_->scale, scale) != scale;
    if (found || resized) {
        state_->build(*ImGui::GetIO().Fonts);
    }
    ++state_->frame;
    return found || resized;
}

void want_glyphs(std::string_view text, Font font) {
    auto* state = ImGui::GetCurrentContext() != nullptr
                      ? static_cast<Fonts::State*>(ImGui::GetIO().BackendRendererUserData)
                      : nullptr;
    for (std::size_t at = 0; state != nullptr && at < text.size();) {
        if (static_cast<unsigned char>(text[at]) < 0x80) {
            ++at;
            continue;
        }
        unsigned int character = 0;
        at += std::max(ImTextCharFromUtf8(&character, &text[at], text.data() + text.size()), 1);
        if (character >= 0x80 && character < replacement_mark) {
            const auto [glyph, is_new] =
                state->glyphs[index_of(font)].try_emplace(static_cast<ImWchar>(character));
            glyph->second.last_wanted = state->frame;
            state->has_new = state->has_new || is_new;
        }
    }
}

} // namespace skerry::view
