#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/defs/read/rig.hpp"
#include "tests/scenario/running.hpp"

#include <set>

// What the roster promises that no single fight can show: its tables, and where its enemies are met.

using namespace skerry;

namespace {

const content::Content& roster() {
    static const content::Loaded loaded = content::load(content::read_data());
    REQUIRE(loaded.content != nullptr);
    return *loaded.content;
}

const enemy::defs::Enemy& roster_enemy(const std::string& id) {
    return roster().enemy(roster().find_enemy(id).value());
}

} // namespace

TEST_CASE("the roster's attacks have their kinds, range bands, weights and multipliers") {
    using enum enemy::defs::AttackKind;
    struct Row {
        std::string enemy;
        std::string attack;
        enemy::defs::AttackKind kind;
        Range<Length> range;
        std::int32_t weight;
        double multiplier;
    };
    const std::vector<Row> rows{{"quad_machine", "atk", projectile, {3000, 10'000}, 3, 1},
                                {"quad_machine", "atkb", lob, {4000, 12'000}, 1, 1.5},
                                {"bigrig_combo", "atk1", arc, {0, 2200}, 3, 1},
                                {"bigrig_combo", "atk2", charge, {3000, 9000}, 2, 1.4},
                                {"bigrig_combo", "atk3", leap, {2500, 7000}, 1, 1.8},
                                {"flyer_combo", "atk2", arc, {1500, 4000}, 1, 0.6},
                                {"two_attack", "atk1", arc, {0, 2200}, 1, 1},
                                {"two_attack", "atk2", projectile, {2500, 8000}, 1, 1},
                                {"two_attack_rare", "atk2", arc, {1500, 5500}, 1, 1.6},
                                {"roller", "roll", charge, {3000, 12'000}, 1, 1},
                                {"ape_gunner", "atcksht", projectile, {3000, 9000}, 2, 1},
                                {"ape_gunner", "atcktuki", projectile, {2000, 7000}, 1, 1},
                                {"ape_gunner", "punch", arc, {0, 2400}, 3, 1.6},
                                {"hopper", "atk", projectile, {2000, 6000}, 1, 1},
                                {"shooter", "atk_sh", projectile, {4000, 10'000}, 1, 1},
                                {"shooter", "dive", blast, {0, 12'000}, 1, 2.5},
                                {"poison_lily", "spit", projectile, {3000, 18'000}, 1, 1}};
    for (const Row& row : rows) {
        INFO(row.enemy, " ", row.attack);
        const std::vector<enemy::defs::Attack>& attacks = roster_enemy(row.enemy).attacks;
        const auto attack = std::ranges::find(attacks, row.attack, &enemy::defs::Attack::name);
        REQUIRE(attack != attacks.end());
        CHECK(attack->effect.kind == row.kind);
        CHECK(attack->range == row.range);
        CHECK_EQ(attack->weight.value(), row.weight);
        CHECK(attack->multiplier == Ratio::from(row.multiplier));
    }
}

TEST_CASE("the simple enemies neither loaf nor use graph paths") {
    for (const std::string id : {"rusher", "spacer", "bulwark", "quad_machine", "poison_lily"}) {
        CHECK(roster_enemy(id).loaf.max == Ticks{});
        CHECK_EQ(std::ranges::count(roster_enemy(id).behaviors, enemy::defs::Path::graph,
                                    &enemy::defs::Behavior::path),
                 0);
    }
}

TEST_CASE("the newts share a model, the roller's has no attack clip, and the lily's is scaled") {
    CHECK_EQ(roster_enemy("two_attack").model, roster_enemy("two_attack_rare").model);
    const enemy::defs::Rig roller{roster().models[roster_enemy("roller").model].clips};
    CHECK(find_clip(roller, "atk", enemy::defs::ClipUse::main_attack) == world::ClipId::none);
    CHECK_EQ(roster().models[roster_enemy("poison_lily").model].scale.permille, 90);
}

TEST_CASE("players have a technique of each element, and charm") {
    std::set<world::Element> elements;
    for (const enemy::defs::Technique& technique :
         std::span(roster().techniques).first(roster().player_techniques)) {
        elements.insert(technique.effect.element);
        CHECK_EQ(technique.effect.element == world::Element::none,
                 technique.effect.inflicts == world::Status::charm);
    }
    CHECK_EQ(elements.size(), count_of<world::Element>);
}

TEST_CASE("rushers guard in groups of two or three, and bulwarks guard the deep band") {
    for (const content::Guard& guard : roster().lands.front().guards) {
        for (const content::GuardMember& member : guard.members) {
            const std::string& id = roster().enemy(member.enemy).id;
            CHECK((id != "rusher" || member.count == Range<std::int32_t>{2, 3}));
            CHECK((id != "bulwark" || guard.bands.min == world::Band::deep));
        }
    }
}

TEST_CASE(
    "every enemy stands on some land within a few dockings or is spawned by another, and the first fight is "
    "near home") {
    std::set<std::string> met;
    for (const enemy::defs::Enemy& maker : roster().enemies) {
        for (const enemy::defs::Attack& attack : maker.attacks) {
            if (enemy::combat::traits_of(attack.effect.kind).spawns &&
                roster().enemy(attack.brood.enemy).id != maker.id) {
                met.insert(roster().enemy(attack.brood.enemy).id);
            }
        }
    }
    const auto content = std::make_shared<const content::Content>(roster());
    for (const content::Land& land : roster().lands) {
        for (const content::LandEvent& event : land.events) {
            for (const content::GuardMember& member : event.enemies) {
                met.insert(roster().enemy(member.enemy).id);
            }
        }
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            const sim::WorldPtr world = sim::make_world(content, {.seed = seed, .land = land.id});
            Length nearest = INT32_MAX;
            for (const sim::EnemyReport& enemy : sim::report(*world).enemies) {
                met.insert(enemy.definition->id);
                nearest = std::min(nearest, length(enemy.at - land.home));
            }
            CHECK((&land != &roster().lands.front() || nearest <= 20 * one_u));
        }
    }
    CHECK_EQ(met.size(), roster().enemies.size());
}
