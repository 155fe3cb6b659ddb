#include "server/enemy/ai/agent.hpp"

#include <bitset>

namespace skerry::enemy::ai {
namespace {

/// Puts the enemy back in the fight after an attack or after being hurt.
void resume(Agent& agent) {
    Mind& mind = agent.mind;
    const Ticks loaf = mind.phase == world::Phase::recovery ? mind.random.in(agent.self.kind.loaf) : Ticks{};
    mind.phase = loaf > Ticks{} ? world::Phase::loaf : world::Phase::approach;
    mind.phase_ends = agent.self.now() + loaf;
    mind.choose_at = agent.self.now();
}

void note_swing(Agent& agent) {
    const Self& self = agent.self;
    if (!agent.mind.has_swung) {
        const Actor* const player = self.senses.find_player(self.fighter.run.target);
        agent.mind.has_swung = player != nullptr && !player->sheltered;
    }
}

void follow_fighter(Agent& agent) {
    Mind& mind = agent.mind;
    switch (agent.self.fighter.state) {
    case combat::FighterState::free: resume(agent); break;
    case combat::FighterState::telegraph: mind.phase = world::Phase::telegraph; break;
    case combat::FighterState::active:
        mind.phase = world::Phase::active;
        note_swing(agent);
        break;
    case combat::FighterState::recovery: mind.phase = world::Phase::recovery; break;
    case combat::FighterState::hurt:
        mind.phase = world::Phase::hurt;
        mind.next = defs::BehaviorId::none;
        break;
    case combat::FighterState::dead:
        mind.phase = world::Phase::dead;
        mind.behavior = defs::BehaviorId::none;
        mind.target = ActorId::none;
        break;
    }
}

/// The enemy forgets the fight that killed it, and begins a new one.
void on_revived(Agent& agent, ActorId opponent) {
    Mind& mind = agent.mind;
    mind = {.post = mind.post,
            .leader = mind.leader,
            .berserk = mind.berserk,
            .random = mind.random,
            .idle = mind.idle};
    on_provoked(agent, opponent);
}

defs::AttackId melee_attack(const Self& self) {
    for (std::size_t i = 0; i < self.kind.attacks.size(); ++i) {
        const auto id = static_cast<defs::AttackId>(i);
        const defs::Attack& attack = self.kind.attacks[i];
        if (combat::traits_of(attack.effect.kind).melee && !attack.equipment && !attack.trigger_only &&
            (self.mind.berserk || !attack.berserk_only) &&
            combat::ready_in(self.fighter, self.kind, id, self.now()) == Ticks{}) {
            return id;
        }
    }
    return defs::AttackId::none;
}

} // namespace

void strike_contacts(const Senses& senses, Controls& controls) {
    if (senses.charmed.empty()) {
        return;
    }
    // One of the two must be charmed, so this filter of their ids spares nearly everyone the look-up.
    std::bitset<4096> charmed_ids;
    for (const Index i : senses.charmed) {
        charmed_ids.set(index_of(senses.bodies.id[i]) % charmed_ids.size());
    }
    for (Index i = 0; i < senses.bodies.size(); ++i) {
        const ActorId touched = senses.bodies.outcome[i].first_enemy;
        if (senses.engaged[i] == 0 && !charmed_ids[index_of(touched) % charmed_ids.size()]) {
            continue;
        }
        const Index other = senses.table.find(touched);
        if (other == no_index || senses.team(other) == senses.team(i) ||
            controls.minds[i].state() != world::State::chasing) {
            continue;
        }
        Agent agent(senses, controls, i);
        const defs::AttackId attack = melee_attack(agent.self);
        if (attack == defs::AttackId::none) {
            continue;
        }
        if (!is_aimed(agent.self, {attack, touched}, agent.facing)) {
            agent.mind.turn = {attack, touched};
        } else if (controls.boundary.enter_telegraph(i, {attack, touched})) {
            agent.mind.turn = {};
            agent.mind.phase = world::Phase::telegraph;
        }
    }
}

void react(const Senses& senses, Controls& controls, std::span<const combat::AiSignal> signals) {
    for (const combat::AiSignal& signal : signals) {
        Agent agent(senses, controls, senses.table.find(signal.enemy));
        if (!agent.self.fighter.alive()) {
            continue;
        }
        if (signal.kind == combat::AiSignal::Kind::provoked) {
            on_provoked(agent, signal.by);
        } else if (signal.kind == combat::AiSignal::Kind::revived) {
            on_revived(agent, signal.by);
        } else {
            on_changed_sides(agent);
        }
    }
    for_each_equal(senses.engaged, std::uint8_t{1}, [&](Index i) {
        const world::State state = controls.minds[i].state();
        if (senses.fighters[i].state != combat::FighterState::free || state == world::State::attacking ||
            state == world::State::hurt) {
            Agent agent(senses, controls, i);
            follow_fighter(agent);
        }
    });
}

} // namespace skerry::enemy::ai
