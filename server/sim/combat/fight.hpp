#pragma once

#include "server/content/attack.hpp"
#include "server/sim/combat/fighter.hpp"
#include "server/sim/tick_input.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace skerry::sim::combat {

/// What a hit brings with it.
struct Blow {
    ActorId source{};
    std::int32_t damage = 0;
    world::Element element{};
    std::int32_t level = 0;
    std::optional<world::Status> inflicts;
    std::optional<content::DamageOverTime> damage_over_time;
    Ticks knockdown;
    Ticks knockdown_until;
};

/// An attack whose window has opened. It outlasts the attack, until the most lagging player has seen it all.
struct Delivery {
    Blow blow;
    Team team{};
    std::uint32_t attack_id = 0;
    ActorId only{}; ///< If set, it hits nobody else.
    Ticks opened;
    Ticks last_live;
    bool detached = false; ///< A projectile or a lob: it no longer depends on its attacker.
    bool interruptible = false;
    bool ends_on_hit = false;
    bool spent = false;
    std::uint64_t seats_done = 0; ///< A bit for each player whom it has hit, or can no longer hit.

    bool may_hit(ActorId victim) const { return !spent && (only == ActorId::none || only == victim); }
};

/// Where a delivery hit on one tick.
struct Hazard {
    world::Shape shape;
    std::uint32_t delivery = 0;
};

struct Projectile {
    std::uint32_t id = 0;
    std::uint32_t delivery = 0;
    ActorId target{};
    Vec2 from;
    Vec2 to;
    Vec2 at;
    Vec2 velocity;
    Length flown = 0;
    Length height = 0;
    Ticks starts; ///< When its telegraph began.
    Ticks lands;  ///< Of a lob.
    content::Effect effect;

    bool lobbed() const { return effect.kind == content::AttackKind::lob; }
};

/// One tick as a player may yet be looking at it.
struct Frame {
    std::vector<Hazard> hazards;
    std::vector<ActorId> enemies;
    std::vector<Vec2> places;
    std::vector<Length> heights;
};

/// A player as one input left them.
struct Moment {
    Seat seat{};
    world::Input input;
    Vec2 at;
    world::Began began;
    bool dodging = false;
};

/// A strike that met no enemy, for the land to make something of.
struct Swing {
    Seat seat{};
    world::Shape shape;
};

/// The state of combat that belongs to no one fighter.
struct Fight {
    std::array<Frame, world::max_view_lag.count + 1> frames;
    std::vector<Delivery> deliveries; ///< Numbered from `first_delivery`.
    std::uint32_t first_delivery = 0;
    std::vector<std::pair<std::uint32_t, ActorId>> enemies_done; ///< Which delivery has hit which enemy.
    std::vector<Projectile> projectiles;
    std::uint32_t next_attack_id = 1;

    // Work handed from one pass to another.
    std::vector<Moment> moments;
    std::vector<Damage> commanded_hits;
    std::vector<Notice> notices;
    std::vector<Swing> swings;

    Frame& frame(Ticks tick) { return frames[tick.count % frames.size()]; }
    Delivery& delivery(std::uint32_t number) { return deliveries[number - first_delivery]; }
    const Delivery& delivery(std::uint32_t number) const { return deliveries[number - first_delivery]; }
};

} // namespace skerry::sim::combat
