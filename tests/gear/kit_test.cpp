#include "server/sim/gear/kit.hpp"
#include "server/sim/start.hpp"
#include "tests/gear/outfitter.hpp"

#include <doctest/doctest.h>

// Equipping, and the purchases that change a player's own figures.

namespace skerry::test {
namespace {

struct Armoury : Outfitter {
    Armoury() {
        own("axe", R"("weapon": { "damage": 30 })");
        own("club", R"("weapon": { "damage": 20 })");
        stock("dirk", R"("weapon": { "damage": 5 })");
        REQUIRE(read() == "");
    }

    void ask(world::RequestKind kind, std::string_view id) {
        command(sim::Ask{first_seat, {kind, sim::epoch_of(world()), content.find_purchase(id).value()}});
        step();
    }
    std::int32_t strike_damage(std::size_t seat = 0) {
        return sim::gear::kit_of(world(), world().players.at(seat)).rules.strike_damage;
    }
};

} // namespace

TEST_CASE_FIXTURE(Armoury, "a player equips one owned purchase in a slot, for themselves alone") {
    join(at(2, 15));
    join(at(2, 17));
    ask(world::RequestKind::equip, "dirk");
    CHECK(strike_damage() == 12);
    ask(world::RequestKind::equip, "club");
    ask(world::RequestKind::equip, "axe");
    CHECK(strike_damage() == 30);
    CHECK(strike_damage(1) == 12);
    ask(world::RequestKind::unequip, "axe");
    CHECK(strike_damage() == 12);
}

TEST_CASE_FIXTURE(Armoury, "away from home a loadout cannot be changed") {
    join_wearing(first_seat, at(20, 15), {"club", "dirk"});
    ask(world::RequestKind::equip, "axe");
    ask(world::RequestKind::unequip, "club");
    CHECK(strike_damage() == 20);
}

TEST_CASE_FIXTURE(Armoury, "a loadout follows its purchases' ids through a reload that renumbers them") {
    join_wearing(first_seat, at(20, 15), {"club"});
    step();
    files.bytes.erase("purchases/axe.json");
    stock("club", R"("weapon": { "damage": 25 })");
    REQUIRE(read() == "");
    command(sim::Reload{std::make_shared<content::Content>(content)});
    step();
    CHECK(strike_damage() == 25);
}

TEST_CASE_FIXTURE(Outfitter,
                  "a world restored at a docking has the same gear, whatever was under way before it") {
    charm(R"("on": "strike", "pulses": 30, "damage": 1, "cooldown": 60)");
    own("stew", R"("bonus": { "hp": 20 })");
    begin();
    tap(strike_ahead);
    command(sim::Depart{});
    tap(cast_of(0));
    const Result<sim::WorldPtr> restored =
        sim::restore_world(sim::content_of(world()), sim::start_of(world()));
    REQUIRE(restored);
    CHECK(sim::state_hash(**restored) == sim::state_hash(world()));
}

TEST_CASE_FIXTURE(Outfitter, "a thrust hits everything along its line, and stops at a wall") {
    own("pike", R"("weapon": { "reach": 8, "width": 0.3, "damage": 15 })");
    lay(Tile::wall, {25, 14, 26, 16});
    for (const Vec2 where : {at(21.5, 15), at(24, 15.4), at(21.5, 16.2), at(27, 15)}) {
        place(dummy(), where);
    }
    begin();
    tap(strike_ahead);
    CHECK(healths() == std::vector{85, 85, 100, 100});
}

TEST_CASE_FIXTURE(Outfitter, "a weapon has its own arc and its own pace") {
    own("scythe", R"("weapon": { "half_angle": 180, "interval": 1 })");
    place(dummy(), at(18.5, 15));
    begin();
    for (Ticks gone; gone < secs(3); gone += one_tick) {
        tap(strike_ahead);
    }
    CHECK(enemy().hp == 100 - 3 * 12);
}

TEST_CASE_FIXTURE(Outfitter, "a shove throws an enemy back as far as the ground allows, but never a boss") {
    own("maul", R"("weapon": { "shove": 3 })");
    enemy::defs::Enemy kind = dummy();
    Vec2 lands = at(24.5, 15);
    SUBCASE("on open ground") {}
    SUBCASE("up to the water") {
        lay(Tile::water, {23, 0, 24, 30});
        lands = at(22.6, 15);
    }
    SUBCASE("half as far if it is twice the size") {
        kind.half_size = 1000;
        lands = at(23, 15);
    }
    SUBCASE("not if it is immune to being hurt") {
        kind.immune_to_hurt = true;
        lands = at(21.5, 15);
    }
    place(kind, at(21.5, 15));
    begin();
    tap(strike_ahead);
    CHECK(enemy().at == lands);
}

TEST_CASE_FIXTURE(Outfitter, "a pull stops at the player") {
    own("hook", R"("weapon": { "reach": 4, "shove": -8 })");
    place(dummy(), at(24, 15));
    begin();
    tap(strike_ahead);
    CHECK(enemy().at == at(20.8, 15));
}

TEST_CASE_FIXTURE(Outfitter, "a dodge that passes goes through enemies, but not through water") {
    own("blink", R"("dodge": { "speed": 30, "time": 0.2, "passes": true })");
    lay(Tile::water, {25, 0, 26, 30});
    place(dummy(), at(21.5, 15));
    begin();
    tap(dodge_ahead, secs(0.3));
    CHECK(player().at == at(24.6, 15));
}

TEST_CASE_FIXTURE(Outfitter, "the bonuses of purchases with no slot add up, and work for a newcomer") {
    own("stew", R"("bonus": { "hp": 20, "damage": 1.5 })");
    own("pie", R"("bonus": { "hp": 5, "damage": 2 })");
    place(dummy(), at(21.5, 15));
    REQUIRE(read() == "");
    join(at(20, 15));
    tap(strike_ahead);
    tap(cast_of(0));
    CHECK(player().hp == 125);
    CHECK(enemy().hp == 100 - 36 - 30);
}

TEST_CASE_FIXTURE(Outfitter, "a harvest bonus takes a node in fewer swings") {
    own("picks", R"("bonus": { "harvest": 1 })");
    land().props = {{world::PropKind::node, at(21.5, 15)}};
    begin();
    tap(strike_ahead, secs(0.5));
    tap(strike_ahead, secs(0.5));
    CHECK(count(EventType::harvested) == 1);
}

} // namespace skerry::test
