#pragma once

#include "server/sim/ai/self.hpp"
#include "server/sim/combat/boundary.hpp"

#include <cstdint>
#include <optional>

namespace skerry::sim::ai {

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
    out_of_range,
    no_clear_line,
    slot_taken,
};

/// A judgement as numbers, which cost nothing; whoever wants words makes them from it.
struct Verdict {
    Objection objection = Objection::none;
    content::Requirement requirement{};
    content::AttackId attack = content::AttackId::none;
    /// What was found and the bound that it broke, in the unit of what was tested. For a yes or no, 1 or 0.
    std::int32_t found = 0;
    std::int32_t bound = 0;
    ActorId subject{}; ///< Whom a behavior that holds is about.

    bool holds() const { return objection == Objection::none; }
};

/// Whether a behavior could be chosen now. It changes nothing, not even a random number.
Verdict judge(const Self& self, content::BehaviorId id);

/// Of a behavior about a friend: true only if it asks for a hurt one and none is near. `judge` would then
/// object too, but only after weighing up each friend so as to say why.
bool lacks_a_hurt_friend(const Self& self, const content::Behavior& behavior);

/// Whether one attack could start now, for a behavior that is about `subject`.
Verdict judge_attack(const Self& self, content::AttackId id, const Actor& subject);

/// For a behavior that is not about the opponent; see `subject_of`.
std::optional<Actor> other_subject_of(const Self& self, const content::Behavior& behavior,
                                      ActorId chosen_friend);

/// Whom or what a running behavior is about, or null; `chosen_friend` is the friend that its verdict named.
/// Any but the opponent is kept in `storage`.
inline const Actor* subject_of(const Self& self, const content::Behavior& behavior, ActorId chosen_friend,
                               std::optional<Actor>& storage) {
    if (behavior.target == content::TargetKind::enemy) {
        return self.opponent();
    }
    storage = other_subject_of(self, behavior, chosen_friend);
    return storage ? &*storage : nullptr;
}

/// Whom an attack goes for, or null. A heal is for a team-mate or else the healer, who is kept in `storage`,
/// and all else for the opponent.
const Actor* victim_of(const Self& self, const content::Attack& attack, const Actor& subject,
                       std::optional<Actor>& storage);

/// Whether `any` may pick the attack.
bool suits(const Self& self, const content::Attack& attack, const Actor& subject);

inline bool needs_no_opponent(const content::Behavior& behavior) {
    return behavior.target != content::TargetKind::enemy;
}

inline bool names_attack(const content::Behavior& behavior) {
    return behavior.attack != content::AttackId::none || behavior.any_attack;
}

} // namespace skerry::sim::ai
