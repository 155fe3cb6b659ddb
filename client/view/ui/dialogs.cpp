#include "client/view/ui/dialogs.hpp"

#include "client/view/guide/situation.hpp"
#include "client/view/ui/invite_offer.hpp"
#include "client/view/ui/menu_widgets.hpp"
#include "shared/text/text.hpp"

#include <fmt/core.h>

namespace skerry::view {
namespace {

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

/// Lists who would lose what. A guest's leaving costs only their own haul.
std::string hauls_at_stake(const link::View& view, bool hosting) {
    constexpr int most_named = 6;
    std::string list;
    int carriers = 0;
    for (const link::Player& player : view.players) {
        const bool own = player.seat == view.seat;
        if (player.haul > 0 && (hosting || own) && ++carriers <= most_named) {
            list += fmt::format("{}{} a haul of {}.", list.empty() ? "" : "\n",
                                own ? "You carry" : view.player_name(player.seat) + " carries", player.haul);
        }
    }
    return carriers > most_named ? fmt::format("{}\nSo do {} more.", list, carriers - most_named) : list;
}

} // namespace

Choice ask_while_waiting(const std::string& doing) {
    const Panel panel("waiting", PanelKind::dialog, under_title);
    write_wrapped(doing);
    return wide_button("Cancel") ? Choice::leave : Choice::none;
}

Choice ask_after_error(const std::string& message) {
    const Panel panel("error", PanelKind::dialog, under_title);
    Chosen chosen;
    write_text("Cannot play", paint::harm, Font::large);
    write_wrapped(capitalised(message));
    chosen.when(default_button("Try again", 2), Choice::try_again);
    ImGui::SameLine();
    chosen.when(wide_button("Back", 2), Choice::leave);
    return chosen.choice;
}

Choice ask_after_host_left() {
    const Panel panel("error", PanelKind::dialog, under_title);
    Chosen chosen;
    write_text("The host has ended the game", paint::gold, Font::large);
    write_wrapped("What you banked and built stays in their world. Join again when they are back.");
    chosen.when(default_button("Join again", 2), Choice::try_again);
    ImGui::SameLine();
    chosen.when(wide_button("Back", 2), Choice::leave);
    return chosen.choice;
}

Choice ask_in_menu(const HostedServer* server) {
    const Panel panel("menu", PanelKind::dialog, {{0.5F, 0.5F}, {}, 360});
    Chosen chosen;
    write_text("The game goes on", paint::gold, Font::large);
    chosen.when(default_button("Resume"), Choice::resume);
    if (server != nullptr) {
        write_reach(server->reach());
        chosen.when(copy_invite_button(server->invite(), 2), Choice::resume);
        ImGui::SameLine();
        chosen.when(wide_button("Kick or ban", 2), Choice::friends);
    }
    chosen.when(wide_button("Settings"), Choice::settings);
    chosen.when(wide_button("Leave", 2), Choice::leave);
    ImGui::SameLine();
    chosen.when(wide_button("Quit", 2), Choice::quit);
    return chosen.choice;
}

LeavingWarning warning_of_ending(std::size_t friends, const std::string& hauls) {
    return {"End the game for everyone?", hauls,
            fmt::format("You are hosting, and {} still in the game. What is banked is kept, and what "
                        "is carried goes back into its crystals.",
                        friends == 1 ? "a friend is" : fmt::format("{} friends are", friends)),
            "End the game"};
}

std::optional<LeavingWarning> warning_before_leaving(const link::View& view, bool hosting) {
    const std::string hauls = hauls_at_stake(view, hosting);
    const std::size_t friends = hosting ? guide::friends_in(view) : 0;
    if (friends > 0) {
        return warning_of_ending(friends, hauls);
    }
    if (hauls.empty()) {
        return std::nullopt;
    }
    return LeavingWarning{"Leave your haul behind?", hauls,
                          hosting ? "Walk home to bank it. If you go now, it goes back into its crystals."
                                  : "Walk home to bank it. If you go now, it is lost.",
                          "Go anyway"};
}

Choice ask_before_leaving(const LeavingWarning& warning) {
    const Panel panel("ending", PanelKind::dialog, {{0.5F, 0.5F}, {}, 460});
    Chosen chosen;
    write_text(warning.question, paint::gold, Font::large);
    if (!warning.hauls.empty()) {
        write_wrapped(warning.hauls, paint::interruptible, Font::strong);
    }
    write_wrapped(warning.outcome);
    chosen.when(default_button("Keep playing", 2), Choice::resume);
    ImGui::SameLine();
    chosen.when(wide_button(warning.button, 2), Choice::end_game);
    return chosen.choice;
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

} // namespace skerry::view
