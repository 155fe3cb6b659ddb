#include "client/view/ui/notices.hpp"

#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/widgets.hpp"

#include <fmt/core.h>

namespace skerry::view {

void show_hint(const Controls& controls) {
    using enum Action;
    const auto key = [&](Action action) { return controls.label(action); };
    const Panel panel("hint", PanelKind::notice, {{1, 1}, {-12, -10}, 310});
    write_text("Welcome aboard", paint::gold, Font::strong);
    write_wrapped("Cross to the land, strike its glinting nodes, and carry the haul home before it leaves.");
    write_wrapped("Amber attacks stop if you hit first. Striped red ones do not: dodge!",
                  paint::interruptible);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, panel_units(3)));
    if (controls.on_pad()) {
        write_pair("Walk, aim", "the sticks");
        write_pair("Technique", key(previous_technique) + ", " + key(next_technique));
    } else {
        write_pair("Walk", fmt::format("{} {} {} {}", key(up), key(left), key(down), key(right)));
        write_pair("Aim", "mouse");
        write_pair("Technique",
                   fmt::format("{}, {}, {}...", key(technique_1), key(technique_2), key(technique_3)));
        write_pair("Chat", key(chat));
    }
    write_pair("Strike, cast", key(strike) + ", " + key(cast));
    write_pair("Dodge", key(dodge));
    write_pair("Menu", key(menu));
    write_pair("Hide this", key(help));
    ImGui::PopStyleVar();
}

void show_network(const link::View& view) {
    const link::Figures& figures = view.figures;
    const auto milliseconds = [](double seconds) { return fmt::format("{:.0f} ms", seconds * 1000); };
    const Panel panel("network", PanelKind::notice, {{1, 0}, {-256, 12}, 230});
    write_text("Network", paint::gold, Font::strong);
    write_pair("Round trip", milliseconds(figures.round_trip.count()), 130);
    write_pair("Loss", fmt::format("{:.1f}%", figures.loss * 100), 130);
    write_pair("Down", fmt::format("{:.1f} kB/s", figures.bytes_in_per_second / 1000), 130);
    write_pair("Up", fmt::format("{:.1f} kB/s", figures.bytes_out_per_second / 1000), 130);
    write_pair("Smoothing", milliseconds(figures.delay.count()), 130);
    write_pair("View lag", milliseconds(figures.view_lag.seconds()), 130);
    write_pair("Server pace", fmt::format("{:.0f}%", figures.pace * 100), 130);
}

void show_reconnecting(const link::View& view) {
    const Panel panel("reconnecting", PanelKind::notice, {{0.5F, 0.5F}, {0, 90}, 460});
    write_text("Reconnecting...", paint::interruptible, Font::large);
    write_wrapped(capitalised(view.error));
}

void show_recording_stopped(const std::string& warning) {
    const Panel panel("recording", PanelKind::notice, {{0.5F, 1}, {0, -170}, 560});
    write_wrapped(warning, paint::interruptible, Font::strong);
}

bool show_invite_offer(const std::string& invite, const std::string& reach) {
    const Panel panel("invite", PanelKind::tool, {{0.5F, 0}, {0, 80}, 560});
    write_text("You are hosting. Send your friends this invite:", paint::gold, Font::strong);
    write_wrapped(invite);
    write_wrapped("It reaches: " + reach, paint::dim);
    const bool copied = copy_invite_button(invite, 2);
    ImGui::SameLine();
    return wide_button("Later: it is in the menu", 2) || copied;
}

bool copy_invite_button(const std::string& invite, int parts) {
    const bool pressed = wide_button("Copy the invite", parts);
    if (pressed) {
        ImGui::SetClipboardText(invite.c_str());
    }
    return pressed;
}

} // namespace skerry::view
