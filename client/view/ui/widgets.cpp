#include "client/view/ui/widgets.hpp"

#include "shared/platform/directories.hpp"

#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

ImGuiWindowFlags flags_of(PanelKind kind) {
    constexpr ImGuiWindowFlags fixed =
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;
    constexpr ImGuiWindowFlags aside = fixed | ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing;
    switch (kind) {
    case PanelKind::dialog: return fixed;
    case PanelKind::tool: return aside;
    default: return aside | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar;
    }
}

/// The height of body text at a scale of 1.
constexpr float body_text_height = 17;

struct Face {
    float height = 0;
    bool bold = false;
    bool for_names = false;
};

/// The faces are in the order of the Font enum.
constexpr std::array<Face, 5> faces{{{body_text_height, false, true},
                                     {14, true, true},
                                     {17, true, false},
                                     {25, true, false},
                                     {84, true, false}}};

/// Names get Latin, Greek, Cyrillic, punctuation and the replacement character. Other text gets ASCII.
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
        if (const std::optional<std::filesystem::path> file = platform::system_font(face.bold)) {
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

float panel_units(float units) {
    return std::round(units * font_of(Font::body)->FontSize / body_text_height);
}

Panel::Panel(const char* id, PanelKind kind, Placement placement) {
    const Point screen{ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
    const Point offset{panel_units(placement.offset.x), panel_units(placement.offset.y)};
    const float width = panel_units(placement.width);
    ImGui::SetNextWindowPos(im(screen * placement.anchor + offset), ImGuiCond_Always, im(placement.anchor));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - std::abs(offset.y) - panel_units(12)});
    if (kind == PanelKind::dialog && !ImGui::IsWindowFocused(ImGuiFocusedFlags_AnyWindow)) {
        ImGui::SetNextWindowFocus();
    }
    ImGui::Begin(id, nullptr, flags_of(kind));
}

Panel::~Panel() {
    ImGui::End();
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

void write_text(std::string_view text, Colour colour, Font font) {
    ImGui::PushFont(font_of(font));
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void write_wrapped(std::string_view text, Colour colour, Font font) {
    ImGui::PushTextWrapPos();
    write_text(text, colour, font);
    ImGui::PopTextWrapPos();
}

void write_pair(std::string_view name, std::string_view value, float column) {
    write_text(name, paint::dim);
    ImGui::SameLine(std::max(panel_units(column), ImGui::GetItemRectSize().x + panel_units(28)));
    write_wrapped(value);
}

bool wide_button(const char* label, int parts) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float row = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
    return ImGui::Button(label,
                         {(row - style.ItemSpacing.x * real(parts - 1)) / real(parts), panel_units(36)});
}

bool default_button(const char* label, int parts) {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(darker(paint::sea_glass, 0.45F)));
    const bool pressed = wide_button(label, parts);
    ImGui::PopStyleColor();
    // While the navigation highlight is showing, Enter belongs to the highlighted widget.
    const bool entered =
        ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) && !ImGui::IsWindowAppearing();
    return pressed || (entered && (!ImGui::GetIO().NavVisible || ImGui::IsItemFocused()));
}

bool listed_button(std::size_t index, std::string_view text) {
    ImGui::PushID(static_cast<int>(index));
    const bool pressed = wide_button("##listed");
    ImGui::PopID();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddText({min.x + panel_units(12), (min.y + max.y - ImGui::GetFontSize()) / 2},
                                        packed(paint::paper), text.data(), text.data() + text.size());
    return pressed;
}

bool ask_for_line(const char* hint, std::string& text) {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    return ImGui::InputTextWithHint("##line", hint, &text, ImGuiInputTextFlags_EnterReturnsTrue);
}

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
