#pragma once

#include "server/enemy/defs/attack.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace skerry::enemy::defs {

/// An index into an enemy's attacks.
enum class AttackId : std::uint8_t { none = 255 };
/// An index into an enemy's behaviors.
enum class BehaviorId : std::uint8_t { none = 255 };

/// Both ends are included; an absent one is no limit.
template <typename T>
struct Bounds {
    std::optional<T> min;
    std::optional<T> max;
};

/// The keys of a behavior's `when`.
enum class Requirement : std::uint8_t {
    slot,
    skill,
    ready,
    equipment_ready,
    own_health,
    target_health,
    distance,
    line_of_sight,
    clear_lane,
    aimed,
    grounded,
    no_repeat,
    max_times,
    current_behavior,
    berserk,
    watched
};
constexpr auto names_of(Requirement /*tag*/) {
    return core::names("slot", "skill", "ready", "equipment_ready", "own_health", "target_health", "distance",
                       "line_of_sight", "clear_lane", "aimed", "grounded", "no_repeat", "max_times",
                       "current_behavior", "berserk", "watched");
}

/// The conditions under which a behavior may be chosen. An absent one is no limit. Except for `ready`, false
/// requires the opposite of true.
struct Requirements {
    Slot slot = Slot::none;
    std::optional<std::string> skill; ///< The name of an attack in `slot`.
    /// True: the `skill`, or else an attack in `slot`, or else the behavior's own, has a charge. False: the
    /// behavior holds whatever the state of its attack, and attacks when it can.
    std::optional<bool> ready;
    std::optional<bool> equipment_ready;
    Bounds<Ratio> own_health;
    Bounds<Ratio> target_health;
    Bounds<Length> distance;
    std::optional<bool> line_of_sight;
    std::optional<bool> clear_lane;
    std::optional<bool> aimed;
    std::optional<bool> grounded;
    bool no_repeat = false;
    std::optional<std::int32_t> max_times; ///< At most 255. Counted afresh after a de-aggro.
    BehaviorId current_behavior = BehaviorId::none;
    std::optional<bool> berserk;
    std::optional<bool> watched;
    std::array<document::Source, count_of<Requirement>> sources; ///< Of those that were written.
};

enum class Move : std::uint8_t { stop, chase, strafe, flee, circle };
constexpr auto names_of(Move /*tag*/) {
    return core::names("stop", "chase", "strafe", "flee", "circle");
}

enum class Path : std::uint8_t { direct, graph };
constexpr auto names_of(Path /*tag*/) {
    return core::names("direct", "graph");
}

enum class TargetKind : std::uint8_t { enemy, friendly, leader, custom, corpse };
constexpr auto names_of(TargetKind /*tag*/) {
    return core::names("enemy", "friend", "leader", "custom", "corpse");
}

enum class Aim : std::uint8_t { target, enemy, leader, move_direction, none };
constexpr auto names_of(Aim /*tag*/) {
    return core::names("target", "enemy", "leader", "move_direction", "none");
}

/// The clips for walking. The first four are chosen by the body's motion relative to its facing, and
/// `forward` stands in for an absent one. The last two, if present, replace them and are chosen by which side
/// the target is on.
struct Gait {
    world::ClipId forward = world::ClipId::none;
    world::ClipId back = world::ClipId::none;
    world::ClipId left = world::ClipId::none;
    world::ClipId right = world::ClipId::none;
    world::ClipId still = world::ClipId::none;
    world::ClipId target_left = world::ClipId::none;
    world::ClipId target_right = world::ClipId::none;
};

/// A gait's loop, with the clips that lead into it and out of it. Either of those may be absent.
struct Stride {
    world::ClipId start = world::ClipId::none;
    world::ClipId loop = world::ClipId::none;
    world::ClipId end = world::ClipId::none;
};

struct Behavior {
    std::string name;
    document::Source source;
    Requirements when;

    Move move = Move::stop;
    Path path = Path::direct;
    TargetKind target = TargetKind::enemy;
    std::string marker; ///< For a custom target; empty means the post.
    Aim aim = Aim::target;
    AttackId attack = AttackId::none; ///< Named directly or by its slot,
    bool any_attack = false;          ///< or picked by weight among those that suit the target.
    Slot shared_slot = Slot::none;    ///< Narrows that pick to the attacks that share this slot.
    bool fire_equipment = false;
    bool sprint = false;
    Ratio speed;                            ///< Of the enemy's own.
    std::optional<Length> orbit;            ///< The distance that a strafe makes for and keeps.
    Angle spiral = Angle::from_degrees(55); ///< How far off the straight line a circle heads.
    Ticks timer = Ticks::from_seconds(0.2); ///< 0 or less: choose again on the next tick.
    BehaviorId next = BehaviorId::none;
    bool reset_target = false;
    std::optional<Gait> gait; ///< In place of the enemy's.

    /// Whether its pick by weight takes in that attack.
    bool may_pick(const Attack& one) const {
        return any_attack && one.goes_by_weight() && (shared_slot == Slot::none || one.slot == shared_slot);
    }
};

} // namespace skerry::enemy::defs
