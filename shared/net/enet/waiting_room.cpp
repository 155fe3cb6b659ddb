#include "shared/net/enet/waiting_room.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace skerry::net {
namespace {

/// A host's share of the room is as many addresses as an invite can make one client dial at once.
constexpr int fair_share = 16;
/// How often a full room admits another peer from a host that has its share. At this rate each peer stays for
/// a quarter of a second, in which a friend behind the same router can finish a handshake.
constexpr Milliseconds eviction_interval{1};
constexpr Milliseconds eviction_burst{32};

/// A flood makes this the hottest comparison in the server, and memcmp of a fixed size is a few instructions.
bool on_one_host(const Address& a, const Address& b) {
    return std::memcmp(a.ip.bytes().data(), b.ip.bytes().data(), sizeof(Ip::V6)) == 0;
}

Address as_counted(const Address& address) {
    return {address.ip.subscriber(), address.port};
}

} // namespace

bool WaitingRoom::admits(const Address& origin, Time now) {
    const Address address = as_counted(origin);
    int on_host = 0;
    int on_port = 0;
    for (const Entry& entry : entries_) {
        if (on_one_host(entry.address, address)) {
            ++on_host;
            on_port += entry.address.port == address.port ? 1 : 0;
        }
    }
    if (on_port >= fair_share) {
        return false;
    }
    if (on_host < fair_share || !is_full()) {
        return true;
    }
    if (next_eviction_ > now) {
        return false;
    }
    next_eviction_ = std::max(next_eviction_, now - eviction_burst) + eviction_interval;
    return true;
}

void WaitingRoom::add(PeerIndex index, const Address& origin) {
    Entry entry{index, as_counted(origin)};
    count(entry, 1);
    entries_.push_back(entry);
}

void WaitingRoom::remove(PeerIndex index) {
    if (const auto found = std::ranges::find(entries_, index, &Entry::index); found != entries_.end()) {
        Entry entry = *found;
        entries_.erase(found);
        count(entry, -1);
    }
}

WaitingRoom::PeerIndex WaitingRoom::next_to_evict() const {
    SKERRY_ASSERT(!entries_.empty());
    return std::ranges::max_element(
               entries_, {}, [](const Entry& entry) { return std::pair(entry.on_host, entry.on_port); })
        ->index;
}

void WaitingRoom::count(Entry& entry, int change) {
    for (Entry& other : entries_) {
        if (on_one_host(other.address, entry.address)) {
            const int port_change = other.address.port == entry.address.port ? change : 0;
            other.on_host += change;
            entry.on_host += change;
            other.on_port += port_change;
            entry.on_port += port_change;
        }
    }
}

} // namespace skerry::net
