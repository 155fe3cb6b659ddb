#include "client/view/ui/settings_panel.hpp"

#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/widgets.hpp"

namespace skerry::view {
namespace {

std::string title_of(Action action) {
    std::string title(name_of(action));
    std::ranges::replace(title, '_', ' ');
    return capitalised(title);
}

void percent_slider(const char* label, int& value, Range<int> range) {
    ImGui::SliderInt(label, &value, range.min, range.max, "%d%%", ImGuiSliderFlags_AlwaysClamp);
}

} // namespace

bool SettingsPanel::show(Settings& settings, bool has_sound) {
    const Panel panel("settings", PanelKind::dialog, {{0.5F, 0.5F}, {}, 520});
    write_text("Settings", paint::gold, Font::large);
    percent_slider("Volume", settings.volume, volume_range);
    if (!has_sound) {
        write_text("There is no audio device, so the game is silent.", paint::dim);
    }
    percent_slider("Zoom", settings.zoom, zoom_range);
    ImGui::Checkbox("Full screen", &settings.fullscreen);
    ImGui::Separator();
    write_text(capturing() ? "Press the new button. Escape cancels."
                           : "Click a key, or a gamepad button beside it, to change it.",
               capturing() ? paint::gold : paint::dim);
    ImGui::BeginChild("bindings", {0, panel_units(330)});
    for (std::size_t i = 0; i < count_of<Action>; ++i) {
        show_binding(static_cast<Action>(i), settings.bindings);
    }
    ImGui::EndChild();
    if (wide_button("Default buttons", 2)) {
        settings.bindings = Bindings::defaults();
    }
    ImGui::SameLine();
    return !wide_button("Done", 2);
}

void SettingsPanel::capture(Button pressed, Bindings& bindings) {
    const bool is_escape = pressed == Bindings::defaults().button(Action::menu, false);
    if (pressed.on_pad() == wanted_->on_pad && (!is_escape || wanted_->action == Action::menu)) {
        bindings.bind(wanted_->action, pressed);
    }
    wanted_.reset();
}

void SettingsPanel::show_binding(Action action, const Bindings& bindings) {
    ImGui::AlignTextToFramePadding();
    write_text(title_of(action));
    for (const bool on_pad : {false, true}) {
        const Wanted cell{action, on_pad};
        const std::string label = wanted_ == cell ? "..." : bindings.button(action, on_pad).label();
        ImGui::SameLine(panel_units(on_pad ? 330 : 180));
        ImGui::PushID(static_cast<int>(index_of(action) * 2) + (on_pad ? 1 : 0));
        if (ImGui::Button((label + " ###cell").c_str(), {panel_units(on_pad ? 130 : 140), 0})) {
            wanted_ = cell;
        }
        ImGui::PopID();
    }
}

} // namespace skerry::view
