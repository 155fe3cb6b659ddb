#pragma once

#include "client/link/view.hpp"
#include "client/view/hosted_server.hpp"
#include "client/view/ui/choice.hpp"

// The dialogs around the game. Each is called once a frame and returns the player's choice for App to act on.

namespace skerry::view {

Choice ask_while_waiting(const std::string& doing);
Choice ask_after_error(const std::string& message);
Choice ask_after_host_left();
/// `server` is null unless this window hosts.
Choice ask_in_menu(const HostedServer* server);

/// What leaving a game now would cost.
struct LeavingWarning {
    const char* question = "";
    std::string hauls; ///< A line for each player whose haul would not be banked.
    std::string outcome;
    const char* button = "";
};

LeavingWarning warning_of_ending(std::size_t friends, const std::string& hauls);
/// Returns nothing if leaving would cost nobody anything.
std::optional<LeavingWarning> warning_before_leaving(const link::View& view, bool hosting);
Choice ask_before_leaving(const LeavingWarning& warning);

/// The dialog in which the host kicks or bans a friend.
class FriendsPanel {
public:
    /// Returns false when the player closes the panel.
    bool show(const link::View& view, HostedServer& server);

private:
    void ask_before_ban(HostedServer& server);
    void list(const link::View& view, HostedServer& server);

    std::optional<replica::Member> to_ban_;
};

} // namespace skerry::view
