#include "server/sim/land/twists.hpp"

#include "server/sim/world.hpp"

#include <algorithm>

// The enemies that a land's events send, from an ambush of three to a horde of thousands.

namespace skerry::sim::land {
namespace {

/// Of each kind. This bounds a tick's work, and a horde is seen to pour in.
constexpr std::int32_t arrivals_a_tick = 16;
/// An enemy for which this many tries find no ground is left out.
constexpr int arrival_tries = 24;
constexpr Length arrival_clearance = 3 * one_u;
constexpr Ticks muster_interval{15};

/// The room that holds the place; null in the open.
const content::Room* room_round(const content::Land& land, Vec2 at) {
    const auto found = std::ranges::find_if(
        land.rooms, [&](const content::Room& room) { return room.area.holds(world::tile_of(at)); });
    return found == land.rooms.end() ? nullptr : &*found;
}

/// Null if nobody is standing on the land.
const Player* nearest_ashore(const World& world, Vec2 at) {
    const Player* nearest = nullptr;
    std::int64_t least = INT64_MAX;
    for (const Player& player : world.players) {
        const std::int64_t distance = dot(player.motion.at - at, player.motion.at - at);
        if (distance < least && player.standing() && !at_home(world, player.motion.at)) {
            nearest = &player;
            least = distance;
        }
    }
    return nearest;
}

/// Open ground about one of the event's places, clear of the players and on the same side of any room's
/// walls.
std::optional<Vec2> arrival_spot(World& world, const content::LandEvent& event, Vec2 own_place,
                                 const defs::Enemy& kind) {
    Random& random = world.docking.random;
    const content::Land& land = *world.docking.land;
    for (int tries = 0; tries < arrival_tries; ++tries) {
        const Vec2 place =
            event.places.empty() ? own_place : event.places[random.below(std::ssize(event.places))];
        const Angle way = random.angle();
        const Vec2 at = place + along(way, random.between(event.distance.min, event.distance.max));
        const Player* const near = nearest_ashore(world, at);
        if (world.map.fits(at, kind.half_size, kind.hover > 0 ? world::blocks_flyer : world::blocks_walker) &&
            (near == nullptr || !within(near->motion.at, at, arrival_clearance)) &&
            room_round(land, at) == room_round(land, place)) {
            return at;
        }
    }
    return std::nullopt;
}

void send_one(World& world, const content::LandEvent& event, world::Archetype archetype,
              EventProgress& progress) {
    const defs::Enemy& kind = world.content->enemy(archetype);
    const std::optional<Vec2> at = arrival_spot(world, event, progress.at, kind);
    if (!at) {
        return;
    }
    const Player* const prey = nearest_ashore(world, *at);
    // A horde's bodies come apart by themselves, which is far cheaper than finding room for each.
    const ActorId id = spawn(world, {.archetype = archetype,
                                     .at = *at,
                                     .facing = prey != nullptr ? angle_of(prey->motion.at - *at) : Angle{},
                                     .own_room = !event.is_horde()});
    if (id == ActorId::none) {
        return;
    }
    progress.living.push_back(id);
    if (prey != nullptr) {
        world.fight.signals.push_back({combat::AiSignal::Kind::provoked, id, prey->id});
    }
}

} // namespace

void send_enemies(World& world, const content::LandEvent& event, EventProgress& progress) {
    for (std::size_t kind = 0; kind < progress.owed.size(); ++kind) {
        for (std::int32_t left = std::min(progress.owed[kind], arrivals_a_tick); left > 0; --left) {
            --progress.owed[kind];
            send_one(world, event, event.enemies[kind].enemy, progress);
        }
    }
}

void muster_enemies(World& world, EventProgress& progress) {
    if (world.now.count % muster_interval.count != 0) {
        return;
    }
    std::erase_if(progress.living, [&](ActorId id) {
        const Index i = world.table.find(id);
        return i == no_index || !world.enemies.is_alive(i);
    });
    for (const ActorId id : progress.living) {
        const Index i = world.table.find(id);
        const ai::Mind& mind = world.enemies.minds[i];
        const Player* const prey =
            mind.in_fight() ? nullptr : nearest_ashore(world, world.enemies.bodies.at[i]);
        // One that is walking back has just given up, and to turn it round would undo its leash.
        if (prey != nullptr && mind.phase != world::Phase::returning &&
            within(mind.post, prey->motion.at, world.enemies.kinds[i]->leash_radius)) {
            world.enemies.wakefulness[i] = ai::Wakefulness::awake;
            world.fight.signals.push_back({combat::AiSignal::Kind::provoked, id, prey->id});
        }
    }
}

} // namespace skerry::sim::land
