#include "server/enemy/ai/agent.hpp"

#include "server/enemy/ai/self.hpp"

#include <algorithm>

namespace skerry::enemy::ai {
namespace {

/// Whether a target is reachable changes slowly and costs a line of sight, so each enemy checks only this
/// often.
constexpr std::uint32_t reach_interval = 5;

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
    const bool was_hit = self.mind.provoked_until >= self.mind.target_since;
    return self.mind.idle.phase == world::Phase::disguised && !was_hit && opponent != nullptr &&
           !within(self.at(), opponent->at, self.rules().hide_range.of(self.kind.reveal_range));
}

bool find_first_opponent(Agent& agent) {
    if (roams(agent.self) && !agent.self.provoked()) {
        agent.mind.post = agent.self.at();
    }
    if (const ActorId found = notice(agent.self); found != ActorId::none) {
        take_target(agent, found);
        agent.mind.choose_at = agent.self.now();
    }
    return true;
}

} // namespace

[[gnu::noinline]] void take_target(Agent& agent, ActorId target) {
    Mind& mind = agent.mind;
    if (target == mind.target) {
        return;
    }
    mind.target = target;
    mind.target_since = agent.self.now();
    mind.barred_since.reset();
    if (target != ActorId::none) {
        mind.aloft = true;
        agent.controls.events.push_back({world::EventType::aggro, agent.self.id(), target, agent.self.at()});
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
        de_aggro(agent);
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

void watch_reach(Agent& agent) {
    const Self& self = agent.self;
    if ((self.now().count + index_of(self.id())) % reach_interval != 0) {
        return;
    }
    const Actor* const opponent = self.opponent();
    if (opponent == nullptr || !unreachable(self, *opponent)) {
        agent.mind.barred_since.reset();
    } else if (!agent.mind.barred_since) {
        agent.mind.barred_since = self.now();
    }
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
    const Actor* const opponent = self.opponent();
    if (opponent == nullptr) {
        take_target(agent, notice(self));
        return mind.target != ActorId::none || self.provoked();
    }
    const bool given_up =
        mind.barred_since && self.now() - *mind.barred_since >= self.senses.rules.ai.de_aggro_time;
    return self.provoked() || !(opponent->sheltered || beyond_leash(self, *opponent) || given_up);
}

[[gnu::noinline]] void de_aggro(Agent& agent) {
    agent.controls.boundary.leash_reset(agent.self.index);
    Mind& mind = agent.mind;
    mind = {.phase = world::Phase::returning,
            .post = mind.post,
            .leader = mind.leader,
            .berserk = mind.berserk,
            .aloft = mind.aloft,
            .random = mind.random,
            .idle = mind.idle};
}

void on_provoked(Agent& agent, ActorId by) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    mind.provoked_until = std::max(mind.provoked_until, self.now() + self.rules().provoked_time);
    const std::optional<Actor> attacker = self.senses.find(by);
    if (attacker && attacker->standing && attacker->team != self.fighter.team() &&
        (self.opponent() == nullptr || self.now() - mind.target_since >= self.rules().target_hold)) {
        if (self.fighter.attacking()) {
            mind.turn_to = by;
        } else {
            take_target(agent, by);
        }
    }
    if (mind.state() == world::State::idle) {
        engage(agent);
    }
}

void on_changed_sides(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    if (mind.state() == world::State::idle) {
        engage(agent);
    }
    // A charmed enemy with nobody to fight waits. To de-aggro would heal it and waste the player's charm.
    const bool charmed = self.fighter.team() == Team::party;
    mind.provoked_until = charmed ? self.fighter.vitals.affliction(world::Status::charm).until : self.now();
    mind.turn_to = ActorId::none;
    mind.choose_at = self.now();
    take_target(agent, notice(self));
}

} // namespace skerry::enemy::ai
