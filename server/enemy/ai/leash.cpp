#include "server/enemy/ai/agent.hpp"
#include "server/enemy/ai/judge.hpp"
#include "server/enemy/ai/reach.hpp"

#include <algorithm>
#include <utility>

// What ties an enemy to its post: how far it may go, when it lets its target go, and whom it turns to first.

namespace skerry::enemy::ai {
namespace {

using world::Reason;

constexpr Length rounding_margin = 10;

bool follows_paths(const defs::Behavior& behavior) {
    return behavior.path == defs::Path::graph && !needs_no_opponent(behavior);
}

bool has_path_to(Agent& agent, const Actor& opponent) {
    const Self& self = agent.self;
    // Past this it has tried a path and got nowhere, and would turn from one opponent to another for ever.
    if (self.mind.barred_for > self.senses.rules.ai.de_aggro_time + one_second ||
        std::ranges::none_of(self.kind.behaviors, follows_paths)) {
        return false;
    }
    return agent.regions().connect(self.senses.map, journey_to(self, opponent));
}

/// Whether the enemy is making for something that it may go to. The way there may lead outside its leash.
bool on_an_errand(const Self& self) {
    const Mind& mind = self.mind;
    if (mind.state() != world::State::chasing || mind.held_back || mind.behavior == defs::BehaviorId::none) {
        return false;
    }
    const defs::Behavior& behavior = self.behavior(mind.behavior);
    const Actor* const opponent = self.opponent();
    return (behavior.move == defs::Move::chase || mind.route.last_used == self.now()) &&
           (needs_no_opponent(behavior) || (opponent != nullptr && !beyond_leash(self, *opponent)));
}

/// An enemy does not slide round a player, so one friend could stand in its way while another shot it.
void turn_on_blocker(Agent& agent) {
    const Self& self = agent.self;
    const Actor* const blocker = blocker_of(self);
    if (blocker != nullptr && blocker->standing && blocker->team != self.team() &&
        self.now() - agent.mind.target_since >= self.rules().target_hold &&
        out_of_bounds(self, *blocker) == Reason::none) {
        agent.mind.turn_to = blocker->id;
    }
}

/// The enemy slides along its leash as along a wall, and stops where most of its step would be lost.
[[gnu::noinline]] void trim_step(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    const Length stride = length(agent.intent.step);
    const Vec2 out = self.at() - mind.post;
    // An attack may have carried the enemy outside, and then it only goes no further.
    const Length limit = within({}, out, self.leash_radius())
                             ? std::max(self.leash_radius() - rounding_margin, 0)
                             : length(out);
    const Vec2 wanted = out + agent.intent.step;
    const Vec2 step = clamped(clamped(wanted, limit) - out, stride);
    const bool stopped = dot(step, agent.intent.step) * 4 < core::squared(stride);
    agent.intent.step = stopped ? Vec2{} : step;
    if (!stopped && agent.intent.drive == motion::Drive::walk) {
        // A walk is turned and slid by the crowd, which could take it over the line.
        agent.intent.drive = motion::Drive::attack;
    }
    if (stopped && mind.side_ends != Ticks{} && self.now() - mind.side_since >= shortest_side) {
        mind.side_ends = self.now();
    }
}

} // namespace

void keep_within_leash(Agent& agent) {
    const Self& self = agent.self;
    const Vec2 step = agent.intent.step;
    if (step == Vec2{} || agent.mind.target == ActorId::none) {
        return;
    }
    const Length room = self.leash_radius() - 2 * (std::abs(step.x) + std::abs(step.y));
    if ((room < 0 || !within(agent.mind.post, self.at(), room)) && !on_an_errand(self)) {
        trim_step(agent);
    }
}

void watch_reach(Agent& agent) {
    const Self& self = agent.self;
    Mind& mind = agent.mind;
    turn_on_blocker(agent);
    const Actor* const opponent = self.opponent();
    const Reach reach = opponent != nullptr ? reach_to_target(self, *opponent) : Reach::delayed;
    mind.barred = reach == Reach::barred;
    if (reach != Reach::delayed) {
        mind.barred_for = mind.barred ? mind.barred_for + reach_interval : Ticks{};
    }
}

[[gnu::noinline]] ActorId next_opponent(Agent& agent) {
    const Self& self = agent.self;
    if (self.team() == Team::party) {
        return notice(self);
    }
    std::pair<std::int64_t, ActorId> nearest{INT64_MAX, ActorId::none};
    const auto consider = [&](const Actor& other) {
        const std::pair candidate{dot(other.at - self.at(), other.at - self.at()), other.id};
        if (candidate < nearest && other.id != self.mind.target && other.standing &&
            out_of_bounds(self, other) == Reason::none &&
            (within_reach(self, other) || has_path_to(agent, other))) {
            nearest = candidate;
        }
    };
    std::ranges::for_each(self.senses.players, consider);
    std::ranges::for_each(self.senses.charmed, [&](Index i) { consider(self.senses.enemy(i)); });
    return nearest.second;
}

[[gnu::noinline]] void de_aggro(Agent& agent, Reason reason) {
    if (agent.outbox != nullptr) {
        agent.outbox->resets.push_back({agent.self.index, reason});
    } else {
        agent.controls.boundary.leash_reset(agent.self.index, reason);
    }
    Mind& mind = agent.mind;
    // The unreachable timer lasts until the enemy is back, so that a hit on the way does not restart it.
    mind = {.phase = world::Phase::returning,
            .post = mind.post,
            .leader = mind.leader,
            .berserk = mind.berserk,
            .aloft = mind.aloft,
            .barred_for = std::min(mind.barred_for, agent.self.senses.rules.ai.de_aggro_time),
            .gave_up = reason,
            .random = mind.random,
            .idle = mind.idle};
}

} // namespace skerry::enemy::ai
