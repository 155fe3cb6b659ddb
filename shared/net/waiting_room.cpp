#include "shared/net/waiting_room.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace skerry::net {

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
        if (std::bit_cast<std::uint32_t>(other.address.ip) ==
            std::bit_cast<std::uint32_t>(entry.address.ip)) {
            const int port_change = other.address.port == entry.address.port ? change : 0;
            other.on_host += change;
            entry.on_host += change;
            other.on_port += port_change;
            entry.on_port += port_change;
        }
    }
}

} // namespace skerry::net
