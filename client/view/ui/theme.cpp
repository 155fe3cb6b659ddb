#include "client/view/ui/theme.hpp"

#include "client/view/platform.hpp"
#include "client/view/ui/imgui_bridge.hpp"

namespace skerry::view {
namespace {

struct Face {
    float height = 0;
    bool bold = false;
    bool for_names = false;
};

/// In the order of Font.
constexpr std::array<Face, 5> faces{{{body_text_height, false, true},
                                     {14, true, true},
                                     {17, true, false},
                                     {25, true, false},
                                     {84, true, false}}};

/// Latin, Greek, Cyrillic, punctuation and the replacement character; and plain ASCII.
constexpr auto name_glyphs =
    std::to_array<ImWchar>({0x20, 0x24f, 0x370, 0x4ff, 0x1ea0, 0x1ef9, 0x2010, 0x2027, 0xfffd, 0xfffd, 0});
constexpr auto plain_glyphs = std::to_array<ImWchar>({0x20, 0x7e, 0});

void load_fonts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (const Face& face : faces) {
        // Glyphs on whole pixels are copied and not stretched, which is sharp and quick on any renderer.
        ImFontConfig config;
        config.SizePixels = std::round(face.height * scale);
        config.OversampleH = 1;
        config.PixelSnapH = true;
        config.GlyphRanges = face.for_names ? name_glyphs.data() : plain_glyphs.data();
        if (const std::optional<std::filesystem::path> file = system_font(face.bold)) {
            atlas.AddFontFromFileTTF(file->string().c_str(), config.SizePixels, &config);
        } else {
            atlas.AddFontDefault(&config);
        }
    }
}

void set_colours(ImGuiStyle& style) {
    const auto set = [&](std::initializer_list<ImGuiCol> uses, Colour colour) {
        for (const ImGuiCol use : uses) {
            style.Colors[use] = im(colour);
        }
    };
    const Colour slate = mix(paint::ink, paint::dim, 0.16F);
    set({ImGuiCol_Text}, paint::paper);
    set({ImGuiCol_TextDisabled}, paint::dim);
    set({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, faded(paint::ink, 0.94F));
    set({ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_TableHeaderBg}, slate);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, lighter(slate, 0.08F));
    set({ImGuiCol_Button}, darker(paint::sea_glass, 0.62F));
    set({ImGuiCol_ButtonHovered, ImGuiCol_TextSelectedBg}, darker(paint::sea_glass, 0.48F));
    set({ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive},
        darker(paint::sea_glass, 0.35F));
    set({ImGuiCol_CheckMark, ImGuiCol_NavHighlight, ImGuiCol_PlotLines}, paint::gold);
}

} // namespace

void apply_theme(float scale, bool smooth) {
    load_fonts(scale);
    ImGuiStyle style;
    style.WindowPadding = {18, 14};
    style.FramePadding = {10, 6};
    style.ItemSpacing = {10, 8};
    style.WindowRounding = 10;
    style.FrameRounding = 5;
    style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.AntiAliasedFill = smooth;
    style.AntiAliasedLines = smooth;
    style.AntiAliasedLinesUseTex = false;
    style.ScaleAllSizes(scale);
    set_colours(style);
    ImGui::GetStyle() = style;
}

} // namespace skerry::view
