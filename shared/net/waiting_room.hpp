#pragma once

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

#include <vector>

namespace skerry::net {

/// The peers that have proved an address but no invite, and those that are being shown out. When it is full,
/// whoever takes up the most of it makes room, so nobody can push out a caller from another address.
class WaitingRoom {
public:
    static constexpr std::size_t capacity = 256;
    /// A peer's place in ENet's array.
    using Place = std::uint16_t;

    bool is_full() const { return entries_.size() >= capacity; }
    /// Whether a newcomer may come in. Taking one in and showing one out both cost time, so an address that
    /// has its share already cannot keep the room turning over at any rate that it likes.
    bool lets_in(const Address& address, Time now);
    void add(Place place, const Address& address);
    /// Does nothing if that peer is not here.
    void remove(Place place);
    /// The oldest peer, of the port that has the most, of the host that has the most.
    Place next_to_go() const;

private:
    struct Entry {
        Place place = 0;
        Address address;
        int on_host = 0; ///< How many others share its IP address.
        int on_port = 0; ///< How many share its port as well.
    };

    /// Changes the counts of all who share an address with `entry`, and its own by as much for each.
    void count(Entry& entry, int change);

    std::vector<Entry> entries_; ///< Oldest first.
    Time next_turn_;
};

} // namespace skerry::net
