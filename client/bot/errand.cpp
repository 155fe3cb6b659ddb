#include "client/bot/errand.hpp"

#include <algorithm>

namespace skerry::bot {
namespace {

constexpr Ratio retreat_health{350};
constexpr Ratio rested_health{950};
/// A haul that is too much to lose.
constexpr std::int32_t heavy_haul = 40;
constexpr Length fight_range = 8 * one_u;
constexpr Length drop_range = 10 * one_u;
constexpr Length drop_reach = 700;
constexpr Length prop_reach = 1500;
/// Only the nearest few are searched for, so that a horde costs no more than a patrol.
constexpr std::size_t max_goals = 24;

struct Wish {
    Purpose purpose{};
    Goal goal;
    ActorId foe{};
};
using Wishes = std::vector<Wish>;

class Planner {
public:
    Planner(const link::View& view, const link::Player& me)
        : view_(&view), me_(&me), rules_(&view.catalogue->player) {}

    std::optional<Errand> choose(Mood mood) const {
        // Each is tried in turn: a shut gate, or an arena with no home, passes the choice to the next.
        std::optional<Errand> errand;
        const auto chosen = [&](std::optional<Errand> tried) {
            return (errand = std::move(tried)).has_value();
        };
        if ((time_to_leave(mood) && chosen(homeward(Purpose::finish))) ||
            (needs_rest(mood.resting) && chosen(homeward(Purpose::rest))) ||
            chosen(nearest(fallen_friends())) || chosen(nearest(assailants())) ||
            (me_->haul >= heavy_haul && chosen(homeward(Purpose::rest))) ||
            chosen(nearest(assailants_of_friends())) || chosen(nearest(drops())) || chosen(nearest(work())) ||
            chosen(nearest(stragglers()))) {
            return errand;
        }
        return homeward(Purpose::finish);
    }

private:
    bool time_to_leave(Mood mood) const {
        const std::optional<Ticks> departs_at = view_->docking.departs_at;
        const auto waits = [&](const link::Player& other) { return other.ready && other.seat != me_->seat; };
        return departs_at &&
               (mood.fed_up || view_->whole_tick() >= *departs_at - view_->catalogue->departure_warning ||
                std::ranges::any_of(view_->players, waits));
    }

    bool needs_rest(bool resting) const {
        return me_->hp < (resting ? rested_health : retreat_health).of(rules_->hp);
    }

    std::optional<Errand> homeward(Purpose purpose) const {
        std::optional<Route> route = Route::to_home(*view_->map, me_->motion.at, rules_->half_size);
        return route ? std::optional(Errand{.purpose = purpose, .route = std::move(*route)}) : std::nullopt;
    }

    std::optional<Errand> nearest(Wishes wishes) const {
        const auto distance = [&](const Wish& wish) {
            return dot(wish.goal.at - me_->motion.at, wish.goal.at - me_->motion.at);
        };
        std::vector<Goal> goals(std::min(wishes.size(), max_goals));
        std::ranges::partial_sort(wishes, wishes.begin() + std::ssize(goals), {}, distance);
        std::transform(wishes.begin(), wishes.begin() + std::ssize(goals), goals.begin(),
                       [](const Wish& wish) { return wish.goal; });
        std::optional<Route> route = Route::to_nearest(*view_->map, me_->motion.at, rules_->half_size, goals);
        if (!route) {
            return std::nullopt;
        }
        const Wish& wish = wishes[route->goal()];
        return Errand{wish.purpose, wish.goal, wish.foe, std::move(*route)};
    }

    template <typename Wanted>
    Wishes foes(Wanted wanted) const {
        Wishes wishes;
        for (const link::Enemy& enemy : view_->enemies) {
            if (is_foe(enemy) && wanted(enemy)) {
                wishes.push_back(
                    {Purpose::fight, {enemy.at, striking_distance(*view_, enemy)}, enemy.net.actor_id});
            }
        }
        return wishes;
    }

    static bool assails(const link::Enemy& enemy, const link::Player& player) {
        return state_of(enemy.net.phase) != world::State::idle &&
               within(enemy.at, player.motion.at, fight_range);
    }

    Wishes assailants() const {
        return foes([&](const link::Enemy& enemy) { return assails(enemy, *me_); });
    }

    Wishes assailants_of_friends() const {
        return foes([&](const link::Enemy& enemy) {
            return std::ranges::any_of(view_->players,
                                       [&](const link::Player& other) { return assails(enemy, other); });
        });
    }

    /// Whoever is left once the work is done, and whatever keeps a room shut.
    Wishes stragglers() const {
        return foes(
            [&](const link::Enemy& enemy) { return !view_->archetype(enemy).fauna || shut_in(enemy.at); });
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

    Wishes fallen_friends() const {
        Wishes wishes;
        for (const link::Player& other : view_->players) {
            if (other.stance == world::Stance::down) {
                wishes.push_back({Purpose::visit, {other.motion.at, rules_->revive_radius / 2}});
            }
        }
        return wishes;
    }

    Wishes drops() const {
        Wishes wishes;
        for (const replica::Drop& drop : view_->drops) {
            const bool of_use = drop.kind != world::DropKind::health || me_->hp < rules_->hp;
            if (of_use && within(drop.at, me_->motion.at, drop_range)) {
                wishes.push_back({Purpose::visit, {drop.at, drop_reach}});
            }
        }
        return wishes;
    }

    Wishes work() const {
        const world::Catalogue& catalogue = *view_->catalogue;
        Wishes wishes;
        for (std::size_t prop = 0; prop < catalogue.props.size(); ++prop) {
            if (view_->prop_hits_left[prop] > 0) {
                wishes.push_back({Purpose::strike, {catalogue.props[prop].at, prop_reach}});
            }
        }
        for (std::size_t room = 0; room < catalogue.rooms.size(); ++room) {
            if (view_->rooms[room] == replica::RoomState::waiting) {
                const auto [x0, y0, x1, y1] = catalogue.rooms[room].area;
                wishes.push_back({Purpose::visit, {world::centre_of({(x0 + x1) / 2, (y0 + y1) / 2}), one_u}});
            }
        }
        return wishes;
    }

    const link::View* view_;
    const link::Player* me_;
    const world::PlayerRules* rules_;
};

} // namespace

std::optional<Errand> choose_errand(const link::View& view, const link::Player& me, Mood mood) {
    return Planner(view, me).choose(mood);
}

bool is_foe(const link::Enemy& enemy) {
    return enemy.net.phase != world::Phase::dead && !enemy.net.statuses.has(world::Status::charm);
}

Length striking_distance(const link::View& view, const link::Enemy& enemy) {
    const world::PlayerRules& rules = view.catalogue->player;
    // A strike falls short of what flies, and the rest is to spare for one that backs away.
    const Ratio of_reach{enemy.height > one_u / 2 ? 400 : 750};
    return rules.half_size + of_reach.of(rules.strike_reach) + view.archetype(enemy).half_size;
}

} // namespace skerry::bot
