#include "server/enemy/defs/read/rig.hpp"
#include "tests/content/overlay.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

std::string found(const std::string& token, const std::vector<std::string>& names,
                  enemy::defs::ClipUse use = enemy::defs::ClipUse::ordinary) {
    enemy::defs::Rig rig;
    for (const std::string& name : names) {
        rig.clips.push_back({name, one_second});
    }
    const world::ClipId clip = find_clip(rig, token, use);
    return clip == world::ClipId::none ? "none" : names[index_of(clip)];
}

enemy::defs::Attack attack_on_rig(const std::string& clips, const std::string& attack,
                                  const std::string& aliases = "{}") {
    Files files = probe_with(R"("attacks": {"hit": {)" + attack + "}}", "probe");
    files["models/probe.json"] = R"({"look": [{"radii": [0.4, 0.4]}], "rig": {"clips": {)" + clips +
                                 R"(}, "aliases": )" + aliases + "}}";
    return probe_in(files).attacks.at(0);
}

std::array<int, 3> timeline(const enemy::defs::Attack& attack) {
    return {attack.telegraph.count, attack.active.count, attack.recovery.count};
}

} // namespace

TEST_CASE(
    "a clip is found by its name, then its ending, then each alias in turn, alphabetically within a step") {
    CHECK(found("atk", {"a_atk", "atk1", "atk"}) == "atk");
    CHECK(found("atk", {"atk1", "z_atk", "b_atk"}) == "b_atk");
    CHECK(found("atk", {"atckwat", "z_atk1"}) == "z_atk1");
    CHECK(found("atk", {"m_atckwat", "batk"}) == "m_atckwat");
    CHECK(found("dmg", {"m_dam"}) == "m_dam");
    CHECK(found("wat", {"stt"}) == "stt");
    CHECK(found("wlk", {"wlk_l", "awlk"}) == "none");
}

TEST_CASE("only an attack's main clip falls back on a name with atk as a part, and never on a segment") {
    constexpr enemy::defs::ClipUse main = enemy::defs::ClipUse::main_attack;
    CHECK(found("atk", {"m_atk_sh", "m_atk_an"}, main) == "m_atk_an");
    CHECK(found("atk", {"m_atk_sh"}) == "none");
    CHECK(found("atk", {"atk_st", "atk_lp", "m_atk_ed", "atkb", "atk2_x"}, main) == "none");
}

TEST_CASE("timing by a clip opens the window at 0.35 of it, closes it at 0.6, and ends by its length") {
    CHECK(timeline(attack_on_rig(R"("atk": 2)", R"("kind": "arc")")) == std::array{21, 15, 24});
    CHECK(timeline(attack_on_rig(R"("chomp": 2)", R"("kind": "arc")", R"({"atk": "chomp"})")) ==
          std::array{21, 15, 24});
}

TEST_CASE("a telegraph derived from a short clip is padded with a hold") {
    const enemy::defs::Attack attack = attack_on_rig(R"("atk": 0.4)", R"("kind": "arc")");
    CHECK(timeline(attack) == std::array{12, 3, 5});
    CHECK(attack.hold.count == 8);
}

TEST_CASE("with no attack clip, or only segments, an attack lasts a fixed 0.8 s") {
    for (const char* clips : {R"("wlk": 5)", R"("atk_st": 5, "atk_lp": 5, "atk_ed": 5)"}) {
        const enemy::defs::Attack attack = attack_on_rig(clips, R"("kind": "arc")");
        CHECK(attack.telegraph + attack.active + attack.recovery == Ticks::from_seconds(0.8));
        CHECK(attack.telegraph == enemy::defs::shortest_telegraph);
        CHECK(attack.clip == world::ClipId::none);
    }
}

TEST_CASE("wind-up clips are pure telegraph, and a charge's three clips are its timeline") {
    const enemy::defs::Attack punch =
        attack_on_rig(R"("a": 0.5, "b": 0.3, "atk": 1)",
                      R"("kind": "arc", "windup_clips": ["a", "b"], "window": [0, 0.5])");
    CHECK(timeline(punch) == std::array{24, 15, 15});
    const enemy::defs::Attack charge =
        attack_on_rig(R"("atk_st": 0.7, "atk_lp": 0.2, "atk_ed": 1.5)", R"("kind": "charge")");
    CHECK(charge.telegraph.count == 21);
    CHECK(charge.recovery.count == 45);
}

} // namespace skerry::test
