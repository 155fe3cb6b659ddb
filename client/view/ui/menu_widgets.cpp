#include "client/view/ui/menu_widgets.hpp"

#include "client/view/ui/fonts.hpp"

#include <imgui_stdlib.h>

namespace skerry::view {

bool card_button(const char* id, std::string_view heading, std::string_view detail, bool leading) {
    ImGui::PushID(id);
    ImGui::PushStyleColor(ImGuiCol_Button, packed(darker(paint::sea_glass, leading ? 0.45F : 0.62F)));
    const bool pressed = ImGui::Button("##card", {-1, panel_units(56)});
    ImGui::PopStyleColor();
    ImGui::PopID();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const ImVec4 inside{min.x, min.y, max.x - panel_units(8), max.y};
    const auto write = [&](std::string_view text, Font font, float down, Colour colour) {
        want_glyphs(text, font);
        list.AddText(font_of(font), font_of(font)->FontSize,
                     {min.x + panel_units(14), min.y + panel_units(down)}, packed(colour), text.data(),
                     text.data() + text.size(), 0, &inside);
    };
    write(heading, Font::strong, 9, paint::paper);
    write(detail, Font::body, 30, lighter(paint::sea_glass, 0.7F));
    return pressed || (leading && enter_takes_default());
}

bool option_button(const char* label, bool chosen, int parts) {
    const bool pressed = wide_button(label, parts);
    if (chosen) {
        outline_last_button();
    }
    return pressed;
}

void outline_last_button() {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        packed(paint::paper), ImGui::GetStyle().FrameRounding, 0,
                                        panel_units(2));
}

NameEdit ask_for_name(const char* label, std::string& name) {
    const float button_width = panel_units(92);
    ImGui::AlignTextToFramePadding();
    write_text(label, paint::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-button_width - ImGui::GetStyle().ItemSpacing.x);
    NameEdit edit{.typed = ImGui::InputText("##name", &name)};
    want_glyphs(name);
    ImGui::SameLine();
    edit.suggest = ImGui::Button("Suggest", {button_width, 0});
    return edit;
}

} // namespace skerry::view
