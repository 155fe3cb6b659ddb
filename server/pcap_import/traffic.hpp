#pragma once

#include "server/pcap_import/packet_file.hpp"
#include "shared/core/errors.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/seal.hpp"

#include <map>
#include <string_view>
#include <vector>

namespace skerry::pcap_import {

/// The keys in a key log, indexed by the client's ephemeral key.
using KeyRing = std::map<net::Key, net::SessionKeys>;

/// Skips unreadable lines, such as a full disk or a later release may leave. Fails if no line is readable.
Result<KeyRing> parse_key_log(std::string_view text);

/// A connection whose handshake is in the file.
struct Connection {
    bool has_keys = false;
    /// The client answered the Challenge. An attempt that was given up before that never had any keys.
    bool sent_proof = false;
    std::uint32_t protocol = 0;             ///< The version in the client's Hello.
    std::optional<net::PublicKey> identity; ///< This and `name` come from the client's Proof.
    std::string name;
    Timestamp began;
    Timestamp ended;
    std::size_t messages = 0;         ///< Messages that the client received.
    std::size_t cut_datagrams = 0;    ///< Datagrams that the snap length cut short.
    std::size_t missed_reliables = 0; ///< Reliable commands that the client received but the file lacks.
};

/// A summary of the Skerry traffic in a packet file.
struct Traffic {
    ReadSummary summary;
    std::vector<Connection> connections; ///< In the order that they began.
    std::size_t cut_datagrams = 0;       ///< Counts other programs' datagrams too.
    bool missed_handshake = false; ///< Some traffic looks like play, but its handshake is not in the file.
};

/// Is called for each game message that a client received. `connection` indexes Traffic::connections.
using MessageHandler = std::function<void(std::size_t connection, Timestamp, const net::Message&)>;

/// Finds and decrypts every Skerry connection in the file, and ignores all other traffic.
Result<Traffic> follow_traffic(const PacketFile& file, const KeyRing& keys,
                               const MessageHandler& handler = {});

} // namespace skerry::pcap_import
