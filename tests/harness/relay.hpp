#pragma once

#include "shared/net/protocol.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace skerry::test {

/// What happens to each datagram, in each direction.
struct Conditions {
    Milliseconds delay{};  ///< One way: half the round trip.
    Milliseconds jitter{}; ///< The delay varies evenly by up to this much, which reorders datagrams.
    double loss = 0;
    double duplication = 0;
    std::uint64_t seed = 1;
};

struct Datagram {
    bool to_server = false;
    Bytes bytes;
};

/// A bad network between clients and a server on loopback, running on a thread of its own. Each client
/// reaches the server from a port of its own.
class Relay {
public:
    explicit Relay(const std::string& server_invite, const Conditions& conditions = {});
    ~Relay();
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    /// The server's invite, leading through the relay.
    std::string invite() const;

    /// Changes the conditions. Their seed is ignored.
    void set_conditions(const Conditions& conditions);
    /// Drops every datagram while `on` is true.
    void black_out(bool on);
    /// From now on every client reaches the server from a new port, as when a router forgets its mappings.
    void change_source_ports();
    /// Delivers a datagram as if the newest client, or the server to that client, had sent it.
    void inject(const Datagram& datagram);

    /// Starts keeping what either end sends, whatever then happens to it.
    void record();
    std::vector<Datagram> recorded() const;
    /// These two cover everything that either end has sent, recorded or not.
    std::size_t largest_datagram() const;
    std::size_t datagram_count() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::test
