#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/judge.hpp"
#include "server/enemy/ai/self.hpp"

#include <algorithm>
#include <utility>

// The state machine. Combat moves an enemy into hurt and dead and through an attack; see react.cpp.
//
// Calls would be a quarter of the instructions that a chasing horde spends on thinking, so the loops in
// pass.cpp are flattened. Across the AI, `noinline` marks what such a horde seldom does, and
// keeps that function small.

namespace skerry::enemy::ai {
namespace {

void hold_or_move_with_attack(Agent& agent) {
    const Self& self = agent.self;
    if (combat::attack_of(self.kind, self.fighter.run.attack).mobile) {
        steer_while_attacking(agent, agent.mind.behavior, agent.mind.subject);
    } else {
        agent.intent.drive = motion::Drive::pinned;
    }
}

[[gnu::noinline]] bool start_attack(Agent& agent, combat::AttackOrder order) {
    const Angle faced = std::exchange(agent.facing, facing_for(agent.self, order));
    if (agent.controls.boundary.enter_telegraph(agent.self.index, order)) {
        return true;
    }
    // It steers instead, and may turn only once in a tick.
    agent.facing = faced;
    return false;
}

void carry_out(Agent& agent, const Choice& choice) {
    Mind& mind = agent.mind;
    const bool attacks = choice.order.attack != defs::AttackId::none;
    if (attacks && !is_aimed(agent.self, choice.order, facing_for(agent.self, choice.order))) {
        turn_for_attack(agent, choice);
        return;
    }
    mind.turn = {};
    if (choice.fresh) {
        commit(agent, choice);
    }
    mind.held_back = choice.held_back;
    if (attacks && start_attack(agent, choice.order)) {
        mind.phase = world::Phase::telegraph;
        mind.held_back = false;
        hold_or_move_with_attack(agent);
    } else if (choice.behavior != defs::BehaviorId::none || choice.held_back) {
        steer(agent);
    } else {
        stand_by(agent);
    }
}

/// An attack changes combat, so in a horde it waits until everyone has thought.
void carry_out_in_turn(Agent& agent, const Choice& choice) {
    if (agent.outbox != nullptr && choice.order.attack != defs::AttackId::none) {
        agent.outbox->attacks.push_back({agent.self.index, choice});
    } else {
        carry_out(agent, choice);
    }
}

bool wants_slot(const Self& self, const Choice& choice) {
    return choice.order.attack != defs::AttackId::none &&
           combat::needs_slot(combat::attack_of(self.kind, choice.order.attack),
                              *self.senses.find(choice.order.target));
}

bool slot_is_free(const Self& self) {
    const Actor* const opponent = self.opponent();
    return opponent == nullptr || !opponent->slot_taken;
}

void chase(Agent& agent) {
    const Mind& mind = agent.mind;
    if (mind.phase == world::Phase::display && play_display(agent)) {
        return;
    }
    if (!stays_in_combat(agent)) {
        return;
    }
    watch_retreat(agent);
    if (mind.turn.bumped != ActorId::none && owes_a_swing(agent.self)) {
        carry_out_in_turn(agent, {mind.behavior, false, mind.subject, {mind.turn.attack, mind.turn.bumped}});
        return;
    }
    // All who were held back ask again the moment that the slot is free, so that it goes by who has waited
    // longest and not by whose timer happens to run out first.
    const bool due = agent.self.now() >= mind.choose_at || (mind.held_back && slot_is_free(agent.self));
    const Choice choice = due ? choose(agent) : go_on(agent);
    if (mind.state() == world::State::idle && choice.order.attack != defs::AttackId::none) {
        // It was standing by, and idle leads only to chasing, so the attack waits for the next tick.
        agent.mind.phase = world::Phase::approach;
    } else if (wants_slot(agent.self, choice)) {
        agent.requests().slots.push_back({agent.self.index, choice});
    } else {
        carry_out_in_turn(agent, choice);
    }
}

/// Whether any of its behaviors might hold though it has no opponent.
bool may_have_other_business(const Agent& agent) {
    return agent.repertoire.restless || agent.mind.leader != ActorId::none ||
           agent.self.senses.shortlists->may_have_patient_near(agent.self.at(),
                                                               agent.repertoire.tends_within);
}

bool enters_combat(Agent& agent) {
    Mind& mind = agent.mind;
    const ActorId noticed = look_out(agent);
    if (noticed == ActorId::none && !may_have_other_business(agent)) {
        return false;
    }
    mind.target = noticed;
    const Choice choice = choose(agent);
    mind.target = ActorId::none;
    if (choice.behavior == defs::BehaviorId::none && !choice.held_back) {
        return false;
    }
    take_target(agent, noticed);
    engage(agent);
    // Idle leads only to chasing, so an attack waits for the next tick.
    if (mind.phase != world::Phase::display && choice.order.attack == defs::AttackId::none) {
        carry_out(agent, choice);
    }
    return true;
}

[[gnu::hot, gnu::flatten, gnu::noinline]] void think_while_idle(Agent& agent) {
    Mind& mind = agent.mind;
    if (mind.phase == world::Phase::returning) {
        return_to_post(agent);
        return;
    }
    if (roams(agent.self)) {
        mind.post = agent.self.at();
    }
    const bool hiding = mind.phase == world::Phase::disguised && agent.self.now() < mind.phase_ends;
    if (hiding || !enters_combat(agent)) {
        act_idle(agent);
    }
}

void loaf(Agent& agent) {
    if (!stays_in_combat(agent)) {
        return;
    }
    if (agent.self.now() >= agent.mind.phase_ends) {
        agent.mind.phase = world::Phase::approach;
    } else {
        drift(agent);
    }
}

[[gnu::noinline]] void watch_leader(Agent& agent) {
    Mind& mind = agent.mind;
    if (const std::optional<Actor> leader = agent.self.senses.find(mind.leader);
        !leader || !leader->standing) {
        mind.leader = ActorId::none;
        mind.berserk = true;
        mind.choose_at = agent.self.now();
        mind.next = defs::BehaviorId::none;
        if (mind.phase == world::Phase::loaf) {
            mind.phase_ends = agent.self.now();
        }
    }
}

void act(Agent& agent) {
    const Mind& mind = agent.mind;
    agent.intent.drive = agent.self.kind.speed == Speed{} ? motion::Drive::pinned : motion::Drive::walk;
    switch (mind.in_fight() && mind.state() == world::State::idle ? world::State::chasing : mind.state()) {
    case world::State::idle: think_while_idle(agent); break;
    case world::State::chasing: chase(agent); break;
    case world::State::attacking: hold_or_move_with_attack(agent); break;
    case world::State::loafing: loaf(agent); break;
    case world::State::hurt:
    case world::State::dead: break;
    }
    if (mind.phase == world::Phase::display || mind.phase == world::Phase::hurt) {
        agent.intent.drive = motion::Drive::pinned;
    }
}

} // namespace

void keep_watch(Agent& agent) {
    if (!agent.self.senses.alive(agent.self.index)) {
        return;
    }
    if (agent.mind.leader != ActorId::none) {
        watch_leader(agent);
    }
    if (agent.mind.in_fight() && checks_reach(agent.self.id(), agent.self.now())) {
        watch_reach(agent);
    }
}

void decide(Agent& agent) {
    const Self& self = agent.self;
    if (!self.senses.alive(self.index)) {
        return;
    }
    if (combat::helpless(self.ability())) {
        agent.mind.phase_ends += one_tick;
    } else {
        act(agent);
        keep_within_leash(agent);
    }
    agent.intent.height = std::max(self.kind.hover, agent.mind.aloft ? self.kind.fly_height : 0);
}

void carry_out_late(Agent& agent, const Choice& choice) {
    carry_out(agent, choice);
    keep_within_leash(agent);
}

void answer_slot_requests(const Senses& senses, Controls& controls) {
    std::vector<PendingChoice>& requests = controls.workspace.requests.slots;
    std::ranges::sort(requests, {}, [&](const PendingChoice& request) {
        return std::pair(senses.fighters[request.enemy].last_attack, senses.bodies.id[request.enemy]);
    });
    for (const PendingChoice& request : requests) {
        Agent agent(senses, controls, request.enemy);
        if (slot_is_free(agent.self)) {
            carry_out_late(agent, request.choice);
        } else {
            carry_out_late(agent, request.choice.fresh ? choose(agent) : go_on(agent));
        }
    }
    requests.clear();
}

} // namespace skerry::enemy::ai
