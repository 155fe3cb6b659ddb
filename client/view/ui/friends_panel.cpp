#include "client/view/ui/friends_panel.hpp"

#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/widgets.hpp"

namespace skerry::view {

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
    return !wide_button("Back");
}

void FriendsPanel::ask_before_ban(HostedServer& server) {
    write_text("Ban this player?", paint::gold, Font::large);
    write_wrapped(to_ban_->name +
                  " cannot come back, and the invite changes. Friends who have played here still "
                  "get in with the old one; copy the new one from the menu for anyone else.");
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
