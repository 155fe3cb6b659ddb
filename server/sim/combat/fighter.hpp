#pragma once

#include "server/content/enemy.hpp"
#include "server/sim/actors.hpp"
#include "server/sim/combat/vitals.hpp"
#include "shared/core/random.hpp"
#include "shared/world/shape.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace skerry::sim::combat {

/// What combat is doing with an enemy. Only when it is free does the AI decide.
enum class Stage : std::uint8_t { free, telegraph, active, recovery, hurt, dead };

/// One attack in progress.
struct AttackRun {
    content::AttackId attack = content::AttackId::none;
    std::uint32_t id = 0;
    std::uint32_t delivery = 0; ///< Once its window has opened.
    ActorId target{};
    Ticks starts;
    Ticks opens;
    Ticks closes;
    Ticks ends;
    Vec2 aim;                  ///< The target's place, followed until the window opens.
    Length start_distance = 0; ///< To the target.
    Length travel = 0;         ///< How far the window carries the attacker in all.
    world::Shape shape;        ///< Where it can still hit.
};

/// An enemy as combat knows it.
struct Fighter {
    Stage stage = Stage::free;
    Ticks stage_ends; ///< Of hurt and dead.
    Ticks poised_until;
    std::int32_t attack = 0;
    Ticks last_attack{-1}; ///< When its latest telegraph began.
    Ticks ready_at;        ///< The cooldown across all its attacks.
    AttackRun run;
    /// When each attack will have all its charges again. They return one at a time, so this is all it takes.
    std::array<Ticks, content::max_attacks> recharged_at{};
    Random luck;
    Vitals vitals;

    bool alive() const { return stage != Stage::dead; }
    bool at_ease() const { return stage == Stage::free && vitals.statuses.empty(); }
    bool attacking() const {
        return stage == Stage::telegraph || stage == Stage::active || stage == Stage::recovery;
    }
    Team team() const { return vitals.statuses.has(world::Status::charm) ? Team::party : Team::wild; }
};

inline const content::Attack& attack_of(const content::Enemy& kind, content::AttackId id) {
    return kind.attacks[index_of(id)];
}

/// The time until it may use that attack; zero if it may now.
inline Ticks ready_in(const Fighter& fighter, const content::Enemy& kind, content::AttackId id, Ticks now) {
    const content::Attack& attack = attack_of(kind, id);
    const Ticks charge_at = fighter.recharged_at[index_of(id)] - attack.cooldown * (attack.charges - 1);
    return std::max({charge_at, attack.equipment ? now : fighter.ready_at, now}) - now;
}

inline std::int32_t charges_left(const Fighter& fighter, const content::Enemy& kind, content::AttackId id,
                                 Ticks now) {
    const content::Attack& attack = attack_of(kind, id);
    const std::int32_t owed = (fighter.recharged_at[index_of(id)] - now).count;
    return owed <= 0 ? attack.charges
                     : attack.charges - (owed + attack.cooldown.count - 1) / attack.cooldown.count;
}

/// Whether the attack takes its target's slot for uninterruptible telegraphs.
inline bool needs_slot(const content::Attack& attack, const Actor& target) {
    return !attack.interruptible && target.capped;
}

/// Tells the AI something that it cannot see for itself.
struct Notice {
    enum class Kind : std::uint8_t { provoked, changed_sides };

    Kind kind{};
    ActorId enemy{};
    ActorId by{};
};

} // namespace skerry::sim::combat
