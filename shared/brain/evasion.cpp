#include "shared/brain/evasion.hpp"

#include "shared/brain/crowd.hpp"

#include <algorithm>
#include <tuple>

namespace skerry::brain {
namespace {

/// This margin covers the gap between where the character is shown and where its next input leaves it.
constexpr Length caution = 150;
/// A telegraph does not say how fast its shot will fly, so this speed is assumed until the shot is fired.
constexpr Speed usual_shot_speed{10 * one_u};
/// A projectile further off than this is ignored, because it may yet hit a wall or someone else.
constexpr Ticks projectile_horizon{20};
constexpr Ticks sweep_horizon{8};
constexpr std::int32_t directions = 12;
/// A dodge is begun this long before the hit, which puts the hit early in its invulnerable time.
constexpr Ticks dodge_lead{2};
constexpr Length sidestep = one_u;
constexpr Length longest_escape = 5 * one_u;
constexpr Length look_before_stepping = 400;

struct Threat {
    Ticks in;
    bool interruptible = false;
    bool lasting = false;
    Vec2 source; ///< Of a lasting area: its nearest middle.
    Vec2 sweep;  ///< Of a lasting area that turns: the way in which it moves over the place.
};

/// Returns how far the shape travels before it first covers the target. Its whole sweep must cover it.
Length travel_before_contact(world::Shape shape, Vec2 target, Length half_size) {
    Length clear = 0;
    Length touching = shape.travel;
    while (touching - clear > caution) {
        shape.travel = (clear + touching) / 2;
        (covers(shape, target, half_size) ? touching : clear) = shape.travel;
    }
    return clear;
}

bool reaches(const WorldView& view, const world::Shape& shape, Vec2 at, Length half_size) {
    return covers(shape, at, half_size) && view.map->in_sight(nearest_origin(shape, at), at);
}

/// A lasting area hits all of its ground at once, and one that turns is expected to go on turning.
std::optional<Threat> lasting_threat(const WorldView& view, const SeenTelegraph& seen, Vec2 at,
                                     Length half_size) {
    const replica::Telegraph& telegraph = *seen.telegraph;
    const Ticks opens = std::max(telegraph.hits, view.whole_tick());
    const Ticks foreseen = seen.turn == 0 ? one_tick : std::min(sweep_horizon, telegraph.ends - opens);
    world::Shape shape = telegraph.shape;
    for (Ticks ahead; ahead < foreseen; ahead += one_tick) {
        if (reaches(view, shape, at, half_size)) {
            return Threat{.in = opens - view.whole_tick() + ahead,
                          .lasting = true,
                          .source = nearest_origin(shape, at),
                          .sweep = scaled(left_of(at - shape.origin), core::sign(seen.turn), 1)};
        }
        shape.facing = shape.facing + Angle{static_cast<std::uint16_t>(seen.turn)};
    }
    return std::nullopt;
}

std::optional<Threat> threat_from(const WorldView& view, const SeenTelegraph& seen, Vec2 at,
                                  Length half_size) {
    if (seen.lasting) {
        return lasting_threat(view, seen, at, half_size);
    }
    const replica::Telegraph& telegraph = *seen.telegraph;
    if (!reaches(view, telegraph.shape, at, half_size)) {
        return std::nullopt;
    }
    // The sweep's remaining travel is spread over the remaining time in which the attack can hit.
    const Ticks opens = std::max(telegraph.hits, view.whole_tick());
    // A swept shape with no body is a beam, which hits along its whole length at once.
    const bool is_beam = telegraph.shape.body == 0 && !telegraph.shot;
    const Length before = is_beam ? 0 : travel_before_contact(telegraph.shape, at, half_size);
    const std::int64_t on_the_way = telegraph.shot ? before / usual_shot_speed.per_tick()
                                                   : std::int64_t{before} * (telegraph.ends - opens).count /
                                                         std::max(telegraph.shape.travel, 1);
    return Threat{opens - view.whole_tick() + Ticks{static_cast<std::int32_t>(on_the_way)},
                  telegraph.interruptible};
}

Length stride_of(const replica::Projectile& projectile) {
    return std::max(length(projectile.velocity), 1);
}

world::Shape path_of(const replica::Projectile& projectile) {
    return {.origin = projectile.at,
            .facing = angle_of(projectile.velocity),
            .reach = projectile.radius,
            .travel = stride_of(projectile) * projectile_horizon.count};
}

std::optional<Threat> threat_from(const WorldView& view, const replica::Projectile& projectile, Vec2 at,
                                  Length half_size) {
    const world::Shape path = path_of(projectile);
    if (!reaches(view, path, at, half_size)) {
        return std::nullopt;
    }
    return Threat{{travel_before_contact(path, at, half_size) / stride_of(projectile)}};
}

/// Finds the first attack that would hit a player who stayed at `at`.
std::optional<Threat> threat_at(const WorldView& view, const Dangers& dangers, Vec2 at) {
    if (view.map->under(at) == world::Tile::home) {
        return std::nullopt;
    }
    const Length half_size = view.catalogue->player.half_size + caution;
    std::optional<Threat> first;
    const auto consider = [&](const auto& attack) {
        const std::optional<Threat> threat = threat_from(view, attack, at, half_size);
        first = threat && (!first || threat->in < first->in) ? threat : first;
    };
    for (const SeenTelegraph& seen : dangers.telegraphs) {
        // One that opens no sooner than the first found would hit cannot come before it.
        if (!first || std::max(seen.telegraph->hits - view.whole_tick(), Ticks{}) < first->in) {
            consider(seen);
        }
    }
    for (const replica::Projectile* projectile : dangers.projectiles) {
        consider(*projectile);
    }
    return first;
}

/// Whether `threat_at` would find anything. In a horde this is far cheaper, as it stops at the first.
bool is_threatened(const WorldView& view, const Dangers& dangers, Vec2 at) {
    const Length half_size = view.catalogue->player.half_size + caution;
    const auto by_telegraph = [&](const SeenTelegraph& seen) {
        return seen.lasting ? lasting_threat(view, seen, at, half_size).has_value()
                            : reaches(view, seen.telegraph->shape, at, half_size);
    };
    const auto by_shot = [&](const replica::Projectile* shot) {
        return reaches(view, path_of(*shot), at, half_size);
    };
    return view.map->under(at) != world::Tile::home &&
           (std::ranges::any_of(dangers.telegraphs, by_telegraph) ||
            std::ranges::any_of(dangers.projectiles, by_shot));
}

struct Escape {
    Vec2 way;
    bool safe = false;
};

/// Returns the move of about `distance` that ends in the safest place. Ties go to the nearest to
/// `destination`. With `only_if_safe`, the move that it returns means nothing unless it is safe.
Escape escape_by(const WorldView& view, const Dangers& dangers, const Crowd& crowd, Vec2 from,
                 Length distance, Vec2 destination, bool only_if_safe) {
    Escape best;
    std::optional<std::tuple<bool, bool, Length>> least_bad;
    for (std::int32_t i = 0; i < directions; ++i) {
        const Vec2 way = along(Angle::from_degrees(360.0 * i / directions), distance);
        const Vec2 end =
            view.map->furthest(from, from + way, view.catalogue->player.half_size, world::blocks_player);
        const bool blocked = within(end, from, distance / 3) || crowd.blocks(way);
        if (blocked && (only_if_safe || (least_bad && !std::get<0>(*least_bad)))) {
            continue;
        }
        const bool threatened = is_threatened(view, dangers, end);
        const std::tuple badness{blocked, threatened, length(end - destination)};
        if (!least_bad || badness < *least_bad) {
            least_bad = badness;
            best = {way, !blocked && !threatened};
        }
    }
    return best;
}

/// Returns the shortest move, of `least` or more, that leaves every danger.
Vec2 escape_offset(const WorldView& view, const Dangers& dangers, Vec2 from, Length least, Vec2 destination) {
    const Crowd crowd(view, from);
    const Escape near = escape_by(view, dangers, crowd, from, least, destination, false);
    // A wide danger is left by its nearest edge, which takes steps that are fine enough to find that edge.
    for (Length distance = least + one_u; !near.safe && distance <= longest_escape; distance += one_u) {
        if (const Escape far = escape_by(view, dangers, crowd, from, distance, destination, true); far.safe) {
            return far.way;
        }
    }
    return near.way;
}

/// Returns the safe step that turns least from `wanted`, keeping an area that lies at `source` to one side.
Vec2 step_round(const WorldView& view, const Dangers& dangers, Vec2 from, Vec2 wanted, Vec2 source) {
    const double side = cross(wanted, source - from) > 0 ? -1 : 1;
    for (std::int32_t i = 1; i < directions / 2; ++i) {
        const Vec2 step =
            along(angle_of(wanted) + Angle::from_degrees(side * 360 * i / directions), look_before_stepping);
        if (!is_threatened(view, dangers, from + step)) {
            return step;
        }
    }
    return {};
}

} // namespace

Vec2 evade(const WorldView& view, const Dangers& dangers, const ShownPlayer& me, Vec2 destination,
           world::Input& input) {
    const world::PlayerRules& rules = view.rules_of(me.seat);
    const Vec2 at = me.motion.at;
    const std::optional<Threat> threat = threat_at(view, dangers, at);
    if (!threat) {
        const std::optional<Threat> ahead =
            threat_at(view, dangers, at + clamped(destination - at, look_before_stepping));
        // A blow is soon over, so it is waited out. What lasts is walked round.
        if (ahead && ahead->lasting && !is_threatened(view, dangers, destination)) {
            return step_round(view, dangers, at, destination - at, ahead->source);
        }
        return ahead ? Vec2{} : destination - at;
    }
    if (threat->sweep != Vec2{}) {
        // A sweep would catch up with a player who fled, so it is dodged through if the dodge will be ready.
        if (me.motion.dodge_cooldown > std::max(threat->in - dodge_lead, one_tick)) {
            return threat->sweep;
        }
        input.dodge = threat->in <= dodge_lead;
        return input.dodge ? -threat->sweep : Vec2{};
    }
    if (threat->in <= dodge_lead && me.motion.dodge_cooldown <= one_tick) {
        input.dodge = true;
        return escape_offset(view, dangers, at,
                             rules.dodge_speed.per_tick() * std::min(rules.dodge_time, one_second).count,
                             destination);
    }
    // If it could still dodge later, the bot stands its ground and tries to interrupt the attack.
    const bool can_dodge_later = me.motion.dodge_cooldown + dodge_lead <= threat->in;
    return can_dodge_later && threat->interruptible ? destination - at
                                                    : escape_offset(view, dangers, at, sidestep, destination);
}

} // namespace skerry::brain
