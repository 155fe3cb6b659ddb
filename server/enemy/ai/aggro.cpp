#include "server/enemy/ai/agent.hpp"

#include "server/enemy/ai/reach.hpp"

namespace skerry::enemy::ai {
namespace {

using world::Reason;

Ticks clip_length(const Self& self, world::ClipId clip) {
    return clip == world::ClipId::none ? Ticks{}
                                       : self.senses.models[self.kind.model].clips[index_of(clip)].length;
}

void come_out(Mind& mind) {
    mind.phase = world::Phase::approach;
    if (mind.idle.phase == world::Phase::disguised) {
        mind.idle.phase = world::Phase::guard;
    }
}

bool should_hide(const Self& self) {
    const Actor* const opponent = self.opponent();
    return self.mind.idle.phase == world::Phase::disguised && !self.mind.was_provoked() &&
           opponent != nullptr &&
           !within(self.at(), opponent->at, self.rules().hide_range.of(self.kind.reveal_range));
}

bool find_first_opponent(Agent& agent) {
    if (roams(agent.self) && !agent.self.provoked()) {
        agent.mind.post = agent.self.at();
    }
    if (const ActorId found = look_out(agent); found != ActorId::none) {
        take_target(agent, found);
        agent.mind.choose_at = agent.self.now();
    }
    return true;
}

/// One friend's retreat must not heal what the others are fighting, so the enemy looks round before it
/// resets.
[[gnu::noinline]] bool turn_or_give_up(Agent& agent, Reason reason) {
    ActorId next = next_opponent(agent);
    if (next == ActorId::none && reason == Reason::target_lost) {
        next = notice(agent.self);
    }
    if (next == ActorId::none && !agent.self.provoked()) {
        de_aggro(agent, reason);
        return false;
    }
    take_target(agent, next);
    agent.mind.choose_at = agent.self.now();
    return true;
}

/// An attacker whom the enemy cannot get at never draws it off someone whom it can.
bool turns_on(const Self& self, const Actor& attacker) {
    const Actor* const opponent = self.opponent();
    if (!attacker.standing || attacker.team == self.team() || opponent == nullptr) {
        return attacker.standing && attacker.team != self.team();
    }
    return attacker.id != opponent->id && self.now() - self.mind.target_since >= self.rules().target_hold &&
           out_of_bounds(self, attacker) == Reason::none &&
           (self.mind.barred || within_reach(self, attacker));
}

} // namespace

ActorId look_out(Agent& agent) {
    const Self& self = agent.self;
    const bool looks_far = !agent.mind.saw_nobody || next_far_look(self.now(), self.id()) == self.now();
    const ActorId noticed = looks_far ? notice(self) : notice(self, near_sight);
    agent.mind.saw_nobody = noticed == ActorId::none;
    return noticed;
}

[[gnu::noinline]] void take_target(Agent& agent, ActorId target) {
    Mind& mind = agent.mind;
    if (target == mind.target) {
        return;
    }
    mind.target = target;
    mind.target_since = agent.self.now();
    // The unreachable timer runs on, but what it had found out about the way to its last target is void.
    mind.barred = false;
    mind.route.leg.reachable = true;
    mind.route.replan_at = agent.self.now();
    if (target != ActorId::none) {
        mind.aloft = true;
        std::vector<world::Event>& events =
            agent.outbox != nullptr ? agent.outbox->events : agent.controls.events;
        events.push_back({world::EventType::aggro, agent.self.id(), target, agent.self.at()});
    }
}

void engage(Agent& agent) {
    Mind& mind = agent.mind;
    mind.choose_at = agent.self.now();
    mind.route.leg = {};
    if (mind.target != ActorId::none && has_display(agent.self.kind)) {
        mind.phase = world::Phase::display;
        mind.phase_ends = agent.self.now() + clip_length(agent.self, agent.self.kind.clips.display);
    } else {
        come_out(mind);
    }
}

[[gnu::noinline]] bool play_display(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    if (should_hide(self)) {
        de_aggro(agent, Reason::backed_off);
        mind.phase = world::Phase::disguised;
        mind.phase_ends = self.now() + clip_length(self, self.kind.clips.hide);
        return true;
    }
    if (self.now() >= mind.phase_ends && self.height() >= self.kind.fly_height) {
        come_out(mind);
        return false;
    }
    if (const Actor* const opponent = self.opponent()) {
        agent.turn_along(opponent->at - self.at());
    }
    return true;
}

bool stays_in_combat(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    if (mind.turn_to != ActorId::none) {
        take_target(agent, mind.turn_to);
        mind.turn_to = ActorId::none;
    }
    if (mind.target == ActorId::none) {
        return find_first_opponent(agent);
    }
    const Reason reason = self.opponent() == nullptr ? Reason::target_lost : reason_to_give_up(self);
    return reason == Reason::none || turn_or_give_up(agent, reason);
}

[[gnu::noinline]] void stand_by(Agent& agent) {
    Mind& mind = agent.mind;
    if (const Actor* const opponent = agent.self.opponent()) {
        mind.phase = mind.idle.phase;
        agent.turn_along(opponent->at - agent.self.at());
    } else if (agent.self.provoked()) {
        mind.phase = world::Phase::approach;
    } else if (mind.was_provoked()) {
        turn_or_give_up(agent, Reason::target_lost);
    } else {
        de_aggro(agent, Reason::target_lost);
    }
}

void on_provoked(Agent& agent, ActorId by) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    const bool was_in_fight = mind.in_fight();
    // Only the first hit of a fight holds it, or a hit each second would switch off the leash.
    if (!mind.was_provoked()) {
        mind.provoked_until = self.now() + self.rules().provoked_time;
    }
    if (const std::optional<Actor> attacker = self.senses.find(by); attacker && turns_on(self, *attacker)) {
        if (self.fighter.attacking()) {
            mind.turn_to = by;
        } else {
            take_target(agent, by);
        }
    }
    if (!was_in_fight) {
        engage(agent);
    }
}

void on_changed_sides(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    if (!mind.in_fight()) {
        engage(agent);
    } else if (mind.state() == world::State::idle) {
        mind.phase = world::Phase::approach;
    }
    // A charmed enemy with nobody to fight waits. To de-aggro would heal it and waste the player's charm.
    const bool charmed = self.team() == Team::party;
    mind.provoked_until = charmed ? self.fighter.vitals.affliction(world::Status::charm).until : self.now();
    mind.turn_to = ActorId::none;
    mind.choose_at = self.now();
    take_target(agent, notice(self));
}

} // namespace skerry::enemy::ai
