#include "client/bot/danger.hpp"

#include "shared/core/hash.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace skerry::bot {
namespace {

/// Room for the difference between where the character is shown and where its next input leaves it.
constexpr Length caution = 150;
/// A telegraph does not say how fast its shot will fly. Once it is flying, it speaks for itself.
constexpr Speed usual_shot_speed{10 * one_u};
/// A projectile further off than this may yet meet a wall or someone else.
constexpr Ticks projectile_horizon{20};
constexpr std::int32_t directions = 12;

/// A bot that saw everything would never be hit, and would tell a designer nothing about a person's game.
bool overlooks(const link::View& view, std::uint32_t attack) {
    constexpr std::uint64_t one_in = 5;
    return core::mix(index_of(view.seat.value_or(Seat{})), attack) % one_in == 0;
}

/// How far a shape is swept before it first covers the target, which its whole sweep does.
Length travel_before_contact(world::Shape shape, Vec2 target, Length half_size) {
    Length clear = 0;
    Length touching = shape.travel;
    while (touching - clear > caution) {
        shape.travel = (clear + touching) / 2;
        (covers(shape, target, half_size) ? touching : clear) = shape.travel;
    }
    return clear;
}

bool reaches(const link::View& view, const world::Shape& shape, Vec2 at, Length half_size) {
    return covers(shape, at, half_size) && view.map->in_sight(nearest_origin(shape, at), at);
}

std::optional<Threat> threat_from(const link::View& view, const replica::Telegraph& telegraph, Vec2 at,
                                  Length half_size) {
    if (telegraph.harmless || !reaches(view, telegraph.shape, at, half_size)) {
        return std::nullopt;
    }
    // What is left of a sweep is spread over what is left of its window.
    const Ticks opens = std::max(telegraph.hits, view.whole_tick());
    const Length before = travel_before_contact(telegraph.shape, at, half_size);
    const std::int64_t on_the_way = telegraph.shot ? before / usual_shot_speed.per_tick()
                                                   : std::int64_t{before} * (telegraph.ends - opens).count /
                                                         std::max(telegraph.shape.travel, 1);
    return Threat{opens - view.whole_tick() + Ticks{static_cast<std::int32_t>(on_the_way)},
                  telegraph.interruptible};
}

std::optional<Threat> threat_from(const link::View& view, const replica::Projectile& projectile, Vec2 at,
                                  Length half_size) {
    const Length stride = std::max(length(projectile.velocity), 1);
    const world::Shape path{.origin = projectile.at,
                            .facing = angle_of(projectile.velocity),
                            .reach = projectile.radius,
                            .travel = stride * projectile_horizon.count};
    if (projectile.harmless || projectile.lobbed || !reaches(view, path, at, half_size)) {
        return std::nullopt;
    }
    return Threat{{travel_before_contact(path, at, half_size) / stride}};
}

/// The living enemies that a step of that length could meet, each grown by the player's own size.
std::vector<world::Body> obstacles_near(const link::View& view, Vec2 at, Length step) {
    std::vector<world::Body> obstacles;
    for (const link::Enemy& enemy : view.enemies) {
        const Length half_size = view.archetype(enemy).half_size + view.catalogue->player.half_size;
        if (enemy.net.phase != world::Phase::dead && world::overlap(enemy.at, at, half_size + step)) {
            obstacles.push_back({enemy.at, half_size, enemy.net.actor_id});
        }
    }
    return obstacles;
}

bool any_covers(std::span<const world::Body> obstacles, Vec2 at) {
    return std::ranges::any_of(
        obstacles, [at](const world::Body& body) { return world::overlap(body.at, at, body.half_size); });
}

} // namespace

std::optional<Threat> threat_at(const link::View& view, Vec2 at) {
    if (view.map->under(at) == world::Tile::home) {
        return std::nullopt;
    }
    const Length half_size = view.catalogue->player.half_size + caution;
    std::optional<Threat> first;
    const auto consider = [&](const auto& attack) {
        const std::optional<Threat> threat =
            overlooks(view, attack.id) ? std::nullopt : threat_from(view, attack, at, half_size);
        first = threat && (!first || threat->in < first->in) ? threat : first;
    };
    std::ranges::for_each(view.telegraphs, consider);
    std::ranges::for_each(view.projectiles, consider);
    return first;
}

Vec2 way_out(const link::View& view, Vec2 from, Length distance, Vec2 wish) {
    const std::vector<world::Body> obstacles = obstacles_near(view, from, one_u);
    Vec2 best;
    std::optional<std::tuple<bool, bool, Length>> least_bad;
    for (std::int32_t i = 0; i < directions; ++i) {
        const Vec2 way = along(Angle::from_degrees(360.0 * i / directions), distance);
        const Vec2 end =
            view.map->furthest(from, from + way, view.catalogue->player.half_size, world::blocks_player);
        const bool blocked =
            within(end, from, distance / 3) || any_covers(obstacles, from + with_length(way, one_u / 2));
        const std::tuple badness{blocked, threat_at(view, end).has_value(), length(end - wish)};
        if (!least_bad || badness < *least_bad) {
            least_bad = badness;
            best = way;
        }
    }
    return best;
}

} // namespace skerry::bot
