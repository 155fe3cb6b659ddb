#include "shared/brain/task.hpp"

#include "shared/core/random.hpp"

#include <algorithm>

namespace skerry::brain {
namespace {

constexpr Ratio retreat_health{350};
constexpr Ratio hungry_health{600}; ///< Below this it breaks off a fight for a drop of health.
constexpr Ratio boss_health{800};   ///< It rests before it rouses a boss with less.
constexpr Ratio rested_health{950};
/// A bot takes a haul of this size home, rather than risk losing it. Each chapter adds as much again.
constexpr std::int32_t heavy_haul = 40;
constexpr Length fight_range = 8 * one_u;
constexpr Length minion_range = 5 * one_u;
/// Whatever lies this near to a boss is left until the boss is dead.
constexpr Length boss_ground = 12 * one_u;
/// With only this long left, the rest of the land is given up for the boss.
constexpr Ticks time_for_boss = one_second * 240;
constexpr Ticks no_time_to_rest = one_second * 150;
constexpr Length drop_range = 10 * one_u;
constexpr Length drop_reach = 700;
constexpr Length prop_reach = 1500;

struct Candidate {
    TaskKind kind{};
    Goal goal;
    ActorId foe{};
};
using Candidates = std::vector<Candidate>;

class Planner {
public:
    Planner(const WorldView& view, const ShownPlayer& me)
        : view_(&view), me_(&me), rules_(&view.rules_of(me.seat)) {
        for (const ShownEnemy& enemy : view.enemies) {
            if (is_boss(view, enemy) && is_foe(enemy) && (boss_ == nullptr || is_roused(enemy))) {
                boss_ = &enemy;
            }
        }
    }

    // Tasks are tried in order of urgency. One that is unreachable, as behind a shut gate, is skipped.
    std::optional<Task> choose(TaskHistory history) {
        // To leave a boss would heal it, so that fight is seen through.
        if (boss_ != nullptr && is_roused(*boss_) && !history.stalled &&
            !time_is(view_->catalogue->departure_warning) &&
            (tries(fallen_friends()) || tries(cures()) || tries(minions()) || tries({fight(*boss_)}))) {
            return std::move(task_);
        }
        if ((time_to_leave(history) && tries_home(TaskKind::finish)) || tries(cures()) ||
            (hurt_below(history.resting ? rested_health : retreat_health) && tries_home(TaskKind::rest)) ||
            tries(fallen_friends()) || tries(attackers()) ||
            (me_->haul >= heavy_haul * (view_->board.chapter + 1) && tries_home(TaskKind::rest)) ||
            tries(attackers_of_friends()) || tries(drops_at_hand()) || tries(shut_gates()) ||
            (time_is(time_for_boss) && tries_boss()) || tries(objective(history)) || tries(work()) ||
            tries(stragglers()) || tries_boss() || tries(haul_left_lying())) {
            return std::move(task_);
        }
        if (awaits_twist() && tries({{TaskKind::visit, {me_->motion.at, one_u}}})) {
            return std::move(task_);
        }
        // Friends who are shut in a room are not done, and to be ready would call them home.
        const bool shut_out = std::ranges::count(view_->rooms, replica::RoomState::shut) > 0;
        tries_home(shut_out ? TaskKind::rest : TaskKind::finish);
        return std::move(task_);
    }

    std::optional<Task> dash(std::uint64_t seed) {
        const std::vector<world::PropEntry>& props = view_->catalogue->props;
        std::vector<std::size_t> deep;
        for (std::size_t prop = 0; prop < props.size(); ++prop) {
            if (props[prop].kind == world::PropKind::node && props[prop].band == world::Band::deep) {
                deep.push_back(prop);
            }
        }
        // A room would shut the runner in, so a node in the open is taken if there is one.
        const auto in_open = [&](std::size_t prop) { return !room_round(props[prop].at); };
        if (std::ranges::any_of(deep, in_open)) {
            std::erase_if(deep, [&](std::size_t prop) { return !in_open(prop); });
        }
        const std::size_t prop = deep.empty() ? 0 : deep[core::scramble(seed) % deep.size()];
        if (deep.empty() || view_->prop_hits_left[prop] == 0 ||
            !tries({{TaskKind::strike, {props[prop].at, prop_reach}}})) {
            tries_home(TaskKind::rest);
        }
        return std::move(task_);
    }

private:
    bool time_is(Ticks left) const {
        const std::optional<Ticks> departs_at = view_->docking.departs_at;
        return departs_at && view_->whole_tick() >= *departs_at - left;
    }

