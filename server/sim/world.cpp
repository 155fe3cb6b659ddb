#include "server/sim/world.hpp"

#include "server/enemy/hash.hpp"
#include "server/sim/gear/kit.hpp"

namespace skerry::sim {
namespace {

std::string_view fault_of_player(const World& world, const Player& player) {
    if (player.vitals.hp < 0 || player.vitals.hp > player.vitals.max_hp) {
        return "has impossible health";
    }
    if (player.view_tick > world.now || player.view_tick < world.now - world::max_view_lag) {
        return "has a view tick out of bounds";
    }
    if (!world.map.fits(player.motion.at, world.tuning().player.rules.half_size, world::blocks_player)) {
        return "is in a wall or in water";
    }
    return gear::fault_of(world, player);
}

} // namespace

void WorldDeleter::operator()(World* world) const {
    std::default_delete<World>()(world);
}

WorldPtr make_world(std::shared_ptr<const content::Content> content, const Setup& setup) {
    WorldPtr world(new World());
    world->content = std::move(content);
    world->docking = {.seed = setup.seed,
                      .cycle = setup.cycle,
                      .difficulty = setup.difficulty,
                      .only_land = setup.land,
                      .bank = setup.bank};
    world->campaign = {.progress = setup.progress, .kept_back = setup.kept_back};
    land::dock(*world, setup.harvested);
    return world;
}

std::uint64_t state_hash(const World& world) {
    const std::uint64_t players = Hash::of_all(std::uint64_t{0}, world.now, world.epoch, world.table.end(),
                                               world.players, world.owned, world.gear.pulses);
    // A new field stops this compiling. The land follows from the setup and the cycle, and `dismissed` never
    // outlasts a tick.
    const auto& [seed, cycle, difficulty, only_land, bank, last_shares, land, variation, random, docked_at,
                 dismissed, shares, prop_hits_left, rooms, twists, drops, next_drop_id, draw, set_out,
                 overtime, leaves_at] = world.docking;
    return Hash::of_all(hash_onto(campaign::hash_onto(players, world.campaign), world), seed, cycle,
                        difficulty, bank, last_shares, variation, random, docked_at, shares, prop_hits_left,
                        rooms, twists, drops, next_drop_id, draw, set_out, overtime, leaves_at);
}

std::string broken_invariant(const World& world) {
    for (const Player& player : world.players) {
        if (const std::string_view fault = player.present ? fault_of_player(world, player) : "";
            !fault.empty()) {
            return "on tick " + std::to_string(world.now.count) + " player " +
                   std::to_string(index_of(player.id)) + " " + std::string(fault);
        }
    }
    if (const std::string_view fault = land::fault_of_twists(world); !fault.empty()) {
        return std::string(fault);
    }
    if (const std::string_view fault = campaign::fault_of(world); !fault.empty()) {
        return std::string(fault);
    }
    return enemy::broken_invariant(world);
}

} // namespace skerry::sim
