#include "client/view/ui/widgets.hpp"

#include "client/view/draw/scale.hpp"
#include "client/view/ui/fonts.hpp"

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
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive},
        lighter(slate, 0.08F));
    set({ImGuiCol_Button}, darker(paint::sea_glass, 0.62F));
    set({ImGuiCol_ButtonHovered, ImGuiCol_TextSelectedBg}, darker(paint::sea_glass, 0.48F));
    set({ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive},
        darker(paint::sea_glass, 0.35F));
    set({ImGuiCol_CheckMark, ImGuiCol_NavHighlight, ImGuiCol_PlotLines}, paint::gold);
}

} // namespace

float panel_units(float units) {
    return std::round(units * font_of(Font::body)->FontSize / height_of(Font::body));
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
    want_glyphs(text, font);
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
    return pressed || enter_takes_default();
}

bool enter_takes_default() {
    // While the navigation highlight is showing, Enter belongs to the highlighted widget. It also ends the
    // typing in a text box, and must not then do anything more.
    const ImGuiIO& io = ImGui::GetIO();
    const bool entered =
        ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) && !ImGui::IsWindowAppearing();
    return entered && !io.WantTextInput && (!io.NavVisible || ImGui::IsItemFocused());
}

bool listed_button(std::size_t index, std::string_view text) {
    ImGui::PushID(static_cast<int>(index));
    const bool pressed = wide_button("##listed");
    ImGui::PopID();
    want_glyphs(text);
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddText({min.x + panel_units(12), (min.y + max.y - ImGui::GetFontSize()) / 2},
                                        packed(paint::paper), text.data(), text.data() + text.size());
    return pressed;
}

bool ask_for_line(const char* hint, std::string& text, bool takes_keyboard) {
    want_glyphs(text);
    if (takes_keyboard && ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    return ImGui::InputTextWithHint("##line", hint, &text, ImGuiInputTextFlags_EnterReturnsTrue);
}

void apply_theme(float scale, bool smooth) {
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
