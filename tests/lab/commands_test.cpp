#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <sys/stat.h>

#include <set>
#include <sstream>

using namespace skerry::test;

namespace {

constexpr std::string_view example_scenario = R"({
  "seed": 7, "seconds": 20,
  "arena": { "size": [40, 30], "walls": [[10, 0, 11, 12]], "home": [[0, 0, 4, 30]] },
  "players": [
    { "at": [20, 15], "invulnerable": true,
      "script": [ { "t": 2, "move_to": [25, 15] }, { "t": 4, "dodge": 90 }, { "t": 5, "strike": 0 } ] }
  ],
  "enemies": [
    { "id": "shooter_leader", "at": [28, 15], "facing": 180 },
    { "id": "shooter", "at": [28, 18], "leader": 0, "set": { "hp": 500, "detection_range": 30 } }
  ],
  "events": [ { "t": 6, "damage": { "enemy": 0, "amount": 10, "element": "ice", "level": 9, "by": 0 } } ]
})";

std::vector<nlohmann::json> json_lines(const std::string& text) {
    std::vector<nlohmann::json> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(nlohmann::json::parse(line));
    }
    return lines;
}

void check_keys(const nlohmann::json& object, std::initializer_list<std::string> keys) {
    for (const std::string& key : keys) {
        CHECK_MESSAGE(object.contains(key), key);
    }
}

} // namespace

TEST_CASE("an unknown key is matched by its stem, or else sent to the reference if the list is long") {
    const TempDir dir;
    write_file(dir / "enemies/a.json",
               R"({ "extends": "rusher", "attacks": { "lunge": { "knockback": 1, "zest": 1 } } })");
    const std::string said = run_lab({"check", dir.path()}).err;
    CHECK_MESSAGE(contains(said, R"(knockback: unknown key; did you mean "knockdown"?)"), said);
    CHECK_MESSAGE(contains(said, "data-reference.md"), said);
}

TEST_CASE("the bundled data checks with no warning") {
    const Finished check = run_lab({"check"});
    CHECK_EQ(check.status, 0);
    CHECK(check.out.starts_with("ok: "));
    CHECK_EQ(check.err, "");
}

TEST_CASE("check reports all of a directory's errors, its scenarios' too, and exits 2") {
    const TempDir dir;
    write_file(dir / "enemies/a.json", "{\n\"extends\": \"rusher\",\n\"sped\": 3\n}");
    write_file(dir / "enemy-ai.json", R"({"aggro_radius": 11})");
    write_file(dir / "scenarios/s.json", R"({"land": "nowhere"})");
    const Finished check = run_lab({"check", dir.path()});
    CHECK_EQ(check.status, 2);
    CHECK(contains(check.err, R"(enemies/a.json:3: error: sped: unknown key; did you mean "speed"?)"));
    CHECK(contains(check.err, "enemy-ai.json:1: error: aggro_radius: 11 is out of range"));
    CHECK(contains(check.err, "scenarios/s.json:1: error: land: "));
    CHECK_EQ(check.out, "not usable: 3 errors\n");
}

TEST_CASE("a warning does not fail a check") {
    const TempDir dir;
    write_file(dir / "enemies/a.json",
               R"({"extends": "rusher", "behaviors": [{"name": "x"}, {"name": "y"}]})");
    const Finished check = run_lab({"check", dir.path()});
    CHECK_EQ(check.status, 0);
    CHECK(contains(check.err, R"("y" can never be chosen)"));
}

TEST_CASE("check reads each scenario as if it were the only one, and names one that it does not read") {
    const TempDir dir;
    write_file(
        dir / "scenarios/a.json",
        R"({"arena": {"size": [9, 9]}, "enemies": [{"id": "rusher", "at": [4, 4], "set": {"hp": 1}}]})");
    write_file(dir / "scenarios/b.json", R"({"land": "arena"})");
    write_file(dir / "scenarios/c.json.txt", "{}");
    const Finished check = run_lab({"check", dir.path()});
    CHECK(contains(check.err, R"(scenarios/b.json:1: error: land: there is no land "arena")"));
    CHECK(contains(check.err, "scenarios/c.json.txt: warning: not loaded"));
    CHECK_EQ(check.out, "not usable: 1 error\n");
}

TEST_CASE("a pipe that nothing writes to is refused as a scenario and as a directory") {
    const TempDir dir;
    REQUIRE(mkfifo((dir / "pipe").c_str(), S_IRWXU) == 0);
    const Finished sim = run_lab({"sim", dir / "pipe"});
    CHECK_EQ(sim.status, 2);
    CHECK(contains(sim.err, "this is a pipe"));
    CHECK_EQ(run_lab({"check", dir / "pipe"}).status, 2);
}

TEST_CASE("clip prints the clip found, and only atk may fall back to any whole attack") {
    CHECK_EQ(run_lab({"clip", "wlk", "b_wlk", "a_wlk", "wlk_l"}).out, "a_wlk\n");
    CHECK_EQ(run_lab({"clip", "atk", "atk_st", "z_atk_sh", "wat"}).out, "z_atk_sh\n");
    CHECK_EQ(run_lab({"clip", "dmg", "z_atk_sh"}).out, "none\n");
    const Finished none = run_lab({"clip", "atk", "atk_st", "atk_lp", "atk_ed"});
    CHECK_EQ(none.out, "none\n");
    CHECK_EQ(none.status, 0);
}

