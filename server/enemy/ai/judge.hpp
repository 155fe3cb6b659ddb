#pragma once

#include "server/enemy/ai/self.hpp"
#include "server/enemy/combat/boundary.hpp"

#include <cstdint>
#include <optional>

namespace skerry::enemy::ai {

/// Why a behavior does not hold.
enum class Objection : std::uint8_t {
    none,
    requirement, ///< One of its `when`.
    no_target,
    // The rest are about its attack, in the order in which they are checked.
    no_attack,
    not_berserk,
    cannot_attack,
    cooling_down,
    brood_full,
    corpse_too_old,
    out_of_range,
    no_clear_line,
    slot_taken,
};

/// Whether a behavior or an attack can be chosen, and if not, why. It is only numbers, so that the AI pays
/// nothing for it. The inspector turns it into words.
struct Verdict {
    Objection objection = Objection::none;
    defs::Requirement requirement{};
    defs::AttackId attack = defs::AttackId::none;
    /// What was found and the bound that it broke, in the unit of what was tested. For a yes or no, 1 or 0.
    std::int32_t found = 0;
    std::int32_t bound = 0;
    ActorId subject{}; ///< Whom a behavior that holds is about.

    bool holds() const { return objection == Objection::none; }
};

/// Whether a behavior could be chosen now. It changes nothing, not even a random number.
Verdict judge(const Self& self, defs::BehaviorId id);

/// A short cut for healers: true if the behavior needs a hurt team-mate and none is near. `judge` would
/// object too, but only after it had examined each team-mate in order to say why.
bool lacks_a_hurt_friend(const Self& self, const defs::Behavior& behavior);

/// Whether one attack could start now, for a behavior that is about `subject`.
Verdict judge_attack(const Self& self, defs::AttackId id, const Actor& subject);

/// The slow part of `subject_of`, for a behavior that is about a friend, a corpse, a leader or a marker.
std::optional<Actor> other_subject_of(const Self& self, const defs::Behavior& behavior,
                                      ActorId chosen_friend);

/// Gives the actor or place that a running behavior is about, or null. `chosen_friend` is the friend that its
/// verdict named. The result points into `storage` unless it is the opponent.
inline const Actor* subject_of(const Self& self, const defs::Behavior& behavior, ActorId chosen_friend,
                               std::optional<Actor>& storage) {
    if (behavior.target == defs::TargetKind::enemy) {
        return self.opponent();
    }
    storage = other_subject_of(self, behavior, chosen_friend);
    return storage ? &*storage : nullptr;
}

/// Gives the target of an attack, or null. That is the opponent, except that a heal goes to a team-mate or
/// else to the healer, in which case the result points into `storage`.
const Actor* victim_of(const Self& self, const defs::Attack& attack, const Actor& subject,
                       std::optional<Actor>& storage);

/// Whether a behavior with `"attack": "any"` may pick this attack for that subject.
bool suits(const Self& self, const defs::Attack& attack, const Actor& subject);

inline bool needs_no_opponent(const defs::Behavior& behavior) {
    return behavior.target != defs::TargetKind::enemy;
}

inline bool names_attack(const defs::Behavior& behavior) {
    return behavior.attack != defs::AttackId::none || behavior.any_attack;
}

} // namespace skerry::enemy::ai
