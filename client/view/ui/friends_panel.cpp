#include "client/view/ui/friends_panel.hpp"

#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/notices.hpp"
#include "client/view/ui/widgets.hpp"
#include "shared/net/text.hpp"

namespace skerry::view {
namespace {

/// Any more would push the panel's buttons off the screen.
constexpr std::size_t longest_name_list = 300;

void show_ban_outcome(const BanOutcome& outcome, const std::string& invite) {
    write_wrapped("The player is banned, and the invite has changed.", paint::gold);
    if (outcome.forgotten == "0") {
        write_wrapped("No friend needs the new one.");
    } else {
        const std::string names = net::plain_text(outcome.invite_again, longest_name_list);
        write_wrapped((outcome.forgotten == "1" ? "1 profile with no seat was"
                                                : outcome.forgotten + " profiles with no seat were") +
                      " forgotten. Send the new invite to those you trust: " + names +
                      (names.size() < outcome.invite_again.size() ? "..." : ""));
    }
    copy_invite_button(invite, 1);
}

} // namespace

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
