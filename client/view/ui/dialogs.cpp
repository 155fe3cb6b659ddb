#include "client/view/ui/dialogs.hpp"

#include "client/view/scene/terrain.hpp"
#include "client/view/ui/hud.hpp"
#include "client/view/ui/invite_offer.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/net/invite.hpp"
#include "shared/text/text.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace skerry::view {
namespace {

constexpr Placement under_title{{0.5F, 0.5F}, {0, 70}, 520};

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

/// A longer list of names would push the panel's buttons off the screen.
constexpr std::size_t longest_name_list = 300;

void show_ban_outcome(const BanOutcome& outcome, const std::string& invite) {
    write_wrapped("The player is banned, and the invite has changed.", paint::gold);
    if (outcome.forgotten == "0") {
        write_wrapped("No friend needs the new one.");
    } else {
        const std::string names = text::plain_text(outcome.invite_again, longest_name_list);
        write_wrapped((outcome.forgotten == "1" ? "1 profile with no seat was"
                                                : outcome.forgotten + " profiles with no seat were") +
                      " forgotten. Send the new invite to those you trust: " + names +
                      (names.size() < outcome.invite_again.size() ? "..." : ""));
    }
    copy_invite_button(invite, 1);
}

std::string title_of(Action action) {
    std::string title(name_of(action));
    std::ranges::replace(title, '_', ' ');
    return capitalised(title);
}

void percent_slider(const char* label, int& value, Range<int> range) {
    ImGui::SliderInt(label, &value, range.min, range.max, "%d%%", ImGuiSliderFlags_AlwaysClamp);
}

void show_hosting_settings(Settings& settings) {
    write_text("Hosting. These take effect when you next host a game.", paint::dim);
    ImGui::Checkbox("Ask my router for a port", &settings.map_port);
    ImGui::InputTextWithHint("Relay", "None, or HOST[:PORT]", &settings.relay);
    // Half of an address is no mistake while it is being typed.
    if (const Result<std::string> relay = relay_of(settings); !relay && !ImGui::IsItemActive()) {
        write_wrapped(capitalised(relay.error().message), paint::interruptible);
    }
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

Choice ask_in_menu(const HostedServer* server, std::int32_t haul) {
    const Panel panel("menu", PanelKind::dialog, {{0.5F, 0.5F}, {}, 360});
    Answer answer;
    write_text("The game goes on", paint::gold, Font::large);
    answer.when(default_button("Resume"), Choice::resume);
    if (server != nullptr) {
        write_reach(server->reach());
        answer.when(copy_invite_button(server->invite(), 2), Choice::resume);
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

bool FriendsPanel::show(const link::View& view, HostedServer& server) {
    const Panel panel("friends", PanelKind::dialog, {{0.5F, 0.5F}, {}, 460});
    // Whoever takes the seat next must not be banned in the place of one who has left.
    if (to_ban_ && std::ranges::none_of(view.roster, [this](const replica::Member& member) {
            return member.seat == to_ban_->seat && member.name == to_ban_->name;
        })) {
        to_ban_.reset();
    }
    if (to_ban_) {
        ask_before_ban(server);
        return true;
    }
    list(view, server);
    if (const std::string refusal = server.order_failure(); !refusal.empty()) {
        write_wrapped(capitalised(refusal), paint::interruptible);
    }
    if (const std::optional<BanOutcome> outcome = server.ban_outcome()) {
        show_ban_outcome(*outcome, server.invite());
    }
    return !wide_button("Back");
}

void FriendsPanel::ask_before_ban(HostedServer& server) {
    write_text("Ban this player?", paint::gold, Font::large);
    write_wrapped(to_ban_->name +
                  " cannot come back, and the invite changes. Friends who have a seat now notice nothing. "
                  "Anyone else will need the new invite.");
    const bool kept = wide_button("Cancel", 2);
    ImGui::SameLine();
    const bool banned = wide_button("Ban them", 2);
    if (banned) {
        server.ban(to_ban_->seat);
    }
    if (kept || banned) {
        to_ban_.reset();
    }
}

void FriendsPanel::list(const link::View& view, HostedServer& server) {
    write_text("Friends", paint::gold, Font::large);
    write_wrapped(view.roster.size() > 1 ? "One who is kicked can join again; one who is banned cannot."
                                         : "Nobody else has a seat.",
                  paint::dim);
    for (const replica::Member& member : view.roster) {
        if (member.seat == view.seat) {
            continue;
        }
        ImGui::PushID(static_cast<int>(member.seat));
        write_wrapped(member.name + (member.connected ? "" : " (away)"),
                      lighter(colour_of(member.seat), 0.55F));
        if (wide_button("Kick", 2)) {
            server.kick(member.seat);
        }
        ImGui::SameLine();
        if (wide_button("Ban", 2)) {
            to_ban_ = member;
        }
        ImGui::PopID();
    }
    ImGui::Separator();
}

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
    show_hosting_settings(settings);
    ImGui::Separator();
    write_text(capturing() ? "Press the new button. Escape cancels."
                           : "Click a key, or a gamepad button beside it, to change it.",
               capturing() ? paint::gold : paint::dim);
    constexpr float rows_shown = 7;
    ImGui::BeginChild("bindings",
                      {0, rows_shown * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y});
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
