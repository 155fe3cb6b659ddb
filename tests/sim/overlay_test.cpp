#include "shared/core/random.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "tests/sim/written.hpp"

#include <set>

namespace skerry::test {
namespace {

std::string on_hit_keys() {
    return R"("immune": ["hurt"], "triggers": { "ouch": { "on": "hit", "apply": "it", "times": 1 } }, )";
}
std::string biter_keys() {
    return R"("attacks": { "bite": { "reach": 3, "cooldown": 2, "telegraph": 0.6, "recovery": 0.5 } },
                             "behaviors": [{ "name": "bite", "attack": "bite" }, { "name": "watch" }], )";
}

TEST_CASE_FIXTURE(Written, "an overlay changes stats for its time, and the enemy keeps its share of health") {
    begin(on_hit_keys() +
          R"("overlays": { "it": { "lasts": 1, "defence": 8, "speed": 2, "speed_mult": 2, "hp_mult": 3 } })");
    hit(0, 40);
    CHECK(enemy().definition->defence == 8);
    CHECK(enemy().definition->speed == Speed{4000});
    CHECK(enemy().hp == 180);
    CHECK(enemy().max_hp == 300);
    run(secs(1) - one_tick);
    CHECK(worn() == "it ");
    step();
    CHECK(enemy().definition->defence == 0);
    CHECK(enemy().hp == 60);
    CHECK(enemy().max_hp == 100);
}

TEST_CASE_FIXTURE(Written, "an attack ends as it was telegraphed, and only then does an overlay change it") {
    begin(on_hit_keys() + biter_keys() +
          R"("overlays": { "it": { "attacks": { "bite": { "multiplier": 3 } } } })");
    REQUIRE(until_phase(0, Phase::telegraph));
    hit(0, 1);
    CHECK(worn() == "");
    CHECK(says(inspect().notes.at(0), "it waits for the attack to end"));
    run(secs(3));
    const std::vector<TimedEvent> hits = events(EventType::hit);
    REQUIRE(hits.size() == 2);
    CHECK(hits[0].amount == 10);
    CHECK(hits[1].amount == 30);
    CHECK(hits[1].tick - hits[0].tick >= secs(2));
}

TEST_CASE_FIXTURE(Written,
                  "an overlay that waits holds back no other, and its time starts when it takes effect") {
    share("gift", R"("lasts": 0.2)");
    begin(biter_keys() + R"("immune": ["hurt"],
        "triggers": { "ouch": { "on": "hit", "apply": ["fierce", "molt", "gift"], "times": 1 } },
        "overlays": { "fierce": { "lasts": 0.5, "attacks": { "bite": { "multiplier": 3 } } },
                      "molt": { "lasts": 0.2, "damage_taken_mult": 0 } })");
    REQUIRE(until_phase(0, Phase::telegraph));
    hit(0, 1);
    CHECK(worn() == "molt gift ");
    hit(0, 50);
    CHECK(enemy().hp == 99);
    Ticks fierce_for;
    run(secs(1.9), [&] { fierce_for.count += worn() == "fierce " ? 1 : 0; });
    CHECK(fierce_for == secs(0.5));
    CHECK(events(EventType::hit).at(0).amount == 10);
}

TEST_CASE_FIXTURE(Written, "an enemy's combinations share its overlays") {
    begin(on_hit_keys() + R"("overlays": { "it": {} })");
    const enemy::defs::Overlay* const before = enemy().definition->overlays.data();
    hit(0, 1);
    CHECK(worn() == "it ");
    CHECK(enemy().definition->overlays.data() == before);
}

TEST_CASE_FIXTURE(Written, "a running attack and its behavior survive being renumbered") {
    begin(on_hit_keys() +
          R"("attacks": { "unused": { "weight": 0 }, "bite": { "reach": 3, "cooldown": 60, "telegraph": 1 } },
             "behaviors": [{ "name": "bite", "attack": "bite" }, { "name": "watch" }],
             "overlays": { "it": { "attacks": { "unused": null }, "attack_mult": 2,
                                   "first_behaviors": [{ "name": "flee", "move": "flee" }] } })");
    REQUIRE(until_phase(0, Phase::telegraph));
    hit(0, 1);
    CHECK(worn() == "it ");
    CHECK(enemy().attack->name == "bite");
    CHECK(enemy().behavior->name == "bite");
    run(secs(2));
    CHECK(player().hp == 80);
    CHECK(enemy().behavior->name == "flee");
    CHECK(inspect().attacks.at(0).ready_in > secs(50));
}

TEST_CASE_FIXTURE(Written, "no overlay shortens a telegraph below the floor") {
    write("probe",
          biter_keys() +
              R"("overlays": { "it": { "from_start": true, "attacks": { "bite": { "telegraph": 0.2 } } } })");
    CHECK(says(problems(), "error: overlays.it.attacks.bite.telegraph: 0.2 is out of range"));
    begin(biter_keys() + R"("overlays": { "it": { "from_start": true, "cooldown_mult": 0 } })");
    REQUIRE(until_event(EventType::telegraph));
    CHECK(events(EventType::telegraph).back().amount == secs(0.6).count);
}

TEST_CASE_FIXTURE(Written, "an overlay is on during its behavior, its attack or its phase") {
    begin(biter_keys() + R"("overlays": { "open": { "during": { "attack": "bite", "phase": "recovery" } },
                                   "shut": { "during": [{ "behavior": "watch" }, { "phase": "telegraph" }] } })");
    std::set<std::string> seen_worn;
    run(secs(5), [&] {
        const bool shut = enemy().phase == Phase::telegraph || enemy().behavior->name == "watch";
        const std::string_view otherwise = enemy().phase == Phase::recovery ? "open " : "";
        REQUIRE(worn() == (shut ? "shut " : otherwise));
        seen_worn.insert(worn());
    });
    CHECK(seen_worn.size() == 3);
}

