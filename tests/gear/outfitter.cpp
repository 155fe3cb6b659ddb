#include "tests/gear/outfitter.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

enemy::defs::Enemy dummy(std::int32_t hp) {
    enemy::defs::Enemy kind = watcher();
    kind.hp = hp;
    return kind;
}

enemy::defs::Enemy stamper(std::int32_t attack) {
    enemy::defs::Attack stamp = attack_of_kind(AttackKind::arc);
    stamp.effect.reach = 6000;
    stamp.effect.half_angle = core::half_turn;
    stamp.range = {0, 3000};
    stamp.active = one_tick;
    stamp.cooldown = secs(1);
    enemy::defs::Enemy kind = fighter_with(stamp);
    kind.hp = 5000;
    kind.attack = attack;
    kind.immune_to_hurt = true;
    return kind;
}

Outfitter::Outfitter() {
    lay(Tile::home, {0, 0, 5, 30});
    setup.land = land().id;
    content.buildings = {{.id = "shop", .stages = {0}}};
    for (const char* id : {"one", "two", "three"}) {
        content.techniques.push_back({.id = id, .name = id, .damage = 10, .cooldown = secs(3)});
    }
    content.player_techniques = 3;
}

void Outfitter::stock(const std::string& id, const std::string& keys) {
    files.bytes["purchases/" + id + ".json"] =
        "{ \"description\": \"For a test.\", \"building\": \"shop\", \"cost\": 10,\n" + keys + "}";
}

void Outfitter::own(const std::string& id, const std::string& keys) {
    stock(id, keys);
    setup.progress.owned.push_back(id);
}

std::string Outfitter::read() {
    document::Findings findings;
    content.purchases.clear();
    add_purchases(files, content, findings);
    return text_of(findings.problems());
}

void Outfitter::begin(Vec2 where) {
    REQUIRE(read() == "");
    join_wearing(first_seat, where, setup.progress.owned);
    step();
}

void Outfitter::join_wearing(Seat seat, Vec2 where, const std::vector<std::string>& loadout) {
    // The arena's own join comes second, and so only has the seat send its inputs.
    command(sim::Join{.seat = seat, .at = where, .loadout = loadout});
    join(where, false);
}

void Outfitter::tap(const world::Input& input, Ticks then) {
    press(first_seat, input);
    step();
    run(then);
}

void Outfitter::take_one_and_evade_one() {
    REQUIRE(until_event(EventType::hit));
    REQUIRE(until_event(EventType::telegraph));
    run(secs(0.4));
    tap(dodge_ahead, secs(0.3));
    REQUIRE(count(EventType::dodged) == 1);
}

std::vector<std::int32_t> Outfitter::healths() {
    std::vector<std::int32_t> hps(land().placements.size());
    for (const sim::EnemyReport& each : seen().enemies) {
        hps.at(each.index) = each.hp;
    }
    return hps;
}

} // namespace skerry::test
