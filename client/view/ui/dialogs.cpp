#include "client/view/ui/dialogs.hpp"

#include "client/view/scene/terrain.hpp"
#include "client/view/ui/hud.hpp"
#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/notices.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/net/invite.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

constexpr Placing under_title{{0.5F, 0.5F}, {0, 70}, 520};

world::TileMap title_islands() {
    constexpr auto rows = core::names("~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~", "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
                                      "~~~..~~~~~~~~~~~~~~~~~~~~~...~~~", "~~....~~~~~~~~~~~~~~~~~~~......~",
                                      "~~~..~~~~~~~~~~~~~~~~~~~~..###..", "~~~~~~~~~~~~~~~~~~~~~~~~...#....",
                                      "~~~~~~~~~~~~~~~~~~~~~~~....#....", "~~~~HHH~~~~~~~~~~~~~~...........",
                                      "~~~HHHHHH~~~~~~~~~~.........##..", "~~HHHHHHHHHHH...................",
                                      "~~HHHHHHHHHHH............~~.....", "~~~HHHHHHH~~~~~~........~~~~....",
                                      "~~~~HHHH~~~~~~~~~~.......~~...#.", "~~~~~~~~~~~~~~~~~~~~..........#.",
                                      "~~~~~~~~~~~~~~~~~~~~~~~...##....", "~~~~~~.~~~~~~~~~~~~~~~~~~......~",
                                      "~~~~~~~~~~~~~~~~~~~~~~~~~~~..~~~");
    constexpr std::string_view letters = ".#~H"; // In the order of Tile.
    world::TileMap map(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), world::Tile::water);
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            map.set({x, y}, static_cast<world::Tile>(letters.find(rows[y][x])));
        }
    }
    return map;
}

/// Remembers the last button of a dialog that was pressed.
struct Answer {
    Choice choice = Choice::none;

    void when(bool pressed, Choice meant) { choice = pressed ? meant : choice; }
};

bool ask_for_invite(std::string& invite) {
    const bool entered = ask_for_line("Paste a friend's invite: skerry://...", invite);
    if (wide_button("Paste", 2)) {
        const char* pasted = ImGui::GetClipboardText();
        invite = pasted != nullptr ? pasted : "";
    }
    ImGui::SameLine();
    return wide_button("Join", 2) || entered;
}

} // namespace

void draw_backdrop(Canvas& canvas, Point size, double seconds) {
    static const world::TileMap islands = title_islands();
    constexpr world::Palette palette;
    canvas.clear(size, palette.water);
    const Terrain terrain(canvas, Camera({16, 8.5F}, size, 1), islands, palette);
    terrain.draw_ground(seconds);
    terrain.draw_walls();
    const Pen pen = Pen(canvas).moved(size * 0.5F).scaled(panel_scale(size));
    pen.text({0, -255}, "Skerry", {Font::title});
    pen.text({0, -190}, "Cross over together. Bring it all home.", {Font::strong, paint::sea_glass});
}

Choice ask_at_start(Settings& settings, std::string& invite, const std::string& notice) {
    const Panel panel("start", PanelKind::dialog, under_title);
    Answer answer;
    ImGui::AlignTextToFramePadding();
    write_text("Your name", paint::dim);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputText("##name", &settings.name)) {
        settings.name_chosen = true;
    }
    ImGui::Separator();
    answer.when(ask_for_invite(invite), Choice::join);
    if (!notice.empty()) {
        write_wrapped(capitalised(notice), paint::interruptible);
    }
    ImGui::Separator();
    if (const Result<net::Invite> last = net::parse_invite(settings.last_invite)) {
        answer.when(wide_button("Rejoin the last server"), Choice::rejoin);
    }
    answer.when(wide_button("Host a game", 2), Choice::host);
    ImGui::SameLine();
    answer.when(wide_button("Open a capture", 2), Choice::captures);
    answer.when(wide_button("Settings", 2), Choice::settings);
    ImGui::SameLine();
    answer.when(wide_button("Quit", 2), Choice::quit);
    return answer.choice;
}

Choice ask_while_waiting(const std::string& doing) {
    const Panel panel("waiting", PanelKind::dialog, under_title);
    write_wrapped(doing);
    return wide_button("Cancel") ? Choice::leave : Choice::none;
}

Choice ask_after_error(const std::string& message) {
    const Panel panel("error", PanelKind::dialog, under_title);
    Answer answer;
    write_text("Cannot play", paint::harm, Font::large);
    write_wrapped(capitalised(message));
    answer.when(default_button("Try again", 2), Choice::try_again);
    ImGui::SameLine();
    answer.when(wide_button("Back", 2), Choice::leave);
    return answer.choice;
}

Choice ask_in_menu(const std::string& invite, std::int32_t haul) {
    const Panel panel("menu", PanelKind::dialog, {{0.5F, 0.5F}, {}, 360});
    Answer answer;
    write_text("The game goes on", paint::gold, Font::large);
    answer.when(default_button("Resume"), Choice::resume);
    if (!invite.empty()) {
        answer.when(copy_invite_button(invite, 2), Choice::resume);
        ImGui::SameLine();
        answer.when(wide_button("Kick or ban", 2), Choice::friends);
    }
    answer.when(wide_button("Settings"), Choice::settings);
    answer.when(wide_button("Leave", 2), Choice::leave);
    ImGui::SameLine();
    answer.when(wide_button("Quit", 2), Choice::quit);
    if (haul > 0) {
        write_wrapped(fmt::format("Going now loses the haul of {} that you carry.", haul),
                      paint::interruptible);
    }
    return answer.choice;
}

Choice ask_before_ending(std::size_t friends) {
    const Panel panel("ending", PanelKind::dialog, {{0.5F, 0.5F}, {}, 460});
    Answer answer;
    write_text("End the game for everyone?", paint::gold, Font::large);
    write_wrapped(fmt::format("You are hosting, and {} still in the game. What is banked is kept, and what "
                              "is carried goes back to its nodes.",
                              friends == 1 ? "a friend is" : fmt::format("{} friends are", friends)));
    answer.when(default_button("Keep playing", 2), Choice::resume);
    ImGui::SameLine();
    answer.when(wide_button("End the game", 2), Choice::end_game);
    return answer.choice;
}

} // namespace skerry::view
