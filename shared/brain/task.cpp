#include "shared/brain/task.hpp"

#include <algorithm>

namespace skerry::brain {
namespace {

constexpr Ratio retreat_health{350};
constexpr Ratio rested_health{950};
/// A bot takes a haul of this size home, rather than risk losing it.
constexpr std::int32_t heavy_haul = 40;
constexpr Length fight_range = 8 * one_u;
constexpr Length drop_range = 10 * one_u;
constexpr Length drop_reach = 700;
constexpr Length prop_reach = 1500;
/// Only the nearest few goals are searched for, so that a horde costs no more than a patrol.
constexpr std::size_t max_goals = 24;

struct Candidate {
    TaskKind kind{};
    Goal goal;
    ActorId foe{};
};
using Candidates = std::vector<Candidate>;

class Planner {
public:
    Planner(const WorldView& view, const ShownPlayer& me)
        : view_(&view), me_(&me), rules_(&view.catalogue->player) {}

    std::optional<Task> choose(TaskHistory history) const {
        // Tasks are tried in order of urgency. One that is unreachable, as behind a shut gate, is skipped.
        std::optional<Task> task;
        const auto chosen = [&](std::optional<Task> tried) { return (task = std::move(tried)).has_value(); };
        if ((time_to_leave(history) && chosen(homeward(TaskKind::finish))) ||
            (needs_rest(history.resting) && chosen(homeward(TaskKind::rest))) ||
            chosen(nearest(fallen_friends())) || chosen(nearest(attackers())) ||
            (me_->haul >= heavy_haul && chosen(homeward(TaskKind::rest))) ||
            chosen(nearest(attackers_of_friends())) || chosen(nearest(drops())) || chosen(nearest(work())) ||
            chosen(nearest(stragglers()))) {
            return task;
        }
        return homeward(TaskKind::finish);
    }

private:
    bool time_to_leave(TaskHistory history) const {
        const std::optional<Ticks> departs_at = view_->docking.departs_at;
        const auto waits = [&](const ShownPlayer& other) { return other.ready && other.seat != me_->seat; };
        return departs_at &&
               (history.stalled || view_->whole_tick() >= *departs_at - view_->catalogue->departure_warning ||
                std::ranges::any_of(view_->players, waits));
    }

    bool needs_rest(bool resting) const {
        return me_->hp < (resting ? rested_health : retreat_health).of(rules_->hp);
    }

    std::optional<Task> homeward(TaskKind kind) const {
        std::optional<Route> route = Route::to_home(*view_->map, me_->motion.at, rules_->half_size);
        return route ? std::optional(Task{.kind = kind, .route = std::move(*route)}) : std::nullopt;
    }

    std::optional<Task> nearest(Candidates candidates) const {
        const auto distance = [&](const Candidate& candidate) {
            return dot(candidate.goal.at - me_->motion.at, candidate.goal.at - me_->motion.at);
        };
        std::vector<Goal> goals(std::min(candidates.size(), max_goals));
        std::ranges::partial_sort(candidates, candidates.begin() + std::ssize(goals), {}, distance);
        std::transform(candidates.begin(), candidates.begin() + std::ssize(goals), goals.begin(),
                       [](const Candidate& candidate) { return candidate.goal; });
        std::optional<Route> route = Route::to_nearest(*view_->map, me_->motion.at, rules_->half_size, goals);
        if (!route) {
            return std::nullopt;
        }
        const Candidate& candidate = candidates[route->goal()];
        return Task{candidate.kind, candidate.goal, candidate.foe, std::move(*route)};
    }

    template <typename Wanted>
    Candidates foes(Wanted wanted) const {
        Candidates candidates;
        for (const ShownEnemy& enemy : view_->enemies) {
            if (is_foe(enemy) && wanted(enemy)) {
                candidates.push_back(
                    {TaskKind::fight, {enemy.at, striking_distance(*view_, enemy)}, enemy.net.actor_id});
            }
        }
        return candidates;
    }

    static bool is_attacking(const ShownEnemy& enemy, const ShownPlayer& player) {
        return state_of(enemy.net.phase) != world::State::idle &&
               within(enemy.at, player.motion.at, fight_range);
    }

    Candidates attackers() const {
        return foes([&](const ShownEnemy& enemy) { return is_attacking(enemy, *me_); });
    }

    Candidates attackers_of_friends() const {
        return foes([&](const ShownEnemy& enemy) {
            return std::ranges::any_of(view_->players,
                                       [&](const ShownPlayer& other) { return is_attacking(enemy, other); });
        });
    }

    /// Returns the enemies to hunt once the work is done. Fauna count only if they keep a room shut.
    Candidates stragglers() const {
        return foes(
            [&](const ShownEnemy& enemy) { return !view_->archetype(enemy).fauna || shut_in(enemy.at); });
    }

    bool shut_in(Vec2 at) const {
        for (std::size_t room = 0; room < view_->rooms.size(); ++room) {
            if (view_->rooms[room] == replica::RoomState::shut &&
                view_->catalogue->rooms[room].area.holds(world::tile_of(at))) {
                return true;
            }
        }
        return false;
    }

    Candidates fallen_friends() const {
        Candidates candidates;
        for (const ShownPlayer& other : view_->players) {
            if (other.stance == world::Stance::down) {
                candidates.push_back({TaskKind::visit, {other.motion.at, rules_->revive_radius / 2}});
            }
        }
        return candidates;
    }

    Candidates drops() const {
        Candidates candidates;
        for (const replica::Drop& drop : view_->drops) {
            const bool of_use = drop.kind != world::DropKind::health || me_->hp < rules_->hp;
            if (of_use && within(drop.at, me_->motion.at, drop_range)) {
                candidates.push_back({TaskKind::visit, {drop.at, drop_reach}});
            }
        }
        return candidates;
    }

    Candidates work() const {
        const world::Catalogue& catalogue = *view_->catalogue;
        Candidates candidates;
        for (std::size_t prop = 0; prop < catalogue.props.size(); ++prop) {
            if (view_->prop_hits_left[prop] > 0) {
                candidates.push_back({TaskKind::strike, {catalogue.props[prop].at, prop_reach}});
            }
        }
        for (std::size_t room = 0; room < catalogue.rooms.size(); ++room) {
            if (view_->rooms[room] == replica::RoomState::waiting) {
                const auto [x0, y0, x1, y1] = catalogue.rooms[room].area;
                candidates.push_back(
                    {TaskKind::visit, {world::centre_of({(x0 + x1) / 2, (y0 + y1) / 2}), one_u}});
            }
        }
        return candidates;
    }

    const WorldView* view_;
    const ShownPlayer* me_;
    const world::PlayerRules* rules_;
};

} // namespace

std::optional<Task> choose_task(const WorldView& view, const ShownPlayer& me, TaskHistory history) {
    return Planner(view, me).choose(history);
}

bool is_foe(const ShownEnemy& enemy) {
    return enemy.net.phase != world::Phase::dead && !enemy.net.statuses.has(world::Status::charm);
}

Length striking_distance(const WorldView& view, const ShownEnemy& enemy) {
    const world::PlayerRules& rules = view.catalogue->player;
    // The bot goes closer to a flying enemy, and always keeps some reach to spare in case its foe backs away.
    const Ratio of_reach{enemy.height > one_u / 2 ? 400 : 750};
    return rules.half_size + of_reach.of(rules.strike_reach) + view.archetype(enemy).half_size;
}

} // namespace skerry::brain
