#include "server/pcap_import/traffic.hpp"

#include "server/pcap_import/enet_stream.hpp"
#include "shared/net/route/probe.hpp"
#include "shared/net/secure/control_messages.hpp"
#include "shared/net/secure/crypto.hpp"
#include "shared/relay/messages.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <string>

namespace skerry::pcap_import {
namespace {

std::optional<net::SessionKeys> keys_in(const std::string& line) {
    std::istringstream words(line);
    const auto next = [&words] {
        std::string word;
        words >> word;
        return word;
    };
    net::SessionKeys keys;
    const bool whole = next() == "SKERRY_KEYS_1" && net::from_hex(next(), keys.client_ephemeral) &&
                       net::from_hex(next(), keys.to_server) && net::from_hex(next(), keys.to_client);
    return whole ? std::optional(keys) : std::nullopt;
}

using net::Channel;

/// One direction of traffic. All of a host's relayed friends share two addresses, and differ by session.
struct Flow {
    net::Address from;
    net::Address to;
    std::optional<relay::Token> session;

    auto operator<=>(const Flow&) const = default;
};

/// The state needed to read one connection.
struct Decryption {
    std::size_t connection = 0;
    std::optional<net::Seal> as_client; ///< Both seals are absent if the key log lacks this connection.
    std::optional<net::Seal> as_server;
    std::uint32_t newest_probe = 0;
    ReliableStream to_client;
};

/// Every protocol version so far seals in the same way, and has the same Hello and Proof.
std::optional<net::Hello> hello_in(const Command& command) {
    const bool first = command.kind == Command::Kind::reliable && command.channel == Channel::control &&
                       command.sequence == 1;
    const std::optional<net::Hello> hello = first ? net::decode_hello(command.bytes) : std::nullopt;
    return hello && hello->key ? hello : std::nullopt;
}

bool looks_like_play(const Command& command) {
    return command.kind == Command::Kind::unsequenced && command.channel == Channel::unsequenced &&
           command.bytes.size() >= net::seal_overhead;
}

class ConnectionTracker {
public:
    ConnectionTracker(const KeyRing& keys, const MessageHandler& handler)
        : keys_(&keys), handler_(&handler) {}

    void take(Timestamp now, const Datagram& datagram) {
        now_ = now;
        const std::optional<relay::Message> framed = relay::decode(datagram.payload);
        const relay::Data* const forwarded = framed ? framed->as<relay::Data>() : nullptr;
        const std::optional<relay::Token> session =
            forwarded != nullptr ? std::optional(framed->token) : std::nullopt;
        const ByteView payload = forwarded != nullptr ? forwarded->payload : datagram.payload;
        const Flow forth{datagram.from, datagram.to, session};
        const Flow back{datagram.to, datagram.from, session};
        if (datagram.cut) {
            note_cut(back);
            return;
        }
        if (net::is_probe_datagram(payload)) {
            follow_probe(forth, payload);
            return;
        }
        for (const Command& command : commands_in(payload)) {
            if (const std::optional<net::Hello> hello = hello_in(command)) {
                begin_connection(forth, *hello->key, hello->protocol);
            } else if (const auto up = open_.find(forth); up != open_.end()) {
                from_client(states_[up->second], command);
            } else if (const auto down = open_.find(back); down != open_.end()) {
                from_server(states_[down->second], command);
            } else if (looks_like_play(command) && !duplicate_flows_.contains(forth) &&
                       !duplicate_flows_.contains(back)) {
                unexplained_flows_.insert(forth);
            }
        }
    }

    /// A client whose address changes sends a little play from the new one before its first probe.
    bool missed_a_handshake() const {
        return std::ranges::any_of(unexplained_flows_,
                                   [this](const Flow& flow) { return !probed_flows_.contains(flow); });
    }

    Traffic traffic;

private:
    void note_cut(const Flow& back) {
        ++traffic.cut_datagrams;
        if (const auto down = open_.find(back); down != open_.end()) {
            ++traffic.connections[down->second].cut_datagrams;
        }
    }

    // A Hello appears again if it was resent, or if both sides of a router were captured. Its first
    // appearance is the one nearest to the client.
    void begin_connection(const Flow& flow, const net::Key& key, std::uint32_t protocol) {
        if (!hellos_seen_.insert(key).second) {
            duplicate_flows_.insert(flow);
            return;
        }
        Decryption state{.connection = traffic.connections.size()};
        if (const auto found = keys_->find(key); found != keys_->end()) {
            state.as_client.emplace(found->second.to_server, found->second.to_client);
            state.as_server.emplace(found->second.to_client, found->second.to_server);
            by_probe_id_.emplace(net::ProbeKey(found->second).id(), state.connection);
        }
        traffic.connections.push_back(
            {.has_keys = state.as_client.has_value(), .protocol = protocol, .began = now_, .ended = now_});
        open_.insert_or_assign(flow, state.connection);
        states_.push_back(std::move(state));
    }

