#include "shared/net/waiting_room.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace skerry::net {
namespace {

/// Twice what one client dials at once.
constexpr int fair_share = 16;
/// How often a full room takes in one more from a host that has its share. Each then stays for a quarter of a
/// second, in which a friend behind the same router can shake hands.
constexpr Milliseconds turn_interval{1};
constexpr Milliseconds turns_saved_up{32};

bool on_one_host(const Address& a, const Address& b) {
    return std::bit_cast<std::uint32_t>(a.ip) == std::bit_cast<std::uint32_t>(b.ip);
}

} // namespace

bool WaitingRoom::lets_in(const Address& address, Time now) {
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
    if (next_turn_ > now) {
        return false;
    }
    next_turn_ = std::max(next_turn_, now - turns_saved_up) + turn_interval;
    return true;
}

void WaitingRoom::add(Place place, const Address& address) {
    Entry entry{place, address};
    count(entry, 1);
    entries_.push_back(entry);
}

void WaitingRoom::remove(Place place) {
    if (const auto found = std::ranges::find(entries_, place, &Entry::place); found != entries_.end()) {
        Entry entry = *found;
        entries_.erase(found);
        count(entry, -1);
    }
}

WaitingRoom::Place WaitingRoom::next_to_go() const {
    SKERRY_ASSERT(!entries_.empty());
    return std::ranges::max_element(
               entries_, {}, [](const Entry& entry) { return std::pair(entry.on_host, entry.on_port); })
        ->place;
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