    bool time_to_leave(TaskHistory history) const {
        const auto waits = [&](const ShownPlayer& other) { return other.ready && other.seat != me_->seat; };
        return view_->docking.departs_at &&
               (history.stalled || time_is(view_->catalogue->departure_warning) ||
                std::ranges::any_of(view_->players, waits));
    }

    /// If nothing in view is left and yet the land is not cleared, this is the lull before a horde.
    bool awaits_twist() const {
        const bool has_board = view_->board.entry(me_->seat) != nullptr;
        return has_board && view_->docking.departs_at && !view_->board.cleared && boss_ == nullptr &&
               !counts_down(view_->board) && work().empty() &&
               std::ranges::count(view_->rooms, replica::RoomState::shut) == 0;
    }

    bool hurt_below(Ratio health) const { return me_->hp < health.of(rules_->hp); }

    bool tries_home(TaskKind kind) {
        std::optional<Route> route = Route::to_home(*view_->map, me_->motion.at, rules_->half_size);
        task_ = route ? std::optional(Task{.kind = kind, .route = std::move(*route)}) : std::nullopt;
        return task_.has_value();
    }

    bool tries_boss() {
        // A boss whose reward has been claimed is back only because the server restarted.
        if (boss_ == nullptr || view_->board.cleared) {
            return false;
        }
        const bool unready = hurt_below(boss_health) || me_->haul >= heavy_haul / 2;
        return (unready && !time_is(no_time_to_rest) && tries_home(TaskKind::rest)) || tries({fight(*boss_)});
    }

    /// Takes up the nearest candidate, if any can be reached.
    bool tries(Candidates candidates) {
        if (candidates.empty()) {
            return false;
        }
        const Vec2 at = me_->motion.at;
        const auto distance = [&](const Candidate& each) {
            return dot(each.goal.at - at, each.goal.at - at);
        };
        std::vector<Goal> goals(std::min(candidates.size(), max_goals));
        std::ranges::partial_sort(candidates, candidates.begin() + std::ssize(goals), {}, distance);
        std::transform(candidates.begin(), candidates.begin() + std::ssize(goals), goals.begin(),
                       [](const Candidate& candidate) { return candidate.goal; });
        std::optional<Route> route = Route::straight_to(*view_->map, at, rules_->half_size, goals.front().at);
        if (!route) {
            route = Route::to_nearest(*view_->map, at, rules_->half_size, goals);
        }
        if (route) {
            const Candidate& candidate = candidates[route->goal()];
            task_ = Task{candidate.kind, candidate.goal, candidate.foe, std::move(*route)};
        }
        return route.has_value();
    }

    Candidate fight(const ShownEnemy& enemy) const {
        return {TaskKind::fight, {enemy.at, striking_distance(*view_, *rules_, enemy)}, enemy.net.actor_id};
    }

    template <typename Wanted>
    Candidates foes(Wanted wanted) const {
        Candidates candidates;
        for (const ShownEnemy& enemy : view_->enemies) {
            if (is_foe(enemy) && wanted(enemy)) {
                candidates.push_back(fight(enemy));
            }
        }
        return candidates;
    }

    static bool is_attacking(const ShownEnemy& enemy, const ShownPlayer& player, Length range = fight_range) {
        return within(enemy.at, player.motion.at, range) && is_roused(enemy);
    }

    Candidates attackers() const {
        return foes([&](const ShownEnemy& enemy) { return is_attacking(enemy, *me_); });
    }

    Candidates minions() const {
        return foes([&](const ShownEnemy& enemy) {
            return is_attacking(enemy, *me_, minion_range) && !is_boss(*view_, enemy);
        });
    }

    Candidates attackers_of_friends() const {
        return foes([&](const ShownEnemy& enemy) {
            return std::ranges::any_of(view_->players,
                                       [&](const ShownPlayer& other) { return is_attacking(enemy, other); });
        });
    }

