#include "tests/content/overlay.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

Files heir_with(const std::string& keys) {
    return {{"enemies/probe.json", "{\"extends\": \"rusher\",\n" + keys + "}"}};
}

/// The data loads, with that one warning.
void check_warning(const Files& files, const std::string& words) {
    const content::Loaded loaded = load_with(files);
    INFO(text_of(loaded.problems));
    CHECK(loaded.content != nullptr);
    CHECK(loaded.problems.size() == 1);
    CHECK(contains(text_of(loaded.problems), words));
}

Files isle_with(const std::string& guard) {
    return {{"lands/isle.json", R"({"dock": 0, "area": "isle", "map": ["....", "....", "...."],
        "spawn_points": [{"approach": "a", "band": "deep", "at": [2, 2]}],
        "guards": [{"members": {"rusher": 1}}, )" +
                                    guard + "]}"}};
}

Files on_rig(const std::string& clips, const std::string& keys = "") {
    Files files = heir_with(R"("model": "probe", )" + keys);
    files["models/probe.json"] = R"({"look": [{"radii": [0.4, 0.4]}], "rig": {"clips": {)" + clips + "}}}";
    return files;
}

} // namespace

TEST_CASE("an area in which the enemy would never appear is warned of") {
    check_warning(
        heir_with(R"("areas": ["shaol"])"),
        R"(probe.json:2: warning: areas[0]: no land has the area "shaol", so it never appears there; )"
        R"(did you mean "shoal"?)");
    check_warning(heir_with(R"("areas": ["moon"])"), "choose from");
    check_warning(heir_with(R"("areas": ["shoal"], "tier": "boss")"), "waves never draw a boss");
    Files files = isle_with("");
    files.merge(heir_with(R"("areas": ["isle"])"));
    check_warning(files, R"(no land of the area "isle" has a room with waves)");
}

TEST_CASE("an enemy whose model draws nothing is warned of") {
    Files files = heir_with(R"("model": "probe")");
    files["models/probe.json"] = "{}";
    check_warning(files, "probe.json:2: warning: model: nothing is drawn for it");
}

TEST_CASE("an attack that a shared overlay adds and never uses is warned of") {
    check_warning({{"overlays/spiky.json", R"({"attacks": {"jab": {}}})"}},
                  "attacks.jab: no behavior or trigger of the overlay uses it");
}

TEST_CASE("a guard that can never be posted is warned of") {
    check_warning(isle_with(R"({"leader": "spacer", "bands": "shore"})"),
                  "isle.json:3: warning: guards[1]: this guard is never posted: no spawn point is in its");
    check_warning(isle_with(R"({"leader": "spacer", "most": 0})"), R"("most" is 0)");
    check_warning(isle_with(R"({"members": {"spacer": 0}})"), "the count of each member is 0");
}

TEST_CASE("a guard whose marker the land lacks is warned of") {
    Files files = isle_with(R"({"leader": "probe"})");
    files.merge(probe_with(R"("behaviors": [{"name": "a", "target": "custom", "marker": "well"}])"));
    check_warning(files, R"(guards[1]: enemies/probe.json:3 names the marker "well")");
}

TEST_CASE("an attack that no behavior can choose is warned of") {
    check_warning(heir_with(R"("attacks": {"extra": {"kind": "lob"}})"),
                  R"(probe.json:2: warning: attacks.extra: no behavior can choose "extra")");
    check_warning(
        heir_with(R"("behaviors": [{"name": "run", "move": "chase"}])"),
        R"(probe.json:2: warning: behaviors: none of these can choose the inherited attack "lunge")");

    const auto beside_any = [](const std::string& attack) {
        return heir_with(R"("attacks": {"extra": {)" + attack + R"(}}, "behaviors": [
            {"name": "a", "attack": "any", "when": {"distance": {"max": 3}}}, {"name": "b"}])");
    };
    CHECK(problems_with(beside_any(R"("kind": "lob")")) == "");
    check_warning(beside_any(R"("weight": 0)"), "or give the attack a weight");
    check_warning(beside_any(R"("equipment": true)"), "fire_equipment");
    check_warning(beside_any(R"("kind": "heal")"), R"(no behavior can choose "extra")");
    check_warning(beside_any(R"("kind": "lob", "range": [4, 8])"), R"(no behavior can choose "extra")");
}

TEST_CASE("an attack that can never start or land is warned of") {
    check_warning(heir_with(R"("attacks": {"lunge": {"range": [0, 0]}})"), "it can never start");
    check_warning(heir_with(R"("attacks": {"lunge": {"range": [4, 6]}})"),
                  "it starts from 4 away but reaches only 2.1");
}

TEST_CASE("a behavior whose requirements nothing can meet is warned of") {
    const auto first = [](const std::string& behavior) {
        return heir_with(R"("behaviors": [{"name": "a", )" + behavior +
                         R"(}, {"name": "b", "attack": "lunge"}, {"name": "c"}])");
    };
    check_warning(first(R"("when": {"own_health": {"max": 0}})"), "only the dead");
    check_warning(first(R"("when": {"distance": {"min": 40}})"), "leash_radius of 14");
    check_warning(first(R"("when": {"distance": {"min": 5}}, "attack": "any")"),
                  R"(no attack for "any" to pick)");
    check_warning(first(R"("target": "friend", "attack": "any")"), R"(no attack for "any" to pick)");
    check_warning(first(R"("when": {"slot": "primary", "skill": "bite"})"), R"(holds "lunge", not "bite")");
    check_warning(first(R"("when": {"aimed": true}, "fire_equipment": true)"),
                  "fire_equipment: has no effect");
    CHECK(contains(problems_with(first(R"("when": {"current_behavior": "z"}},
                                          {"name": "z", "when": {"current_behavior": "a"})")),
                   "leads into a loop"));
}

TEST_CASE("an attacker with no attack stat is warned of, unless its attacks are harmless on purpose") {
    check_warning(heir_with(R"("attack": null)"), R"(it has no "attack" stat, so "lunge")");
    check_warning(heir_with(R"("attack": 0)"), R"(probe.json:2: warning: attack: it has no "attack" stat)");
    CHECK(problems_with(heir_with(R"("attack": 0, "attacks": {"lunge": {"multiplier": 0}})")) == "");
}

TEST_CASE("an enemy that would wander with no speed is warned of") {
    check_warning({{"enemies/probe.json", R"({"model": "rusher", "hp": 1, "idle": "wander"})"}},
                  R"(it cannot wander with no "speed")");
}

TEST_CASE("a rig that lacks clips which its enemy will play is warned of, and only of those") {
    check_warning(
        on_rig(R"("x_wat": 1, "x_run_lp": 0.5, "x_ded1": 1)"),
        R"(probe.json:2: warning: model: the rig of "probe" has no clip for hurt ("dmg"), dead ("ded"), )"
        R"(the attack lunge ("lunge" or "atk");)");
    check_warning(on_rig(""), R"(no clip for idle ("wat"), forward ("wlk"), hurt)");
    check_warning(heir_with(R"("attacks": {"lunge": {"kind": "charge", "lunge": null, "active": null}})"),
                  R"(the attack lunge ("lunge_st", "lunge_lp" and "lunge_ed"))");
    CHECK(problems_with(on_rig(R"("wat": 1)", R"("speed": 0, "immune": ["hurt"], "clips": {"dead": "none"},
                                                 "attacks": {"lunge": {"clip": "none"}})")) == "");
    CHECK(problems_with(heir_with(R"("model": "box")")) == "");
}

} // namespace skerry::test
