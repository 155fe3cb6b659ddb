#pragma once

#include "server/document/problem.hpp"
#include "server/enemy/defs/shots.hpp"
#include "shared/core/angle.hpp"
#include "shared/core/fields.hpp"
#include "shared/world/model.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::enemy::defs {

constexpr Ticks shortest_telegraph = Ticks::from_seconds(0.4);

// The table of attack kinds. Each row names the `AttackTraits` in combat/attacks/NAME.cpp, and is also the
// kind's word in data files. Add rows at the end, because a kind's number is hashed.
#define SKERRY_ATTACK_KINDS(ROW)                                                                             \
    ROW(arc)                                                                                                 \
    ROW(projectile)                                                                                          \
    ROW(lob)                                                                                                 \
    ROW(charge)                                                                                              \
    ROW(leap)                                                                                                \
    ROW(blast)                                                                                               \
    ROW(heal)                                                                                                \
    ROW(area)                                                                                                \
    ROW(heal_area)                                                                                           \
    ROW(spawn)

#define SKERRY_ENUMERATOR(name) name,
#define SKERRY_WORD(name) #name,
enum class AttackKind : std::uint8_t { SKERRY_ATTACK_KINDS(SKERRY_ENUMERATOR) };
constexpr auto names_of(AttackKind /*tag*/) {
    return std::to_array<std::string_view>({SKERRY_ATTACK_KINDS(SKERRY_WORD)});
}
#undef SKERRY_ENUMERATOR
#undef SKERRY_WORD

/// A role among an enemy's attacks, by which a behavior may name one.
enum class Slot : std::uint8_t { none, primary, secondary, utility, special };
constexpr auto names_of(Slot /*tag*/) {
    return core::names("none", "primary", "secondary", "utility", "special");
}

struct DamageOverTime {
    std::int32_t per_second = 0;
    Ticks lasts;
};
SKERRY_FIELDS(DamageOverTime, per_second, lasts)

/// How something is delivered and what it does on arrival. An attack and a technique each have one, and
/// one piece of code delivers both.
struct Effect {
    AttackKind kind = AttackKind::arc;
    /// Of an arc or a charge, from the attacker's edge. The radius of a lob's, leap's or blast's area.
    Length reach = 1500;
    Angle half_angle = Angle::from_degrees(45); ///< Of an arc or a charge.
    Speed speed{10000};                         ///< Of a projectile, a charge or a blast's dive.
    Length radius = 250;                        ///< Of a projectile.
    Length travel = 12000;                      ///< How far a projectile flies, from the attacker's edge.
    Length height = 500;                        ///< Where a projectile flies; the top of a lob or a leap.
    Ticks flight = Ticks::from_seconds(0.9);    ///< Of a lob.
    world::Element element{};
    std::int32_t level = 0;
    std::optional<world::Status> inflicts; ///< Always, apart from the element's chance.
    std::optional<DamageOverTime> damage_over_time;
    world::TechniqueId technique = world::TechniqueId::none; ///< Whose visuals it has.
    Anchor place = Anchor::target;                           ///< Of a lob, an area or a spawn.
    Lasting area;
    Angle homing; ///< The most that a projectile turns toward its target in a tick.
};

/// A game that lets go of missiles of its own has these two set an effect's kind.
constexpr Effect as_shot(Effect effect) {
    effect.kind = AttackKind::projectile;
    return effect;
}

constexpr Effect as_lob(Effect effect) {
    effect.kind = AttackKind::lob;
    return effect;
}
SKERRY_FIELDS(Effect, kind, reach, half_angle, speed, radius, travel, height, flight, element, level,
              inflicts, damage_over_time, technique, place, area, homing)

/// An effect with a look of its own, which players may cast. Its kind is one of the `castable` ones.
struct Technique {
    std::string id;
    std::string name;
    world::Colour colour;
    Effect effect;
    /// These two are for a player's cast. An enemy's attack has its own multiplier and cooldown.
    std::int32_t damage = 0;
    Ticks cooldown;
    std::string description;
};

struct ClipSpan {
    world::ClipId clip = world::ClipId::none;
    Ticks length;
};

struct Attack {
    std::string name;
    document::Source source;
    Effect effect; ///< Its technique's, if it names one.
    Slot slot = Slot::none;
    bool equipment = false; ///< Fired only by `fire_equipment`, and outside the enemy's shared cooldown.
    Range<Length> range{0, 1500};
    Ratio weight;
    Ratio multiplier; ///< Of the enemy's attack stat, for damage or for healing.
    std::int32_t charges = 1;
    Ticks cooldown; ///< From the start of the telegraph.

    // The timeline, however it was authored.
    Ticks telegraph = shortest_telegraph; ///< Never shorter than that; it includes `windup_clips` and `hold`.
    Ticks active = one_tick;              ///< At least a tick. A charge's comes from its distance instead.
    Ticks recovery;
    std::vector<ClipSpan> windup_clips;
    Ticks hold; ///< After the wind-up clips, the main clip's first frame is held for this long.
    /// The main clip, stretched over the rest of the timeline. For a charge: the still wind-up.
    world::ClipId clip = world::ClipId::none;
    world::ClipId loop_clip = world::ClipId::none; ///< Of a charge.
    world::ClipId end_clip = world::ClipId::none;  ///< Of a charge.

    bool interruptible = true;
    bool mobile = false;
    bool tracking = false;
    bool berserk_only = false;
    bool stop_on_hit = false;
    bool pierces = false;       ///< A projectile flies on after a hit.
    bool single_target = false; ///< It hits nobody but its target.
    Length lunge = 0;           ///< How far an arc carries the attacker during its window.
    std::optional<Length> overshoot;
    Ticks knockdown;                        ///< For a fixed time,
    bool knockdown_until_recovered = false; ///< or until the attacker's recovery ends.
    Length push = 0;          ///< How far a hit moves a player from the attack's origin. Below 0, it pulls.
    bool end_on_miss = false; ///< A held area ends when a pulse catches nobody.
    Ratio recovery_vulnerable_mult;
    bool trigger_only = false; ///< Only triggers run it, so the AI neither picks it nor counts on it.

    std::optional<Angle> turn; ///< The most that tracking turns the attacker in a tick of the window.
    Pattern pattern;
    Brood brood;
    std::optional<Ratio> revives; ///< A heal brings a corpse back with this share of its health.

    /// Whether a pick by weight takes it in.
    bool goes_by_weight() const { return !equipment && weight > Ratio{0}; }
};

} // namespace skerry::enemy::defs
