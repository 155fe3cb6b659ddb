#include "tests/sim/written.hpp"

namespace skerry::test {
namespace {

std::string burst_keys() {
    return R"("attacks": { "burst": { "kind": "blast", "reach": 3, "telegraph": 0.6 } }, )";
}
std::string angry_keys() {
    return R"("overlays": { "angry": { "attack_mult": 2 } }, )";
}

TEST_CASE_FIXTURE(Written,
                  "a death trigger's attack is telegraphed before it hurts, and outlives the corpse") {
    begin(R"("fauna": true, )" + burst_keys() +
          R"("triggers": { "explode": { "on": "death", "attack": "burst" } })");
    hit(0, 100);
    const Ticks died = now();
    run(secs(0.3));
    CHECK(seen().enemies.empty());
    REQUIRE(replicated().telegraphs.size() == 1);
    CHECK(replicated().telegraphs[0].hits >= died + secs(0.6));
    REQUIRE(until_event(EventType::hit));
    CHECK(now() >= died + secs(0.6));
    CHECK(player().hp == 90);
}

TEST_CASE_FIXTURE(Written, "two corpses never telegraph at one player together") {
    write("probe", burst_keys() + R"("triggers": { "explode": { "on": "death", "attack": "burst" } })");
    load();
    put("probe", at(20, 15));
    put("probe", at(16, 15));
    join(at(18, 15), false);
    step();
    hit(0, 100);
    hit(1, 100);
    run(secs(3), [&] {
        CHECK(std::ranges::count_if(replicated().telegraphs,
                                    [&](const auto& shown) { return shown.hits > now(); }) <= 1);
    });
    CHECK(player().hp == 80);
}

TEST_CASE_FIXTURE(Written, "a charmed enemy's corpse explodes for the players") {
    begin(burst_keys() + R"("triggers": { "explode": { "on": "death", "attack": "burst" } })");
    hit(0, 1, first_seat, Status::charm);
    hit(0, 100);
    run(secs(2));
    CHECK(count(EventType::triggered) == 1);
    CHECK(player().hp == 100);
}

TEST_CASE_FIXTURE(Written, "an attack that only a trigger runs is never chosen") {
    begin(R"("attacks": { "thorns": { "reach": 3 }, "jab": { "reach": 3 } },
             "behaviors": [{ "name": "any", "attack": "any" }, { "name": "watch" }],
             "triggers": { "prick": { "on": "hit", "attack": "thorns" } })");
    run(secs(8), [&] { REQUIRE((enemy().attack == nullptr || enemy().attack->name == "jab")); });
    CHECK(count(EventType::telegraph) > 4);
    CHECK(inspect().attacks.size() == 1);
}

TEST_CASE_FIXTURE(Written, "a flurry of hits runs a trigger's attack no oftener than its telegraph") {
    begin(burst_keys() + R"("triggers": { "thorns": { "on": "hit", "attack": "burst" } })");
    for (Ticks gone; gone < secs(1); gone += one_tick) {
        hit(0, 1);
    }
    CHECK(count(EventType::triggered) == 2);
    CHECK(enemy().hp == 70);
}

TEST_CASE_FIXTURE(Written, "a hit trigger counts hits and elements, but not damage over time") {
    begin(angry_keys() +
          R"("triggers": { "third": { "on": "hit", "hits": 3, "element": "ice", "apply": "angry" } })");
    hit(0, 1, first_seat, Status::burn);
    hit_with(0, 1, Element::ice);
    hit_with(0, 1, Element::ice);
    run(secs(3));
    CHECK(worn() == "");
    hit_with(0, 1, Element::ice);
    CHECK(worn() == "angry ");
}

TEST_CASE_FIXTURE(Written, "a trigger keeps to its chance, its times and its conditions") {
    std::string keys;
    Range<std::size_t> wanted;
    SUBCASE("chance") {
        keys = R"("chance": 0.25)", wanted = {12, 34};
    }
    SUBCASE("times") {
        keys = R"("times": 3)", wanted = {3, 3};
    }
    SUBCASE("cooldown") {
        keys = R"("cooldown": 1)", wanted = {3, 3};
    }
    SUBCASE("unless") {
        keys = R"("unless": "angry")", wanted = {1, 1};
    }
    SUBCASE("while") {
        keys = R"("while": "angry")", wanted = {0, 0};
    }
    begin(angry_keys() + R"("triggers": { "it": { "on": "hit", "apply": "angry", )" + keys + "} }");
    for (int hits = 0; hits < 90; ++hits) {
        hit(0, 1);
    }
    CHECK(wanted.holds(count(EventType::triggered)));
}

TEST_CASE_FIXTURE(Written,
                  "a health trigger fires on the first crossing only, until a leash reset arms it again") {
    begin(angry_keys() +
          R"("triggers": { "rage": { "on": "health", "below": 0.5, "apply": "angry", "heal": 0.2 } })");
    hit(0, 49);
    CHECK(worn() == "");
    hit(0, 1);
    CHECK(worn() == "angry ");
    CHECK(enemy().hp == 70);
    hit(0, 30);
    CHECK(count(EventType::triggered) == 1);
    reset_the_fight();
    CHECK(worn() == "");
    hit(0, 60);
    CHECK(worn() == "angry ");
}

TEST_CASE_FIXTURE(Written,
                  "one blow fires every health trigger that it passes, and a killing blow fires none") {
    begin(R"("overlays": { "a": {}, "b": {}, "c": {} }, "triggers": {
             "a": { "on": "health", "below": 0.8, "apply": "a" }, "b": { "on": "health", "below": 0.6, "apply": "b" },
             "c": { "on": "health", "below": 0.2, "apply": "c" } })");
    hit(0, 50);
    hit(0, 50);
    CHECK(worn() == "a b ");
}

TEST_CASE_FIXTURE(Written, "time counts from the start of the fight") {
    write("probe", angry_keys() + R"("triggers": { "roar": { "on": "aggro", "apply": "angry" },
                                            "calm": { "on": "time", "after": 1, "every": 2, "remove": "angry" } })");
    load();
    put("probe", at(20, 15));
    run(secs(5));
    CHECK(count(EventType::triggered) == 0);
    join(at(18, 15));
    run(secs(4));
    const std::vector<TimedEvent> fired = events(EventType::triggered);
    REQUIRE(fired.size() == 3);
    CHECK(fired[1].tick - fired[0].tick == secs(1));
    CHECK(fired[2].tick - fired[1].tick == secs(2));
    CHECK(worn() == "");
}

