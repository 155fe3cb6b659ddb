#include "tests/scenario/running.hpp"
#include "tests/support/process.hpp"

using namespace skerry;

namespace {

std::string in_arena(const std::string& keys) {
    return R"({"arena": {"size": [40, 30], "walls": [[10, 0, 11, 12]], "home": [[0, 0, 4, 30]]},)" + keys +
           "}";
}

void check_error(const std::string& text, const std::string& words) {
    const scenario::Loaded loaded = test::read_scenario(text);
    CHECK_FALSE(loaded.scenario);
    CHECK_MESSAGE(test::contains(text_of(loaded.problems), words), text_of(loaded.problems));
}

sim::Report run_until(scenario::Runner& runner, double seconds) {
    while (sim::tick_of(runner.world()) < Ticks::from_seconds(seconds)) {
        runner.step();
    }
    return sim::report(runner.world());
}

} // namespace

TEST_CASE("an arena is floor with the rectangles laid over it") {
    const scenario::Scenario fight = test::valid_scenario(in_arena(""));
    const content::Land& arena = *fight.content->find_land(fight.setup.land);
    CHECK_FALSE(arena.departs);
    CHECK(arena.map.at({10, 11}) == world::Tile::wall);
    CHECK(arena.map.at({10, 12}) == world::Tile::floor);
    CHECK(arena.map.at({11, 0}) == world::Tile::floor);
    CHECK(arena.map.at({3, 29}) == world::Tile::home);
    CHECK(arena.map.under(arena.home) == world::Tile::home);
}

TEST_CASE("a rectangle that covers no tile, and an event after the end, are warned of") {
    const scenario::Loaded loaded = test::read_scenario(R"({
        "seconds": 2, "arena": {"size": [20, 20], "walls": [[10, 0, 10, 12]]},
        "players": [{}], "enemies": [{"id": "rusher", "at": [5, 5]}],
        "events": [{"t": 2, "damage": {"enemy": 0, "amount": 1}}, {"t": 3, "damage": {"enemy": 0, "amount": 1}}]})");
    CHECK(loaded.scenario);
    CHECK_EQ(loaded.problems.size(), 2);
    CHECK(test::contains(text_of(loaded.problems), "arena.walls[0]: this covers no tile"));
    CHECK(test::contains(text_of(loaded.problems), "events[1].damage.enemy: this never happens"));
    check_error(R"({"arena": {"size": [20, 20], "walls": [[1, 2], [1, 2, 3, "x"], 4]}})", "arena.walls[0]");
}

TEST_CASE("equal overrides share one definition, and leave the file's own alone") {
    const scenario::Runner runner(test::valid_scenario(in_arena(R"("enemies": [
        {"id": "spacer", "at": [20, 5], "set": {"hp": 500, "attacks": {"throw": {"cooldown": 1}}}},
        {"id": "spacer", "at": [20, 10], "set": {"attacks": {"throw": {"cooldown": 1.0}}, "hp": 500}},
        {"id": "spacer", "at": [20, 15], "set": {"hp": 501}},
        {"id": "spacer", "at": [20, 20]}])")));
    const std::vector<sim::EnemyReport> enemies = sim::report(runner.world()).enemies;
    REQUIRE_EQ(enemies.size(), 4);
    CHECK(enemies[0].definition == enemies[1].definition);
    CHECK_EQ(enemies[0].definition->id, "spacer");
    CHECK(enemies[0].definition->attacks[0].cooldown == one_second);
    CHECK(enemies[0].definition->attacks[0].effect.kind == enemy::defs::AttackKind::lob);
    CHECK_EQ(enemies[2].hp, 501);
    CHECK_EQ(enemies[3].hp, 40);
}

TEST_CASE("a script walks, dodges, holds strike and casts at its times") {
    scenario::Runner runner(test::valid_scenario(in_arena(R"("players": [{"at": [20, 15], "script": [
            {"t": 4, "dodge": 90}, {"t": 2, "move_to": [25, 15]}, {"t": 5, "strike": 0, "hold": 1},
            {"t": 7, "cast": 0, "technique": "charm"}]}],
        "enemies": [{"id": "bulwark", "at": [27, 18.2], "set": {"behaviors": [{"name": "stand"}]}}])")));
    CHECK(run_until(runner, 1.9).players[0].at == Vec2{20'000, 15'000});
    CHECK(within(run_until(runner, 3.5).players[0].at, {25'000, 15'000}, 5));
    CHECK(run_until(runner, 4).players[0].stance == world::Stance::dodging);
    CHECK(within(run_until(runner, 4.9).players[0].at, {25'000, 18'200}, 20));
    CHECK_EQ(run_until(runner, 6.9).enemies[0].hp, 160 - 3 * 12);
    CHECK(run_until(runner, 8).enemies[0].statuses.has(world::Status::charm));
}

