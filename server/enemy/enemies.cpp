#include "server/enemy/enemies.hpp"

#include "server/enemy/battle.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace skerry::enemy {
namespace {

constexpr Length spawn_gap = 400;

/// A heap is taken to hold one, because to look through it for each newcomer would take the square of its
/// size.
bool on_a_rooted_enemy(const Battle& battle, Vec2 at, Length half_size) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    const auto is_under = [&](Index i) {
        return battle.enemies.kinds[i]->speed == Speed{} && bodies.blocks_enemies(i) &&
               world::overlap(at, bodies.at[i], half_size + bodies.half_size[i]);
    };
    bool found = false;
    bodies.grid.cells_near(at, half_size, [&](motion::Grid::Cell cell) {
        found = found || cell.overfull() || cell.any(is_under);
    });
    return found;
}

std::optional<Vec2> spawn_spot(const Battle& battle, const defs::Enemy& kind, const SpawnRequest& request) {
    motion::SpotWanted wanted{request.at, kind.half_size,
                              kind.hover > 0 ? world::blocks_flyer : world::blocks_walker};
    // Two that never move could never come apart.
    if (request.own_room ||
        (kind.speed == Speed{} && on_a_rooted_enemy(battle, request.at, kind.half_size))) {
        wanted.gap = spawn_gap;
    }
    return nearest_spot(wanted, battle.enemies.bodies, surroundings(battle));
}

std::uint32_t take_slot(Enemies& enemies) {
    if (enemies.free_slots.empty()) {
        return enemies.size();
    }
    std::ranges::pop_heap(enemies.free_slots, std::greater{});
    const std::uint32_t slot = enemies.free_slots.back();
    enemies.free_slots.pop_back();
    return slot;
}

combat::Fighter new_fighter(const Battle& battle, const defs::Enemy& kind, bool elite, std::uint64_t seed) {
    const Scaling& scaling = battle.scaling;
    const std::int32_t hp = scaling.full_health(kind, elite);
    return {.attack = scaling.attack.of(kind.attack),
            .luck = {core::mix(seed, "luck")},
            .vitals = {.hp = hp, .max_hp = hp}};
}

ai::Mind new_mind(const Battle& battle, const defs::Enemy& kind, const SpawnRequest& request, Vec2 post,
                  std::uint64_t seed) {
    ai::IdleState idle{.phase = kind.idle, .facing = request.facing};
    const bool may_patrol = kind.idle == world::Phase::guard || kind.idle == world::Phase::patrol;
    if (may_patrol && request.patrol) {
        const std::vector<Vec2>& points = battle.patrols[*request.patrol].points;
        const auto nearest =
            std::ranges::min_element(points, {}, [&](Vec2 point) { return length(point - post); });
        idle.patrol = static_cast<std::uint16_t>(*request.patrol);
        idle.patrol_point = static_cast<std::uint16_t>(nearest - points.begin());
    }
    if (may_patrol) {
        const bool follows =
            request.leader != ActorId::none && (request.follows || kind.idle == world::Phase::patrol);
        idle.phase = idle.patrol || follows ? world::Phase::patrol : world::Phase::guard;
    }
    return {.phase = idle.phase, .post = post, .leader = request.leader, .random = {seed}, .idle = idle};
}

} // namespace

ActorId spawn(Battle& battle, const SpawnRequest& request) {
    Enemies& enemies = battle.enemies;
    const defs::Enemy& kind = battle.definitions->enemy(request.archetype);
    const bool full =
        enemies.living >= core::max_living_enemies || enemies.size() >= 2 * core::max_living_enemies;
    const std::optional<Vec2> at = full ? std::nullopt : spawn_spot(battle, kind, request);
    if (!at) {
        return ActorId::none;
    }
    const ActorId id = battle.table.next_id();
    const std::uint32_t spawn_index = enemies.spawns.add(id);
    // Each enemy draws from streams of its own, so that editing one does not change what the others do.
    const std::uint64_t seed = core::mix(battle.seed, spawn_index);
    enemies.tags.push_back(
        {request.archetype, request.archetype, spawn_index, take_slot(enemies), request.elite});
    enemies.kinds.push_back(&kind);
    enemies.facings.push_back(request.facing);
    enemies.intents.emplace_back();
    enemies.fighters.push_back(new_fighter(battle, kind, request.elite, seed));
    enemies.engaged.push_back(0);
    enemies.wounded.push_back(0);
    enemies.minds.push_back(new_mind(battle, kind, request, *at, seed));
    enemies.wakefulness.push_back(ai::Wakefulness::awake);
    enemies.attention.emplace_back();
    enemies.animations.push_back(
        {resting_clip(kind, enemies.minds.back().phase), enemies.minds.back().phase});
    enemies.wearer_links.emplace_back();
    enemies.sorter.reserve(enemies.tags.capacity());
    enemies.free_slots.reserve(enemies.tags.capacity());
    battle.corpses_due.reserve(enemies.tags.capacity());
    battle.wearers_due.reserve(enemies.tags.capacity());
    ++enemies.living;
    battle.table.add(id, enemies.bodies.add({*at, kind.half_size, id}, kind.hover));
    enemies.digests.push_back(digest_of(battle, enemies.size() - 1));
    prepare_ai(battle, enemies.size() - 1);
    dress(battle, enemies.size() - 1, request.overlays);
    return id;
}

void prepare_ai(Battle& battle, Index i) {
    Enemies& enemies = battle.enemies;
    const defs::Enemy& kind = *enemies.kinds[i];
    enemies.attention[i] = {battle.repertoires.learn(enemies.tags[i].variant, kind, battle.rules().enemy)};
    battle.navigator.prepare_for(battle.map, kind.half_size,
                                 kind.hover > 0 ? world::blocks_flyer : world::blocks_walker);
    if (kind.fly_height > 0) {
        battle.navigator.prepare_for(battle.map, kind.half_size, world::blocks_flyer);
    }
}

void clear_enemies(Battle& battle) {
    battle.repertoires = {};
    battle.flow_fields = {};
    battle.navigator = {};
    battle.enemies = {};
    battle.enemies.bodies.grid.reset(battle.map.width(), battle.map.height());
    battle.table.clear();
    battle.fight = {.next_attack_id = battle.fight.next_attack_id};
    battle.charmed.clear();
    battle.wearers.clear();
    battle.wearers_due.clear();
    battle.variants.use(battle.definitions);
    battle.player_bodies.clear();
    // Enough for a large fight, so that its first ticks do not allocate one after another.
    constexpr std::size_t usual_attacks = 512;
    for (combat::Frame& frame : battle.fight.frames) {
        frame.hazards.reserve(usual_attacks);
    }
    const auto reserve = [](auto&... lists) { (lists.reserve(usual_attacks), ...); };
    combat::Fight& fight = battle.fight;
    fight.spare_places.reserve(fight.frames.size());
    reserve(fight.deliveries, fight.projectiles, fight.areas, fight.respites, fight.detached, fight.minions,
            fight.births, fight.impacts, battle.victims, battle.events);
}

void reserve_enemies(Battle& battle, std::size_t more) {
    const std::size_t count = battle.enemies.size() + more;
    const std::size_t room = count + std::min<std::size_t>(count, combat::max_minions);
    battle.enemies.for_each_field([&](auto& field) { field.reserve(room); });
}

} // namespace skerry::enemy