TEST_CASE_FIXTURE(Written, "a strike trigger fires when the enemy's attack lands") {
    begin(R"("immune": ["hurt"], "attacks": { "bite": { "reach": 3, "cooldown": 60 } },
             "behaviors": [{ "name": "bite", "attack": "bite" }, { "name": "watch" }],
             "triggers": { "drain": { "on": "strike", "heal": 0.1 } })");
    hit(0, 50);
    REQUIRE(until_event(EventType::hit));
    CHECK(enemy().hp == 60);
}

TEST_CASE_FIXTURE(Written, "an impact trigger runs where the shot lands, though its maker is gone") {
    begin(R"("fauna": true, "attacks": { "shell": { "kind": "lob", "flight": 2, "cooldown": 60 },
                                         "blaze": { "kind": "blast", "reach": 1, "telegraph": 0.5 } },
             "behaviors": [{ "name": "fire", "attack": "shell" }, { "name": "watch" }],
             "triggers": { "ignite": { "on": "impact", "of": "shell", "attack": "blaze" } })");
    REQUIRE(until_event(EventType::attack));
    hit(0, 100);
    REQUIRE(until_event(EventType::triggered));
    CHECK(events(EventType::triggered)[0].at == at(18, 15));
    run(secs(0.4));
    CHECK(player().hp == 90);
    run(secs(1));
    CHECK(player().hp == 80);
}

