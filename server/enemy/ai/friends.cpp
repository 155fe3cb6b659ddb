#include "server/enemy/ai/judge.hpp"

#include "server/enemy/ai/shortlist.hpp"

// Behaviors that are about a team-mate, living or dead.

namespace skerry::enemy::ai {
namespace {

bool is_candidate(const Self& self, const defs::Behavior& behavior, Index i) {
    if (behavior.target == defs::TargetKind::corpse) {
        return is_corpse_of_team(self, i);
    }
    return i != self.index && self.senses.alive(i) && self.senses.team(i) == self.team();
}

/// Whether the objection is to the enemy's own attack, and so would be the same for any team-mate.
bool rules_out_everyone(Objection objection) {
    return objection >= Objection::no_attack && objection <= Objection::cooling_down;
}

Verdict judge_listed_friends(const Self& self, const defs::Behavior& behavior, const Shortlists& lists) {
    const Length range = friend_range(self.kind, behavior);
    const auto nearest = [&](const Shortlist* list, auto fits) {
        return list != nullptr ? list->nearest(self.at(), range, fits)
                               : nearest_body(self.senses.bodies, self.at(), range, fits);
    };
    const Shortlist* const candidates =
        behavior.target == defs::TargetKind::corpse ? &lists.corpses : nullptr;
    bool hopeless = false;
    Index chosen = nearest(needs_a_hurt_friend(behavior) ? &lists.wounded : candidates, [&](Index i) {
        if (hopeless || !is_candidate(self, behavior, i)) {
            return false;
        }
        const Verdict verdict = judge_against(self, behavior, self.senses.enemy(i));
        hopeless = rules_out_everyone(verdict.objection);
        return verdict.holds();
    });
    if (chosen == no_index) {
        chosen = nearest(candidates, [&](Index i) { return is_candidate(self, behavior, i); });
    }
    return chosen != no_index ? judge_against(self, behavior, self.senses.enemy(chosen))
                              : Verdict{.objection = Objection::no_target};
}

} // namespace

bool is_corpse_of_team(const Self& self, Index i) {
    const combat::Fighter& other = self.senses.fighters[i];
    return combat::is_revivable(other, *self.senses.kinds[i]) && other.team() == self.team();
}

[[gnu::noinline]] Verdict judge_friends(const Self& self, const defs::Behavior& behavior) {
    if (self.senses.shortlists != nullptr) {
        return judge_listed_friends(self, behavior, *self.senses.shortlists);
    }
    // The inspector asks between ticks, and is given the same lists as the enemy would be. Who is charmed is
    // not known by then, and has no bearing on this.
    Senses senses = self.senses;
    senses.charmed = {};
    Shortlists lists;
    lists.gather(senses, true);
    return judge_listed_friends(self, behavior, lists);
}

} // namespace skerry::enemy::ai
