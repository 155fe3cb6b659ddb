#include "server/sim/enemies.hpp"

#include "server/sim/animation.hpp"
#include "server/sim/motion/spots.hpp"
#include "server/sim/world.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace skerry::sim {
namespace {

/// A body crosses a cell in about this long.
constexpr std::int32_t ticks_between_sorts = 32;
constexpr Length spawn_gap = 400;

bool on_a_rooted_enemy(const World& world, Vec2 at, Length half_size) {
    const motion::Bodies& bodies = world.enemies.bodies;
    bool found = false;
    bodies.grid.near(at, half_size, [&](Index i) {
        found = found || (world.enemies.kinds[i]->speed == Speed{} && bodies.blocks_enemies(i) &&
                          world::overlap(at, bodies.at[i], half_size + bodies.half_size[i]));
    });
    return found;
}

std::optional<Vec2> spawn_spot(const World& world, const content::Enemy& kind, const Recruit& recruit) {
    motion::SpotWanted wanted{recruit.at, kind.half_size,
                              kind.hover > 0 ? world::blocks_flyer : world::blocks_walker};
    // Two that never move could never come apart.
    if (recruit.own_room || (kind.speed == Speed{} && on_a_rooted_enemy(world, recruit.at, kind.half_size))) {
        wanted.gap = spawn_gap;
    }
    return nearest_spot(wanted, world.enemies.bodies, surroundings(world));
}

std::uint16_t take_slot(Enemies& enemies) {
    if (enemies.free_slots.empty()) {
        return static_cast<std::uint16_t>(enemies.size());
    }
    std::ranges::pop_heap(enemies.free_slots, std::greater{});
    const std::uint16_t slot = enemies.free_slots.back();
    enemies.free_slots.pop_back();
    return slot;
}

combat::Fighter new_fighter(const World& world, const content::Enemy& kind, bool elite, std::uint64_t seed) {
    const content::DockingRules& rules = world.tuning().docking;
    const Ratio stats = rules.difficulties[index_of(world.docking.difficulty)].stats;
    const std::int32_t hp =
        std::max((stats * rules.enemy_hp * (elite ? rules.elite_hp : Ratio{})).of(kind.hp), 1);
    return {.attack = stats.of(kind.attack),
            .luck = {core::mix(seed, "luck")},
            .vitals = {.hp = hp, .max_hp = hp}};
}

ai::Mind new_mind(const World& world, const content::Enemy& kind, const Recruit& recruit, Vec2 post,
                  std::uint64_t seed) {
    ai::Habit habit{.phase = kind.idle, .facing = recruit.facing};
    const bool may_patrol = kind.idle == world::Phase::guard || kind.idle == world::Phase::patrol;
    if (may_patrol && recruit.patrol) {
        const std::vector<Vec2>& points = world.docking.land->patrols[*recruit.patrol].points;
        const auto nearest =
            std::ranges::min_element(points, {}, [&](Vec2 point) { return length(point - post); });
        habit.patrol = static_cast<std::uint16_t>(*recruit.patrol);
        habit.patrol_point = static_cast<std::uint16_t>(nearest - points.begin());
    }
    if (may_patrol) {
        const bool follows =
            recruit.leader != ActorId::none && (recruit.follows || kind.idle == world::Phase::patrol);
        habit.phase = habit.patrol || follows ? world::Phase::patrol : world::Phase::guard;
    }
    return {.phase = habit.phase, .post = post, .leader = recruit.leader, .random = {seed}, .habit = habit};
}

void reindex(World& world) {
    world.enemies.bodies.rebuild_grid();
    for (Index i = 0; i < world.enemies.size(); ++i) {
        world.table.place(world.enemies.bodies.id[i], i);
    }
}

bool remove_the_dead(World& world) {
    Enemies& enemies = world.enemies;
    const Index before = enemies.size();
    for (Index i = before; i-- > 0 && enemies.size() > enemies.living;) {
        if (enemies.engaged[i] == 0 || enemies.fighters[i].alive() ||
            world.now < enemies.fighters[i].stage_ends) {
            continue;
        }
        world.table.place(enemies.bodies.id[i], no_index);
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

ActorId spawn(World& world, const Recruit& recruit) {
    Enemies& enemies = world.enemies;
    const content::Enemy& kind = world.content->enemy(recruit.archetype);
    const bool full =
        enemies.living >= core::max_living_enemies || enemies.size() >= 2 * core::max_living_enemies;
    const std::optional<Vec2> at = full ? std::nullopt : spawn_spot(world, kind, recruit);
    if (!at) {
        return ActorId::none;
    }
    const ActorId id = world.table.next_id();
    const auto spawn_index = static_cast<std::uint32_t>(enemies.by_spawn_index.size());
    // Each enemy draws from streams of its own, so that editing one does not change what the others do.
    const std::uint64_t seed = core::mix(world.docking.variation, spawn_index);
    enemies.tags.push_back({recruit.archetype, spawn_index, take_slot(enemies), recruit.elite});
    enemies.kinds.push_back(&kind);
    enemies.facings.push_back(recruit.facing);
    enemies.intents.emplace_back();
    enemies.fighters.push_back(new_fighter(world, kind, recruit.elite, seed));
    enemies.engaged.push_back(0);
    enemies.wounded.push_back(0);
    enemies.minds.push_back(new_mind(world, kind, recruit, *at, seed));
    enemies.wakefulness.push_back(ai::Wakefulness::awake);
    enemies.animations.push_back({resting_clip(kind, enemies.minds.back().phase)});
    enemies.by_spawn_index.push_back(id);
    enemies.sorter.reserve(enemies.tags.capacity());
    enemies.free_slots.reserve(enemies.tags.capacity());
    ++enemies.living;
    world.table.place(id, enemies.bodies.add({*at, kind.half_size, id}, kind.hover));
    return id;
}

void clear_enemies(World& world) {
    world.enemies = {};
    world.enemies.bodies.grid.reset(world.map.width(), world.map.height());
    world.table.clear();
    world.fight = {.next_attack_id = world.fight.next_attack_id};
    world.charmed.clear();
    // Enough for a large fight, so that its first ticks do not allocate one after another.
    constexpr std::size_t usual_attacks = 512;
    for (combat::Frame& frame : world.fight.frames) {
        frame.hazards.reserve(usual_attacks);
    }
    world.fight.deliveries.reserve(usual_attacks);
    world.events.reserve(usual_attacks);
}

void tidy_enemies(World& world) {
    const bool removed = remove_the_dead(world);
    const bool sorted = world.now.count % ticks_between_sorts == 0 && sort_by_cell(world.enemies);
    if (removed || sorted) {
        reindex(world);
    }
}

} // namespace skerry::sim
