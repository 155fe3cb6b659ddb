#include "server/enemy/ai/agent.hpp"

// Most of a horde, on most ticks, only chases a player. This does for such an enemy exactly what the state
// machine would, without the many questions whose answers its repertoire already has.

namespace skerry::enemy::ai {
namespace {

/// Whether it is chasing and has nothing else on its mind.
bool is_single_minded(const Self& self) {
    const Mind& mind = self.mind;
    return (mind.phase == world::Phase::approach || mind.phase == world::Phase::run) &&
           self.senses.engaged[self.index] == 0 && mind.behavior != defs::BehaviorId::none &&
           mind.next == defs::BehaviorId::none && !mind.held_back && mind.turn_to == ActorId::none &&
           mind.turn.attack == defs::AttackId::none && mind.turn.bumped == ActorId::none &&
           mind.away == Vec2{} && mind.cornered_for == Ticks{} &&
           mind.barred_for <= self.senses.rules.ai.de_aggro_time;
}

/// The behavior that `choose` is sure to pick at that gap, or `none` if only judging can tell.
defs::BehaviorId foregone_choice(const Repertoire& repertoire, std::int64_t gap) {
    for (std::uint8_t i = 0; i < repertoire.behaviors; ++i) {
        if (const Habit& habit = repertoire.habits[i]; habit.admits(gap)) {
            return habit.certain && habit.pursues ? defs::BehaviorId{i} : defs::BehaviorId::none;
        }
    }
    return defs::BehaviorId::none;
}

} // namespace

bool pursue(Agent& agent) {
    const Self& self = agent.self;
    const Repertoire& repertoire = agent.repertoire;
    Mind& mind = agent.mind;
    if (!is_single_minded(self) || !repertoire.habits[index_of(mind.behavior)].pursues) {
        return false;
    }
    const Actor* const player = self.senses.find_player(mind.target);
    const Length leash_radius = agent.attention().leash_radius;
    if (player == nullptr || !player->standing || player->sheltered || leash_radius == 0 ||
        !within(mind.post, player->at, leash_radius)) {
        return false;
    }
    const Vec2 way = player->at - self.at();
    const Vec2 outside = edge_gap({}, repertoire.half_size, way);
    const std::int64_t gap = dot(outside, outside);
    const bool due = self.now() >= mind.choose_at;
    const defs::BehaviorId chosen = due ? foregone_choice(repertoire, gap) : mind.behavior;
    if (chosen == defs::BehaviorId::none || gap < repertoire.crowded_within ||
        gap < repertoire.habits[index_of(chosen)].armed_within) {
        return false;
    }
    if (due) {
        commit(agent, {.behavior = chosen, .subject = player->id});
    }
    const Habit& habit = repertoire.habits[index_of(chosen)];
    const bool runs = gap < repertoire.runs_within;
    const Length stride = runs ? habit.running_stride : habit.stride;
    mind.phase = runs ? world::Phase::run : world::Phase::approach;
    walk(agent, habit.routed ? step_along_route(agent, player->at, stride, player->id)
                             : step_straight(agent, *player, stride));
    if (way != Vec2{}) {
        agent.facing = turned_toward(agent.facing, angle_of(way), repertoire.turn);
    }
    agent.intent.drive = motion::Drive::walk;
    agent.intent.height = mind.aloft ? repertoire.height_aloft : repertoire.height;
    return true;
}

} // namespace skerry::enemy::ai
