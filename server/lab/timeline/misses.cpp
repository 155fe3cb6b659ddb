#include "server/lab/timeline/misses.hpp"

#include "server/enemy/combat/pattern.hpp"
#include "server/sim/world.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::lab {
namespace {

std::string_view excuse_of(const sim::World& world, const sim::Player& player, const world::Shape& shape) {
    const Vec2 at = player.motion.at;
    if (player.down()) {
        return "was down";
    }
    if (at_home(world, at)) {
        return "was at home";
    }
    const bool in_sight = world.map.in_sight(nearest_origin(shape, at), at);
    if (covers(shape, at, world.tuning().player.rules.half_size)) {
        return in_sight ? "" : "was behind a wall";
    }
    return in_sight ? "was outside its shape" : "was behind a wall, and outside its shape";
}

} // namespace

Misses::Attempt* Misses::attempt_with(std::uint32_t id) {
    auto found = attempts_.upper_bound(id);
    if (found == attempts_.begin()) {
        return nullptr;
    }
    --found;
    return id - found->first < found->second.ids ? &found->second : nullptr;
}

void Misses::follow_attackers(const sim::World& world) {
    namespace combat = enemy::combat;
    const auto follow = [&](const auto& run, ActorId source, ActorId target,
                            const enemy::defs::Attack& attack) {
        if (combat::traits_of(attack.effect.kind).hurts()) {
            const Attempt fresh{source, target, attack.name, world::detail_of(run.attack),
                                combat::ids_for(attack)};
            Attempt& attempt = attempts_.try_emplace(run.id, fresh).first->second;
            attempt.opens = run.opens;
            attempt.last_live = world.now;
        }
    };
    for (std::size_t i = 0; i < world.enemies.fighters.size(); ++i) {
        const combat::Fighter& fighter = world.enemies.fighters[i];
        if (fighter.attacking() && fighter.state != combat::FighterState::recovery) {
            follow(fighter.run, world.enemies.bodies.id[i], fighter.run.target,
                   combat::attack_of(*world.enemies.kinds[i], fighter.run.attack));
        }
    }
    for (const combat::DetachedAttack& detached : world.fight.detached) {
        if (detached.begun) {
            follow(detached, detached.by.id, detached.site.target, detached.definition());
        }
    }
}

void Misses::follow_deliveries(const sim::World& world) {
    const enemy::combat::Fight& fight = world.fight;
    for (const enemy::combat::Area& area : fight.areas) {
        if (Attempt* const attempt = attempt_with(area.launch.id)) {
            attempt->last_live = world.now;
        }
    }
    for (const enemy::combat::Delivery& delivery : fight.deliveries) {
        if (Attempt* const attempt = attempt_with(delivery.attack_id)) {
            const auto is_its_own = [&](const enemy::combat::Respite& respite) {
                return respite.source == attempt->source && respite.attack == delivery.lasting;
            };
            attempt->last_live = std::max(attempt->last_live, delivery.last_live);
            // A lasting area keeps the record of its hits as respites.
            const bool met_player = delivery.lasting == nullptr && delivery.players_done != 0;
            attempt->landed = attempt->landed || delivery.spent || met_player ||
                              std::ranges::any_of(fight.respites, is_its_own);
        }
    }
    for (const auto& [delivery, victim] : fight.enemies_done) {
        if (Attempt* const attempt = attempt_with(fight.delivery(delivery).attack_id)) {
            attempt->landed = true;
        }
    }
    for (const enemy::combat::Hazard& hazard : fight.frames[world.now.count % fight.frames.size()].hazards) {
        Attempt* const attempt = attempt_with(fight.delivery(hazard.delivery).attack_id);
        if (attempt == nullptr) {
            continue;
        }
        const auto target = std::ranges::find(world.players, attempt->target, &sim::Player::id);
        if (target == world.players.end()) {
            continue;
        }
        const Length gap = length(nearest_origin(hazard.shape, target->motion.at) - target->motion.at);
        if (gap < attempt->nearest) {
            attempt->nearest = gap;
            attempt->excuse = excuse_of(world, *target, hazard.shape);
        }
    }
}

std::vector<Sentence> Misses::observe(const sim::World& world, std::span<const world::Event> events,
                                      const Cast& cast) {
    follow_attackers(world);
    follow_deliveries(world);
    // A player who lags may yet be hit by what is already over.
    Ticks faced = world.now;
    for (const sim::Player& player : world.players) {
        faced = player.present ? std::min(faced, player.view_tick) : faced;
    }
    const auto is_over = [&](const auto& entry) {
        return entry.second.last_live < world.now && entry.second.last_live <= faced;
    };
    std::vector<Sentence> misses;
    for (auto& entry : attempts_) {
        Attempt& attempt = entry.second;
        const auto opens_it = [&](const world::Event& event) {
            return event.type == world::EventType::attack && event.source == attempt.source &&
                   event.detail == attempt.index;
        };
        attempt.fired =
            attempt.fired || (attempt.opens == world.now && std::ranges::any_of(events, opens_it));
        if (is_over(entry) && attempt.fired && !attempt.landed) {
            const std::string why =
                attempt.excuse.empty() ? ""
                                       : fmt::format(": {} {}", cast.name_of(attempt.target), attempt.excuse);
            misses.push_back({attempt.source, fmt::format("hits nobody with {}{}", attempt.name, why)});
        }
    }
    std::erase_if(attempts_, is_over);
    return misses;
}

} // namespace skerry::lab
