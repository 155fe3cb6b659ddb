#include "server/content/load.hpp"
#include "server/sim/world.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

// What the bundled lands promise.

namespace skerry::test {
namespace {

using world::TileAt;

const std::shared_ptr<const content::Content>& bundled_lands() {
    static const std::shared_ptr<const content::Content> content =
        content::load(content::read_data()).content;
    REQUIRE(content != nullptr);
    return content;
}

/// Whether a player can get from home to each tile, by ways that are at least two tiles wide.
std::vector<bool> reached_by_wide_ways(const content::Land& land) {
    const world::TileMap& map = land.map;
    std::vector<bool> corners(map.tiles().size());
    std::vector<bool> reached(map.tiles().size());
    for (std::vector<TileAt> frontier{world::tile_of(land.home)}; !frontier.empty();) {
        const auto [x, y] = frontier.back();
        frontier.pop_back();
        if (!map.fits({x * one_u, y * one_u}, 900, world::blocks_player) || corners[y * map.width() + x]) {
            continue;
        }
        corners[y * map.width() + x] = true;
        for (const std::int32_t row : {y - 1, y}) {
            reached[row * map.width() + x - 1] = true;
            reached[row * map.width() + x] = true;
        }
        frontier.insert(frontier.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
    }
    return reached;
}

/// The land with nothing on it but its largest horde, which comes at once for a player who stands where its
/// own cue would find them.
struct LargestHorde {
    sim::WorldPtr world;

    explicit LargestHorde(const content::Land& bundled) {
        const auto content = std::make_shared<content::Content>(*bundled_lands());
        content->lands = {bundled};
        content::Land& land = content->lands.front();
        content::LandEvent horde =
            *std::ranges::max_element(land.events, {}, &content::LandEvent::most_enemies);
        const content::LandEvent& cue = horde.of ? land.events[*horde.of] : horde;
        const Vec2 stand = cue.at.value_or(land.home + Vec2{40 * one_u, 0});
        horde.on = content::LandCue::time;
        horde.of.reset();
        horde.delay = {};
        land.events = {horde};
        land.guards.clear();
        land.placements.clear();
        world = sim::make_world(content, {.land = land.id});
        sim::step(*world, {{sim::Join{{}, stand}}});
    }

    std::ptrdiff_t after_the_player() const {
        return std::ranges::count(world->enemies.minds, world->players[0].id, &enemy::ai::Mind::target);
    }
    std::ptrdiff_t telegraphs() const {
        return std::ranges::count(world->enemies.minds, world::Phase::telegraph, &enemy::ai::Mind::phase);
    }
};

} // namespace

TEST_CASE("players can walk to every node, box, room, post and placed enemy of every land") {
    for (const content::Land& land : bundled_lands()->lands) {
        const std::vector<bool> reached = reached_by_wide_ways(land);
        const auto check = [&](TileAt tile) {
            CHECK_MESSAGE(reached[tile.y * land.map.width() + tile.x], land.id, " ", tile.x, ", ", tile.y);
        };
        for (const world::PropEntry& prop : land.props) {
            check(world::tile_of(prop.at));
        }
        for (const content::Room& room : land.rooms) {
            check({room.area.x0, room.area.y0});
        }
        for (const content::SpawnPoint& post : land.spawn_points) {
            check(world::tile_of(post.at));
        }
        for (const content::Placement& placed : land.placements) {
            check(world::tile_of(placed.at));
        }
    }
}

TEST_CASE("the nodes of the first three lands are where stored saves know them to be") {
    const std::map<std::string, std::vector<TileAt>> released{{"gull_shoal",
                                                               {{38, 6},
                                                                {58, 6},
                                                                {63, 10},
                                                                {47, 12},
                                                                {28, 14},
                                                                {21, 16},
                                                                {67, 16},
                                                                {67, 22},
                                                                {22, 23},
                                                                {27, 24},
                                                                {47, 27},
                                                                {63, 29},
                                                                {37, 32},
                                                                {58, 32}}},
                                                              {"reedmire",
                                                               {{59, 5},
                                                                {41, 6},
                                                                {71, 6},
                                                                {34, 7},
                                                                {73, 7},
                                                                {22, 20},
                                                                {55, 20},
                                                                {77, 20},
                                                                {27, 26},
                                                                {39, 26},
                                                                {77, 26},
                                                                {22, 27},
                                                                {41, 41},
                                                                {59, 41}}},
                                                              {"drowned_keep",
                                                               {{51, 4},
                                                                {36, 9},
                                                                {44, 9},
                                                                {56, 9},
                                                                {63, 9},
                                                                {80, 13},
                                                                {22, 19},
                                                                {30, 22},
                                                                {80, 22},
                                                                {23, 26},
                                                                {80, 31},
                                                                {36, 35},
                                                                {44, 35},
                                                                {56, 35},
                                                                {63, 35},
                                                                {51, 40}}}};
    for (const auto& [id, tiles] : released) {
        const std::vector<world::PropEntry>& props = bundled_lands()->find_land(id)->props;
        for (const TileAt tile : tiles) {
            const auto prop = std::ranges::find(props, world::centre_of(tile), &world::PropEntry::at);
            CHECK_MESSAGE((prop != props.end() && prop->kind == world::PropKind::node), id);
        }
    }
}

TEST_CASE("each land has a look, a roster and a twist of its own, and dozens of enemies") {
    std::set<std::pair<world::Ground, world::Weather>> looks;
    std::set<std::set<std::string>> rosters;
    std::set<std::string> twists;
    const std::vector<content::Land>& lands = bundled_lands()->lands;
    for (const content::Land& land : lands) {
        INFO(land.id);
        const sim::WorldPtr world = sim::make_world(bundled_lands(), {.land = land.id});
        std::set<std::string> roster;
        for (const enemy::defs::Enemy* kind : world->enemies.kinds) {
            roster.insert(kind->id);
        }
        CHECK(world->enemies.living >= 36);
        CHECK_FALSE(land.events.empty());
        CHECK_FALSE(land.scenery.empty());
        looks.emplace(land.ground, land.weather);
        rosters.insert(roster);
        twists.insert(land.twist);
    }
    CHECK(lands.size() >= 8);
    CHECK(looks.size() == lands.size());
    CHECK(rosters.size() == lands.size());
    CHECK(twists.size() == lands.size());
}

TEST_CASE("a horde sets a thousand enemies on a player at once, and shows them one telegraph at a time") {
    std::int32_t hordes = 0;
    std::int32_t first_chapter = INT32_MAX;
    for (const content::Land& land : bundled_lands()->lands) {
        if (!land.has_horde()) {
            continue;
        }
        INFO(land.id);
        const LargestHorde horde(land);
        bool warned = false;
        while ((horde.after_the_player() < 1000 || !warned) && horde.world->now < one_second * 8) {
            sim::step(*horde.world, {});
            REQUIRE(horde.telegraphs() <= 1);
            warned = warned || horde.telegraphs() == 1;
        }
        CHECK(horde.after_the_player() >= 1000);
        CHECK(warned);
        ++hordes;
        first_chapter = std::min(first_chapter, land.chapters->min);
    }
    CHECK(hordes >= 2);
    CHECK(first_chapter == 0);
}

} // namespace skerry::test
