#include "server/packets/traffic.hpp"

#include "server/packets/reliable_stream.hpp"
#include "shared/net/control.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace skerry::packets {
namespace {

using net::Channel;

/// From one address to another.
using Way =
    std::tuple<std::array<std::uint8_t, 4>, std::uint16_t, std::array<std::uint8_t, 4>, std::uint16_t>;

Way way_between(const net::Address& from, const net::Address& to) {
    return {from.ip, from.port, to.ip, to.port};
}

/// What it takes to read one connection.
struct Line {
    std::size_t connection = 0;
    std::optional<net::Seal> as_client; ///< With `as_server`, absent if the key log lacks this connection.
    std::optional<net::Seal> as_server;
    ReliableStream to_client;
};

/// Every protocol so far seals alike, and has the same Hello and Proof.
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

class Follower {
public:
    Follower(const KeyRing& keys, const Listener& listener) : keys_(&keys), listener_(&listener) {}

    void take(Moment now, const Datagram& datagram) {
        now_ = now;
        const Way forth = way_between(datagram.from, datagram.to);
        const Way back = way_between(datagram.to, datagram.from);
        if (datagram.cut) {
            note_cut(back);
            return;
        }
        for (const Command& command : commands_in(datagram.payload)) {
            if (const std::optional<net::Hello> hello = hello_in(command)) {
                greet(forth, *hello->key, hello->protocol);
            } else if (const auto up = lines_.find(forth); up != lines_.end()) {
                from_client(up->second, command);
            } else if (const auto down = lines_.find(back); down != lines_.end()) {
                from_server(down->second, command);
            } else if (looks_like_play(command) && !echoes_.contains(forth) && !echoes_.contains(back)) {
                traffic.missed_handshake = true;
            }
        }
    }

    Traffic traffic;

private:
    void note_cut(const Way& back) {
        ++traffic.cut_datagrams;
        if (const auto down = lines_.find(back); down != lines_.end()) {
            ++traffic.connections[down->second.connection].cut_datagrams;
        }
    }

    // A hello comes again when it is resent, and on the far side of a router whose both sides were captured.
    // The first sighting is the one nearest to the client.
    void greet(const Way& way, const net::Key& key, std::uint32_t protocol) {
        if (!greeted_.insert(key).second) {
            echoes_.insert(way);
            return;
        }
        Line line{.connection = traffic.connections.size()};
        if (const auto found = keys_->find(key); found != keys_->end()) {
            line.as_client.emplace(found->second.to_server, found->second.to_client);
            line.as_server.emplace(found->second.to_client, found->second.to_server);
        }
        traffic.connections.push_back(
            {.has_keys = line.as_client.has_value(), .protocol = protocol, .began = now_, .ended = now_});
        lines_.insert_or_assign(way, std::move(line));
    }

    void from_client(Line& line, const Command& command) {
        if (!line.as_server) {
            return;
        }
        if (command.kind == Command::Kind::acknowledgement && command.channel == Channel::reliable) {
            add_reliable(line, command);
        } else if (command.kind == Command::Kind::reliable && command.channel == Channel::control) {
            const std::optional<Bytes> opened = line.as_server->open(Channel::control, command.bytes);
            if (const std::optional<net::Proof> proof = opened ? net::decode_proof(*opened) : std::nullopt) {
                traffic.connections[line.connection].identity = proof->identity;
                traffic.connections[line.connection].name = proof->name;
            }
        }
    }

    void from_server(Line& line, const Command& command) {
        if (!line.as_client) {
            return;
        }
        if (command.kind == Command::Kind::reliable && command.channel == Channel::reliable) {
            add_reliable(line, command);
        } else if (looks_like_play(command)) {
            deliver(line, Channel::unsequenced, command.bytes);
        }
    }

    void add_reliable(Line& line, const Command& command) {
        for (const Bytes& sealed : line.to_client.add(command)) {
            deliver(line, Channel::reliable, sealed);
        }
        traffic.connections[line.connection].missed_reliables = line.to_client.missed();
    }

    /// The seal turns away duplicates, as it did for the client.
    void deliver(Line& line, Channel channel, ByteView sealed) {
        if (std::optional<Bytes> opened = line.as_client->open(channel, sealed)) {
            Connection& connection = traffic.connections[line.connection];
            ++connection.messages;
            connection.ended = now_;
            if (*listener_) {
                (*listener_)(line.connection, now_, {channel, std::move(*opened)});
            }
        }
    }

    const KeyRing* keys_;
    const Listener* listener_;
    Moment now_;
    std::map<Way, Line> lines_; ///< By the way from the client to the server.
    std::set<net::Key> greeted_;
    std::set<Way> echoes_;
};

} // namespace

Result<Traffic> follow_traffic(const PacketFile& file, const KeyRing& keys, const Listener& listener) {
    Follower follower(keys, listener);
    Result<Reading> reading =
        read_datagrams(file, [&](Moment now, const Datagram& datagram) { follower.take(now, datagram); });
    if (!reading) {
        return reading.error();
    }
    follower.traffic.reading = std::move(*reading);
    return std::move(follower.traffic);
}

} // namespace skerry::packets
