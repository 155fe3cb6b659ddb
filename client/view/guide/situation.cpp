#include "client/view/guide/situation.hpp"

namespace skerry::view::guide {
namespace {

constexpr float shop_reach = 2.2F;
/// Home is small, and a map may be a million tiles, so only the tiles this near its start are searched.
constexpr int home_radius = 16;
constexpr float fight_range = 9;
constexpr float fight_lingers = 1.5F;
constexpr float attack_lingers = 4;

/// Keeps the nearest to the player of the places that it is offered.
class Nearest {
public:
    explicit Nearest(const link::View& view, float range = 1e9F)
        : from_(view.me() != nullptr ? in_u(view.me()->motion.at) : Point{}),
          squared_(view.me() != nullptr ? range * range : 0) {}

    /// Returns true if this is the nearest so far.
    bool offer(Vec2 at) {
        const Point offset = in_u(at) - from_;
        if (dot(offset, offset) >= squared_) {
            return false;
        }
        squared_ = dot(offset, offset);
        place_ = in_u(at);
        return true;
    }
    std::optional<Point> place() const { return place_; }

private:
    Point from_;
    float squared_;
    std::optional<Point> place_;
};

bool shows_itself(const link::Enemy& enemy) {
    return enemy.net.phase != world::Phase::dead && enemy.net.phase != world::Phase::disguised;
}

} // namespace

const world::SeatEntry* my_entry(const link::View& view) {
    return view.seat ? view.board.entry(*view.seat) : nullptr;
}

const link::Player* player_in(const link::View& view, Seat seat) {
    const auto player = std::ranges::find(view.players, seat, &link::Player::seat);
    return player != view.players.end() ? &*player : nullptr;
}

std::size_t friends_in(const link::View& view) {
    return std::ranges::count_if(view.roster,
                                 [&](const replica::Member& member) { return member.seat != view.seat; });
}

bool is_home(const link::View& view) {
    return view.me() != nullptr && view.map->under(view.me()->motion.at) == world::Tile::home;
}

bool is_down(const link::View& view) {
    return view.me() != nullptr && view.me()->stance == world::Stance::down;
}

double seconds_until(const link::View& view, Ticks tick) {
    return (tick.count - view.tick) / core::ticks_per_second;
}

const link::Enemy* nearest_enemy(const link::View& view, float range, bool roused) {
    Nearest nearest(view, range);
    const link::Enemy* found = nullptr;
    for (const link::Enemy& enemy : view.enemies) {
        const bool counts =
            shows_itself(enemy) && (!roused || state_of(enemy.net.phase) != world::State::idle);
        if (counts && nearest.offer(enemy.at)) {
            found = &enemy;
        }
    }
    return found;
}

std::optional<Point> nearest_guard(const link::View& view) {
    Nearest nearest(view);
    for (const link::Enemy& enemy : view.enemies) {
        if (shows_itself(enemy) && !view.archetype(enemy).fauna) {
            nearest.offer(enemy.at);
        }
    }
    return nearest.place();
}

std::optional<Point> nearest_node(const link::View& view, world::Band from) {
    Nearest nearest(view);
    const auto& props = view.catalogue->props;
    for (std::size_t i = 0; i < std::min(props.size(), view.prop_hits_left.size()); ++i) {
        if (props[i].kind == world::PropKind::node && props[i].band >= from && view.prop_hits_left[i] > 0) {
            nearest.offer(props[i].at);
        }
    }
    return nearest.place();
}

std::optional<Point> nearest_home_tile(const link::View& view) {
    Nearest nearest(view);
    const world::TileAt start = world::tile_of(view.catalogue->home);
    for (int y = start.y - home_radius; y <= start.y + home_radius; ++y) {
        for (int x = start.x - home_radius; x <= start.x + home_radius; ++x) {
            if (view.map->at({x, y}) == world::Tile::home) {
                nearest.offer(world::centre_of({x, y}));
            }
        }
    }
    return nearest.place();
}

std::optional<std::size_t> building_in_reach(const link::View& view) {
    if (!is_home(view)) {
        return std::nullopt;
    }
    Nearest nearest(view, shop_reach);
    std::optional<std::size_t> found;
    const auto& buildings = view.catalogue->buildings;
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (!buildings[i].stages.empty() && nearest.offer(buildings[i].at)) {
            found = i;
        }
    }
    return found;
}

void Danger::update(const link::View& view, float seconds) {
    const link::Player* me = view.me();
    if (me == nullptr || is_home(view) || is_down(view)) {
        *this = {};
        return;
    }
    just_attacked_ = std::ranges::any_of(view.events, [me](const world::Event& event) {
        return event.target == me->actor_id &&
               (event.type == world::EventType::telegraph || event.type == world::EventType::hit);
    });
    attack_left_ = just_attacked_ ? attack_lingers : attack_left_ - seconds;
    const bool pressed = just_attacked_ || nearest_enemy(view, fight_range, true) != nullptr;
    fight_left_ = pressed ? fight_lingers : fight_left_ - seconds;
}

} // namespace skerry::view::guide