TEST_CASE_FIXTURE(Written, "a trigger gives a shared overlay to the friends near it, and to nobody else") {
    share("haste", R"("speed_mult": 2, "lasts": 1)");
    write("shaman",
          R"("attacks": { "chant": { "range": [0, 9], "reach": 0, "multiplier": 0, "cooldown": 60 } },
                       "behaviors": [{ "name": "chant", "attack": "chant" }, { "name": "watch" }],
                       "triggers": { "bless": { "on": "attack", "of": "chant", "apply": "haste", "friends_within": 4 } })");
    load();
    put("shaman", at(20, 15));
    put("usual", at(23, 15));
    put("usual", at(25, 15));
    join(at(16, 15));
    REQUIRE(until_event(EventType::attack));
    CHECK(worn(0) == "");
    CHECK(worn(1) == "haste ");
    CHECK(enemy(1).definition->speed == Speed{6000});
    CHECK(worn(2) == "");
    run(secs(1));
    CHECK(worn(1) == "");
}

TEST_CASE_FIXTURE(Written, "a cycle of triggers is a load error that names it") {
    SUBCASE("of impacts") {
        write("probe", R"("attacks": { "a": { "kind": "lob" }, "b": { "kind": "projectile" } }, "triggers": {
                          "ab": { "on": "impact", "of": "a", "attack": "b" },
                          "ba": { "on": "impact", "of": "b", "attack": "a" } })");
        CHECK(says(problems(),
                   R"(enemies/probe.json:3: error: triggers.ba: these set each other off in a cycle: )"
                   R"(a -> trigger "ab" -> b -> trigger "ba" -> a)"));
    }
    SUBCASE("of spawns, through an overlay") {
        const std::string hatch = R"("triggers": { "hatch": { "on": "death", "attack": "lay" } })";
        write("egg", R"("attacks": { "lay": { "kind": "spawn", "enemy": "hen" } }, )" + hatch);
        write("hen", R"("overlays": { "broody": { "from_start": true,
                        "attacks": { "lay": { "kind": "spawn", "enemy": "egg" } }, )" +
                         hatch + "} }");
        CHECK(says(problems(), R"(cycle: egg -> trigger "hatch" -> hen -> trigger "hatch" -> egg)"));
    }
    SUBCASE("of a strike that strikes") {
        write("probe", burst_keys() + R"("triggers": { "again": { "on": "strike", "attack": "burst" } })");
        CHECK(says(problems(), "error: triggers.again.attack: this is a cycle"));
    }
}

TEST_CASE_FIXTURE(Written, "a chain may have four triggers, and no more") {
    const auto add_link = [&](int from) {
        write("s" + std::to_string(from),
              R"("triggers": { "split": { "on": "death", "attack": "lay" } },
                 "attacks": { "lay": { "kind": "spawn", "enemy": ")" +
                  (from == 1 ? "usual" : "s" + std::to_string(from - 1)) + "\" } }");
    };
    for (int from = 1; from <= 4; ++from) {
        add_link(from);
    }
    CHECK(problems() == "");
    add_link(5);
    CHECK(says(problems(), "a chain may have at most 4 triggers, and this has more: s5 ->"));
}

TEST_CASE_FIXTURE(Written, "a trigger that cannot work is reported with its cause") {
    for (const auto& [trigger, message] : std::vector<std::pair<std::string, std::string>>{
             {R"("on": "hit")", "this does nothing"},
             {R"("on": "health", "apply": "angry")", R"(add "below")"},
             {R"("on": "time", "apply": "angry")", R"(add "after" or "every")"},
             {R"("on": "overlay_end", "apply": "angry")", R"(add "of")"},
             {R"("on": "hit", "below": 0.5, "apply": "angry")", R"(this is for "on": "health")"},
             {R"("on": "hit", "apply": "angyr")", R"(did you mean "angry")"},
             {R"("on": "hit", "attack": "brust")", R"(did you mean "burst")"},
             {R"("on": "death", "apply": "angry")", "the dead are not healed"},
             {R"("on": "impact", "of": "burst", "apply": "angry")", "this never fires"},
             {R"("on": "hit", "apply": "angry", "friends_within": 3)", "move it to overlays/angry.json"}}) {
        write("probe", burst_keys()
                           .append(angry_keys())
                           .append(R"("triggers": { "it": { )")
                           .append(trigger)
                           .append("} }"));
        CHECK_MESSAGE(says(problems(), message), problems());
    }
}

} // namespace
} // namespace skerry::test
