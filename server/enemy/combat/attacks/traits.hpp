#pragma once

#include "server/enemy/combat/fighter.hpp"
#include "shared/world/body.hpp"

namespace skerry::enemy {
struct Battle;
}

namespace skerry::enemy::combat {

struct Attacker;
struct Firing;
struct Projectile;

/// Who releases an effect, and at what.
struct Launch {
    world::Body from;
    Team team{};
    Angle facing;
    Vec2 aim; ///< The place of its target.
    ActorId target{};
    std::uint32_t id = 0;
    Ticks starts;
};
SKERRY_FIELDS(Launch, from, team, facing, aim, target, id, starts)

/// What an attack lets go of. A shot hits along its line, and a lob only where it lands.
enum class Missile : std::uint8_t { none, shot, lob };

/// A length of an effect, and its key in data files.
struct LengthKey {
    std::string_view key;
    Length defs::Effect::* field = nullptr;
};

/// All that is particular to one kind of attack. No other code asks which kind an attack is.
/// A kind must set `shape`, and one of `strike`, `fire` and `open`.
struct AttackTraits {
    // ---- For the loader.

    /// Keys that only some kinds use. The loader warns if a kind that does not list one of them is given it.
    std::array<std::string_view, 12> exclusive_keys{};
    /// The maximum range of an attack whose file gives none.
    Length (*default_range)(const defs::Attack&) = [](const defs::Attack&) { return 8 * one_u; };
    /// If a file gives `range` but not this key, the loader raises the length so that the attack can land.
    LengthKey grows;
    Length default_height = defs::Effect{}.height;
    defs::Anchor default_place = defs::Anchor::target;
    /// Whether a technique may be of this kind. A player's cast uses only `shape` and `fly`.
    bool castable = false;

    // ---- For the AI.

    bool heals = false;            ///< It goes for a team-mate instead of the opponent, and hurts nobody.
    bool spawns = false;           ///< It makes the enemies of its `brood`, and hurts nobody.
    bool melee = false;            ///< It may be used on an opponent that the attacker has bumped into.
    bool needs_no_path = false;    ///< It can land on a target that the attacker cannot get to.
    bool needs_clear_lane = false; ///< It starts only if the attacker's whole body can get within reach.
    bool needs_contact = false;    ///< It starts only if the attacker can go straight up to its target.
    /// How far off the attacker's facing its target may be for it to start. At 0 it must face the target.
    Angle (*aim_leeway)(const defs::Attack&) = [](const defs::Attack&) { return Angle{}; };

    // ---- For combat.

    /// Its window lasts as long as its dash takes, and it has three clips: wind-up, loop and recovery.
    bool timed_by_distance = false;
    bool keeps_course = false;  ///< The attacker never turns in its window, even with `tracking`.
    bool airborne = false;      ///< No status can pause the attack during its window.
    bool lasting = false;       ///< Its shots are lasting areas.
    bool winds_up_once = false; ///< Its wind-up clips are left out once the attacker has begun them.
    Missile missile = Missile::none;

    /// Where the effect would hit if it were released now and the attacker stayed put.
    world::Shape (*shape)(const defs::Effect&, const Launch&, const world::TileMap&) = nullptr;
    /// For a kind that moves the attacker. It is called on each tick of the telegraph, with `run.shape`
    /// freshly set from `shape`, and works out `run.travel` and what that makes of the shape.
    void (*plan)(Attacker&) = nullptr;
    /// Is called on each tick of the window before bodies move, to set the attacker's step.
    void (*move)(Attacker&) = nullptr;
    /// Is called once as the window opens, in place of `Attacker::release`.
    void (*open)(Attacker&) = nullptr;
    /// For a kind that hits from the attacker's body. A delivery hits each victim only once, however many
    /// ticks it covers them. It is called on each tick of the window after bodies move.
    void (*strike)(Attacker&) = nullptr;
    /// For a kind that lets go of something, and so may have a pattern. It is called for each shot as that
    /// leaves, in place of `open`.
    void (*fire)(Battle&, const Firing&, const Launch&) = nullptr;
    /// For a kind with a missile. It moves the missile by a tick, and gives false once it has arrived.
    bool (*fly)(Battle&, Projectile&) = nullptr;

    // ---- For clients.

    /// What its telegraph shows: the first tick on which it can hit, and the first on which it no longer can.
    Range<Ticks> (*danger)(const ActiveAttack&, const defs::Effect&) =
        [](const ActiveAttack& run, const defs::Effect&) { return Range<Ticks>{run.opens, run.closes}; };

    bool hurts() const { return !heals && !spawns; }
};

namespace attacks {
#define SKERRY_DECLARATION(name) extern const AttackTraits name;
SKERRY_ATTACK_KINDS(SKERRY_DECLARATION)
#undef SKERRY_DECLARATION
} // namespace attacks

inline const AttackTraits& traits_of(defs::AttackKind kind) {
#define SKERRY_ADDRESS(name) &attacks::name,
    static constexpr std::array table{SKERRY_ATTACK_KINDS(SKERRY_ADDRESS)};
#undef SKERRY_ADDRESS
    return *table[index_of(kind)];
}

} // namespace skerry::enemy::combat