TEST_CASE_FIXTURE(Written,
                  "a shield blocks until it breaks, which can set off a trigger, and a reset restores it") {
    begin(R"("overlays": { "ward": { "from_start": true, "shield": 0.3,
                                     "triggers": { "reel": { "on": "overlay_end", "apply": "dazed" } } },
                           "dazed": { "damage_taken_mult": 2 } })");
    hit(0, 20, first_seat, Status::freeze);
    CHECK(count(EventType::blocked) == 1);
    CHECK(enemy().hp == 100);
    CHECK(enemy().phase != Phase::hurt);
    CHECK(enemy().statuses.empty());
    hit(0, 15);
    CHECK(enemy().hp == 95);
    CHECK(worn() == "dazed ");
    hit(0, 10);
    CHECK(enemy().hp == 75);
    reset_the_fight();
    CHECK(worn() == "ward ");
    hit(0, 29);
    CHECK(enemy().hp == 100);
}

TEST_CASE_FIXTURE(Written, "a guard stops hits from the front only") {
    begin(
        R"("turn_speed": 1, "overlays": { "it": { "from_start": true, "damage_taken_mult": 0, "guard_half_angle": 60 } })");
    const Seat behind = join(at(22, 15));
    step();
    hit(0, 10);
    CHECK(enemy().hp == 100);
    hit(0, 10, behind);
    CHECK(enemy().hp == 90);
}

TEST_CASE_FIXTURE(Written,
                  "an overlay regenerates each second, and ends the statuses that it gives immunity to") {
    begin(on_hit_keys() + R"("overlays": { "it": { "regeneration": 0.05, "immune": ["poison"] } })");
    hit(0, 50, first_seat, Status::poison);
    run(secs(2));
    CHECK(enemy().statuses.empty());
    CHECK(enemy().hp == 60);
}

TEST_CASE_FIXTURE(Written, "a leash reset takes off what was gained in the fight, and leaves an affix") {
    share("big", R"("affix": true, "hp_mult": 2)");
    begin(on_hit_keys() + R"("overlays": { "it": { "hp_mult": 2 } })", {"big"});
    hit(0, 10);
    CHECK(enemy().max_hp == 400);
    reset_the_fight();
    CHECK(worn() == "big ");
    CHECK(enemy().hp == 200);
}

TEST_CASE_FIXTURE(Written, "a shared overlay brings its own attack and behavior, ahead of the enemy's") {
    share("spitter", R"("attacks": { "bite": { "kind": "projectile", "multiplier": 2, "cooldown": 60 } },
                        "first_behaviors": [{ "name": "bite", "attack": "bite" }])");
    begin(biter_keys() + R"("poise": 1)", {"spitter"});
    CHECK(enemy().attack->name == "spitter.bite");
    run(secs(2));
    CHECK(player().hp == 70);
}

