#include "server/enemy/ai/agent.hpp"

// An enemy turns at its own speed until its target is within an attack's shape, and only then telegraphs.

namespace skerry::enemy::ai {

[[gnu::noinline]] bool is_aimed(const Self& self, combat::AttackOrder order, Angle facing) {
    const defs::Attack& attack = combat::attack_of(self.kind, order.attack);
    const Actor target = *self.senses.find(order.target);
    const Vec2 way = target.at - self.at();
    const Angle leeway = combat::traits_of(attack.effect.kind).aim_leeway(attack);
    if (leeway != Angle{}) {
        return self.distance_to(target.at) == 0 || within(facing, angle_of(way), leeway);
    }
    // The line of the attack must pass through the middle half of the target.
    return way == Vec2{} || within(facing, angle_of(way), angle_of(Vec2{length(way), target.half_size / 2}));
}

[[gnu::noinline]] Angle facing_for(const Self& self, combat::AttackOrder order) {
    const Vec2 way = self.senses.find(order.target)->at - self.at();
    return way == Vec2{} ? self.facing : turned_toward(self.facing, angle_of(way), self.kind.turn);
}

[[gnu::noinline]] void turn_for_attack(Agent& agent, const Choice& choice) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    const bool at_bumped = choice.order.target == mind.turn.bumped;
    mind.turn = {choice.order.attack, at_bumped ? mind.turn.bumped : ActorId::none};
    mind.phase = world::Phase::approach;
    mind.held_back = false;
    if (choice.fresh) {
        mind.choose_at = self.now();
    }
    agent.facing = facing_for(self, choice.order);
    // A behavior that would hold without the attack is not held up by it.
    const defs::Attack& attack = combat::attack_of(self.kind, choice.order.attack);
    if (!at_bumped &&
        (attack.mobile || attack.equipment || !self.behavior(choice.behavior).when.ready.value_or(true))) {
        steer_while_attacking(agent, choice.behavior, choice.subject);
    }
}

[[gnu::noinline]] bool owes_a_swing(const Self& self) {
    const Turn& turn = self.mind.turn;
    const std::optional<Actor> bumped = self.senses.find(turn.bumped);
    return bumped && bumped->standing && bumped->team != self.team() &&
           index_of(turn.attack) < self.kind.attacks.size() &&
           self.distance_to(bumped->at) <=
               combat::attack_of(self.kind, turn.attack).range.max + bumped->half_size;
}

} // namespace skerry::enemy::ai