TEST_CASE("on a land, an event's enemy is one of the scenario's own and not a guard") {
    scenario::Runner runner(test::valid_scenario(R"({"land": "gull_shoal", "cycle": 2,
        "players": [{"at": [23.5, 19.5]}], "enemies": [{"id": "warden", "at": [20.5, 19.5]}],
        "events": [{"t": 0, "damage": {"enemy": 0, "amount": 100}}]})"));
    const sim::Report world = run_until(runner, 0.1);
    CHECK_EQ(world.cycle, 2);
    CHECK_GT(world.enemies.size(), 5);
    for (const sim::EnemyReport& enemy : world.enemies) {
        CHECK_EQ(enemy.hp < enemy.max_hp, enemy.definition->id == "warden");
    }
}

TEST_CASE("a seed keeps all 64 bits") {
    CHECK_EQ(test::valid_scenario(in_arena(R"("seed": 18446744073709551613)")).setup.seed, UINT64_MAX - 2);
}

TEST_CASE("a scenario's faults name their key and the fix") {
    check_error("{}", R"(needs an "arena" or a "land")");
    check_error(in_arena(R"("land": "reedmire")"), "only one of them");
    check_error(R"({"land": "reedmir"})", R"(did you mean "reedmire"?)");
    check_error(in_arena(R"("enemies": [{"id": "rushr", "at": [20, 5]}])"),
                R"(enemies[0].id: there is no enemy "rushr")");
    check_error(in_arena(R"("enemies": [{"id": "rusher", "at": [2, 5]}])"), "on home");
    check_error(in_arena(R"("enemies": [{"id": "rusher", "at": [10.5, 5]}])"), "in a wall");
    check_error(in_arena(R"("enemies": [{"id": "rusher", "at": [50, 5]}])"), "off the map");
    check_error(in_arena(R"("enemies": [{"id": "rusher", "at": [20, 5], "leader": 0}])"), "another enemy");
    check_error(in_arena(R"("enemies": [{"id": "rusher", "at": [20, 5], "set": {"hpp": 1}}])"),
                R"(fight.json:1: error: enemies[0].set.hpp: unknown key; did you mean "hp"?)");
    check_error(in_arena(R"("players": [{"at": [10.5, 5]}])"), "no player can stand");
    check_error(in_arena(R"("players": [{"script": [{"t": 0, "cast": 0, "technique": "frost_cone"}]}])"),
                "no players' technique");
    check_error(in_arena(R"("players": [{}], "events": [{"t": 1, "damage": {"enemy": 0, "amount": 1}}])"),
                R"("enemies" lists 0)");
}

