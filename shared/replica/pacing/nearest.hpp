#pragma once

#include "shared/replica/snapshot/page.hpp"

#include <span>

// When a list has no room for everything, a client is sent the items that are the least remote from its
// player.

namespace skerry::replica {

/// Says where a client's character is. The defaults are used until the client has a character.
struct Viewpoint {
    ActorId actor{};
    Vec2 at;
};

/// No zoom shows anything this remote, so it is the first to be left out, and is not worth measuring.
constexpr Length out_of_sight = 32 * one_u;

/// Gives how far a circle is from the player.
inline Length remoteness(Vec2 at, Length radius, const Viewpoint& viewer) {
    const Vec2 offset = at - viewer.at;
    const bool far = std::max(std::abs(offset.x), std::abs(offset.y)) >= out_of_sight + radius;
    return far ? out_of_sight : length(offset) - radius;
}

/// It is at most 0 if the attack is aimed at the player, or can hit them within a step of where they stand.
inline Length remoteness(const Telegraph& telegraph, const Viewpoint& viewer) {
    const world::Shape& shape = telegraph.shape;
    const Length radius = shape.reach + 2 * shape.body + one_u;
    Length gap = remoteness(shape.origin, shape.travel + radius, viewer);
    // Most lines of fire that are long enough to reach the player pass well to one side.
    if (gap < out_of_sight && shape.travel > 0) {
        gap = remoteness(nearest_origin(shape, viewer.at), radius, viewer);
    }
    return telegraph.target == viewer.actor ? std::min(gap, 0) : gap;
}

inline Length remoteness(const Projectile& projectile, const Viewpoint& viewer) {
    return remoteness(projectile.at, 0, viewer);
}

inline Length remoteness(const Drop& drop, const Viewpoint& viewer) {
    return remoteness(drop.at, 0, viewer);
}

/// The player's own events come first, and then those about the party or the land.
inline Length remoteness(const world::Event& event, const Viewpoint& viewer) {
    using enum world::EventType;
    if (viewer.actor != ActorId::none && (event.source == viewer.actor || event.target == viewer.actor)) {
        return -2;
    }
    const bool about_party =
        (event.type >= downed && event.type <= docked) || (event.type >= pinged && event.type <= surge);
    return about_party ? -1 : remoteness(event.at, 0, viewer);
}

inline Length remoteness(const NumberedEvent& numbered, const Viewpoint& viewer) {
    return remoteness(numbered.event, viewer);
}

/// Ranks the items of a list that are in sight.
template <typename Item>
class Nearest {
public:
    Nearest(std::span<const Item> items, const Viewpoint& viewer) : items_(items) {
        for (std::uint32_t index = 0; index < items.size(); ++index) {
            if (const Length distance = remoteness(items[index], viewer); distance < out_of_sight) {
                ranks_.emplace_back(distance, index);
                touching_ += distance <= 0 ? 1 : 0;
            }
        }
    }

    /// Gives how many reach the player.
    std::size_t touching() const { return touching_; }

    /// Forgets all but the `count` least remote, and gives those in their original order.
    std::vector<Item> keep(std::size_t count) {
        if (count < ranks_.size()) {
            std::ranges::nth_element(ranks_, ranks_.begin() + static_cast<std::ptrdiff_t>(count));
            ranks_.resize(count);
            std::ranges::sort(ranks_, {}, &Rank::second);
        }
        std::vector<Item> nearest;
        nearest.reserve(ranks_.size());
        for (const auto& [distance, index] : ranks_) {
            nearest.push_back(items_[index]);
        }
        return nearest;
    }

private:
    using Rank = std::pair<Length, std::uint32_t>;

    std::span<const Item> items_;
    std::vector<Rank> ranks_;
    std::size_t touching_ = 0;
};

} // namespace skerry::replica
