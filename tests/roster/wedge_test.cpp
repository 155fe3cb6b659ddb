#include "tests/roster/bout.hpp"

#include <algorithm>
#include <set>

namespace skerry::test {
namespace {

document::DataFiles with_odd_rigs() {
    document::DataFiles data = content::read_data();
    const std::string look = R"("look": [{"radii": [0.4, 0.4]}])";
    data.bytes["models/no_attack_clip.json"] = "{" + look + R"(, "rig": {"clips": {"wlk": 0.6, "wat": 1}}})";
    data.bytes["models/only_segments.json"] =
        "{" + look + R"(, "rig": {"clips": {"atk_st": 0.2, "atk_lp": 0.3, "atk_ed": 0.2}}})";
    return data;
}

/// The enemy under test has a player at `inside`, and a hurt friend beside it for any heal to work on.
std::string standing_in(const std::string& id, const std::string& model, const std::string& inside) {
    return R"({"seconds": 40, "arena": {"size": [30, 30]}, "players": [{"invulnerable": true, "at": )" +
           inside + R"(}],
        "enemies": [{"id": ")" +
           id + R"(", "at": [15, 15], "set": {"model": ")" + model + R"("}},
                    {"id": "rusher", "at": [15, 18], "set": {"hp": 9000, "speed": 0}}],
        "events": [{"t": 0.1, "damage": {"enemy": 1, "amount": 8000}}]})";
}

void check_keeps_cycling(const std::string& scenario, const content::Library& data) {
    int attacks = 0;
    Ticks last_cycle;
    Ticks last_animated;
    sim::EnemyReport was;
    play(scenario, data, [&](const sim::Report& seen, std::span<const world::Event> /*events*/) {
        const sim::EnemyReport& enemy = seen.enemies.front();
        if (was.phase == world::Phase::recovery && enemy.phase != world::Phase::recovery) {
            ++attacks;
            last_cycle = seen.tick;
        }
        if (enemy.anim_frame != was.anim_frame || enemy.clip != was.clip) {
            last_animated = seen.tick;
        }
        was = enemy;
        REQUIRE(seen.tick - last_cycle < Ticks::from_seconds(12));
        REQUIRE(seen.tick - last_animated < one_second);
    });
    CHECK(attacks >= 4);
}

} // namespace

TEST_CASE(
    "every enemy keeps cycling with a player inside it, with its own rig, no attack clip or only segments") {
    const content::Library data = library_of(with_odd_rigs());
    const content::Content* const content = &data.content;
    REQUIRE(content->enemies.size() >= 19);
    for (const enemy::defs::Enemy& enemy : content->enemies) {
        for (const std::string& model :
             {content->models[enemy.model].id, std::string("no_attack_clip"), std::string("only_segments")}) {
            const std::string inside = model == content->models[enemy.model].id ? "[15, 15]" : "[15.2, 14.9]";
            INFO(enemy.id, " with the rig of ", model);
            check_keeps_cycling(standing_in(enemy.id, model, inside), data);
        }
    }
}

} // namespace skerry::test