TEST_CASE_FIXTURE(Written, "a client learns an overlay's look from the catalogue and the archetype alone") {
    files.bytes["models/wolf.json"] = R"({ "rig": { "clips": { "wat": 1 } } })";
    share("big", R"("affix": true, "title": "Big", "scale": 2, "aura": "#0000ff")");
    begin(
        on_hit_keys() +
            R"("name": "Man", "overlays": { "it": { "name": "Wolf", "model": "wolf", "tint": "#ff0000" } })",
        {"big"});
    CHECK(look().name == "Big Man");
    CHECK_FALSE(look().tint);
    hit(0, 1);
    CHECK(look() == world::ArchetypeEntry{.id = "probe",
                                          .name = "Big Wolf",
                                          .model = 1,
                                          .half_size = 400,
                                          .titled = true,
                                          .tint = world::Colour{255, 0, 0},
                                          .aura = world::Colour{0, 0, 255},
                                          .scale = {2000}});
    CHECK(enemy().clip == "wat");
    const world::Catalogue sent = record::catalogue_of(world());
    CHECK(replica::decode_catalogue(replica::encode(sent))->archetypes == sent.archetypes);
}

TEST_CASE_FIXTURE(Written, "every variant has an archetype of its own, in the catalogue's order") {
    share("a", R"("affix": true)");
    share("b", "");
    share("c", R"("affix": true)");
    write("probe", R"("overlays": { "x": { "from_start": true }, "y": { "from_start": true } })");
    load();
    enemy::defs::Variants variants;
    variants.use(std::make_shared<enemy::defs::Definitions>(content));
    std::size_t next = 0;
    for_each_variant(content, [&](const enemy::defs::Enemy& plain, enemy::defs::OverlaySet set) {
        CHECK(can_wear(content, plain, set));
        CHECK(index_of(variants.archetype(*content.find_enemy(plain.id), set)) == next++);
    });
    CHECK(next == std::size_t{4 + 1} * 3 * 2);
}

TEST_CASE_FIXTURE(Written,
                  "the inspector says which overlays are on and why, and which triggers have fired") {
    share("big", R"("affix": true)");
    begin(on_hit_keys() + R"("overlays": { "it": { "lasts": 2, "shield": 0.1 } })", {"big"});
    CHECK(inspect().notes.at(1) == "trigger ouch, on hit: has not fired; armed  [enemies/probe.json:1]");
    hit(0, 1);
    CHECK(
        inspect().notes ==
        std::vector<std::string>{
            "overlay it: put on by the trigger ouch on tick 7; 2.0 s left; its shield has 10 left  "
            "[enemies/probe.json:1]",
            "overlay big: it was made with it  [overlays/big.json:1]",
            "trigger ouch, on hit: last fired on tick 7; spent until a leash reset  [enemies/probe.json:1]"});
}

TEST_CASE_FIXTURE(Written,
                  "a reload keeps a placed enemy's overlays by name, and drops those that are gone") {
    share("big", R"("affix": true, "hp_mult": 2)");
    begin(on_hit_keys() + R"("overlays": { "it": {}, "old": {} })", {"big", "old"});
    hit(0, 1);
    share("a_new_first", R"("affix": true)");
    write("probe", on_hit_keys() + R"("overlays": { "it": {} })");
    load();
    // A changed map waits for the next docking, so the old placements are carried over.
    lay(Tile::wall, {0, 0, 1, 1});
    land().placements.clear();
    command(sim::Reload{std::make_shared<content::Content>(content)});
    step();
    CHECK(worn() == "big ");
    CHECK(enemy().max_hp == 200);
}

TEST_CASE_FIXTURE(Written, "a spawn command that names an overlay which does not exist does nothing") {
    begin(R"("poise": 1)");
    for (const enemy::defs::OverlaySet set :
         {enemy::defs::OverlaySet{1}, {0, enemy::defs::OverlayId::first_shared}}) {
        command(sim::Spawn{{}, at(30, 15), {}, set});
    }
    step();
    CHECK(seen().enemies.size() == 1);
}

TEST_CASE_FIXTURE(Written, "a wave's elites roll affixes by weight, and its other enemies roll none") {
    share("common", R"("affix": true, "weight": 3)");
    share("never", R"("affix": true, "weight": 0)");
    share("not_an_affix", "");
    share("rare", R"("affix": true)");
    write("probe", R"("poise": 1)");
    load();
    content.tuning.docking.difficulties[0] = {{200, 200}, {Ratio{}, Ratio{0}, Ratio{}}};
    land().rooms = {{.name = "all", .area = {1, 1, 39, 29}}};
    land().wave_pool.fill({world::Archetype{}});
    join(at(18, 15));
    REQUIRE(until_event(EventType::wave));
    std::map<std::string, int> rolled;
    for (const sim::EnemyReport& sent : seen().enemies) {
        CHECK(sent.elite == !sent.overlays.empty());
        ++rolled[worn(sent.index)];
    }
    CHECK(rolled.size() == 3);
    CHECK(rolled["common "] > rolled["rare "]);
    CHECK(rolled["rare "] > 0);
}

TEST_CASE_FIXTURE(Written, "overlays that come and go at any moment break no invariant, and wedge nothing") {
    files.bytes["models/rigged.json"] =
        R"({ "rig": { "clips": { "wat": 1, "wlk": 1, "atk": 1, "dmg": 1 } } })";
    share("gift", R"("lasts": 0.4, "hp_mult": 0.5, "attacks": { "spit": { "kind": "lob", "cooldown": 1 } },
                     "first_behaviors": [{ "name": "spit", "attack": "spit" }])");
    write("probe",
          R"("hp": 900, "attacks": { "hop": { "kind": "leap", "cooldown": 2, "interruptible": false },
                                  "jab": { "mobile": true, "charges": 2, "cooldown": 1 }, "pop": { "kind": "blast" } },
        "behaviors": [{ "name": "any", "attack": "any", "move": "strafe", "next": "chase" }, { "name": "chase", "move": "chase" }],
        "triggers": { "a": { "on": "hit", "chance": 0.3, "apply": "a" }, "b": { "on": "time", "every": 0.7, "apply": "b" },
                      "give": { "on": "attack", "apply": "gift", "friends_within": 9 },
                      "pop": { "on": "overlay_end", "of": "a", "attack": "pop" } },
        "overlays": { "a": { "lasts": 0.5, "hover": 1, "model": "rigged", "shield": 0.01, "attacks": { "hop": null } },
                      "b": { "lasts": 0.3, "speed": 0, "cooldown_mult": 0, "behaviors": [{ "name": "other", "attack": "any" }] },
                      "c": { "during": { "phase": ["active", "hurt"] }, "immune": ["charm", "stun"], "hp_mult": 3 } })");
    load();
    lay(Tile::water, {16, 10, 18, 14});
    for (int k = 0; k < 4; ++k) {
        put("probe", at(20, 11 + 2 * k));
    }
    join(at(17, 15));
    Random dice{3};
    std::size_t attacks_by_half_time = 0;
    run(secs(30), [&] {
        if (dice.below(6) == 0) {
            const ActorId victim = enemy(dice.below(4)).id;
            command(sim::Damage{
                .enemy = victim, .amount = 1, .inflicts = dice.coin() ? Status::stun : Status::slow});
        }
        attacks_by_half_time = now() == secs(15) ? count(EventType::attack) : attacks_by_half_time;
    });
    CHECK(count(EventType::overlay_on) > 100);
    CHECK(count(EventType::attack) > attacks_by_half_time + 10);
}

