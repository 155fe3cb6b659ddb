#include "server/enemy/enemies.hpp"

#include "server/enemy/battle.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace skerry::enemy {
namespace {

/// A body crosses a cell in about this long.
constexpr std::int32_t ticks_between_sorts = 32;
constexpr Length spawn_gap = 400;

bool on_a_rooted_enemy(const Battle& battle, Vec2 at, Length half_size) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    bool found = false;
    bodies.grid.near(at, half_size, [&](Index i) {
        found = found || (battle.enemies.kinds[i]->speed == Speed{} && bodies.blocks_enemies(i) &&
                          world::overlap(at, bodies.at[i], half_size + bodies.half_size[i]));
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

void reindex(Battle& battle) {
    battle.enemies.bodies.rebuild_grid();
    for (Index i = 0; i < battle.enemies.size(); ++i) {
        battle.table.place(battle.enemies.bodies.id[i], i);
    }
}

bool remove_the_dead(Battle& battle) {
    Enemies& enemies = battle.enemies;
    const Index before = enemies.size();
    for (Index i = before; i-- > 0 && enemies.size() > enemies.living;) {
        if (enemies.engaged[i] == 0 || enemies.fighters[i].alive() ||
            battle.now < enemies.fighters[i].state_ends) {
            continue;
        }
        battle.table.place(enemies.bodies.id[i], no_index);
        enemies.free_slots.push_back(enemies.tags[i].slot);
        std::ranges::push_heap(enemies.free_slots, std::greater{});
        enemies.for_each_field([&](auto& field) {
            field[i] = field.back();
            field.pop_back();
        });
    }
    return enemies.size() != before;
}

/// False if they were in order already.
bool sort_by_cell(Enemies& enemies) {
    const motion::Bodies& bodies = enemies.bodies;
    if (!enemies.sorter.sort(enemies.size(), [&](Index i) { return bodies.grid.order_of(bodies.at[i]); })) {
        return false;
    }
    enemies.for_each_field([&](auto& field) { enemies.sorter.apply(std::span(field)); });
    return true;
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
    const auto spawn_index = static_cast<std::uint32_t>(enemies.by_spawn_index.size());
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
    enemies.animations.push_back({resting_clip(kind, enemies.minds.back().phase)});
    enemies.by_spawn_index.push_back(id);
    enemies.sorter.reserve(enemies.tags.capacity());
    enemies.free_slots.reserve(enemies.tags.capacity());
    ++enemies.living;
    battle.table.place(id, enemies.bodies.add({*at, kind.half_size, id}, kind.hover));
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
    battle.variants.use(battle.definitions);
    battle.player_bodies.clear();
    // Enough for a large fight, so that its first ticks do not allocate one after another.
    constexpr std::size_t usual_attacks = 512;
    for (combat::Frame& frame : battle.fight.frames) {
        frame.hazards.reserve(usual_attacks);
    }
    const auto reserve = [](auto&... lists) { (lists.reserve(usual_attacks), ...); };
    combat::Fight& fight = battle.fight;
    reserve(fight.deliveries, fight.projectiles, fight.areas, fight.respites, fight.detached, fight.minions,
            fight.births, fight.impacts, battle.events);
}

void tidy_enemies(Battle& battle) {
    const bool removed = remove_the_dead(battle);
    const bool sorted = battle.now.count % ticks_between_sorts == 0 && sort_by_cell(battle.enemies);
    if (removed || sorted) {
        reindex(battle);
    }
}

} // namespace skerry::enemy
