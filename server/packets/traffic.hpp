#pragma once

#include "server/packets/key_ring.hpp"
#include "server/packets/packet_file.hpp"
#include "shared/net/identity.hpp"

#include <vector>

namespace skerry::packets {

/// A connection whose handshake is in the file.
struct Connection {
    bool has_keys = false;
    std::uint32_t protocol = 0;             ///< As its Hello says.
    std::optional<net::PublicKey> identity; ///< With `name`, from the client's proof.
    std::string name;
    Moment began;
    Moment ended;
    std::size_t messages = 0;         ///< That the client received.
    std::size_t cut_datagrams = 0;    ///< By the snap length.
    std::size_t missed_reliables = 0; ///< That the client received, and the file lacks.
};

struct Traffic {
    Reading reading;
    std::vector<Connection> connections; ///< In the order that they began.
    std::size_t cut_datagrams = 0;       ///< Of any traffic.
    bool missed_handshake = false;       ///< Something talks as Skerry does, and its beginning is not there.
};

/// Takes each of the game's messages as its client did. The number is an index into Traffic::connections.
using Listener = std::function<void(std::size_t connection, Moment, const net::Message&)>;

/// Follows every connection in the file, and passes over all other traffic.
Result<Traffic> follow_traffic(const PacketFile& file, const KeyRing& keys, const Listener& listener = {});

} // namespace skerry::packets