TEST_CASE_FIXTURE(Written, "an overlay that cannot work is reported with its cause") {
    for (const auto& [overlay, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("speed": 1)", "warning: overlays.it: nothing in this file puts it on"},
             {R"("from_start": true, "half_size": 2)", "error: overlays.it.half_size: unknown key"},
             {R"("from_start": true, "model": "plian")", R"(did you mean "plain")"},
             {R"("from_start": true, "attacks": { "bite": null })", R"("bite")"},
             {R"("from_start": true, "attacks": { "kick": {} })", R"(no behavior can choose "kick")"},
             {R"("during": { "behavior": "wacth" })", R"(did you mean "watch")"},
             {R"("from_start": true, "guard_half_angle": 30)", "has no effect"}}) {
        write("probe", biter_keys().append(R"("overlays": { "it": { )").append(overlay).append("} }"));
        CHECK_MESSAGE(says(problems(), message), problems());
    }
}

TEST_CASE_FIXTURE(Written, "variants are bounded") {
    SUBCASE("those of own overlays") {
        write("many", R"("overlays": { "a": {}, "b": {}, "c": {}, "d": {}, "e": {}, "f": {} })");
        for (int heir = 0; heir < 33; ++heir) {
            files.bytes["enemies/heir" + std::to_string(heir) + ".json"] = R"({ "extends": "many" })";
        }
        CHECK(says(problems(), "more than 2048 combinations"));
    }
    SUBCASE("the size of those") {
        std::string areas = R"("a")";
        for (int k = 0; k < 3000; ++k) {
            areas += R"(, "a")";
        }
        write("many", R"("overlays": { "a": {}, "b": {}, "c": {}, "d": {}, "e": {}, "f": {} }, "areas": [)" +
                          areas + "]");
        for (int heir = 0; heir < 24; ++heir) {
            files.bytes["enemies/heir" + std::to_string(heir) + ".json"] = R"({ "extends": "many" })";
        }
        CHECK(says(problems(), "at most 4000000 values in all; an enemy counts again for each combination"));
    }
    SUBCASE("those of shared overlays") {
        for (int k = 0; k < 32; ++k) {
            write("e" + std::to_string(k), R"("poise": 1)");
            share("affix" + std::to_string(k), R"("affix": true)");
            share("buff" + std::to_string(k), "");
        }
        CHECK(
            says(problems(), "33 enemies and 64 shared overlays make 35937 variants, and the most is 32768"));
    }
}

} // namespace
} // namespace skerry::test