TEST_CASE("a trace is one line of JSON a tick and nothing else") {
    const TempDir dir;
    write_file(dir / "fight.json", example_scenario);
    const Finished sim = run_lab({"sim", dir / "fight.json", "--trace"});
    REQUIRE_MESSAGE(sim.status == 0, sim.err);
    const std::vector<nlohmann::json> ticks = json_lines(sim.out);
    REQUIRE_EQ(ticks.size(), 600);
    CHECK_EQ(ticks[40]["tick"].get<int>(), 41);
    CHECK_EQ(ticks[40]["hash"].get<std::string>().size(), 16);
    check_keys(ticks[40]["players"][0], {"index", "x", "y", "hp", "statuses"});
    check_keys(ticks[40]["enemies"][1],
               {"index", "actor_id", "id", "x", "y", "height", "half_size", "facing", "hp", "max_hp", "state",
                "phase", "clip", "behavior", "attack", "interruptible", "target", "statuses"});
    CHECK_EQ(ticks[40]["enemies"][1]["max_hp"].get<int>(), 500);
    CHECK_EQ(ticks[40]["enemies"][1]["target"].get<int>(), 0);

    std::set<std::string> events;
    for (const nlohmann::json& tick : ticks) {
        for (const nlohmann::json& event : tick["events"]) {
            events.insert(event["type"].get<std::string>() + " " + event["enemy"].dump() + " " +
                          event["player"].dump());
        }
    }
    for (const std::string event :
         {"telegraph 1 0", "hit 1 0", "damaged 0 0", "status 0 0", "dodge null 0"}) {
        CHECK_MESSAGE(events.contains(event), event);
    }
    CHECK_EQ(ticks[180]["enemies"][0]["statuses"].size(), 1);
}

TEST_CASE("a run repeats exactly, unless --seed or --data changes it") {
    const TempDir dir;
    const std::string fight = dir / "fight.json";
    write_file(fight, example_scenario);
    write_file(dir / "mine/player.json", R"({"speed": 3})");
    const std::string first = run_lab({"sim", fight}).out;
    CHECK(first.starts_with("600 ticks, hash "));
    CHECK_EQ(run_lab({"sim", fight, "--seed", "7"}).out, first);
    CHECK_NE(run_lab({"sim", fight, "--seed", "8"}).out, first);
    const Finished changed = run_lab({"sim", fight, "--data", dir / "mine"});
    CHECK_EQ(changed.status, 0);
    CHECK_NE(changed.out, first);
}

TEST_CASE("--seeds names each seed with which an expectation fails, as --seed then confirms") {
    const TempDir dir;
    const std::string fight = dir / "fight.json";
    write_file(fight,
               R"({"seconds": 1, "arena": {"size": [20, 20]}, "enemies": [{"id": "hopper", "at": [10, 10]}],
                          "expect": [{"from": 0.2, "to": 0.3, "always": {"x": {"min": 10}}}]})");
    const Finished sweep = run_lab({"sim", fight, "--seeds", "8", "--seed", "3"});
    int held = 0;
    for (int seed = 3; seed < 11; ++seed) {
        const bool holds = run_lab({"sim", fight, "--seed", std::to_string(seed)}).status == 0;
        CHECK_NE(contains(sweep.err, "seed " + std::to_string(seed) + ": "), holds);
        held += holds ? 1 : 0;
    }
    REQUIRE(held % 8 != 0);
    CHECK_EQ(sweep.status, 1);
    CHECK_EQ(sweep.out, "1 expectation held with " + std::to_string(held) + " of 8 seeds\n");
}

TEST_CASE("a failed expectation exits 1, and stays out of the trace") {
    const TempDir dir;
    write_file(dir / "fight.json",
               R"({"seconds": 1, "arena": {"size": [9, 9]}, "enemies": [{"id": "rusher", "at": [4, 4]}],
                                       "expect": [{"eventually": {"state": "dead"}}]})");
    const Finished sim = run_lab({"sim", dir / "fight.json", "--trace"});
    CHECK_EQ(sim.status, 1);
    CHECK_EQ(json_lines(sim.out).size(), 30);
    CHECK(contains(sim.err, "fight.json:2: failed: enemy 0: never saw state dead; saw state idle"));
}

TEST_CASE("bad usage and bad files exit 2 with a message") {
    const TempDir dir;
    write_file(dir / "fight.json", example_scenario);
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "subcommand"},
        {{"sim"}, "SCENARIO"},
        {{"sim", dir / "absent.json"}, "no such file"},
        {{"sim", dir.path()}, "a folder"},
        {{"sim", dir / "fight.json", "--seed", "-1"}, "--seed"},
        {{"sim", dir / "fight.json", "--seeds", "0"}, "at least 1"},
        {{"sim", dir / "fight.json", "--seeds", "2", "--trace"}, "give its --seed"},
        {{"check", dir / "absent"}, "cannot read this as a data directory"},
        {{"schema", "enemey"}, R"(did you mean "enemy"?)"}};
    for (const auto& [arguments, words] : cases) {
        const Finished lab = run_lab(arguments);
        CHECK_EQ(lab.status, 2);
        CHECK_MESSAGE(contains(lab.err, words), std::string(lab.err));
    }
    CHECK_EQ(run_lab({"--help"}).status, 0);
    CHECK(run_lab({"--version"}).out.starts_with("skerry-lab "));
}
