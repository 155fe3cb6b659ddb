#include "server/sim/land/docking.hpp"

#include "server/sim/gear/kit.hpp"

#include <algorithm>

namespace skerry::sim::land {
namespace {

constexpr Length prop_half_size = 450;
constexpr Length drop_half_size = 200;
constexpr Length drop_scatter = 500;
/// Past this the oldest are lost, so that a slaughtered horde cannot swamp every snapshot.
constexpr std::size_t max_drops = 512;

std::int32_t add_capped(std::int32_t total, std::int32_t amount) {
    return static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{total} + amount, INT32_MAX));
}

void roll_drop(World& world, const defs::DropChance& line, Vec2 at) {
    Docking& docking = world.docking;
    if (!docking.random.chance(line.chance)) {
        return;
    }
    // What a flyer drops over water washes up on the nearest shore.
    const Vec2 ashore = motion::nearest_spot({at, drop_half_size, world::blocks_player}, world.enemies.bodies,
                                             surroundings(world))
                            .value_or(at);
    const Vec2 thrown = ashore + along(docking.random.angle(), drop_scatter);
    const std::int32_t amount = docking.random.in(line.amount);
    docking.drops.push_back({docking.next_drop_id++, line.kind,
                             world.map.furthest(ashore, thrown, drop_half_size, world::blocks_player),
                             line.kind == world::DropKind::haul ? campaign::enrich(world, amount) : amount});
    if (docking.drops.size() > max_drops) {
        docking.drops.erase(docking.drops.begin());
    }
}

std::optional<std::uint16_t> prop_in(const World& world, const world::Shape& arc) {
    const std::vector<world::PropEntry>& props = world.docking.land->props;
    std::optional<std::uint16_t> nearest;
    for (std::size_t i = 0; i < props.size(); ++i) {
        if (world.docking.prop_hits_left[i] > 0 && covers(arc, props[i].at, prop_half_size) &&
            world.map.in_sight(arc.origin, props[i].at) &&
            (!nearest || length(props[i].at - arc.origin) < length(props[*nearest].at - arc.origin))) {
            nearest = static_cast<std::uint16_t>(i);
        }
    }
    return nearest;
}

void swing_at_prop(World& world, Player& player, std::uint16_t index) {
    const world::PropEntry& prop = world.docking.land->props[index];
    if (prop.kind == world::PropKind::box) {
        world.docking.prop_hits_left[index] = 0;
        world.emit({world::EventType::box_broken, player.id, {}, prop.at, 0, index});
        roll_drops(world, world.docking.land->box_drops, prop.at);
    } else if (!player.harvest) {
        player.harvest = {index, world.now + world.tuning().player.harvest_swing};
    }
}

void land_swing(World& world, Player& player) {
    const std::uint16_t index = player.harvest->node;
    const world::PropEntry& node = world.docking.land->props[index];
    std::uint8_t& hits_left = world.docking.prop_hits_left[index];
    player.harvest.reset();
    if (hits_left == 0) {
        return;
    }
    hits_left = static_cast<std::uint8_t>(std::max(hits_left - gear::kit_of(world, player).harvest, 0));
    const std::int32_t yield = hits_left == 0 ? campaign::node_yield(*world.content, *world.docking.land,
                                                                     world.docking.draw, node.band)
                                              : 0;
    player.haul = add_capped(player.haul, yield);
    world.emit({hits_left == 0 ? world::EventType::harvested : world::EventType::chipped,
                player.id,
                {},
                node.at,
                yield,
                index});
}

bool pick_up(World& world, const Drop& drop) {
    for (Player& player : world.players) {
        const bool heals = drop.kind == world::DropKind::health;
        if (!player.standing() || (heals && player.vitals.hp == player.vitals.max_hp) ||
            !within(player.motion.at, drop.at, gear::kit_of(world, player).pick_up_range) ||
            !world.map.in_sight(player.motion.at, drop.at)) {
            continue;
        }
        if (heals) {
            player.vitals.hp = std::min(player.vitals.hp + drop.amount, player.vitals.max_hp);
        } else {
            player.haul = add_capped(player.haul, drop.amount);
        }
        world.emit(
            {world::EventType::picked_up, {}, player.id, drop.at, drop.amount, world::detail_of(drop.kind)});
        return true;
    }
    return false;
}

} // namespace

void roll_drops(World& world, const std::vector<defs::DropChance>& table, Vec2 at) {
    for (const defs::DropChance& line : table) {
        roll_drop(world, line, at);
    }
}

void drop_loot(World& world) {
    for (const world::Event& event : world.events) {
        if (event.type != world::EventType::died ||
            !world.enemies.fighters[world.table.find(event.target)].origin.drops) {
            continue;
        }
        for (const defs::DropChance& line : world.enemies.kinds[world.table.find(event.target)]->drops) {
            // A boss's haul is its reward, which is shared out and not dropped.
            if (line.kind != world::DropKind::haul || campaign::boss_with(world, event.target) == nullptr) {
                roll_drop(world, line, event.at);
            }
        }
    }
}

void harvest(World& world) {
    for (const Swing& swing : world.swings) {
        if (const std::optional<std::uint16_t> prop = prop_in(world, swing.shape)) {
            swing_at_prop(world, *find_player(world, swing.seat), *prop);
        }
    }
    world.swings.clear();
    for (Player& player : world.players) {
        if (player.harvest && world.now >= player.harvest->lands) {
            land_swing(world, player);
        }
    }
}

void pick_up_drops(World& world) {
    std::erase_if(world.docking.drops, [&](const Drop& drop) { return pick_up(world, drop); });
}

void credit(World& world, Seat seat, std::int32_t amount) {
    std::int32_t& share = world.docking.shares[index_of(seat)];
    share = add_capped(share, amount);
    world.docking.bank += amount;
}

void bank_hauls(World& world) {
    for (Player& player : world.players) {
        if (player.haul > 0 && at_home(world, player.motion.at)) {
            credit(world, player.seat, player.haul);
            world.emit({world::EventType::banked,
                        {},
                        player.id,
                        player.motion.at,
                        player.haul,
                        world::detail_of(player.seat)});
            player.haul = 0;
        }
    }
}

} // namespace skerry::sim::land
