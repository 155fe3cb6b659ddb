#include "shared/brain/crowd.hpp"

#include <algorithm>

namespace skerry::brain {
namespace {

constexpr Length probe = one_u / 2;
constexpr std::int32_t turns_tried = 4;
constexpr double degrees_a_turn = 30;
constexpr Length elbow_room = 9 * one_u / 10;

} // namespace

Crowd::Crowd(const replica::WorldView& view, Vec2 at)
    : at_(at), half_size_(view.catalogue->player.half_size) {
    for (const replica::ShownEnemy& enemy : view.enemies) {
        const Length half_size = view.archetype(enemy).half_size + half_size_;
        if (world::overlap(enemy.at, at, half_size + probe) && enemy.net.phase != world::Phase::dead) {
            bodies_.push_back({enemy.at, half_size, enemy.net.actor_id});
        }
    }
}

bool Crowd::blocks(Vec2 way) const {
    const Vec2 step = with_length(way, probe);
    // Whoever is inside a body, or seems to be from its rounded place, may still move away from it.
    return std::ranges::any_of(bodies_, [&](const world::Body& body) {
        return world::overlap(body.at, at_ + step, body.half_size) && dot(step, body.at - at_) > 0;
    });
}

Vec2 Crowd::way_round(const world::TileMap& map, Vec2 wanted) const {
    if (!blocks(wanted)) {
        return wanted;
    }
    for (std::int32_t turn = 1; turn <= turns_tried; ++turn) {
        for (const double side : {1, -1}) {
            const Vec2 way =
                along(angle_of(wanted) + Angle::from_degrees(side * turn * degrees_a_turn), probe);
            if (!blocks(way) && map.fits(at_ + way, half_size_, world::blocks_player)) {
                return way;
            }
        }
    }
    return wanted;
}

Vec2 clear_of_friends(const replica::WorldView& view, const replica::ShownPlayer& me, Vec2 wanted,
                      Angle facing) {
    const Vec2 at = me.motion.at;
    const auto other = std::ranges::find_if(view.players, [&](const replica::ShownPlayer& each) {
        return each.seat < me.seat && each.stance != world::Stance::down &&
               within(each.motion.at, at, elbow_room);
    });
    if (other == view.players.end()) {
        return wanted;
    }
    const bool walks = wanted != Vec2{};
    const Vec2 across = along((walks ? angle_of(wanted) : facing) + Angle::from_degrees(90), probe);
    const std::int64_t lean = dot(across, at - other->motion.at);
    const bool this_side = lean == 0 ? index_of(me.seat) % 2 == 0 : lean > 0;
    const Vec2 ahead = walks ? with_length(wanted, 2 * probe) : Vec2{};
    const Vec2 step = this_side ? ahead + across : ahead - across;
    // To step off home would take back its readiness.
    const bool strays = !walks && view.map->under(at + step) != view.map->under(at);
    return !strays && view.map->passes(at, at + step, view.catalogue->player.half_size, world::blocks_player)
               ? step
               : wanted;
}

} // namespace skerry::brain
