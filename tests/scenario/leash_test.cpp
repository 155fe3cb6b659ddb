#include "tests/scenario/running.hpp"

// The bundled enemies against the ways in which players have tried to cheese them.

using namespace skerry;

namespace {

std::string failures_in(const std::string& text) {
    return test::failures_of(test::valid_scenario(text));
}

} // namespace

TEST_CASE("a boss cannot be struck from home") {
    CHECK_EQ(failures_in(R"({"seconds": 20, "arena": {"size": [60, 40], "home": [[0, 0, 28, 40]]},
        "players": [{"at": [28.5, 20], "script": [{"t": 5, "move_to": [27.8, 20]}, {"t": 5, "strike": 0, "hold": 15}]}],
        "enemies": [{"id": "warden", "at": [33, 20], "facing": 180}],
        "expect": [{"from": 5.3, "never": {"event": "damaged"}},
                   {"eventually": {"event": "deflected", "reason": "home"}},
                   {"eventually": {"event": "leash_reset", "reason": "home"}}]})"),
             "");
}

TEST_CASE("a boss that is fought toe to toe at the shore can be killed") {
    CHECK_EQ(failures_in(R"({"seconds": 12, "arena": {"size": [60, 40], "home": [[0, 0, 28, 40]]},
        "players": [{"at": [28.5, 20], "invulnerable": true}],
        "enemies": [{"id": "warden", "at": [33, 20], "facing": 180, "set": {"hp": 800}}],
        "events": [{"t": 10, "damage": {"enemy": 0, "amount": 2000}}],
        "expect": [{"sequence": [{"event": "hit"}, {"event": "died"}]}]})"),
             "");
}

TEST_CASE("a boss that can shoot across water can be killed across it, but not from beyond its shots") {
    const auto across = [](int width, const std::string& outcome) {
        const std::string bank = std::to_string(31 - width);
        return failures_in(R"({"seconds": 1, "arena": {"size": [60, 40], "water": [[)" + bank +
                           R"(, 0, 31, 40]]},
        "players": [{"at": [)" +
                           std::to_string(30 - width) + R"(, 20]}],
        "enemies": [{"id": "warden", "at": [33, 20], "set": {"hp": 800}}],
        "events": [{"t": 0.2, "damage": {"enemy": 0, "amount": 2000}}],
        "expect": [{"eventually": )" +
                           outcome + "}]}");
    };
    CHECK_EQ(across(5, R"({"event": "died"})"), "");
    CHECK_EQ(across(14, R"({"event": "deflected", "reason": "unreachable", "hp": 400})"), "");
}

TEST_CASE("an enemy whose only attack is cooling down keeps its wounds") {
    CHECK_EQ(
        failures_in(
            R"({"seconds": 8, "players": [{"at": [30, 20], "invulnerable": true}], "arena": {"size": [60, 40]},
        "enemies": [{"id": "bulwark", "at": [32, 20],
                     "set": {"attacks": {"slam": {"cooldown": 5}}, "behaviors": [{"name": "slam", "attack": "slam"}]}}],
        "events": [{"t": 1, "damage": {"enemy": 0, "amount": 100}}],
        "expect": [{"from": 1.1, "always": {"hp": 60, "target": 0}},
                   {"sequence": [{"event": "hit"}, {"phase": "guard"}, {"state": "chasing"}, {"event": "hit"}]}]})"),
        "");
}

TEST_CASE("a spacer that is walked down stops at its leash, and throws from there") {
    std::string script;
    for (int i = 0; i < 5; ++i) {
        script += std::string(i == 0 ? "" : ",") + R"({"t": )" + std::to_string(i) + R"(.5, "move_to": [)" +
                  std::to_string(10 + 3 * i) + ", 10]}";
    }
    CHECK_EQ(failures_in(R"({"seconds": 14, "arena": {"size": [60, 20]},
        "players": [{"at": [6, 10], "invulnerable": true, "script": [)" +
                         script + R"(]}],
        "enemies": [{"id": "spacer", "at": [10, 10]}], "events": [{"t": 0.2, "damage": {"enemy": 0, "amount": 25}}],
        "expect": [{"always": {"from_post": {"max": 14}}}, {"from": 0.3, "always": {"hp": 15}},
                   {"eventually": {"event": "telegraph", "from_post": {"min": 13}}}]})"),
             "");
}
