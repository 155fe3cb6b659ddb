#include "server/sim/world.hpp"

#include <type_traits>

// Values are hashed field by field, never as bytes, so that padding and byte order have no say. Each struct
// is taken apart by a structured binding: adding a field to one stops this file compiling until it is hashed.

namespace skerry::sim {
namespace {

class Hasher {
public:
    std::uint64_t result() const { return core::scramble(state_); }

    template <typename... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }

private:
    template <typename T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void add(T value) {
        state_ = (state_ ^ static_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15ULL;
        state_ ^= state_ >> 32U;
    }

    template <typename Sequence>
        requires requires(Sequence sequence) { sequence.begin(); }
    void add(const Sequence& sequence) {
        add(sequence.size());
        for (const auto& item : sequence) {
            add(item);
        }
    }

    template <typename T>
    void add(const std::optional<T>& value) {
        add(value.has_value());
        if (value) {
            add(*value);
        }
    }

    template <typename A, typename B>
    void add(const std::pair<A, B>& pair) {
        (*this)(pair.first, pair.second);
    }

    void add(Ticks ticks) { add(ticks.count); }
    void add(Angle angle) { add(angle.turns); }
    void add(Random random) { add(random.state); }
    void add(Vec2 v) { (*this)(v.x, v.y); }
    void add(Range<Ticks> range) { (*this)(range.min, range.max); }
    void add(world::StatusSet statuses) { add(statuses.bits); }
    void add(const content::Effect& effect) {
        (*this)(effect.kind, effect.reach, effect.speed.per_second, effect.radius, effect.flight);
    }

#define SKERRY_HASH_FIELDS(Type, ...)                                                                        \
    void add(const Type& value) {                                                                            \
        const auto& [__VA_ARGS__] = value;                                                                   \
        (*this)(__VA_ARGS__);                                                                                \
    }

    SKERRY_HASH_FIELDS(world::Shape, kind, origin, facing, reach, body, half_angle, travel)
    SKERRY_HASH_FIELDS(world::PlayerMotion, at, facing, dodge_direction, dodge_left, dodge_cooldown,
                       strike_cooldown)
    SKERRY_HASH_FIELDS(content::DamageOverTime, per_second, lasts)
    SKERRY_HASH_FIELDS(motion::Outcome, wanted, moved, first_body, first_enemy, terrain)
    SKERRY_HASH_FIELDS(motion::Slide, blocker, blocked, side)
    SKERRY_HASH_FIELDS(motion::Leg, waypoint, beyond, reachable, effort)
    SKERRY_HASH_FIELDS(combat::Affliction, since, until, source)
    SKERRY_HASH_FIELDS(combat::Vitals, hp, max_hp, statuses, venom_per_second, afflictions)
    SKERRY_HASH_FIELDS(combat::AttackRun, attack, id, delivery, target, starts, opens, closes, ends, aim,
                       start_distance, travel, shape)
    SKERRY_HASH_FIELDS(combat::Fighter, stage, stage_ends, poised_until, attack, last_attack, ready_at, run,
                       recharged_at, luck, vitals)
    SKERRY_HASH_FIELDS(combat::Blow, source, damage, element, level, inflicts, damage_over_time, knockdown,
                       knockdown_until)
    SKERRY_HASH_FIELDS(combat::Delivery, blow, team, attack_id, only, opened, last_live, detached,
                       interruptible, ends_on_hit, spent, seats_done)
    SKERRY_HASH_FIELDS(combat::Hazard, shape, delivery)
    SKERRY_HASH_FIELDS(combat::Projectile, id, delivery, target, from, to, at, velocity, flown, height,
                       starts, lands, effect)
    SKERRY_HASH_FIELDS(combat::Notice, kind, enemy, by)
    SKERRY_HASH_FIELDS(ai::Route, leg, replan_at, last_used, gained, gained_at, detour, detour_ends, shortest,
                       shortest_at)
    SKERRY_HASH_FIELDS(ai::Habit, phase, facing, patrol, patrol_point, stroll, next_stroll, strolled, look,
                       next_look)
    SKERRY_HASH_FIELDS(ai::Mind, phase, phase_ends, post, leader, berserk, aloft, target, target_since,
                       turn_to, provoked_until, barred_since, behavior, last_chosen, next, subject, choose_at,
                       held_back, cornered_for, away, side, side_since, side_ends, random, times_chosen,
                       route, habit)
    SKERRY_HASH_FIELDS(Tag, archetype, spawn_index, slot, elite)
    SKERRY_HASH_FIELDS(Animation, clip, frame)
    SKERRY_HASH_FIELDS(Harvest, node, lands)
    SKERRY_HASH_FIELDS(Player, seat, id, present, invulnerable, bodiless, motion, vitals, luck,
                       knocked_down_until, wakes_at, revived_for, view_tick, dodges, may_cast_at,
                       technique_ready_at, harvest, haul, ready)
    SKERRY_HASH_FIELDS(land::Drop, id, kind, at, amount)
    SKERRY_HASH_FIELDS(land::RoomProgress, shut, cleared, waves_sent, next_wave)

#undef SKERRY_HASH_FIELDS

    std::uint64_t state_ = 1;
};

} // namespace

std::uint64_t state_hash(const World& world) {
    Hasher hash;
    hash(world.now, world.epoch, world.table.end(), world.players);

    const Enemies& enemies = world.enemies;
    const motion::Bodies& bodies = enemies.bodies;
    hash(bodies.id, bodies.at, bodies.half_size, bodies.height, bodies.flying, bodies.solidity, bodies.slide,
         bodies.outcome, bodies.unsettled);
    hash(enemies.facings, enemies.fighters, enemies.minds, enemies.animations, enemies.tags,
         enemies.by_spawn_index.size());

    // A frame's places are left out: they were the bodies' on an earlier tick, and in that tick's hash.
    const combat::Fight& fight = world.fight;
    for (const combat::Frame& frame : fight.frames) {
        hash(frame.hazards);
    }
    hash(fight.deliveries, fight.first_delivery, fight.enemies_done, fight.projectiles, fight.next_attack_id,
         fight.notices);

    const land::Docking& docking = world.docking;
    hash(docking.seed, docking.cycle, docking.difficulty, docking.bank, docking.last_shares,
         docking.variation, docking.random, docking.docked_at, docking.shares, docking.prop_hits_left,
         docking.rooms, docking.drops, docking.next_drop_id);
    return hash.result();
}

} // namespace skerry::sim