    /// Returns the enemies to hunt once the work is done. Fauna count only if they keep a room shut.
    Candidates stragglers() const {
        return foes([&](const ShownEnemy& enemy) {
            const std::optional<std::size_t> room = room_round(enemy.at);
            const bool shut_in = room && view_->rooms[*room] == replica::RoomState::shut;
            return shut_in || (!view_->archetype(enemy).fauna && !is_by_boss(enemy.at));
        });
    }

    std::optional<std::size_t> room_round(Vec2 at) const {
        for (std::size_t room = 0; room < view_->rooms.size(); ++room) {
            if (view_->catalogue->rooms[room].area.holds(world::tile_of(at))) {
                return room;
            }
        }
        return std::nullopt;
    }

    /// Whoever stands outside a shut gate is drawn into the fight.
    Candidates shut_gates() const {
        Candidates candidates;
        const std::optional<std::size_t> own = room_round(me_->motion.at);
        if (own && view_->rooms[*own] == replica::RoomState::shut) {
            return candidates;
        }
        for (std::size_t room = 0; room < view_->rooms.size(); ++room) {
            if (view_->rooms[room] != replica::RoomState::shut) {
                continue;
            }
            const auto& [area, gates] = view_->catalogue->rooms[room];
            for (const world::TileAt gate : gates) {
                const world::TileAt outside{2 * gate.x - std::clamp(gate.x, area.x0, area.x1 - 1),
                                            2 * gate.y - std::clamp(gate.y, area.y0, area.y1 - 1)};
                candidates.push_back({TaskKind::visit, {world::centre_of(outside), drop_reach}});
            }
        }
        return candidates;
    }

    bool is_by_boss(Vec2 at) const { return boss_ != nullptr && within(at, boss_->at, boss_ground); }

    Candidates fallen_friends() const {
        Candidates candidates;
        for (const ShownPlayer& other : view_->players) {
            if (other.stance == world::Stance::down) {
                candidates.push_back({TaskKind::visit, {other.motion.at, rules_->revive_radius / 2}});
            }
        }
        return candidates;
    }

    /// The way round a wall could lead out of range of a drop, and the next task back into range, for ever.
    bool is_at_hand(const replica::Drop& drop) const {
        return within(drop.at, me_->motion.at, drop_range) &&
               view_->map->passes(me_->motion.at, drop.at, 0, world::blocks_player);
    }

    template <typename Wanted>
    Candidates drops(Wanted wanted) const {
        Candidates candidates;
        for (const replica::Drop& drop : view_->drops) {
            if (wanted(drop, drop.kind == world::DropKind::health)) {
                candidates.push_back({TaskKind::visit, {drop.at, drop_reach}});
            }
        }
        return candidates;
    }

    Candidates cures() const {
        return drops([&](const replica::Drop& drop, bool heals) {
            return heals && hurt_below(hungry_health) && is_at_hand(drop);
        });
    }

    Candidates drops_at_hand() const {
        return drops([&](const replica::Drop& drop, bool heals) {
            return (!heals || me_->hp < rules_->hp) && is_at_hand(drop) && !is_by_boss(drop.at);
        });
    }

    Candidates haul_left_lying() const {
        return drops([&](const replica::Drop& drop, bool heals) { return !heals && !is_by_boss(drop.at); });
    }

    /// A twist that counts down is waiting for somebody to stand where it began.
    static Candidates objective(TaskHistory history) {
        return history.objective_at ? Candidates{{TaskKind::visit, {*history.objective_at, one_u}}}
                                    : Candidates{};
    }

    Candidates work() const {
        const world::Catalogue& catalogue = *view_->catalogue;
        Candidates candidates;
        for (std::size_t prop = 0; prop < catalogue.props.size(); ++prop) {
            if (view_->prop_hits_left[prop] > 0 && !is_by_boss(catalogue.props[prop].at)) {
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
    const ShownEnemy* boss_ = nullptr; ///< One that is fighting, or else any that lives.
    std::optional<Task> task_;
};

} // namespace

std::optional<Task> choose_task(const WorldView& view, const ShownPlayer& me, TaskHistory history) {
    return Planner(view, me).choose(history);
}

std::optional<Task> choose_dash(const WorldView& view, const ShownPlayer& me, std::uint64_t seed) {
    return Planner(view, me).dash(seed);
}

} // namespace skerry::brain
