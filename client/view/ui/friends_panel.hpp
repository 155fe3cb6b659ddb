#pragma once

#include "client/link/view.hpp"
#include "client/view/hosted_server.hpp"

namespace skerry::view {

/// Where the host kicks or bans a friend.
class FriendsPanel {
public:
    /// Gives false once it is closed.
    bool show(const link::View& view, HostedServer& server);

private:
    void ask_before_ban(HostedServer& server);
    void list(const link::View& view, HostedServer& server);

    std::optional<replica::Member> to_ban_;
};

} // namespace skerry::view
