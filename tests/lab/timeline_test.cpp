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

} // namespace
} // namespace skerry::test
