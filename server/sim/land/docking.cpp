#include "server/sim/land/docking.hpp"

#include "server/sim/gear/kit.hpp"

#include <algorithm>
#include <utility>

namespace skerry::sim::land {
namespace {

void depart(World& world) {
    Docking& docking = world.docking;
    const Vec2 old_home = docking.land->home;
    std::uint64_t stranded = 0;
    for (const Player& player : world.players) {
        stranded |= at_home(world, player.motion.at) ? 0 : std::uint64_t{1} << index_of(player.seat);
    }
    docking.last_shares = docking.shares;
    campaign::end_docking(world);
    ++docking.cycle;
    dock(world, {});
    for (Player& player : world.players) {
        player.motion.at += docking.land->home - old_home;
        player.ready = false;
        player.harvest.reset();
        if ((stranded >> index_of(player.seat) & 1U) != 0 || !at_home(world, player.motion.at) ||
            !world.map.fits(player.motion.at, world.tuning().player.rules.half_size, world::blocks_player)) {
            put_home(world, player);
        }
    }
    world.emit(
        {world::EventType::docked, {}, {}, docking.land->home, static_cast<std::int32_t>(docking.cycle)});
}

} // namespace

void derive_enemies(World& world) {
    Docking& docking = world.docking;
    ++world.epoch;
    const content::DockingRules& rules = world.tuning().docking;
    docking.draw =
        campaign::draw_at(*world.content, *docking.land, world.campaign.progress.drawn.value_or(sim::Stage{}),
                          docking.difficulty);
    docking.draw.luck = {core::mix(docking.variation, "prosperity")};
    world.definitions = world.content;
    world.map = docking.land->map;
    world.markers = docking.land->markers;
    world.patrols = docking.land->patrols;
    world.seed = docking.variation;
    world.scaling = {
        .attack = docking.draw.attack, .hp = docking.draw.hp * rules.enemy_hp, .elite_hp = rules.elite_hp};
    world.commanded_hits.clear();
    gear::reset(world);
    world.campaign.boss_fights.clear();
    world.campaign.boss_fought_until = {};
    docking.rooms.assign(docking.land->rooms.size(), {});
    docking.random = {core::mix(docking.variation, "land")};
    // This also hides the players' bodies, which must have no say in where the guards stand.
    clear_enemies(world);
    post_guards(world);
    reset_twists(world);
}

void dock(World& world, std::span<const Vec2> harvested) {
    Docking& docking = world.docking;
    docking.land = {world.content, &land_for(*world.content, {.cycle = docking.cycle,
                                                              .land = docking.only_land,
                                                              .progress = world.campaign.progress})};
    docking.variation = core::mix(core::mix(docking.seed, docking.land->id), docking.cycle);
    docking.docked_at = world.now;
    docking.dismissed = false;
    docking.set_out.reset();
    docking.overtime = {};
    docking.leaves_at.reset();
    docking.shares = {};
    docking.drops.clear();
    docking.prop_hits_left.clear();
    for (const world::PropEntry& prop : docking.land->props) {
        const bool node = prop.kind == world::PropKind::node;
        const std::int32_t hits = node ? world.tuning().docking.node_hits : 1;
        docking.prop_hits_left.push_back(
            static_cast<std::uint8_t>(node && std::ranges::count(harvested, prop.at) > 0 ? 0 : hits));
    }
    campaign::begin_docking(world);
    derive_enemies(world);
}

void run(World& world) {
    drop_loot(world);
    run_rooms(world);
    harvest(world);
    run_twists(world);
    pick_up_drops(world);
    bank_hauls(world);
    campaign::watch_bosses(world);
    campaign::keep_scores(world);
    campaign::decide_proposal(world);
    if (keep_time(world)) {
        depart(world);
    }
}

} // namespace skerry::sim::land
