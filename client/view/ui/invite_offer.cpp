#include "client/view/ui/invite_offer.hpp"

#include "client/view/ui/widgets.hpp"
#include "shared/net/invite.hpp"

namespace skerry::view {
namespace {

/// A new secret does not count, because the ban that makes one says for itself who needs it.
bool addresses_differ(const std::string& before, const std::string& after) {
    const Result<net::Invite> first = net::parse_invite(before);
    const Result<net::Invite> second = net::parse_invite(after);
    return first && second && first->endpoints != second->endpoints;
}

} // namespace

void InviteOffer::update(const std::string& invite, const std::string& reach, bool under_way) {
    changed_ = changed_ || (invite != invite_ && addresses_differ(invite_, invite));
    open_ = changed_ || (!under_way && (open_ || reach != reach_));
    invite_ = invite;
    reach_ = reach;
}

void InviteOffer::show(bool on_pad) {
    if (!open_) {
        return;
    }
    const Panel panel("invite", PanelKind::tool, {{0.5F, 0}, {0, 80}, 560});
    write_wrapped(changed_ ? "The invite has changed. Send your friends this one:"
                           : "You are hosting. Send your friends this invite:",
                  paint::gold, Font::strong);
    write_wrapped(invite_, paint::dim);
    write_reach(reach_);
    if (wide_button(on_pad ? "(A) Copy the invite" : "Copy the invite", 2)) {
        copy();
    }
    ImGui::SameLine();
    if (wide_button(on_pad ? "(B) Later: it is in the menu" : "Later: it is in the menu", 2)) {
        close();
    }
}

void InviteOffer::copy() {
    ImGui::SetClipboardText(invite_.c_str());
    close();
}

std::string audience_in(const std::string& reach) {
    return reach.substr(0, std::min(reach.find(": "), reach.find("; ")));
}

void write_reach(const std::string& reach) {
    const std::string audience = audience_in(reach);
    write_wrapped("Open to " + audience + ".");
    if (audience.size() < reach.size() && ImGui::TreeNode("If a friend cannot join")) {
        write_wrapped(capitalised(reach.substr(audience.size() + 2)) + ".", paint::dim);
        ImGui::TreePop();
    }
}

bool copy_invite_button(const std::string& invite, int parts) {
    const bool pressed = wide_button("Copy the invite", parts);
    if (pressed) {
        ImGui::SetClipboardText(invite.c_str());
    }
    return pressed;
}

} // namespace skerry::view
