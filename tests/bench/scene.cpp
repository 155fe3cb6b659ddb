#include "tests/bench/scene.hpp"

#include "server/sim/world.hpp"

#include <fmt/format.h>

#include <cmath>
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

int side_for(int enemies) {
    return static_cast<int>(std::ceil(std::sqrt(enemies * area_per_enemy)));
}

/// One short wall in each square of the map, turned by turns, and on a line that no player's circle starts
/// on.
std::vector<world::TileRect> walls_for(SceneKind kind, int side) {
    std::vector<world::TileRect> walls;
    for (int y = 4; is_mixed(kind) && y + wall_length < side; y += wall_spacing) {
        for (int x = 4; x + wall_length < side; x += wall_spacing) {
            const bool upright = (x + y) / wall_spacing % 2 == 0;
            walls.push_back({x, y, x + (upright ? 1 : wall_length), y + (upright ? wall_length : 1)});
        }
    }
    return walls;
}

/// The centres of the outer squares of a three-by-three board, or for an idle scene a line down its margin.
Vec2 hub_of(SceneKind kind, int side, int player) {
    if (is_idle(kind)) {
        return {(side + idle_margin) * one_u - 2 * circuit_radius, (2 * player + 1) * side * one_u / 16};
    }
    const int square = player < 4 ? player : player + 1;
    return {(2 * (square % 3) + 1) * side * one_u / 6, (2 * (square / 3) + 1) * side * one_u / 6};
}

std::vector<const enemy::defs::Enemy*> cast_for(SceneKind kind, const content::Content& content) {
    std::vector<const enemy::defs::Enemy*> cast;
    for (const enemy::defs::Enemy& enemy : content.enemies) {
        if (is_mixed(kind) || enemy.id == "rusher") {
            cast.push_back(&enemy);
        }
    }
    return cast;
}

/// Seeded places, clear of walls and of each other.
std::vector<world::Body> scatter(const world::TileMap& map, std::span<const enemy::defs::Enemy* const> cast,
                                 int enemies) {
    enemy::motion::Bodies placed;
    placed.grid.reset(map.width(), map.height());
    std::vector<world::Body> bodies;
    Random random{1};
    while (std::ssize(bodies) < enemies) {
        const Length x = random.below(std::int64_t{map.width()} * one_u);
        const world::Body body{{x, random.below(std::int64_t{map.height()} * one_u)},
                               cast[bodies.size() % cast.size()]->half_size};
        bool clear = map.fits(body.at, body.half_size, world::blocks_walker);
        placed.grid.near(body.at, body.half_size, [&](enemy::Index i) {
            clear = clear && !world::overlap(body.at, placed.at[i], body.half_size + placed.half_size[i]);
        });
        if (clear) {
            placed.add(body, 0);
            bodies.push_back(body);
        }
    }
    return bodies;
}

/// Detection and leash span the map. A healer keeps its own, or it would weigh up every friend on the map.
std::string_view overrides_for(SceneKind kind, const enemy::defs::Enemy& enemy) {
    const bool seeks_friends = std::ranges::count(enemy.behaviors, enemy::defs::TargetKind::friendly,
                                                  &enemy::defs::Behavior::target) > 0;
    return is_idle(kind) || seeks_friends ? ""
                                          : R"(, "set": { "detection_range": 1024, "leash_radius": 1024 })";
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
    const content::Loaded data = content::load(content::read_data());
    if (!data.content) {
        throw std::runtime_error(document::text_of(data.problems));
    }
    const int side = side_for(enemies);
    world::TileMap map(side, side, world::Tile::floor);
    std::string walls;
    for (const world::TileRect& wall : walls_for(kind, side)) {
        map.fill(wall, world::Tile::wall);
        walls += fmt::format("[{}, {}, {}, {}], ", wall.x0, wall.y0, wall.x1, wall.y1);
    }
    std::string text = fmt::format("{{\n\"seed\": 1, \"seconds\": 60,\n"
                                   "\"arena\": {{ \"size\": [{}, {}], \"walls\": [{}] }},\n\"players\": [\n",
                                   is_idle(kind) ? side + idle_margin : side, side, walls);
    for (int player = 0; std::cmp_less(player, scene_players); ++player) {
        Vec2 at = hub_of(kind, side, player);
        while (kind == SceneKind::mixed && !map.fits(at, one_u, world::blocks_player)) {
            at += {one_u, one_u};
        }
        text += fmt::format("{{ \"at\": [{}, {}], \"invulnerable\": true, \"bodiless\": true }},\n",
                            core::to_u(at.x), core::to_u(at.y));
    }
    const std::vector<const enemy::defs::Enemy*> cast = cast_for(kind, *data.content);
    text += "],\n\"enemies\": [\n";
    for (std::size_t i = 0; const world::Body& body : scatter(map, cast, enemies)) {
        const enemy::defs::Enemy& enemy = *cast[i++ % cast.size()];
        text += fmt::format("{{ \"id\": \"{}\", \"at\": [{}, {}]{} }},\n", enemy.id, core::to_u(body.at.x),
                            core::to_u(body.at.y), overrides_for(kind, enemy));
    }
    return text + "]\n}\n";
}

Scene::Scene(SceneKind kind, int enemies) : kind_(kind), scenario_(load_scene(kind, enemies)) {
    restart();
}

void Scene::restart() {
    world_ = sim::make_world(scenario_.content, scenario_.setup);
}

Ticks Scene::lead_in() const {
    switch (kind_) {
    case SceneKind::horde: return Ticks::from_seconds(20);
    case SceneKind::mixed:
    case SceneKind::idle_mixed: return Ticks::from_seconds(5);
    default: return world::max_view_lag + one_tick;
    }
}

Ticks Scene::span() const {
    return kind_ == SceneKind::open ? Ticks{32} : Ticks{3200};
}

Vec2 Scene::course(std::size_t player, Ticks tick) const {
    const Angle round{static_cast<std::uint16_t>(std::int64_t{tick.count} * 65536 / lap_time.count)};
    return *scenario_.players[player].at + along(round, circuit_radius);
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
    return sim::step(*world_, input_, after);
}

} // namespace skerry::bench