    // A client probes each route before the connection moves there. As with a Hello, only a probe's first
    // appearance counts.
    void follow_probe(const Flow& flow, ByteView datagram) {
        const std::optional<net::ProbeKey::Id> id = net::ProbeKey::id_in(datagram);
        const auto known = id ? by_probe_id_.find(*id) : by_probe_id_.end();
        if (known == by_probe_id_.end()) {
            return;
        }
        Decryption& state = states_[known->second];
        const std::optional<net::Probe> probe = net::Probe::unverified(datagram);
        if (!probe || probe->is_echo()) {
            return;
        }
        probed_flows_.insert(flow);
        if (probe->counter > state.newest_probe) {
            state.newest_probe = probe->counter;
            open_.insert_or_assign(flow, state.connection);
        } else {
            duplicate_flows_.insert(flow);
        }
    }

    void from_client(Decryption& state, const Command& command) {
        const bool is_control =
            command.kind == Command::Kind::reliable && command.channel == Channel::control;
        traffic.connections[state.connection].sent_proof |= is_control;
        if (!state.as_server) {
            return;
        }
        if (command.kind == Command::Kind::acknowledgement && command.channel == Channel::reliable) {
            add_reliable(state, command);
        } else if (is_control) {
            const std::optional<Bytes> opened = state.as_server->open(Channel::control, command.bytes);
            if (const std::optional<net::Proof> proof = opened ? net::decode_proof(*opened) : std::nullopt) {
                traffic.connections[state.connection].identity = proof->identity;
                traffic.connections[state.connection].name = proof->name;
            }
        }
    }

    void from_server(Decryption& state, const Command& command) {
        if (!state.as_client) {
            return;
        }
        if (command.kind == Command::Kind::reliable && command.channel == Channel::reliable) {
            add_reliable(state, command);
        } else if (looks_like_play(command)) {
            deliver(state, Channel::unsequenced, command.bytes);
        }
    }

    void add_reliable(Decryption& state, const Command& command) {
        for (const Bytes& sealed : state.to_client.add(command)) {
            deliver(state, Channel::reliable, sealed);
        }
        traffic.connections[state.connection].missed_reliables = state.to_client.missed();
    }

    /// The seal rejects duplicates, as it did in the client.
    void deliver(Decryption& state, Channel channel, ByteView sealed) {
        if (std::optional<Bytes> opened = state.as_client->open(channel, sealed)) {
            Connection& connection = traffic.connections[state.connection];
            ++connection.messages;
            connection.ended = now_;
            if (*handler_) {
                (*handler_)(state.connection, now_, {channel, std::move(*opened)});
            }
        }
    }

    const KeyRing* keys_;
    const MessageHandler* handler_;
    Timestamp now_;
    std::vector<Decryption> states_;   ///< One for each of the traffic's connections.
    std::map<Flow, std::size_t> open_; ///< Finds a connection by any of its flows from client to server.
    std::map<net::ProbeKey::Id, std::size_t> by_probe_id_;
    std::set<net::Key> hellos_seen_;
    std::set<Flow> duplicate_flows_;
    std::set<Flow> unexplained_flows_;
    std::set<Flow> probed_flows_;
};

} // namespace

Result<KeyRing> parse_key_log(std::string_view text) {
    KeyRing ring;
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
        if (const std::optional<net::SessionKeys> keys = keys_in(line)) {
            ring.emplace(keys->client_ephemeral, *keys);
        }
    }
    if (ring.empty()) {
        return Error{"the key log has no keys in it. The server or the client writes them while it runs with "
                     "--keylog FILE"};
    }
    return ring;
}

Result<Traffic> follow_traffic(const PacketFile& file, const KeyRing& keys, const MessageHandler& handler) {
    ConnectionTracker tracker(keys, handler);
    Result<ReadSummary> summary =
        read_datagrams(file, [&](Timestamp now, const Datagram& datagram) { tracker.take(now, datagram); });
    if (!summary) {
        return summary.error();
    }
    tracker.traffic.missed_handshake = tracker.missed_a_handshake();
    tracker.traffic.summary = std::move(*summary);
    return std::move(tracker.traffic);
}

} // namespace skerry::pcap_import
