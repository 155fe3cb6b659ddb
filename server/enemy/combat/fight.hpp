#pragma once

#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/combat/instigator.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace skerry::enemy::combat {

/// The damage and the side effects of one hit.
struct Blow {
    ActorId source{};
    std::int32_t damage = 0;
    world::Element element{};
    std::int32_t level = 0;
    std::optional<world::Status> inflicts;
    std::optional<defs::DamageOverTime> damage_over_time;
    Ticks knockdown;
    Ticks knockdown_until;
    bool from_home = false; ///< It was struck or loosed at home, and so does nothing to an enemy.
    Length push = 0;        ///< Of a player.
    Length shove = 0;       ///< Of an enemy; see shove.hpp.
};
SKERRY_FIELDS(Blow, source, damage, element, level, inflicts, damage_over_time, knockdown, knockdown_until,
              from_home, push, shove)

/// The hitting part of an attack, from the moment that its window opens. It is kept until the most lagging
/// player has seen all of it.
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
    std::uint64_t players_done = 0; ///< A bit for each player whom it has hit, or can no longer hit.
    /// Shots that leave together hit each victim only once between them. The last of their deliveries keeps
    /// the record of that, and it is this many after this one.
    std::uint16_t later_in_salvo = 0;
    const defs::Attack* lasting = nullptr; ///< Of a lasting area, which may hit a victim again.
    std::optional<Vec2> fired_from; ///< Of a shot, which pushes from there and not from where it has got to.

    bool may_hit(ActorId victim) const { return !spent && (only == ActorId::none || only == victim); }
};
SKERRY_FIELDS(Delivery, blow, team, attack_id, only, opened, last_live, detached, interruptible, ends_on_hit,
              spent, players_done, later_in_salvo, lasting, fired_from)

/// The ground that a delivery covered on one tick.
struct Hazard {
    world::Shape shape;
    std::uint32_t delivery = 0;
};
SKERRY_FIELDS(Hazard, shape, delivery)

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
    defs::Effect effect;
    Instigator by;
    defs::AttackId attack = defs::AttackId::none; ///< None for a player's cast, and after its impact.

    bool lobbed() const { return traits_of(effect.kind).missile == Missile::lob; }
};
SKERRY_FIELDS(Projectile, id, delivery, target, from, to, at, velocity, flown, height, starts, lands, effect,
              by, attack)

/// A lasting area.
struct Area {
    Instigator by;
    defs::AttackId attack = defs::AttackId::none;
    Blow blow;
    Launch launch; ///< Where it is and how it points on this tick.
    Angle base;    ///< Its facing apart from its sweep; or, if it is held, from its holder's facing.
    Angle bearing; ///< From its facing, the direction in which it lies from the point that it turns about,
    Length distance = 0;       ///< and how far.
    std::uint32_t held_in = 0; ///< The id of the attack in which its instigator holds it, if any.
    world::Shape shape;
    Ticks laid;
    Ticks opens;
    Ticks sweep_starts;
    Ticks ends;
    std::uint32_t delivery = 0;
    Ticks renew_at; ///< When it next needs a new delivery.

    bool held() const { return held_in != 0; }
    const defs::Attack& definition() const { return attack_of(*by.kind, attack); }
};
SKERRY_FIELDS(Area, by, attack, blow, launch, base, bearing, distance, held_in, shape, laid, opens,
              sweep_starts, ends, delivery, renew_at)

/// The time for which a victim is safe from all the areas that one enemy has made with one attack.
struct Respite {
    ActorId victim{};
    ActorId source{};
    const defs::Attack* attack = nullptr;
    Ticks ends; ///< For a player, a view tick.
    bool dodged = false;

    auto order() const { return std::tuple(source, victim, ends, dodged); }
};
SKERRY_FIELDS(Respite, victim, source, attack, ends, dodged)

struct DetachedAttack {
    Instigator by;
    defs::AttackId attack = defs::AttackId::none;
    std::uint32_t id = 0;
    Site site;
    Vec2 aim;
    std::uint64_t dice = 0;
    bool begun = false;
    Ticks starts; ///< When its telegraph began; until it has, when it was ordered.
    Ticks opens;

    const defs::Attack& definition() const { return attack_of(*by.kind, attack); }
};
SKERRY_FIELDS(DetachedAttack, by, attack, id, site, aim, dice, begun, starts, opens)

/// A minion that is to be made later in this tick.
struct Birth {
    Instigator by;
    defs::AttackId attack = defs::AttackId::none;
    Site site;
};

/// An enemy that a hazard covers. The nearest is hit first.
struct Struck {
    Length distance = 0;
    ActorId id{};
    Index enemy = 0;

    auto operator<=>(const Struck&) const = default;
};

/// Where the enemies were on one tick.
struct Places {
    std::vector<ActorId> enemies;
    std::vector<Vec2> at;
    std::vector<Length> heights;
};

/// A recent tick, kept because a lagging player may still be looking at it.
struct Frame {
    std::vector<Hazard> hazards;
    std::optional<Places> places; ///< Absent once every player's view has passed it.
};

/// The state of combat that belongs to no single enemy: missiles, deliveries and the recent past.
struct Fight {
    std::array<Frame, world::max_view_lag.count + 1> frames;
    std::vector<Places> spare_places; ///< Kept only for their storage.
    std::vector<Delivery> deliveries; ///< Numbered from `first_delivery`.
    std::uint32_t first_delivery = 0;
    std::vector<std::pair<std::uint32_t, ActorId>>
        enemies_done; ///< Which delivery has hit which enemy, in order.
    std::vector<Projectile> projectiles;
    std::vector<Area> areas;
    std::vector<Respite> respites; ///< In their `order`.
    std::vector<DetachedAttack> detached;
    std::vector<Minion> minions;
    std::vector<Birth> births;
    std::vector<Impact> impacts; ///< Of this tick.
    std::uint32_t next_attack_id = 1;
    std::vector<AiSignal> signals; ///< For the AI to react to at the end of the tick.

    Frame& frame(Ticks tick) { return frames[tick.count % frames.size()]; }
    Delivery& delivery(std::uint32_t number) { return deliveries[number - first_delivery]; }
    const Delivery& delivery(std::uint32_t number) const { return deliveries[number - first_delivery]; }
};

} // namespace skerry::enemy::combat
