#include "server/scenario/runner.hpp"
#include "server/sim/report.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

/// A fight of the enemy `probe`, 5 u from a player who stands still and cannot be hurt.
class ProbeFight {
public:
    ProbeFight(const std::string& rig, const std::string& enemy_keys, int seconds = 4) {
        static const document::DataFiles bundled = content::read_data();
        document::DataFiles data = bundled;
        data.bytes["models/probe.json"] = R"({"look": [{"radii": [0.4, 0.4]}])" + rig + "}";
        data.bytes["enemies/base.json"] =
            R"({"model": "probe", "hp": 10, "attack": 5, "speed": 2, "loaf": 0})";
        data.bytes["enemies/probe.json"] = R"({"extends": "base", )" + enemy_keys + "}";
        scenario::Loaded loaded = scenario::load_text(R"({"seconds": )" + std::to_string(seconds) + R"(,
            "arena": {"size": [30, 30]}, "players": [{"at": [15, 15], "invulnerable": true}],
            "enemies": [{"id": "probe", "at": [20, 15], "facing": 180}]})",
                                                      data);
        REQUIRE_MESSAGE(loaded.scenario.has_value(), text_of(loaded.problems));
        content = loaded.scenario->content;
        bool was_telegraphing = false;
        for (scenario::Runner runner(std::move(*loaded.scenario)); !runner.finished();) {
            runner.step();
            const sim::EnemyReport seen = sim::report(runner.world()).enemies.at(0);
            if (clips_.empty() || clips_.back().first != seen.clip) {
                clips_.emplace_back(seen.clip, 0);
            }
            ++clips_.back().second;
            const bool telegraphing = seen.phase == world::Phase::telegraph;
            if (telegraphing && !was_telegraphing) {
                attacks.push_back(seen.attack->name);
            }
            was_telegraphing = telegraphing;
        }
    }

    /// The clips in the order in which they played.
    std::string story() const {
        std::string names;
        for (const auto& [name, ticks] : clips_) {
            names += (names.empty() ? "" : " ") + name;
        }
        return names;
    }
    int ticks_of(const std::string& clip) const {
        const auto found = std::ranges::find(clips_, clip, &std::pair<std::string, int>::first);
        return found == clips_.end() ? 0 : found->second;
    }
    double share_of(const std::string& attack) const {
        return static_cast<double>(std::ranges::count(attacks, attack)) / static_cast<double>(attacks.size());
    }

    std::shared_ptr<const content::Content> content;
    std::vector<std::string> attacks; ///< In the order in which they started.

private:
    std::vector<std::pair<std::string, int>> clips_;
};

constexpr const char* walks_up = R"("charge_ring": 0, "behaviors": [
    {"name": "walk", "when": {"distance": {"min": 1.5}}, "move": "chase"}, {"name": "stand"}])";

/// Two quick lobs, `a` and `b`, in the primary slot, and `c` in none.
std::string sharing(const std::string& a, const std::string& b, const std::string& behaviors) {
    const std::string quick = R"({"kind": "lob", "telegraph": 0.4, "active": 0, "recovery": 0, )";
    return R"("attacks": {"a": )" + quick + R"("slot": "primary", )" + a + R"(}, "b": )" + quick +
           R"("slot": "primary", )" + b + R"(}, "c": )" + quick + R"(}}, "behaviors": [)" + behaviors +
           R"(, {"name": "wait", "timer": -1}])";
}

} // namespace

TEST_CASE("a gait plays its start in full, loops while the body moves, and plays its end when it stops") {
    const ProbeFight fight(R"(, "rig": {"clips": {"m_wat": 1, "m_run": 0, "m_run_st": 0.3, "m_run_lp": 0.2,
                                                  "m_run_ed": 0.5}})",
                           walks_up);
    CHECK(fight.story() == "m_run_st m_run_lp m_run_ed m_wat");
    CHECK(fight.ticks_of("m_run_st") == 9);
    CHECK(fight.ticks_of("m_run_lp") > 12);
    CHECK(fight.ticks_of("m_run_ed") == 15);
}

TEST_CASE("a rig may name a gait's clips itself, and leave out its start or its end") {
    const auto story = [](const std::string& gait) {
        return ProbeFight(
                   R"(, "rig": {"clips": {"wat": 1, "in": 0.2, "go": 0.2, "out": 0.2}, "gaits": {"wlk": )" +
                       gait + "}}",
                   walks_up)
            .story();
    };
    CHECK(story(R"(["in", "go", "out"])") == "in go out wat");
    CHECK(story(R"(["none", "go", "out"])") == "go out wat");
    CHECK(story(R"(["in", "go", "none"])") == "in go wat");
}

TEST_CASE("an attack cuts a gait short, without waiting for its end") {
    const ProbeFight fight(
        R"(, "rig": {"clips": {"wat": 1, "atk": 2, "wlk_st": 0.2, "wlk_lp": 1, "wlk_ed": 1}})",
        R"("attacks": {"atk": {}},
                              "behaviors": [{"name": "hit", "attack": "atk"}, {"name": "go", "move": "chase"}])",
        3);
    CHECK(fight.story() == "wlk_st wlk_lp atk");
}

TEST_CASE("a clip of length zero is a pose: it is held, times no attack, and is one frame to clients") {
    const ProbeFight fight(R"(, "rig": {"clips": {"wat": 0, "atk": 0}})", R"(
        "attacks": {"atk": {"kind": "lob", "cooldown": 60}},
        "behaviors": [{"name": "hit", "attack": "atk"}, {"name": "stand"}])");
    CHECK(fight.story() == "wat atk wat");
    CHECK(fight.ticks_of("atk") == Ticks::from_seconds(0.8).count);
    const enemy::defs::Enemy& probe = fight.content->enemy(*fight.content->find_enemy("probe"));
    CHECK(fight.content->models[probe.model].clips.at(0).length == one_tick);
}

TEST_CASE("a shared slot is picked from by weight, and only the ratio of the weights matters") {
    const auto fight = [](const std::string& a, const std::string& b) {
        return ProbeFight(
            "", sharing("\"weight\": " + a, "\"weight\": " + b, R"({"name": "x", "attack": "primary"})"), 90);
    };
    const ProbeFight fractions = fight("1.5", "0.5");
    CHECK(fractions.share_of("a") == doctest::Approx(0.75).epsilon(0.06));
    CHECK(fractions.share_of("c") == 0);
    CHECK(fractions.attacks == fight("3", "1").attacks);
}

TEST_CASE("skill names one attack of a shared slot, for readiness and for the choice") {
    const ProbeFight fight("", sharing("", R"("cooldown": 60)", R"(
        {"name": "x", "when": {"slot": "primary", "skill": "b", "ready": true}, "attack": "primary"},
        {"name": "y", "attack": "c"})"));
    REQUIRE(fight.attacks.size() > 2);
    CHECK(fight.attacks.front() == "b");
    CHECK(std::ranges::count(fight.attacks, "c") == std::ssize(fight.attacks) - 1);
}

TEST_CASE("a shared slot is ready while any attack in it is") {
    const ProbeFight fight("", sharing(R"("cooldown": 60)", R"("cooldown": 60)", R"(
        {"name": "x", "when": {"slot": "primary", "ready": true}, "attack": "primary"},
        {"name": "y", "attack": "c"})"));
    REQUIRE(fight.attacks.size() > 2);
    CHECK(
        std::ranges::is_permutation(std::span(fight.attacks).first(2), std::array<std::string, 2>{"a", "b"}));
    CHECK(fight.attacks[2] == "c");
}

} // namespace skerry::test
