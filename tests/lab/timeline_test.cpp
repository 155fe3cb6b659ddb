#include "tests/lab/lab.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

/// Tells 6 s of a rusher with these keys, 5 u from a player who stands still.
Finished tell_rusher(const std::string& keys, const std::string& flag = "--timeline") {
    const TempDir dir;
    write_file(dir / "fight.json", R"({ "seconds": 6, "arena": { "size": [30, 20] },
        "players": [ { "at": [10, 10] } ], "enemies": [ { "id": "rusher", "at": [15, 10], "set": {)" +
                                       keys + "} } ] }");
    const Finished lab = run_lab({"sim", dir / "fight.json", flag});
    REQUIRE_MESSAGE(lab.status == 0, lab.err);
    return lab;
}

bool tells_in_order(std::string_view story, std::initializer_list<std::string_view> parts) {
    std::size_t at = 0;
    return std::ranges::all_of(parts, [&](std::string_view part) {
        at = story.find(part, at);
        return at != std::string_view::npos;
    });
}

TEST_CASE("a timeline tells each decision once, with the verdicts that stood when it was made") {
    const std::string story = tell_rusher("").out;
    CHECK_MESSAGE(tells_in_order(story, {"takes player 0 as its target", "chooses rush",
                                         "not lunge: lunge is out of range", "chooses lunge",
                                         "the first behavior that holds", "telegraphs lunge at player 0",
                                         "hits player 0 for", "not lunge: lunge is ready in"}),
                  story);
    // It chooses to rush on every tick.
    CHECK_LT(std::ranges::count(story, '\n'), 25);
}

TEST_CASE("telling a fight does not change it") {
    CHECK(tell_rusher("").out.ends_with(tell_rusher("", "--force").out));
}

TEST_CASE("wavering between behaviors is summed up in a line") {
    const std::string story = tell_rusher(R"("behaviors": [
        { "name": "left", "when": { "no_repeat": true }, "timer": -1 }, { "name": "right", "timer": -1 } ])")
                                  .out;
    CHECK_MESSAGE(contains(story, "times between left and right"), story);
    CHECK_LT(std::ranges::count(story, '\n'), 10);
}

TEST_CASE("a behavior that is reached by next says so") {
    const std::string story = tell_rusher(R"("behaviors": [
        { "name": "roar", "timer": 2, "next": "rest" }, { "name": "rest", "timer": 2 } ])")
                                  .out;
    CHECK_MESSAGE(tells_in_order(story, {"chooses rest", "it is the next of roar"}), story);
}

/// Tells 4 s of a rooted enemy that has one attack. It stands 7 u from a player, with a wall to one side.
std::string tell_attack(const std::string& attack, const std::string& player) {
    const TempDir dir;
    write_file(dir / "enemies/post.json", R"({ "name": "Post", "model": "rusher", "hp": 50, "attack": 5,
        "speed": 0, "detection_range": 12, "behaviors": [ { "name": "use", "attack": "jab" } ],
        "attacks": { "jab": { "range": [0, 12], "telegraph": 1.5, "cooldown": 20, )" +
                                              attack + "} } }");
    write_file(dir / "scenarios/fight.json", R"({ "seconds": 4,
        "arena": { "size": [30, 20], "walls": [[11, 11, 12, 16]] },
        "enemies": [ { "id": "post", "at": [17, 9], "facing": 180 } ],
        "players": [ { "at": [10, 9], )" + player +
                                                 "} ] }");
    const Finished lab = run_lab({"sim", dir / "scenarios/fight.json", "--data", dir.path(), "--timeline"});
    REQUIRE_MESSAGE(lab.status == 0, lab.err);
    return lab.out;
}

TEST_CASE("a timeline tells a knockdown, each button that it refuses, and getting up") {
    const std::string story =
        tell_attack(R"("kind": "area", "place": "target", "reach": 1, "lasts": 0.1, "knockdown": 1.5)",
                    R"("script": [ { "t": 2.4, "dodge": 90 }, { "t": 2.6, "cast": 0, "hold": 0.5 } ])");
    CHECK_MESSAGE(
        tells_in_order(story, {"hits player 0", "is knocked down\n", "tries to dodge, but is knocked down",
                               "tries to cast, but is knocked down", "gets up after 1.50 s"}),
        story);
    CHECK_EQ(story.find("tries to cast"), story.rfind("tries to cast"));
    CHECK_FALSE(contains(story, "hits nobody"));
}

TEST_CASE("a timeline says why an attack hit nobody") {
    const std::string behind_wall =
        tell_attack(R"("kind": "area", "place": "target", "reach": 1, "lasts": 0.1, "tracking": true)",
                    R"("script": [ { "t": 0.3, "move_to": [10, 14] } ])");
    CHECK_MESSAGE(contains(behind_wall, "hits nobody with jab: player 0 was behind a wall"), behind_wall);
    const std::string shot = R"("kind": "projectile", "speed": 20)";
    const std::string aside = tell_attack(shot, R"("script": [ { "t": 0.5, "move_to": [10, 5] } ])");
    CHECK_MESSAGE(contains(aside, "hits nobody with jab: player 0 was outside its shape"), aside);
    const std::string hit = tell_attack(shot, R"("invulnerable": true)");
    CHECK_MESSAGE(contains(hit, "but the player is invulnerable"), hit);
    CHECK_FALSE(contains(hit, "hits nobody"));
}

TEST_CASE("a behavior that is aimed at a friend is told of that friend") {
    const TempDir dir;
    write_file(dir / "enemies/nurse.json", R"({ "name": "Nurse", "model": "mender", "hp": 50, "speed": 0,
        "attack": 5, "detection_range": 12,
        "attacks": { "pat": { "kind": "heal", "multiplier": 0, "range": [0, 5], "telegraph": 0.5 } },
        "behaviors": [ { "name": "tend", "target": "friend", "when": { "target_health": { "max": 0.5 } },
                         "attack": "pat" }, { "name": "wait", "timer": 0.5 } ] })");
    write_file(dir / "scenarios/fight.json", R"({ "seconds": 4, "arena": { "size": [30, 20] },
        "players": [ { "at": [10, 10] } ], "enemies": [ { "id": "nurse", "at": [17, 10] },
            { "id": "rusher", "at": [17, 12], "set": { "speed": 0, "hp": 100 } } ],
        "events": [ { "t": 1.5, "damage": { "enemy": 1, "amount": 70 } } ] })");
    const Finished lab = run_lab({"sim", dir / "scenarios/fight.json", "--data", dir.path(), "--timeline"});
    CHECK_MESSAGE(
        tells_in_order(lab.out,
                       {"not tend: its nearest friend's health fraction 1 is above max 0.5", "chooses tend",
                        " from rusher 1", "restores nothing to rusher 1, because the heal's strength is 0"}),
        (lab.out + lab.err));
}

} // namespace
} // namespace skerry::test
