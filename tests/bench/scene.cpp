#include "tests/bench/scene.hpp"

#include "server/sim/world.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace skerry::bench {
namespace {

constexpr int area_per_enemy = 8;
constexpr Length circuit_radius = 6 * one_u;
/// A lap in 10 s, which is 3.8 u a second: just slower than a rusher.
constexpr Ticks lap_time = Ticks::from_seconds(10);
/// In an idle scene the players have a strip of this width to themselves.
constexpr int idle_margin = 64;
constexpr int wall_spacing = 16;
constexpr int wall_length = 7;

/// The kinds that were bundled with release 0.1.0, so that a new enemy does not change what is measured.
constexpr auto mixed_cast =
    core::names("ape_gunner", "beam", "bigrig_combo", "box_mimic", "bulwark", "elver", "flyer_combo",
                "hopper", "mender", "mortar", "phase_boss", "poison_lily", "quad_machine", "quadruped",
                "roller", "rusher", "shooter", "shooter_leader", "skirmisher", "slime", "slime_drop",
                "slime_half", "spacer", "summoner", "two_attack", "two_attack_rare", "warden");
/// In `splitters`, one enemy in this many is killed on each tick.
constexpr std::uint32_t killed_one_in = 256;
/// In `heaps` and `crush` there are this many enemies to the square u.
constexpr double crush_density = 3;
constexpr int most_heaps = 256;

/// The ground that the enemies stand on. It is square, unless the largest map has no room for the margin.
world::TileAt field_for(SceneKind kind, int enemies) {
    const int side = static_cast<int>(std::ceil(std::sqrt(enemies * area_per_enemy)));
    return {std::min(side, world::max_map_size - (is_idle(kind) ? idle_margin : 0)), side};
}

/// One short wall in each square of the map, turned by turns, and on a line that no player's circle starts
/// on.
std::vector<world::TileRect> walls_for(SceneKind kind, world::TileAt field) {
    std::vector<world::TileRect> walls;
    for (int y = 4; is_mixed(kind) && y + wall_length < field.y; y += wall_spacing) {
        for (int x = 4; x + wall_length < field.x; x += wall_spacing) {
            const bool upright = (x + y) / wall_spacing % 2 == 0;
            walls.push_back({x, y, x + (upright ? 1 : wall_length), y + (upright ? wall_length : 1)});
        }
    }
    return walls;
}

/// The centres of the outer squares of a three-by-three board, or for an idle scene a line down its margin.
Vec2 hub_of(SceneKind kind, world::TileAt field, int player) {
    if (is_idle(kind)) {
        return {(field.x + idle_margin) * one_u - 2 * circuit_radius,
                (2 * player + 1) * field.y * one_u / 16};
    }
    const int square = player < 4 ? player : player + 1;
    return {(2 * (square % 3) + 1) * field.x * one_u / 6, (2 * (square / 3) + 1) * field.y * one_u / 6};
}

std::vector<std::string_view> cast_for(SceneKind kind) {
    if (is_mixed(kind)) {
        return {mixed_cast.begin(), mixed_cast.end()};
    }
    if (kind == SceneKind::summoners) {
        return {"summoner"};
    }
    return {kind == SceneKind::splitters ? "slime" : "rusher"};
}

/// Detection and leash span the map. A healer keeps its own, or it would weigh up every friend on the map.
std::string overrides_for(SceneKind kind, std::string_view id) {
    if (is_idle(kind) || id == "mender") {
        return "";
    }
    // A call that cannot be interrupted would wait for its target's slot, and so only eight would call at
    // once.
    const std::string_view calls =
        kind == SceneKind::summoners
            ? R"(, "attacks": { "call": { "range": [0, 256], "interruptible": true } })"
            : "";
    return fmt::format(R"(, "set": {{ "detection_range": 1024, "leash_radius": 1024{} }})", calls);
}

/// One of `count` points of a square lattice in the middle of the field, which has `enemies` on it in all.
std::string lattice_point(world::TileAt field, int enemies, int count, int number) {
    const int across = static_cast<int>(std::ceil(std::sqrt(count)));
    const double side = std::sqrt(enemies / crush_density);
    const std::div_t place = std::div(number, across);
    return fmt::format("[{:.2f}, {:.2f}]", (field.x - side) / 2 + side * place.rem / across,
                       (field.y - side) / 2 + side * place.quot / across);
}

std::string crowd_text(SceneKind kind, int count, std::string_view where) {
    std::string text = fmt::format("{{ \"count\": {}, {}, \"of\": [\n", count, where);
    for (const std::string_view id : cast_for(kind)) {
        text += fmt::format("{{ \"id\": \"{}\"{} }},\n", id, overrides_for(kind, id));
    }
    return text + "] },\n";
}

/// The scenario's key that has the enemies, with its value.
std::string enemies_text(SceneKind kind, world::TileAt field, int enemies) {
    std::string items;
    if (kind == SceneKind::crush) {
        for (int number = 0; number < enemies; ++number) {
            items +=
                fmt::format("{{ \"id\": \"rusher\", \"at\": {}{} }},\n",
                            lattice_point(field, enemies, enemies, number), overrides_for(kind, "rusher"));
        }
        return fmt::format("\"enemies\": [\n{}]", items);
    }
    if (kind == SceneKind::heaps) {
        const int heaps = std::min(enemies, most_heaps);
        for (int number = 0; number < heaps; ++number) {
            items += crowd_text(kind, (enemies + number) / heaps,
                                "\"at\": " + lattice_point(field, enemies, heaps, number));
        }
    } else {
        items = crowd_text(kind, enemies,
                           is_pile_up(kind) ? fmt::format(R"("at": [{}, {}])", field.x / 2, field.y / 2)
                                            : fmt::format(R"("area": [0, 0, {}, {}])", field.x, field.y));
    }
    return fmt::format("\"crowds\": [{}]", items);
}

scenario::Scenario load_scene(SceneKind kind, int enemies) {
    scenario::Loaded loaded = scenario::load_text(scenario_text(kind, enemies));
    if (!loaded.scenario) {
        throw std::runtime_error(document::text_of(loaded.problems));
    }
    return std::move(*loaded.scenario);
}

} // namespace

