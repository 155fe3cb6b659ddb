#pragma once

#include "shared/world/catalogue.hpp"
#include "shared/world/event.hpp"

// The events `flared`, `lingered` and `chained` show where a player's gear has worked. The catalogue has the
// size of the shape, and the event has its place, its facing and how far it is swept.

namespace skerry::world {

/// The sweep is counted in steps of this length, so that it fits in an amount beside the facing.
constexpr Length flare_step = 4;

inline Event flare_event(EventType type, ActorId player, const Shape& shape, TechniqueId look) {
    return {type,           player, {}, shape.origin, shape.travel / flare_step << 16 | shape.facing.turns,
            detail_of(look)};
}

/// `look` is the catalogue's technique that the event's detail names.
inline Shape flare_shape(const Event& event, const TechniqueEntry& look) {
    Shape shape = look.shape;
    shape.origin = event.at;
    shape.facing = {static_cast<std::uint16_t>(event.amount)};
    shape.travel = (event.amount >> 16) * flare_step;
    return shape;
}

} // namespace skerry::world
