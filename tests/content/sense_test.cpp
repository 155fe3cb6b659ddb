#include "tests/content/overlay.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

Files density(const std::string& bands) {
    return {{"enemy-ai.json", R"({"guard_density_by_band": {)" + bands + "}}"}};
}

Files land_with(const std::string& keys) {
    return {{"lands/probe.json", R"({"dock": 1, "guards": [{"members": {"rusher": 1}}], "map": [
        "~~~~~~~~~~",
        "....#####~",
        "....+...#~",
        "....#####~"],
        )" + keys + "}"}};
}

std::string post(const std::string& band, const std::string& at) {
    return R"({"approach": "a", "band": ")" + band + R"(", "at": )" + at + "},";
}

std::string deep_post() {
    return "\"spawn_points\": [" + post("deep", "[2, 2]") + "],";
}

} // namespace

TEST_CASE("falling density is refused, and so is a band more than 1 from its default") {
    CHECK(problems_with(density(R"("shore": [1, 2], "mid": [2, 3], "deep": [3, 4])")) == "");
    CHECK(contains(problems_with(density(R"("shore": [1, 2], "mid": [0, 1])")),
                   "error: guard_density_by_band.mid: density falls"));
    CHECK(contains(problems_with(density(R"("mid": [2, 3], "deep": [1, 2])")),
                   "error: guard_density_by_band.deep: density falls"));
    CHECK(load_with(density(R"("deep": [2, 5])")).content == nullptr);
}

TEST_CASE("a fauna drop table is refused, an inherited one too") {
    CHECK(problems_with(probe_with(R"("fauna": true)")) == "");
    CHECK(contains(problems_with(probe_with(R"("fauna": true, "drops": [{}])")),
                   "probe.json:3: error: drops: fauna drops nothing"));
    CHECK(contains(problems_with(probe_with(R"("fauna": true, "extends": "rusher")")),
                   "probe.json:3: error: fauna: fauna drops nothing"));
}

TEST_CASE("a land with no more deep spawn points than shore ones loads with a loud warning") {
    const std::string even = "\"spawn_points\": [" + post("shore", "[1, 2]") + post("deep", "[2, 2]");
    CHECK(contains(problems_with(land_with(even + "]")), "warning: spawn_points: TOO FEW DEEP SPAWN POINTS"));
    CHECK(load_with(land_with(even + "]")).content != nullptr);
    CHECK(problems_with(land_with(even + post("deep", "[3, 2]") + "]")) == "");
}

TEST_CASE("an approach that only one spawn point names is taken for a slip") {
    const std::string stray = R"({"approach": "A ", "band": "deep", "at": [1, 2]})";
    CHECK(contains(
        problems_with(
            land_with("\"spawn_points\": [" + post("deep", "[2, 2]") + post("deep", "[3, 2]") + stray + "]")),
        R"(warning: spawn_points[2].approach: no other spawn point is on the approach "A "; did you mean "a"?)"));
}

TEST_CASE("a post in a wall, in water or off the map is refused") {
    CHECK(contains(problems_with(land_with("\"spawn_points\": [" + post("deep", "[4.5, 1.5]") + "]")),
                   "in a wall"));
    CHECK(contains(problems_with(land_with("\"spawn_points\": [" + post("deep", "[2, 0.5]") + "]")),
                   "in water"));
    CHECK(contains(problems_with(land_with("\"spawn_points\": [" + post("deep", "[900, 2]") + "]")),
                   "off the map"));
}

TEST_CASE("a room takes the gates in its walls, and is refused if it leaks or has nothing to send") {
    const content::Loaded loaded =
        load_with(land_with(deep_post() + R"("area": "shoal", "rooms": {"r": {"inside": [5, 2, 8, 3]}})"));
    REQUIRE(text_of(loaded.problems) == "");
    const content::Land& land = *loaded.content->find_land("probe");
    REQUIRE(land.rooms.at(0).gates.size() == 1);
    CHECK(land.map.at(land.rooms[0].gates[0]) == world::Tile::open_gate);
    CHECK(contains(problems_with(land_with(deep_post() +
                                           R"("area": "shoal", "rooms": {"r": {"inside": [5, 2, 7, 3]}})")),
                   "open at [7, 2]"));
    CHECK(contains(
        problems_with(land_with(deep_post() + R"("area": "moon", "rooms": {"r": {"inside": [5, 2, 8, 3]}})")),
        "waves would be empty"));
}