TEST_CASE("a faulty entry of a list does not shift the indexes of those after it") {
    const scenario::Loaded loaded = test::read_scenario(in_arena(R"("players": [7, {}],
        "enemies": [{"id": "rusher"}, {"id": "rusher", "at": [20, 5], "leader": 2}, {"id": "rusher", "at": [22, 5]}],
        "events": [{"t": 1, "damage": {"enemy": 2, "amount": 1, "by": 1}}])"));
    CHECK_MESSAGE(loaded.problems.size() == 2, text_of(loaded.problems));
}

TEST_CASE("an enemy with no room anywhere near its post is refused, and never left out") {
    check_error(
        R"({"arena": {"size": [6, 6]}, "enemies": [{"id": "rusher", "at": [3, 3], "set": {"half_size": 4}}]})",
        "no room for 1 of these");
    CHECK(
        test::read_scenario(R"({"arena": {"size": [9, 9]}, "enemies": [{"id": "warden", "at": [0.5, 0.5]}]})")
            .scenario);
}

TEST_CASE("a heap of enemies that never move is refused if there is no floor for them all") {
    const auto heap_of = [](int count) {
        return R"({"arena": {"size": [60, 60]}, "crowds": [{"at": [30, 30], "of": [{"id": "urchin"}], "count": )" +
               std::to_string(count) + "}]}";
    };
    CHECK(test::read_scenario(heap_of(100)).scenario);
    check_error(heap_of(600), "crowds: there is no room for");
}

TEST_CASE("a scenario may list thousands of enemies one by one") {
    constexpr std::size_t count = 16384;
    std::string enemies;
    for (std::size_t i = 0; i < count; ++i) {
        enemies += R"({"id": "rusher", "set": {"hp": 9}, "at": [)" + std::to_string(1 + i % 128) + ", " +
                   std::to_string(1 + i / 128) + "]},";
    }
    const scenario::Scenario fight =
        test::valid_scenario(R"({"arena": {"size": [130, 130]}, "enemies": [)" + enemies + "]}");
    const std::vector<content::Placement>& placements =
        fight.content->find_land(fight.setup.land)->placements;
    CHECK_EQ(placements.size(), count);
    CHECK(placements.front().enemy == placements.back().enemy);
}

TEST_CASE("a scenario may have as many enemies as can live, and no more") {
    const auto with_crowd = [](std::size_t count) {
        return R"({"arena": {"size": [1024, 1024]}, "enemies": [{"id": "rusher", "at": [1, 1]}],
                   "crowds": [{"of": [{"id": "rusher"}], "count": )" +
               std::to_string(count) + "}]}";
    };
    const scenario::Scenario fight = test::valid_scenario(with_crowd(core::max_living_enemies - 1));
    CHECK_EQ(fight.content->find_land(fight.setup.land)->placements.size(), core::max_living_enemies);
    check_error(with_crowd(core::max_living_enemies),
                "crowds[0].count: this makes 131073 enemies in all; keep to 131072");
    check_error(with_crowd(core::max_living_enemies + 1), "from 1 to 131072");
}

TEST_CASE("a crowd takes its kinds in turn, and is scattered over its area clear of walls and of everyone") {
    scenario::Runner runner(test::valid_scenario(in_arena(R"("players": [{"at": [35, 25]}],
        "enemies": [{"id": "warden", "at": [14, 6]}],
        "crowds": [{"count": 40, "area": [6, 2, 20, 14],
                    "of": [{"id": "rusher", "set": {"hp": 7}}, {"id": "spacer", "overlays": ["swift"]}]},
                   {"count": 3, "at": [30, 20], "of": [{"id": "rusher"}]}],
        "events": [{"t": 0, "damage": {"enemy": 43, "amount": 5}}])")));
    const sim::Report start = sim::report(runner.world());
    REQUIRE_EQ(start.enemies.size(), 44);
    for (std::size_t i = 1; i <= 40; ++i) {
        const sim::EnemyReport& one = start.enemies[i];
        CHECK((i % 2 == 1 ? one.hp == 7 : one.overlays.size() == 1));
        CHECK(world::TileRect{6, 2, 20, 14}.holds(world::tile_of(one.at)));
        CHECK(start.land->map.fits(one.at, one.definition->half_size, world::blocks_walker));
        CHECK(std::ranges::none_of(std::span(start.enemies).first(i), [&](const sim::EnemyReport& other) {
            return world::overlap(one.at, other.at, one.definition->half_size + other.definition->half_size);
        }));
    }
    CHECK(start.enemies[41].at == Vec2{30'000, 20'000});
    CHECK(start.enemies[43].at == start.enemies[41].at);
    CHECK_EQ(run_until(runner, 0.1).enemies[43].hp, 25);
}

TEST_CASE("a crowd's faults name their key and the fix") {
    const auto crowd = [](const std::string& keys) {
        return in_arena(R"("crowds": [{"count": 50, )" + keys + "}]");
    };
    const std::string rushers = R"("of": [{"id": "rusher"}], )";
    check_error(crowd(rushers + R"("area": [20, 5, 23, 8])"), "crowds[0].count: there is room for only");
    check_error(crowd(rushers + R"("area": [100, 100, 200, 200])"), "room for only 0 of these");
    check_error(crowd(rushers + R"("area": [20, 5, 20, 5])"), "crowds[0].area: this has no floor");
    check_error(crowd(rushers + R"("at": [10.5, 5])"), "in a wall");
    check_error(crowd(rushers + R"("at": [20, 5], "area": [20, 5, 23, 8])"), "not both");
    check_error(crowd(R"("of": [{"id": "rushr"}])"), R"(crowds[0].of[0].id: there is no enemy "rushr")");
    check_error(crowd(R"("of": [])"), "crowds[0].of");
    check_error(crowd(R"("of": [7])"), "crowds[0].of[0]");
}
