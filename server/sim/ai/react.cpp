#include "server/sim/ai/aggro.hpp"

namespace skerry::sim::ai {
namespace {

/// Back from an attack or from being hurt.
void resume(Agent& agent) {
    Mind& mind = agent.mind;
    const Ticks loaf = mind.phase == world::Phase::recovery ? mind.random.in(agent.self.kind.loaf) : Ticks{};
    mind.phase = loaf > Ticks{} ? world::Phase::loaf : world::Phase::approach;
    mind.phase_ends = agent.self.now() + loaf;
    mind.choose_at = agent.self.now();
}

void follow_stage(Agent& agent) {
    Mind& mind = agent.mind;
    switch (agent.self.fighter.stage) {
    case combat::Stage::free: resume(agent); break;
    case combat::Stage::telegraph: mind.phase = world::Phase::telegraph; break;
    case combat::Stage::active: mind.phase = world::Phase::active; break;
    case combat::Stage::recovery: mind.phase = world::Phase::recovery; break;
    case combat::Stage::hurt:
        mind.phase = world::Phase::hurt;
        mind.next = content::BehaviorId::none;
        break;
    case combat::Stage::dead:
        mind.phase = world::Phase::dead;
        mind.behavior = content::BehaviorId::none;
        mind.target = ActorId::none;
        break;
    }
}

content::AttackId melee_attack(const Self& self) {
    for (std::size_t i = 0; i < self.kind.attacks.size(); ++i) {
        const auto id = static_cast<content::AttackId>(i);
        const content::Attack& attack = self.kind.attacks[i];
        if (attack.effect.kind == content::AttackKind::arc && !attack.equipment &&
            (self.mind.berserk || !attack.berserk_only) &&
            combat::ready_in(self.fighter, self.kind, id, self.now()) == Ticks{}) {
            return id;
        }
    }
    return content::AttackId::none;
}

} // namespace

void strike_contacts(const Senses& senses, Controls& controls) {
    if (senses.charmed.empty()) {
        return;
    }
    for (Index i = 0; i < senses.bodies.size(); ++i) {
        const ActorId touched = senses.bodies.outcome[i].first_enemy;
        const Index other = senses.table.find(touched);
        if (other == no_index || senses.team(other) == senses.team(i) ||
            controls.minds[i].state() != world::State::chasing) {
            continue;
        }
        Agent agent(senses, controls, i);
        const content::AttackId attack = melee_attack(agent.self);
        if (attack != content::AttackId::none && controls.boundary.enter_telegraph(i, {attack, touched})) {
            agent.mind.phase = world::Phase::telegraph;
        }
    }
}

void react(const Senses& senses, Controls& controls, std::span<const combat::Notice> notices) {
    for (const combat::Notice& notice : notices) {
        Agent agent(senses, controls, senses.table.find(notice.enemy));
        if (!agent.self.fighter.alive()) {
            continue;
        }
        if (notice.kind == combat::Notice::Kind::provoked) {
            on_provoked(agent, notice.by);
        } else {
            on_changed_sides(agent);
        }
    }
    for (Index i = 0; i < senses.engaged.size(); ++i) {
        if (senses.engaged[i] == 0) {
            continue;
        }
        const world::State state = controls.minds[i].state();
        if (senses.fighters[i].stage != combat::Stage::free || state == world::State::attacking ||
            state == world::State::hurt) {
            Agent agent(senses, controls, i);
            follow_stage(agent);
        }
    }
}

} // namespace skerry::sim::ai
