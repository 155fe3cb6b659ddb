#pragma once

#include "shared/net/wire.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace skerry::test {

/// What happens to each datagram, in each direction.
struct Conditions {
    net::Milliseconds delay{};  ///< One way: half the round trip.
    net::Milliseconds jitter{}; ///< Up to this much earlier or later, evenly; it is what reorders.
    double loss = 0;
    double duplication = 0;
    std::uint64_t seed = 1;
};

struct Datagram {
    bool to_server = false;
    net::Bytes bytes;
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

    /// The seed is not used again.
    void set_conditions(const Conditions& conditions);
    /// While it is on, nothing passes.
    void black_out(bool on);
    /// From now on every client reaches the server from a new port, as when a router forgets its mappings.
    void change_source_ports();
    /// Delivers a datagram as if the newest client, or the server to that client, had sent it.
    void inject(const Datagram& datagram);

    /// Starts keeping what either end sends, whatever then happens to it.
    void record();
    std::vector<Datagram> recorded() const;
    /// Of all that either end has sent, recorded or not.
    std::size_t largest_datagram() const;
    std::size_t datagram_count() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::test
