#include "tests/scenario/running.hpp"
#include "tests/support/process.hpp"

using namespace skerry;

namespace {

/// An enemy that stands still and, from tick 2, swings every 2 s: 0.5 s of telegraph, 0.1 active, 0.4
/// recovery.
std::string metronome_with(const std::string& expectation) {
    return R"({"seconds": 5, "arena": {"size": [20, 20]}, "players": [{"at": [10, 10]}],
        "enemies": [{"id": "rusher", "at": [11, 10], "facing": 180, "set": {"speed": 0, "attack": 8,
            "attacks": {"lunge": {"lunge": 0, "cooldown": 2, "telegraph": 0.5, "active": 0.1, "recovery": 0.4}},
            "behaviors": [{"name": "swing", "attack": "lunge"}, {"name": "wait", "timer": -1}]}}],
        "expect": [
        )" +
           expectation + "]}";
}

std::string verdict_on(const std::string& expectation) {
    return test::failures_of(test::valid_scenario(metronome_with(expectation)));
}

void check_fails(const std::string& expectation, const std::string& words) {
    const std::string verdict = verdict_on(expectation);
    CHECK_MESSAGE(test::contains(verdict, words), expectation, " gave: ", verdict);
}

void check_refused(const std::string& expectation, const std::string& words) {
    const scenario::Loaded loaded = test::read_scenario(metronome_with(expectation));
    CHECK_FALSE(loaded.scenario);
    CHECK_MESSAGE(test::contains(text_of(loaded.problems), words), text_of(loaded.problems));
}

} // namespace

TEST_CASE("a failure gives the file, the line, what it says and what was seen") {
    CHECK_EQ(verdict_on(R"({"says": "no harm done", "always": {"player_hp": 100}})"),
             "fight.json:6: failed: no harm done: enemy 0: expected always player_hp 100; "
             "at 0.57 s (tick 17) saw player_hp 92\n");
}

TEST_CASE("always and never look only at the ticks that count") {
    CHECK_EQ(verdict_on(R"({"to": 0.5, "always": {"player_hp": 100}})"), "");
    CHECK_EQ(verdict_on(R"({"from": 1, "never": {"player_hp": 100}})"), "");
    CHECK_EQ(verdict_on(R"({"while": {"state": "attacking"}, "always": {"attack": "lunge"}})"), "");
    CHECK_EQ(verdict_on(R"({"unless": {"state": "attacking"}, "always": {"attack": "none"}})"), "");
    check_fails(R"({"never": {"phase": ["hurt", "recovery"]}})", "expected never phase hurt or recovery");
}

TEST_CASE("an expectation for which no tick counts fails") {
    check_fails(R"({"while": {"phase": "loaf"}, "always": {"hp": 30}})", "never saw phase loaf");
    check_fails(R"({"from": 9, "never": {"hp": 1}})", "no tick counted");
}

TEST_CASE("an expectation about an enemy or a player that is not there fails") {
    check_fails(R"({"enemy": 3, "never": {"phase": "hurt"}})", "there is no enemy 3");
    check_fails(R"({"enemy": "warden", "never": {"phase": "hurt"}})", R"(no "warden" ever appeared)");
    check_fails(R"({"player": 2, "never": {"player_hp": 0}})", "there is no player 2");
}

TEST_CASE("eventually says what was seen instead") {
    CHECK_EQ(verdict_on(R"({"eventually": {"player_hp": {"max": 80}}})"), "");
    check_fails(R"({"eventually": {"player_hp": {"max": 50}, "state": "dead"}})",
                "saw player_hp from 76 to 100; state chasing, attacking");
}

TEST_CASE("a sequence holds only in order, a tick or more apart") {
    CHECK_EQ(verdict_on(R"({"to": 1.5, "sequence": [{"phase": "telegraph"}, {"phase": "recovery"}]})"), "");
    check_fails(R"({"to": 1.5, "sequence": [{"phase": "recovery"}, {"phase": "telegraph"}]})",
                "never saw phase telegraph after step 1 held");
    check_fails(R"({"to": 1.5, "sequence": [{"event": "hit"}, {"event": "hit"}]})", "after step 1");
}

TEST_CASE("each measures the count, length, period and travel of spells") {
    CHECK_EQ(
        verdict_on(R"({"each": {"phase": "telegraph"}, "count": 3, "lasts": 0.5, "every": 2, "travels": 0})"),
        "");
    check_fails(R"({"each": {"phase": "telegraph"}, "count": 2})", "counted 3 of phase telegraph, not 2");
    check_fails(R"({"each": {"phase": "telegraph"}, "lasts": {"min": 0.6}})",
                "lasted 0.5 s, not at least 0.6");
    check_fails(R"({"each": {"phase": "telegraph"}, "every": 1})", "began 2 s after the one before, not 1");
    check_fails(R"({"each": {"phase": "telegraph"}, "travels": {"min": 1}})", "travelled 0, not at least 1");
    check_fails(R"({"each": {"phase": "loaf"}, "lasts": 3})", "counted 0");
}

TEST_CASE("a spell that the end cuts short may be too long but not too short") {
    CHECK_EQ(verdict_on(R"({"to": 2.2, "each": {"phase": "telegraph"}, "lasts": 0.5})"), "");
    check_fails(R"({"each": {"hp": 30}, "lasts": {"max": 4}})", "lasted longer than 4 s");
}

TEST_CASE("an event's facts are those of one event, though a tick has several") {
    CHECK_EQ(verdict_on(R"({"while": {"event": "hit"}, "always": {"amount": 8}})"), "");
    CHECK_EQ(verdict_on(R"({"each": {"event": ["attack", "hit"]}, "count": 6})"), "");
    check_fails(R"({"eventually": {"event": "attack", "amount": 8}})", "never saw event attack, amount 8");
}

TEST_CASE("an expectation that could pass by a slip of the pen is refused") {
    check_refused(R"({"never": {"behavior": "swng"}})", R"(did you mean "swing"?)");
    check_refused(R"({"never": {"phase": "hurts"}})", R"(did you mean "hurt"?)");
    check_refused(R"({"never": {"sped": 3}})", R"(did you mean "speed"?)");
    check_refused(R"({"never": {"speed": {"min": 3, "max": 2}}})", "min is above max");
    check_refused(R"({"always": {}})", "at least one fact");
    check_refused(R"({"says": "nothing"})", "exactly one of");
    check_refused(R"({"always": {"hp": 30}, "lasts": 2})", R"(goes with "each")");
}
