#include "client/view/replay/panels.hpp"

#include "client/view/replay/timeline.hpp"
#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/widgets.hpp"

#include <fmt/core.h>

#include <cctype>

namespace skerry::view {
namespace {

constexpr Point above_timeline{-12, -10 - Timeline::height};

std::string shell_word(const std::string& text) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-+:").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (std::ranges::all_of(text, plain)) {
        return text;
    }
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return quoted + "'";
}

void describe_picked(const link::View& view, ActorId id) {
    const link::Enemy* enemy = view.enemy(id);
    if (enemy == nullptr) {
        write_wrapped(fmt::format("Actor {} is not in the world on this tick.", index_of(id)), paint::gold);
        return;
    }
    const world::ArchetypeEntry& archetype = view.archetype(*enemy);
    write_wrapped(fmt::format("{} ({}, actor {})", archetype.name, archetype.id, index_of(id)), paint::gold);
    write_pair("State", fmt::format("{}: {}", name_of(state_of(enemy->net.phase)), name_of(enemy->net.phase)),
               90);
    write_pair("Health", fmt::format("{:.0f}%", std::ceil(enemy->net.health * 100.0 / 255)), 90);
}

} // namespace

void show_replay_keys(const Controls& controls) {
    using enum Action;
    const auto key = [&](Action action) { return controls.label(action); };
    const Panel panel("replay keys", PanelKind::notice, {{1, 1}, above_timeline, 310});
    write_text("Replay", paint::gold, Font::strong);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, panel_units(3)));
    write_pair("Pause", "Space");
    write_pair("Step", "Left, Right");
    write_pair("Speed", "Down, Up");
    write_pair("Skip 10 s", "Page Up, Page Down");
    write_pair("Marks", "P, N");
    write_pair("Camera", fmt::format("{} {} {} {}, drag, wheel", key(up), key(left), key(down), key(right)));
    write_pair("Follow", "F, or click a player");
    write_pair("Ask why", "click an enemy");
    write_pair("Close", key(menu));
    write_pair("Hide this", key(help));
    ImGui::PopStyleVar();
}

void show_fault(const std::string& fault) {
    const Panel panel("fault", PanelKind::notice, {{0.5F, 0}, {0, 74}, 620});
    write_wrapped(fault, paint::interruptible, Font::strong);
}

std::string explain_command(const std::filesystem::path& file, Ticks tick, ActorId enemy) {
    return fmt::format("skerry-lab explain {} --tick {} --enemy {}", shell_word(file.string()), tick.count,
                       index_of(enemy));
}

bool show_picked(const link::Playback& playback, const std::filesystem::path& file, ActorId enemy) {
    const Panel panel("picked", PanelKind::tool, {{1, 1}, above_timeline, 360});
    describe_picked(playback.view(), enemy);
    ImGui::Separator();
    const bool explicable = playback.capture().header().revision != 0;
    const std::string command =
        explain_command(explicable ? file : "CAPTURE", playback.view().whole_tick(), enemy);
    write_wrapped(explicable ? "To ask why it does that:"
                             : "To ask why, use the server's own capture of this docking:",
                  paint::dim);
    write_wrapped(command);
    if (wide_button("Copy", 2)) {
        ImGui::SetClipboardText(command.c_str());
    }
    ImGui::SameLine();
    return wide_button("Follow", 2);
}

} // namespace skerry::view
