#include "client/view/ui/settings_panel.hpp"

#include "client/view/ui/fonts.hpp"
#include "client/view/ui/menu_widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

constexpr std::array page_titles{"Sound", "Picture", "Buttons", "Hosting"};
constexpr int slider_step = 5;

std::string action_title(Action action) {
    std::string title(name_of(action));
    std::ranges::replace(title, '_', ' ');
    return capitalised(title);
}

void percent_slider(const char* label, int& value, Range<int> range) {
    ImGui::SliderInt(label, &value, range.min, range.max, "%d%%", ImGuiSliderFlags_AlwaysClamp);
    // ImGui would have the slider pressed first. Here left and right move the one that is highlighted.
    const ImGuiContext& gui = *ImGui::GetCurrentContext();
    const bool sideways = gui.NavMoveDir == ImGuiDir_Left || gui.NavMoveDir == ImGuiDir_Right;
    if (ImGui::IsItemFocused() && gui.NavMoveSubmitted && sideways) {
        value = std::clamp(value + (gui.NavMoveDir == ImGuiDir_Right ? slider_step : -slider_step), range.min,
                           range.max);
        ImGui::NavMoveRequestCancel();
    }
}

void show_hosting_settings(Settings& settings) {
    write_text("These take effect when you next host a game.", paint::dim);
    ImGui::Checkbox("Ask my router for a port", &settings.map_port);
    ImGui::InputTextWithHint("Relay", "None, or HOST[:PORT]", &settings.relay);
    want_glyphs(settings.relay);
    // Half of an address is no mistake while it is being typed.
    if (const Result<std::string> relay = relay_of(settings); !relay && !ImGui::IsItemActive()) {
        write_wrapped(capitalised(relay.error().message), paint::interruptible);
    }
}

void show_sound_settings(Settings& settings, bool has_sound) {
    percent_slider("Volume", settings.volume, volume_range);
    ImGui::Separator();
    percent_slider("Effects", settings.effects_volume, volume_range);
    percent_slider("Warnings", settings.cues_volume, volume_range);
    percent_slider("Ambience", settings.ambience_volume, volume_range);
    percent_slider("Music", settings.music_volume, volume_range);
    write_wrapped(has_sound ? "Warnings are the cues of enemies' attacks, pings and countdowns."
                            : "There is no audio device, so the game is silent.",
                  paint::dim);
}

void show_picture_settings(Settings& settings) {
    ImGui::Checkbox("Full screen", &settings.fullscreen);
    percent_slider("Zoom", settings.zoom, zoom_range);
    ImGui::Separator();
    write_text("The weight of a hit. At 0% each is off.", paint::dim);
    percent_slider("Hit pause", settings.hit_pause, weight_range);
    percent_slider("Shake", settings.shake, weight_range);
    percent_slider("Particles", settings.particles, weight_range);
}

} // namespace

void SettingsPanel::turn(bool forward) {
    page_ =
        static_cast<Page>((index_of(page_) + (forward ? 1 : page_titles.size() - 1)) % page_titles.size());
    turned_ = true;
}

bool SettingsPanel::show(Settings& settings, bool has_sound, bool on_pad) {
    const Panel panel("settings", PanelKind::dialog, {{0.5F, 0.5F}, {}, 540});
    write_text("Settings", paint::gold, Font::large);
    for (std::size_t i = 0; i < page_titles.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine();
        }
        page_ = option_button(page_titles[i], i == index_of(page_), page_titles.size()) ? static_cast<Page>(i)
                                                                                        : page_;
        if (turned_ && i == index_of(page_)) {
            ImGui::SetFocusID(ImGui::GetItemID(), ImGui::GetCurrentWindow());
            turned_ = false;
        }
    }
    ImGui::Separator();
    // Every page is as tall, so that the row above stays under the pointer.
    ImGui::BeginChild(page_titles[index_of(page_)], {0, panel_units(330)}, false,
                      ImGuiWindowFlags_NavFlattened);
    switch (page_) {
    case Page::sound: show_sound_settings(settings, has_sound); break;
    case Page::picture: show_picture_settings(settings); break;
    case Page::buttons: show_buttons(settings.bindings); break;
    case Page::hosting: show_hosting_settings(settings); break;
    }
    ImGui::EndChild();
    if (on_pad) {
        write_text("LB, RB: page     D-pad: choose and slide     A: press     B: back", paint::dim,
                   Font::small);
    }
    if (page_ != Page::buttons) {
        return !wide_button("Done");
    }
    if (wide_button("Default buttons", 2)) {
        settings.bindings = Bindings::defaults();
    }
    ImGui::SameLine();
    return !wide_button("Done", 2);
}

void SettingsPanel::show_buttons(const Bindings& bindings) {
    write_text(capturing() ? "Press the new button. Escape cancels."
                           : "Choose a key, or a gamepad button beside it, to change it.",
               capturing() ? paint::gold : paint::dim);
    for (std::size_t i = 0; i < count_of<Action>; ++i) {
        show_binding(static_cast<Action>(i), bindings);
    }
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
    write_text(action_title(action));
    for (const bool on_pad : {false, true}) {
        const Wanted cell{action, on_pad};
        const std::string label = wanted_ == cell ? "Press it now" : bindings.button(action, on_pad).label();
        want_glyphs(label);
        ImGui::SameLine(panel_units(on_pad ? 330 : 180));
        ImGui::PushID(static_cast<int>(index_of(action) * 2) + (on_pad ? 1 : 0));
        if (ImGui::Button((label + " ###cell").c_str(), {panel_units(on_pad ? 130 : 140), 0})) {
            wanted_ = cell;
        }
        ImGui::PopID();
    }
}

} // namespace skerry::view
