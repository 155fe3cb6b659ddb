#pragma once

#include "server/packets/traffic.hpp"

namespace skerry::packets {

/// One identity's connections: more than one if it reconnected.
struct Client {
    std::string name;
    std::vector<std::size_t> connections; ///< Indexes into Traffic::connections, in order.
};

/// `wanted` is a name or a number from 1, and may be empty if only one client can be read. The error says
/// why none can, or lists those that can.
Result<Client> choose_client(const Traffic& traffic, std::string_view wanted);

/// What the file lacks of that client's play, a sentence each.
std::vector<std::string> shortcomings(const Traffic& traffic, const Client& client);

} // namespace skerry::packets
