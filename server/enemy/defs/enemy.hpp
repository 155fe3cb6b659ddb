#pragma once

#include "server/enemy/defs/overlay.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace skerry::enemy::defs {

constexpr std::size_t max_attacks = 12;
constexpr std::size_t max_behaviors = 32;
/// Shared overlays add to those of the enemy's file.
constexpr std::size_t max_worn_attacks = max_attacks + shared_overlays_worn * max_shared_attacks;
constexpr std::size_t max_worn_behaviors = max_behaviors + shared_overlays_worn * max_shared_behaviors;

// Neither a file nor an overlay takes a stat past these, so that its products stay within 32 bits.
constexpr double max_hp = 10'000'000;
constexpr double max_attack_stat = 100'000;

enum class Attribute : std::uint8_t { native, beast, machine, dark };
constexpr auto names_of(Attribute /*tag*/) {
    return core::names("native", "beast", "machine", "dark");
}

/// One line of a drop table. Each line is rolled by itself.
struct DropChance {
    world::DropKind kind{};
    Ratio chance;
    Range<std::int32_t> amount{1, 1};
};

/// The clips found for an enemy's phases.
struct PhaseClips {
    std::vector<world::ClipId> idle; ///< Standing idle; with several, it changes among them now and then.
    Gait gait;                       ///< Its `still` is for standing in a fight.
    world::ClipId run = world::ClipId::none;
    world::ClipId display = world::ClipId::none; ///< None: there is no display.
    world::ClipId hurt = world::ClipId::none;
    world::ClipId dead = world::ClipId::none;
    world::ClipId look_busy = world::ClipId::none;
    world::ClipId asleep = world::ClipId::none;
    world::ClipId disguised = world::ClipId::none;
    world::ClipId sway = world::ClipId::none; ///< Played now and then in disguise.
    world::ClipId hide = world::ClipId::none; ///< Going back into disguise.
    std::vector<Stride>
        strides; ///< For each of its gaits, and of its behaviors', that has a start or an end.
};

/// The definition of a kind of enemy, as its file gives it. Defaults from the shared rules are already filled
/// in.
struct Enemy {
    std::string id;
    std::string name;
    document::Source source;
    std::uint16_t model = 0; ///< An index into the content's models.
    Attribute attribute{};
    world::Element element{};
    world::Tier tier{};
    std::vector<std::string> areas;

    std::int32_t hp = 1;
    std::int32_t attack = 0;
    std::int32_t defence = 0;
    Length half_size = 400;
    Speed speed;                          ///< 0: it never moves.
    Ratio patrol_speed{500};              ///< Of `speed`: for patrols, wandering, loafing and returning.
    Angle turn = Angle::from_degrees(24); ///< The most that it turns in a tick; up to half a turn.
    Length hover = 0;                     ///< Its height at all times. Off the ground it crosses water.
    Length fly_height = 0;                ///< Its height from its display until it is back at its post.

    world::Phase idle = world::Phase::guard; ///< guard, patrol, wander, disguised or asleep.
    Length wander_radius = 3000;
    Range<Ticks> wander_interval{Ticks::from_seconds(0.2), Ticks::from_seconds(0.2)};
    Length reveal_range = 3500; ///< In disguise.
    Length detection_range = 6000;
    Angle vision_half_angle = core::half_turn;
    Length watched_range = 12000;                       ///< A player this near watches it,
    Angle watched_half_angle = Angle::from_degrees(60); ///< by facing it this nearly.
    Length leash_radius = 14000;
    Ratio unanswered_floor{0}; ///< Damage that it cannot answer stops at this share of its health.
    Length charge_ring = 4000;
    Range<Ticks> loaf{Ticks::from_seconds(2.5), Ticks::from_seconds(4)};
    Range<Ticks> side_time{Ticks::from_seconds(1.5), Ticks::from_seconds(3)}; ///< Of a strafe or a circle.
    Ticks poise = one_second;
    std::optional<Ticks> dead_time; ///< In place of the rules'.
    Ticks shared_cooldown;          ///< Across all its attacks, from the start of a telegraph.
    bool immune_to_hurt = false;
    world::StatusSet immune_to;

    bool fauna = false;
    std::vector<DropChance> drops;

    PhaseClips clips;
    std::vector<Attack> attacks;
    std::vector<Behavior> behaviors;

    std::vector<Trigger> triggers;
    std::vector<std::string> trigger_names; ///< By id, with those of its own overlays.
    std::span<const Overlay> overlays;      ///< Its own.
    /// Keeps those alive. All the enemy's variants share it.
    std::shared_ptr<const std::vector<Overlay>> overlay_store;
    /// The enemy with each set of those on, but the empty one. Only the enemy that has none on holds them.
    std::shared_ptr<const std::vector<Enemy>> combinations;
    bool alters_hits = false; ///< An overlay that is on scales or blocks the damage of hits.
};

/// A loop of points that a patrolling enemy walks.
struct PatrolPath {
    std::string name;
    std::vector<Vec2> points;
};

/// A named place on the map, which a behavior can go to.
struct Marker {
    std::string name;
    Vec2 at;
};

} // namespace skerry::enemy::defs
