#pragma once

#include "shared/net/address.hpp"
#include "shared/net/protocol.hpp"

#include <vector>

namespace skerry::net {

/// Tracks the peers that have proved their address but not an invite, and those that are being disconnected.
/// When the room is full, the address with the most peers loses one, so nobody can evict another's client.
/// All addresses in one IPv6 /48 count as one host.
class WaitingRoom {
public:
    static constexpr std::size_t capacity = 256;
    /// A peer's index in ENet's array.
    using PeerIndex = std::uint16_t;

    bool is_full() const { return entries_.size() >= capacity; }
    /// Whether a new peer may enter. Admitting and evicting both cost time, so a host that already has its
    /// share of the room is admitted only at a limited rate.
    bool admits(const Address& origin, Time now);
    void add(PeerIndex index, const Address& origin);
    /// Does nothing if that peer is not in the room.
    void remove(PeerIndex index);
    /// Picks the host with the most peers, then its port with the most peers, then that port's oldest peer.
    PeerIndex next_to_evict() const;

private:
    struct Entry {
        PeerIndex index = 0;
        Address address;
        int on_host = 0; ///< How many other entries have the same IP address.
        int on_port = 0; ///< How many of those have the same port as well.
    };

    /// Updates the counts of `entry` and of all entries on its host, when it is added (+1) or removed (-1).
    void count(Entry& entry, int change);

    std::vector<Entry> entries_; ///< Oldest first.
    Time next_eviction_;
};

} // namespace skerry::net
