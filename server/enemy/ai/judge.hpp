#pragma once

#include "server/enemy/ai/self.hpp"
#include "server/enemy/combat/boundary.hpp"

#include <algorithm>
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

/// The part of the verdict that depends on whom the behavior is about.
Verdict judge_against(const Self& self, const defs::Behavior& behavior, const Actor& subject);

/// The verdict for the nearest team-mate that fits, living or dead as the behavior asks, or else for the
/// nearest.
Verdict judge_friends(const Self& self, const defs::Behavior& behavior);

bool is_corpse_of_team(const Self& self, Index i);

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

/// The opponent whom a behavior goes after, or `none` if it is about anything else.
inline ActorId quarry_of(const defs::Behavior& behavior, const Actor& subject) {
    return needs_no_opponent(behavior) ? ActorId::none : subject.id;
}

inline bool needs_a_hurt_friend(const defs::Behavior& behavior) {
    return behavior.target == defs::TargetKind::friendly &&
           behavior.when.target_health.max.value_or(Ratio{}) < Ratio{};
}

/// How far off a team-mate may be for the behavior to be about it.
inline Length friend_range(const defs::Enemy& kind, const defs::Behavior& behavior) {
    return std::max(kind.detection_range, behavior.when.distance.max.value_or(0) + kind.half_size);
}

inline bool names_attack(const defs::Behavior& behavior) {
    return behavior.attack != defs::AttackId::none || behavior.any_attack;
}

} // namespace skerry::enemy::ai
