#include "tests/gear/outfitter.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

TEST_CASE("a fault in a purchase is reported with its file, its line and its cause") {
    for (const auto& fault : std::to_array<std::pair<const char*, const char*>>({
             {R"("wepon": {})", "weapon"},
             {R"("weapon": { "model": "plan" })", "plain"},
             {R"("weapon": {}, "slot": "Hand")", R"(its slot is "Weapon")"},
             {R"("form": { "of": "too" }, "powers": [{ "on": "cast", "damage": 1 }])", "two"},
             {R"("form": { "of": "two" })", "first power must have"},
             {R"("form": { "of": "two" }, "powers": [{ "on": "kill", "damage": 1 }])",
              "first power must have"},
             {R"("bonus": { "hp": 1 }, "needs": ["nothing"])", "nothing"},
             {R"("bonus": { "hp": 1 }, "needs": ["probe"])", "circle"},
             {R"("powers": [{ "on": "kil", "damage": 1 }])", "kill"},
             {R"("powers": [{ "on": "kill" }])", "does nothing"},
             {R"("powers": [{ "on": "kill", "shove": 2 }])", "only a hit that hurts"},
             {R"("powers": [{ "on": "kill", "damage": 1, "pierces": true }])", R"(is for the kind "shot")"},
             {R"("powers": [{ "on": "kill", "damage": 1, "reach": 500 }])", "16"},
         })) {
        Outfitter arena;
        arena.stock("probe", fault.first);
        const std::string problems = arena.read();
        INFO(problems);
        CHECK(problems.find("purchases/probe.json:2") != std::string::npos);
        CHECK(problems.find(fault.second) != std::string::npos);
    }
}

TEST_CASE_FIXTURE(Outfitter, "a purchase cannot be both a weapon and a dodge") {
    stock("probe", R"("weapon": {}, "dodge": {})");
    CHECK(read().find("only one of") != std::string::npos);
}

TEST_CASE_FIXTURE(Outfitter, "a purchase that is withdrawn, or whose technique players lack, locks nothing") {
    files.bytes["purchases/gone.json"] = R"({ "sold": false })";
    stock("form", R"("form": { "of": "three" }, "powers": [{ "on": "cast", "damage": 1 }])");
    stock("last", R"("bonus": { "hp": 1 }, "needs": ["gone", "form"])");
    content.player_techniques = 2;
    CHECK(read() == "");
    REQUIRE(content.purchases.size() == 1);
    CHECK(content.purchases[0].needs.empty());
}

TEST_CASE_FIXTURE(Outfitter, "a purchase belongs to no earlier chapter than what it needs") {
    stock("a", R"("bonus": { "hp": 1 }, "needs": ["b"])");
    stock("b", R"("bonus": { "hp": 1 }, "needs": ["c", "free"])");
    stock("c", R"("bonus": { "hp": 1 }, "chapter": 3)");
    stock("free", R"("bonus": { "hp": 1 })");
    REQUIRE(read() == "");
    for (const content::Purchase& purchase : content.purchases) {
        CHECK_MESSAGE(purchase.chapter == (purchase.id == "free" ? 0 : 2), purchase.id);
    }
}

TEST_CASE("a building with no room at its place moves, and one with no room at all has no site") {
    const std::vector<content::Building> buildings{
        {.offset = at(-20, 0)}, {.offset = at(3, 0)}, {.offset = at(0, 9)}};
    world::TileMap map(12, 12, Tile::floor);
    CHECK(building_sites(buildings, map, at(4, 1)) == std::vector<std::optional<Vec2>>(3));
    map.fill(world::TileRect{0, 0, 8, 2}, Tile::home);
    CHECK(building_sites(buildings, map, at(4, 1)) ==
          std::vector<std::optional<Vec2>>{at(1, 1), at(7, 1), std::nullopt});
}

} // namespace skerry::test