TEST_CASE("a behavior that can never be chosen is warned of, with the reason") {
    const auto warning = [](const std::string& behaviors) {
        return problems_with(
            probe_with(R"("attack": 1, "attacks": {"bite": {"kind": "arc", "range": [0, 2]}}, "behaviors": [
                {"name": "opener", "attack": "bite", "when": {"max_times": 1}},)" +
                       behaviors + R"({"name": "last"}])"));
    };
    CHECK(warning(R"({"name": "a", "attack": "bite"},)") == "");
    CHECK(contains(warning(R"({"name": "a"},)"),
                   R"(warning: behaviors[2]: "last" can never be chosen: "a" comes first)"));
    CHECK(warning(R"({"name": "a", "next": "last"},)") == "");
    CHECK(contains(
        warning(
            R"({"name": "a", "when": {"distance": {"max": 4}}}, {"name": "b", "when": {"distance": {"min": 3}}},)"),
        R"("last" can never be chosen: "a" or "b")"));
    CHECK(contains(warning(R"({"name": "a", "attack": "bite", "when": {"distance": {"min": 3}}},)"),
                   "outside the range of \"bite\""));
    CHECK(contains(warning(R"({"name": "a", "when": {"slot": "special"}},)"), "no attack is in the slot"));
    CHECK(contains(warning(R"({"name": "a", "when": {"equipment_ready": true}},)"), "can never be chosen"));
}

TEST_CASE("a window's length is warned of on a charge, whose run decides it") {
    CHECK(problems_with(probe_with(R"("extends": "rusher", "attacks": {"lunge": {"active": 0.2}})")) == "");
    CHECK(contains(problems_with(probe_with(R"("attacks": {"go": {"kind": "charge", "active": 0.2}})")),
                   "warning: attacks.go.active: has no effect"));
}

TEST_CASE("a distance that no behavior covers is warned of") {
    CHECK(contains(problems_with(probe_with(R"("behaviors": [{"name": "a", "when": {"distance": {"max": 4}}},
                                                            {"name": "b", "when": {"distance": {"min": 7}}}])")),
                   "probe.json:3: warning: behaviors: the distance from 4 to 7 is left uncovered"));
}

TEST_CASE("a variant inherits what it does not say, key by key, and each value keeps its own file") {
    const enemy::defs::Enemy probe =
        probe_in({{"enemies/probe.json",
                   R"({"extends": "spacer", "hp": 99, "attacks": {"throw": {"cooldown": 9}}})"}});
    CHECK(probe.hp == 99);
    CHECK(probe.attack == 12);
    CHECK(probe.attacks.at(0).cooldown == Ticks::from_seconds(9));
    CHECK(probe.attacks.at(0).effect.kind == enemy::defs::AttackKind::lob);
    CHECK(probe.behaviors.at(0).source.file == "enemies/spacer.json");
}

TEST_CASE("a variant takes a slot from inherited attacks only by giving that slot itself") {
    using enemy::defs::Slot;
    const auto slots = [](const std::string& attacks) {
        std::vector<Slot> found;
        const Files files{{"enemies/base.json", R"({"model": "rusher", "hp": 1, "attacks": {
                "a": {"slot": "primary"}, "b": {"slot": "primary"}}})"},
                          {"enemies/probe.json", R"({"extends": "base", "attacks": {)" + attacks + "}}"}};
        for (const enemy::defs::Attack& attack : probe_in(files).attacks) {
            found.push_back(attack.slot);
        }
        return found;
    };
    CHECK(slots(R"("b": {"cooldown": 2})") == std::vector{Slot::primary, Slot::primary});
    CHECK(slots(R"("c": {"slot": "primary"})") == std::vector{Slot::none, Slot::none, Slot::primary});
    CHECK(slots(R"("a": {"slot": "primary"})") == std::vector{Slot::primary, Slot::none});
}

TEST_CASE("an enemy's ranges come from enemy-ai.json unless it has its own, which may span the map") {
    Files files = probe_with(R"("leash_radius": 1024)");
    files["enemy-ai.json"] = R"({"aggro_radius": 9})";
    CHECK(probe_in(files).detection_range == 9000);
    CHECK(probe_in(files).leash_radius == 1024000);
}

} // namespace skerry::test
