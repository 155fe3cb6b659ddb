
#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/judge.hpp"
#include "server/enemy/ai/self.hpp"

#include <algorithm>

namespace skerry::enemy::ai {
namespace {

/// Picks by weight among the usable attacks that `wanted` admits, and makes that the choice's order.
template <typename Wanted>
[[gnu::noinline]] void pick_attack(Agent& agent, const Actor& subject, Choice& choice, Wanted wanted) {
    const Self& self = agent.self;
    core::WeightedPick pick;
    for (std::size_t i = 0; i < self.kind.attacks.size(); ++i) {
        const auto id = static_cast<defs::AttackId>(i);
        const defs::Attack& attack = self.kind.attacks[i];
        if (!wanted(attack, id)) {
            continue;
        }
        const Verdict verdict = judge_attack(self, id, subject);
        choice.held_back = choice.held_back || verdict.objection == Objection::slot_taken;
        // An attack of no weight is only here because it was asked for by name, or is equipment.
        const Ratio weight = attack.weight > Ratio{0} ? attack.weight : Ratio{};
        // To draw again on each tick of a turn would favour the attacks that need the least turning.
        const bool turning_for_it = id == agent.mind.turn.attack;
        if (verdict.holds() && (turning_for_it || pick.takes(weight.permille, agent.mind.random))) {
            std::optional<Actor> healer;
            choice.order = {id, victim_of(self, attack, subject, healer)->id};
            if (turning_for_it) {
                return;
            }
        }
    }
}

/// Adds an attack to the choice. Equipment goes first, because it is ready less often, and the behavior's own
/// attack keeps its charge meanwhile.
void add_attack(Agent& agent, Choice& choice, bool with_own_attack) {
    const defs::Behavior& behavior = agent.self.behavior(choice.behavior);
    with_own_attack = with_own_attack && names_attack(behavior);
    if (!behavior.fire_equipment && !with_own_attack) {
        return;
    }
    std::optional<Actor> storage;
    const Actor* const subject = subject_of(agent.self, behavior, choice.subject, storage);
    if (subject == nullptr) {
        return;
    }
    if (behavior.fire_equipment) {
        pick_attack(agent, *subject, choice,
                    [](const defs::Attack& attack, defs::AttackId) { return attack.equipment; });
    }
    if (with_own_attack && choice.order.attack == defs::AttackId::none) {
        pick_attack(agent, *subject, choice, [&](const defs::Attack& attack, defs::AttackId id) {
            return behavior.any_attack ? behavior.may_pick(attack) && suits(agent.self, attack, *subject)
                                       : id == behavior.attack;
        });
    }
}

/// A short cut: true only if `judge` would object, and not for want of the slot.
bool is_ruled_out(const Agent& agent, defs::BehaviorId id) {
    const Self& self = agent.self;
    const Habit& habit = agent.repertoire.habits[index_of(id)];
    if (habit.needs_opponent) {
        const Actor* const opponent = self.opponent();
        return opponent == nullptr || !habit.admits(self.gap_to(opponent->at));
    }
    const defs::Behavior& behavior = self.behavior(id);
    return agent.repertoire.tends_within > 0 && needs_a_hurt_friend(behavior) &&
           !self.senses.shortlists->wounded.may_have_near(self.at(), friend_range(self.kind, behavior));
}

[[gnu::hot, gnu::noinline, gnu::flatten]] bool judge_and_take(Agent& agent, defs::BehaviorId id,
                                                              Choice& choice) {
    const Verdict verdict = judge(agent.self, id);
    choice.held_back = choice.held_back || verdict.objection == Objection::slot_taken;
    if (verdict.holds()) {
        choice.behavior = id;
        choice.subject = verdict.subject;
        add_attack(agent, choice, true);
    }
    return verdict.holds();
}

bool try_behavior(Agent& agent, defs::BehaviorId id, Choice& choice) {
    return !is_ruled_out(agent, id) && judge_and_take(agent, id, choice);
}

[[gnu::noinline]] bool try_next(Agent& agent, Choice& choice) {
    return try_behavior(agent, agent.mind.next, choice);
}

Choice first_that_holds(Agent& agent) {
    Choice choice;
    if (agent.mind.next != defs::BehaviorId::none && try_next(agent, choice)) {
        return choice;
    }
    for (std::size_t i = 0; i < agent.self.kind.behaviors.size(); ++i) {
        if (try_behavior(agent, static_cast<defs::BehaviorId>(i), choice)) {
            break;
        }
    }
    return choice;
}

bool flees(const Self& self, const Choice& choice) {
    return choice.behavior != defs::BehaviorId::none && choice.order.attack == defs::AttackId::none &&
           self.behavior(choice.behavior).move == defs::Move::flee;
}

bool leaves_a_resetting_behavior(const Self& self, const Choice& choice) {
    const defs::BehaviorId running = self.mind.behavior;
    return running != defs::BehaviorId::none && running != choice.behavior &&
           self.behavior(running).reset_target;
}

/// Switches to the nearest opponent, and chooses a behavior again if that is a new target.
[[gnu::noinline]] void reset_target(Agent& agent, Choice& choice) {
    if (const ActorId nearest = notice(agent.self);
        nearest != ActorId::none && nearest != agent.mind.target) {
        take_target(agent, nearest);
        choice = first_that_holds(agent);
    }
}

/// A cornered enemy attacks instead of fleeing, if it has an attack ready.
[[gnu::noinline]] void attack_if_cornered(Agent& agent, Choice& choice) {
    for (std::size_t i = 0; i < agent.self.kind.behaviors.size(); ++i) {
        Choice cornered;
        if (names_attack(agent.self.kind.behaviors[i]) &&
            try_behavior(agent, static_cast<defs::BehaviorId>(i), cornered) &&
            cornered.order.attack != defs::AttackId::none) {
            choice = cornered;
            return;
        }
        choice.held_back = choice.held_back || cornered.held_back;
    }
}

} // namespace

Choice choose(Agent& agent) {
    Choice choice = first_that_holds(agent);
    if (leaves_a_resetting_behavior(agent.self, choice)) {
        reset_target(agent, choice);
    }
    if (agent.self.cornered() && flees(agent.self, choice)) {
        attack_if_cornered(agent, choice);
    }
    return choice;
}

Choice go_on(Agent& agent) {
    const Mind& mind = agent.mind;
    Choice choice{
        .behavior = mind.behavior, .fresh = false, .subject = mind.subject, .held_back = mind.held_back};
    if (mind.behavior != defs::BehaviorId::none) {
        const defs::Behavior& behavior = agent.self.behavior(mind.behavior);
        // Only a behavior with `"ready": false` keeps trying to attack. Any other tried once, when it was
        // chosen.
        if (!behavior.when.ready.value_or(true)) {
            add_attack(agent, choice, true);
        }
    }
    return choice;
}

void commit(Agent& agent, const Choice& choice) {
    Mind& mind = agent.mind;
    if (choice.behavior == defs::BehaviorId::none) {
        mind.behavior = mind.next = defs::BehaviorId::none;
        mind.subject = choice.subject;
        mind.choose_at = agent.self.now() + one_tick;
        return;
    }
    const defs::Behavior& behavior = agent.self.behavior(choice.behavior);
    note_choice(mind, choice.behavior, choice.subject, agent.self.now() + std::max(behavior.timer, one_tick));
    mind.next = behavior.next;
}

} // namespace skerry::enemy::ai