std::string scenario_text(SceneKind kind, int enemies) {
    if (enemies > most_enemies_in(kind)) {
        throw std::runtime_error(fmt::format("this scene has at most {} enemies", most_enemies_in(kind)));
    }
    const world::TileAt field = field_for(kind, enemies);
    world::TileMap map(field.x, field.y, world::Tile::floor);
    std::string walls;
    for (const world::TileRect& wall : walls_for(kind, field)) {
        map.fill(wall, world::Tile::wall);
        walls += fmt::format("[{}, {}, {}, {}], ", wall.x0, wall.y0, wall.x1, wall.y1);
    }
    std::string text = fmt::format("{{\n\"seed\": 1, \"seconds\": 60,\n"
                                   "\"arena\": {{ \"size\": [{}, {}], \"walls\": [{}] }},\n\"players\": [\n",
                                   is_idle(kind) ? field.x + idle_margin : field.x, field.y, walls);
    for (int player = 0; std::cmp_less(player, scene_players); ++player) {
        Vec2 at = hub_of(kind, field, player);
        while (kind == SceneKind::mixed && !map.fits(at, one_u, world::blocks_player)) {
            at += {one_u, one_u};
        }
        text += fmt::format("{{ \"at\": [{}, {}], \"invulnerable\": true, \"bodiless\": true }},\n",
                            core::to_u(at.x), core::to_u(at.y));
    }
    return text + "],\n" + enemies_text(kind, field, enemies) + "\n}\n";
}

Scene::Scene(SceneKind kind, int enemies) : kind_(kind), scenario_(load_scene(kind, enemies)) {
    restart();
}

void Scene::employ(const core::Crew& crew) {
    crew_ = &crew;
    sim::employ(*world_, crew);
}

void Scene::restart() {
    world_.reset();
    world_ = sim::make_world(scenario_.content, scenario_.setup);
    sim::employ(*world_, *crew_);
}

Ticks Scene::lead_in() const {
    switch (kind_) {
    case SceneKind::horde: return Ticks::from_seconds(20);
    case SceneKind::mixed:
    case SceneKind::idle_mixed: return Ticks::from_seconds(5);
    default: return is_pile_up(kind_) ? one_tick : world::max_view_lag + one_tick;
    }
}

Ticks Scene::span() const {
    return kind_ == SceneKind::open ? Ticks{32} : Ticks{3200};
}

Vec2 Scene::course(std::size_t player, Ticks tick) const {
    const Angle round{static_cast<std::uint16_t>(std::int64_t{tick.count} * 65536 / lap_time.count)};
    return *scenario_.players[player].at + along(round, circuit_radius);
}

void Scene::kill_and_replace() {
    const enemy::Enemies& enemies = world_->enemies;
    const std::vector<content::Placement>& placements = world_->docking.land->placements;
    const std::size_t count = placements.size() / killed_one_in + 1;
    Random random{core::mix(0, static_cast<std::uint64_t>(world_->now.count))};
    for (std::size_t k = 0; k < count; ++k) {
        input_.commands.emplace_back(
            sim::Damage{enemies.bodies.id[random.below(enemies.size())], Seat{}, 1000});
        if (enemies.living + k < placements.size()) {
            input_.commands.emplace_back(
                sim::Spawn{.enemy = placements.front().enemy, .at = placements.front().at});
        }
    }
}

std::span<const world::Event> Scene::step(const sim::PassListener& after) {
    input_.commands.clear();
    input_.inputs.clear();
    for (std::size_t i = 0; i < scene_players; ++i) {
        const auto seat = static_cast<Seat>(i);
        if (world_->now == Ticks{}) {
            input_.commands.emplace_back(scenario_.players[i].join(seat));
            continue;
        }
        world::Input input{.view_tick = sim::no_lag};
        world::walk_toward(input, course(i, world_->now) - world_->players[i].motion.at,
                           world_->tuning().player.rules.speed);
        input_.inputs.push_back({seat, input});
    }
    if (kind_ == SceneKind::splitters) {
        kill_and_replace();
    }
    return sim::step(*world_, input_, after);
}

} // namespace skerry::bench
