#include "server/sim/world.hpp"

#include <bit>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>

// Values are hashed field by field, never as bytes, so that padding and byte order have no say. Each struct
// is taken apart by a structured binding: adding a field to one stops this file compiling until it is hashed.

namespace skerry::sim {
namespace {

constexpr std::uint64_t odd_factor(std::size_t place) {
    return core::scramble(place + 1) | 1U;
}

/// A class only so that its overloads can call each other in any order.
struct Hash {
    /// Each value has an odd factor of its own, so a change to any one shows in the sum, and no product waits
    /// for another.
    template <typename... Values>
    static std::uint64_t of_all(const Values&... values) {
        return [&]<std::size_t... Place>(std::index_sequence<Place...>) {
            return core::scramble(
                (... + (of(values) * std::integral_constant<std::uint64_t, odd_factor(Place)>())));
        }(std::index_sequence_for<Values...>());
    }

    template <typename T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    static std::uint64_t of(T value) {
        return static_cast<std::uint64_t>(value);
    }

    template <typename T>
    static std::uint64_t of(const std::vector<T>& items) {
        std::uint64_t hash = items.size();
        for (const T& item : items) {
            hash = (std::rotl(hash, 29) ^ of(item)) * odd_factor(0);
        }
        return hash;
    }

    template <typename T, std::size_t Size>
    static std::uint64_t of(const std::array<T, Size>& items) {
        // Few enemies have more than four attacks or behaviors, and the zeros after those add nothing to the
        // sum.
        if constexpr (constexpr std::size_t usual = 4; Size > usual && sizeof(T) <= sizeof(Ticks)) {
            static_assert(std::has_unique_object_representations_v<T>);
            constexpr std::array<char, (Size - usual) * sizeof(T)> zeros{};
            if (std::memcmp(&items[usual], zeros.data(), zeros.size()) == 0) {
                return of_all(items[0], items[1], items[2], items[3]);
            }
        }
        return std::apply([](const auto&... item) { return of_all(item...); }, items);
    }

    template <typename T>
    static std::uint64_t of(const std::optional<T>& value) {
        return value ? of_all(true, *value) : 0;
    }

    template <typename A, typename B>
    static std::uint64_t of(const std::pair<A, B>& pair) {
        return of_all(pair.first, pair.second);
    }

    static std::uint64_t of(Ticks ticks) { return of(ticks.count); }
    static std::uint64_t of(Angle angle) { return angle.turns; }
    static std::uint64_t of(Random random) { return random.state; }
    static std::uint64_t of(Vec2 v) { return of(v.x) << 32U | static_cast<std::uint32_t>(v.y); }
    static std::uint64_t of(Range<Ticks> range) { return of_all(range.min, range.max); }
    static std::uint64_t of(world::StatusSet statuses) { return statuses.bits; }
    static std::uint64_t of(const content::Effect& effect) {
        return of_all(effect.kind, effect.reach, effect.speed.per_second, effect.radius, effect.flight);
    }

    /// What is left of a status that has ended is never read.
    static std::uint64_t of(const combat::Vitals& vitals) {
        const auto& [hp, max_hp, statuses, venom_per_second, afflictions] = vitals;
        return of_all(hp, max_hp, statuses.empty() ? 0 : of_all(statuses, venom_per_second, afflictions));
    }

#define SKERRY_HASH_FIELDS(Type, ...)                                                                        \
    static std::uint64_t of(const Type& value) {                                                             \
        const auto& [__VA_ARGS__] = value;                                                                   \
        return of_all(__VA_ARGS__);                                                                          \
    }

    SKERRY_HASH_FIELDS(world::Shape, kind, origin, facing, reach, body, half_angle, travel)
    SKERRY_HASH_FIELDS(world::PlayerMotion, at, facing, dodge_direction, dodge_left, dodge_cooldown,
                       strike_cooldown)
    SKERRY_HASH_FIELDS(content::DamageOverTime, per_second, lasts)
    SKERRY_HASH_FIELDS(motion::Outcome, wanted, moved, first_body, first_enemy, terrain)
    SKERRY_HASH_FIELDS(motion::Slide, blocker, blocked, side)
    SKERRY_HASH_FIELDS(motion::Leg, waypoint, beyond, reachable, effort)
    SKERRY_HASH_FIELDS(combat::Affliction, since, until, source)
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
    SKERRY_HASH_FIELDS(Animation, clip, frame, loop)
    SKERRY_HASH_FIELDS(Harvest, node, lands)
    SKERRY_HASH_FIELDS(Player, seat, id, present, invulnerable, bodiless, motion, vitals, luck,
                       knocked_down_until, wakes_at, revived_for, view_tick, dodges, may_cast_at,
                       technique_ready_at, harvest, haul, ready)
    SKERRY_HASH_FIELDS(land::Drop, id, kind, at, amount)
    SKERRY_HASH_FIELDS(land::RoomProgress, shut, cleared, waves_sent, next_wave)

#undef SKERRY_HASH_FIELDS
};

} // namespace

std::uint64_t state_hash(const World& world) {
    std::uint64_t result = 0;
    const auto hash = [&](const auto&... values) { result = Hash::of_all(result, values...); };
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
    return result;
}

} // namespace skerry::sim
