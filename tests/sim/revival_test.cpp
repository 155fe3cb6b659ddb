#include "tests/sim/written.hpp"

namespace skerry::test {
namespace {

struct Graveyard : Written {
    /// Enemy 0 is a thrall with these keys, and enemy 1 revives corpses.
    void lay_out(const std::string& thrall = R"("dead_time": 10)") {
        write("raiser", R"("detection_range": 12,
              "attacks": { "raise": { "kind": "heal", "revives": 0.5, "telegraph": 1, "cooldown": 2 } },
              "behaviors": [{ "name": "raise", "target": "corpse", "attack": "raise" }, { "name": "watch" }])");
        write("thrall", thrall);
        load();
        put("thrall", at(22, 15));
        put("raiser", at(25, 15));
    }

    void kill_thrall() {
        hit(0, 1000);
        REQUIRE(enemy().phase == Phase::dead);
    }

    bool thrall_rises() {
        return until([&] { return enemy().hp > 0; }, secs(5));
    }
};

TEST_CASE_FIXTURE(Graveyard, "a corpse stays for its own dead time") {
    begin(R"("dead_time": 4)");
    hit(0, 100);
    run(secs(3.8));
    CHECK(seen().enemies.size() == 1);
    run(secs(0.4));
    CHECK(seen().enemies.empty());
}

TEST_CASE_FIXTURE(Graveyard, "a revived enemy is the same enemy, and joins its reviver's fight") {
    lay_out();
    join(at(15, 15));
    step();
    CHECK(says(inspect(1).behaviors.at(0).why, "no corpse"));
    const replica::Enemy before = replicated().enemies.at(0);
    kill_thrall();
    REQUIRE(thrall_rises());
    CHECK(enemy().target == player().id);
    run(secs(12));
    CHECK(enemy().hp == 50);
    const replica::Enemy after = replicated().enemies.at(0);
    CHECK(after.net.actor_id == before.net.actor_id);
    CHECK(after.net.phase == Phase::approach);
}

TEST_CASE_FIXTURE(Graveyard, "an enemy rises clear of whoever stands on its corpse") {
    lay_out();
    join(at(21, 15));
    step();
    kill_thrall();
    walk_to(first_seat, at(22, 15));
    REQUIRE(thrall_rises());
    CHECK(within(player().at, at(22, 15), 50));
    CHECK_FALSE(within(enemy().at, player().at, 700));
}

TEST_CASE_FIXTURE(Graveyard, "only an enemy's first death drops loot or spawns, but each may explode") {
    std::string spawning = R"("split": { "on": "death", "attack": "split" })";
    SUBCASE("when the death spawns") {}
    SUBCASE("when it throws something that spawns") {
        spawning = R"("throw": { "on": "death", "attack": "egg" },
                      "hatch": { "on": "impact", "of": "egg", "attack": "split" })";
    }
    write("mite", R"("hp": 5)");
    lay_out(R"("dead_time": 10, "drops": [{ "kind": "haul" }],
            "attacks": { "split": { "kind": "spawn", "enemy": "mite", "count": 1, "max_alive": 9, "dies_with_maker": false },
                         "egg": { "kind": "lob", "multiplier": 0 }, "pop": { "kind": "blast", "reach": 9 } },
            "triggers": { "pop": { "on": "death", "attack": "pop" }, )" +
            spawning + "}");
    join(at(17, 15), false);
    step();
    for (int deaths = 0; deaths < 3; ++deaths) {
        kill_thrall();
        REQUIRE(thrall_rises());
        run(secs(3));
    }
    CHECK(replicated().drops.size() == 1);
    CHECK(seen().enemies.size() == 3);
    CHECK(player().hp == 70);

    // A minion's corpse is left alone.
    const std::size_t heals = count(EventType::healed);
    hit(2, 5);
    run(secs(2));
    CHECK(count(EventType::healed) == heals);
}

TEST_CASE_FIXTURE(Graveyard, "a revived enemy keeps its room shut") {
    lay_out();
    land().rooms = {{"crypt", {10, 10, 30, 20}, {}, 0}};
    join(at(18, 15));
    step();
    kill_thrall();
    REQUIRE(thrall_rises());
    hit(1, 1000);
    run(secs(2));
    CHECK(seen().rooms_shut[0]);
    hit(0, 1000);
    CHECK_FALSE(seen().rooms_shut[0]);
}

TEST_CASE_FIXTURE(Graveyard, "no heal is begun on a corpse that would be gone first") {
    lay_out(R"("dead_time": 0.8)");
    join(at(18, 15));
    step();
    kill_thrall();
    CHECK(says(inspect(1).behaviors.at(0).why, "the corpse goes in 0.80 s, and raise takes 1.00 s"));
    run(secs(2));
    CHECK(count(EventType::telegraph) == 0);
}

TEST_CASE_FIXTURE(Graveyard, "a heal that cannot revive is never used on a corpse, and the loader says so") {
    write("probe", R"("attacks": { "mend": { "kind": "heal" } },
          "behaviors": [{ "name": "raise", "target": "corpse", "attack": "mend" }, { "name": "watch" }])");
    CHECK(says(problems(), R"("mend" does nothing for a corpse)"));
    load();
    put("probe", at(20, 15));
    put("probe", at(22, 15));
    join(at(18, 15));
    step();
    kill_thrall();
    run(secs(2));
    CHECK(count(EventType::telegraph) == 0);
}

} // namespace
} // namespace skerry::test
