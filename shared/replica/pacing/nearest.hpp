#pragma once

#include "shared/replica/page.hpp"

#include <span>

// How much each thing matters to one player, for when a list has no room for all of them.

namespace skerry::replica {

/// Where a client's character is. Until it has one, the defaults serve.
struct Eye {
    ActorId actor{};
    Vec2 at;
};

inline Length remoteness(const Telegraph& telegraph, const Eye& eye) {
    const Length gap = length(telegraph.shape.origin - eye.at) - bounding_radius(telegraph.shape);
    return telegraph.target == eye.actor ? std::min(gap, 0) : gap;
}

inline Length remoteness(const Projectile& projectile, const Eye& eye) {
    return length(projectile.at - eye.at);
}

/// One's own events come first, with those that are about the party or the land and not about a blow.
inline Length remoteness(const NumberedEvent& numbered, const Eye& eye) {
    const world::Event& event = numbered.event;
    const bool own = eye.actor != ActorId::none && (event.source == eye.actor || event.target == eye.actor);
    return own || event.type >= world::EventType::downed ? -1 : length(event.at - eye.at);
}

/// The `count` least remote, in the order that they had.
template <typename Item>
std::vector<Item> nearest_of(std::span<const Item> items, std::size_t count, const Eye& eye) {
    std::vector<std::pair<Length, std::size_t>> ranks;
    ranks.reserve(items.size());
    for (const Item& item : items) {
        ranks.emplace_back(remoteness(item, eye), ranks.size());
    }
    std::ranges::sort(ranks);
    ranks.resize(std::min(count, ranks.size()));
    std::ranges::sort(ranks, {}, [](const auto& rank) { return rank.second; });
    std::vector<Item> nearest;
    nearest.reserve(ranks.size());
    for (const auto& [distance, index] : ranks) {
        nearest.push_back(items[index]);
    }
    return nearest;
}

} // namespace skerry::replica
