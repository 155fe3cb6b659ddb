#include "server/sim/players.hpp"

#include "server/sim/gear/kit.hpp"

#include <algorithm>

namespace skerry::sim {
namespace {

/// Seats start side by side round the middle of home, so that nobody is hidden under a friend.
Vec2 start_of(const World& world, Seat seat) {
    const Vec2 middle = world.docking.land->home;
    const Angle way = Angle::from_degrees(137.5 * static_cast<double>(index_of(seat)));
    const Vec2 beside = middle + along(way, index_of(seat) == 0 ? 0 : 1300);
    const Length half_size = world.tuning().player.rules.half_size;
    if (at_home(world, beside) && world.map.passes(middle, beside, half_size, world::blocks_player)) {
        return beside;
    }
    return middle;
}

void gather_enemies_near(World& world, const Player& player) {
    const world::PlayerRules& rules = gear::kit_of(world, player).rules;
    const motion::Bodies& bodies = world.enemies.bodies;
    const Length stride = ability_of(world, player, world.now)
                              .speed.of(std::max(rules.speed.per_tick(), rules.dodge_speed.per_tick()));
    world.neighbours.make_room(world.enemies.size());
    world.neighbours.clear();
    if (player.bodiless) {
        return;
    }
    bodies.grid.near(player.motion.at, rules.half_size + stride + 2, [&](Index i) {
        if (bodies.solidity[i] == motion::Solidity::solid) {
            world.neighbours.add_enemy(bodies, i);
        }
    });
}

void revive_or_wake(World& world, Player& fallen) {
    const content::PlayerTuning& tuning = world.tuning().player;
    const world::PlayerRules& rules = gear::kit_of(world, fallen).rules;
    const auto helper = std::ranges::find_if(world.players, [&](const Player& other) {
        return other.standing() && within(other.motion.at, fallen.motion.at, rules.revive_radius);
    });
    const bool helped = helper != world.players.end();
    fallen.revived_for = helped ? fallen.revived_for + one_tick : Ticks{};
    if (helped && fallen.revived_for >= rules.revive_time) {
        fallen.vitals.hp = std::max(tuning.revive_health.of(fallen.vitals.max_hp), 1);
        fallen.revived_for = {};
        world.emit({world::EventType::revived, helper->id, fallen.id, fallen.motion.at});
    } else if (!helped && world.now >= fallen.wakes_at) {
        // A revival that began in time is allowed to finish.
        put_home(world, fallen);
    }
}

void rest_at_home(const World& world, Player& player) {
    player.vitals.statuses = {};
    // Spreads a second's healing over its ticks with nothing lost to rounding.
    const std::int32_t rate = world.tuning().player.home_healing;
    const std::int32_t phase = world.now.count % core::ticks_per_second;
    const std::int32_t due =
        rate * (phase + 1) / core::ticks_per_second - rate * phase / core::ticks_per_second;
    player.vitals.hp = std::min(player.vitals.hp + due, player.vitals.max_hp);
}

} // namespace

Player* find_player(World& world, Seat seat) {
    const auto found = std::ranges::find(world.players, seat, &Player::seat);
    return found == world.players.end() ? nullptr : &*found;
}

Player* find_player(World& world, ActorId id) {
    const auto found = std::ranges::find(world.players, id, &Player::id);
    return found == world.players.end() ? nullptr : &*found;
}

world::Ability ability_of(const World& world, const Player& player, Ticks tick) {
    if (player.down() || tick <= player.knocked_down_until) {
        return {Ratio{0}, false};
    }
    return combat::ability(player.vitals, world.rules().statuses, tick);
}

world::Stance stance_of(const World& world, const Player& player) {
    if (player.down()) {
        return world::Stance::down;
    }
    if (world.now < player.knocked_down_until) {
        return world::Stance::knocked_down;
    }
    return player.motion.dodge_left > Ticks{} ? world::Stance::dodging : world::Stance::standing;
}

void find_footing(const World& world, Player& player, std::optional<Length> gap) {
    const motion::SpotWanted wanted{player.motion.at, world.tuning().player.rules.half_size,
                                    world::blocks_player, gap};
    player.motion.at =
        nearest_spot(wanted, world.enemies.bodies, {world.map, {}}).value_or(world.docking.land->home);
}

void join(World& world, const Join& command) {
    if (index_of(command.seat) >= core::max_seats) {
        return;
    }
    if (Player* kept = find_player(world, command.seat)) {
        if (!kept->present) {
            kept->present = true;
            kept->view_tick = world.now - one_tick;
            find_footing(world, *kept, 0);
            campaign::welcome(world, command);
        }
        return;
    }
    const std::int32_t hp = world.tuning().player.rules.hp;
    Player player{.seat = command.seat,
                  .id = world.table.next_id(),
                  .invulnerable = command.invulnerable,
                  .bodiless = command.bodiless,
                  .motion = {.at = command.at.value_or(start_of(world, command.seat))},
                  .vitals = {.hp = hp, .max_hp = hp},
                  .luck = {core::mix(core::mix(world.docking.variation, "player"), index_of(command.seat))},
                  .view_tick = world.now - one_tick};
    gear::fit(world, player);
    find_footing(world, player, std::nullopt);
    world.players.insert(std::ranges::upper_bound(world.players, command.seat, {}, &Player::seat), player);
    campaign::welcome(world, command);
}

void leave(World& world, const Leave& command) {
    campaign::see_off(world, command);
    if (!command.keep) {
        std::erase_if(world.players, [&](const Player& player) { return player.seat == command.seat; });
    } else if (Player* player = find_player(world, command.seat)) {
        player->present = false;
        player->ready = false;
    }
}

void put_home(World& world, Player& player) {
    world.emit({world::EventType::woke, {}, player.id, player.motion.at, player.haul});
    player.motion = {.at = start_of(world, player.seat)};
    player.vitals = {.hp = player.vitals.max_hp, .max_hp = player.vitals.max_hp};
    player.knocked_down_until = {};
    player.revived_for = {};
    player.harvest.reset();
    player.haul = 0;
    find_footing(world, player, std::nullopt);
}

void move_players(World& world, std::span<const SeatInput> inputs) {
    for (const auto& [seat, input] : inputs) {
        Player* player = find_player(world, seat);
        if (player == nullptr || !player->present) {
            continue;
        }
        gather_enemies_near(world, *player);
        const world::Began began =
            walk(player->motion, input, ability_of(world, *player, world.now),
                 gear::kit_of(world, *player).rules, world.map, world.neighbours.bodies());
        player->ready = player->ready != input.toggle_ready && at_home(world, player->motion.at);
        world.moments.push_back({seat, input, player->motion.at, began, player->motion.dodge_left > Ticks{}});
    }
}

void tend_players(World& world) {
    for (Player& player : world.players) {
        if (player.present && player.down()) {
            revive_or_wake(world, player);
        } else if (player.present && at_home(world, player.motion.at)) {
            rest_at_home(world, player);
        }
    }
}

void hasten_waking(World& world) {
    if (std::ranges::any_of(world.players, &Player::standing)) {
        return;
    }
    for (Player& player : world.players) {
        if (player.present) {
            player.wakes_at = std::min(player.wakes_at, world.now + world.tuning().player.wipe_time);
        }
    }
}

} // namespace skerry::sim
