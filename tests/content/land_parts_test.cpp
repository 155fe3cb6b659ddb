#include "tests/content/overlay.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

/// A small land with these keys on its line 4, and only the files that it needs.
content::Loaded islet_with(const std::string& keys) {
    Files files{{"home.json", R"({"start": [1, 1], "dock": 1, "map": ["..", ".."]})"},
                {"enemies/crab.json", R"({"model": "box", "hp": 4, "speed": 2,
                    "behaviors": [{"name": "go", "move": "chase"}]})"},
                {"lands/islet.json", R"({"dock": 1, "spawn_points": [],
                    "map": ["~~~~~~~~", "......#~", "...1...~", ".......~", "~~~~~~~~"],
                    "name": "Islet",
                    )" + keys + "}"}};
    for (const std::string id : {"box", "node"}) {
        files["models/" + id + ".json"] = R"({"look": [{"radii": [0.4, 0.4]}]})";
    }
    return content::load({files});
}

void check_islet_says(const std::string& keys, const std::string& words) {
    const std::string said = text_of(islet_with(keys).problems);
    const std::size_t found = said.find(words);
    REQUIRE_MESSAGE(found != std::string::npos, said);
    CHECK_MESSAGE(said.rfind("lands/islet.json:4:", found) != std::string::npos, said);
}

} // namespace

TEST_CASE("a land with none of the campaign's keys is offered in every chapter, and chapters count from 1") {
    const content::Loaded plain = islet_with(R"("order": 1)");
    REQUIRE(plain.content != nullptr);
    CHECK_FALSE(plain.content->lands[0].chapters.has_value());
    CHECK_FALSE(plain.content->lands[0].has_horde());
    const content::Loaded late =
        islet_with(R"("chapters": [2, 3], "events": {"swarm": {"on": "time", "enemies": {"crab": 100}}})");
    REQUIRE(late.content != nullptr);
    CHECK(late.content->lands[0].chapters == Range<std::int32_t>{1, 2});
    CHECK(late.content->lands[0].has_horde());
}

TEST_CASE("scenery is scattered over its own kind of tile, never on a node, and the same way each time") {
    const std::string keys =
        R"("scenery": [{"model": "box", "count": 3}, {"model": "node", "on": "wall", "count": 1},
                                            {"model": "node", "at": [7.5, 0.5], "facing": 90}])";
    const content::Loaded loaded = islet_with(keys);
    REQUIRE_MESSAGE(loaded.content != nullptr, text_of(loaded.problems));
    const content::Land& land = loaded.content->lands[0];
    REQUIRE(land.scenery.size() == 5);
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK(world::tile_of(land.scenery[i].at).y == 2);
        CHECK(world::tile_of(land.scenery[i].at) != world::tile_of(land.props[0].at));
    }
    CHECK(land.map.under(land.scenery[3].at) == world::Tile::wall);
    CHECK(land.scenery[4].at == Vec2{9500, 500});
    CHECK(islet_with(keys).content->lands[0].scenery == land.scenery);
}

TEST_CASE("scenery that cannot be laid is reported with its line") {
    const auto check = [](const std::string& entry, const std::string& words) {
        check_islet_says(R"("scenery": [)" + entry + "]", words);
    };
    check(R"({"model": "nod", "count": 1})", R"(did you mean "node"?)");
    check(R"({"model": "node"})", R"(either "at")");
    check(R"({"model": "node", "at": [40, 1]})", "off the map");
    check(R"({"model": "node", "on": "wall", "count": 2})", "room for only 1");
    check(R"({"model": "node", "count": 1}, {"model": "node", "count": 2048})", "at most 2048");
}

TEST_CASE("an event that cannot work is reported with its line") {
    const auto check = [](const std::string& event, const std::string& words) {
        check_islet_says(R"("events": {"tide": {)" + event + "}}", words);
    };
    check(R"("on": "enter")", R"(needs "at")");
    check(R"("on": "end")", R"(needs "of")");
    check(R"("on": "end", "of": "tide")", "cannot wait on itself");
    check(R"("on": "end", "of": "ebb"}, "ebb": {"on": "end", "of": "tide")", "in a circle");
    check(R"("on": "time", "until": "tid")", R"(did you mean "tide"?)");
    check(R"("on": "time", "hold": true)", R"("hold" needs)");
    check(R"("on": "time", "places": [[6.5, 1.5]])", "in a wall");
    check(R"("on": "time", "enemies": {"crabs": 2})", R"(did you mean "crab"?)");
    check(R"("on": "time", "enemies": {"crab": 5000})", "4096");
    check(R"("on": "time", "aim": "players", "enemies": {"crab": 2})", "for an attack alone");
    check(R"("on": "time", "attack": {"kind": "heal"})", "a kind that hurts");
    check(R"("on": "time", "attack": {"kind": "blast", "telegraph": 0.1})", "players need that long");
    check(R"("on": "harvest", "every": 3)", "has no effect");
}

} // namespace skerry::test
