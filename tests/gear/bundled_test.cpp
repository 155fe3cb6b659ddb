#include "server/record/replicate.hpp"
#include "server/sim/world.hpp"
#include "tests/gear/outfitter.hpp"

#include <doctest/doctest.h>

#include <set>

namespace skerry::test {
namespace {

const content::Content& bundled_gear() {
    static const content::Loaded loaded = content::load(content::read_data());
    REQUIRE_MESSAGE(loaded.content != nullptr, text_of(loaded.problems));
    return *loaded.content;
}

/// What came of some fights, apart from how they looked; and what was drawn in them.
struct Record {
    std::vector<std::int64_t> facts;
    std::set<std::size_t> looks;
};

/// A short fight by a player who has one purchase.
struct Trial : Outfitter {
    Trial(const content::Purchase& purchase, Record& kept) : record(&kept) {
        content.techniques = bundled_gear().techniques;
        content.player_techniques = bundled_gear().player_techniques;
        content.purchases = {purchase};
        content.purchases[0].needs.clear();
        setup.progress.owned = {purchase.id};
        join_wearing(first_seat, at(20, 15), setup.progress.owned);
    }

    void hold(const world::Input& input, Ticks time) {
        for (Ticks gone; gone < time; gone += one_tick) {
            tap(input);
            for (const enemy::combat::Projectile& missile : world().fight.projectiles) {
                record->looks.insert(index_of(missile.effect.technique));
            }
        }
    }

    void finish() {
        using enum EventType;
        hold({.view_tick = sim::no_lag}, secs(0.5));
        for (const EventType type : {damaged, healed, revived, harvested, picked_up}) {
            for (const TimedEvent& event : events(type)) {
                record->facts.insert(record->facts.end(), {event.tick.count, event.amount, event.at.x});
            }
        }
        for (const EventType type : {flared, lingered, chained, cast}) {
            for (const TimedEvent& event : events(type)) {
                record->looks.insert(event.detail);
            }
        }
        record->facts.insert(record->facts.end(),
                             {player().hp, player().at.x, world().players[0].technique_ready_at[0].count});
    }

    Record* record;
};

void mow(Trial& trial) {
    enemy::defs::Enemy weed = dummy(5);
    weed.half_size = 200;
    weed.drops = {{.chance = Ratio{}, .amount = {1, 1}}};
    trial.place(dummy(5000), at(21, 15));
    trial.place(dummy(5000), at(24.5, 15));
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 3; ++column) {
            trial.place(weed, at(21.65 + 0.41 * column, 14.18 + 0.41 * row));
        }
    }
    trial.hold(strike_ahead, secs(1.2));
    for (std::size_t i = 0; i < trial.content.player_techniques; ++i) {
        trial.hold(cast_of(i), secs(0.2));
    }
    trial.hold(dodge_ahead, one_tick);
}

void evade(Trial& trial) {
    trial.place(stamper(10), at(22, 15));
    trial.tap(cast_of(0));
    trial.take_one_and_evade_one();
}

void rescue_and_harvest(Trial& trial) {
    enemy::defs::Enemy killer = stamper(500);
    killer.attacks[0].single_target = true;
    killer.attacks[0].cooldown = secs(600);
    trial.place(killer, at(17, 15), 0);
    trial.join(at(18.5, 15), false);
    trial.land().props = {{world::PropKind::node, at(21.5, 15)}};
    trial.hold(strike_ahead, secs(2.8));
}

Record record_of(const content::Purchase& purchase) {
    Record record;
    for (const auto fight : {mow, evade, rescue_and_harvest}) {
        Trial trial(purchase, record);
        fight(trial);
        trial.finish();
    }
    return record;
}

} // namespace

TEST_CASE("every bundled purchase changes what happens in its own way, and each of its powers is seen") {
    std::set<std::vector<std::int64_t>> outcomes{record_of({.id = "nothing"}).facts};
    for (const content::Purchase& purchase : bundled_gear().purchases) {
        INFO(purchase.id);
        const Record record = record_of(purchase);
        CHECK(outcomes.insert(record.facts).second);
        for (const content::Power& power : purchase.powers) {
            CHECK(record.looks.contains(index_of(power.look)));
        }
    }
}

TEST_CASE("at least 24 bundled purchases change how one plays, and not only a figure") {
    CHECK(std::ranges::count_if(bundled_gear().purchases, [](const content::Purchase& purchase) {
              return purchase.weapon || purchase.dodge || !purchase.powers.empty();
          }) >= 24);
}

TEST_CASE("no bundled dodge protects for more than a quarter of the time") {
    const world::PlayerRules& plain = bundled_gear().tuning.player.rules;
    for (const content::Purchase& purchase : bundled_gear().purchases) {
        const content::Dodge dodge = purchase.dodge.value_or(content::Dodge{});
        INFO(purchase.id);
        CHECK(dodge.invulnerable.value_or(plain.dodge_invulnerable) * 4 <=
              dodge.cooldown.value_or(plain.dodge_cooldown));
    }
}

TEST_CASE("every bundled building stands where its file says on every land, and can reach its last stage") {
    const content::Content& content = bundled_gear();
    for (std::size_t i = 0; i < content.buildings.size(); ++i) {
        const content::Building& building = content.buildings[i];
        INFO(building.id);
        CHECK(std::ranges::count(content.purchases, i, &content::Purchase::building) + 1 >=
              std::ssize(building.stages));
        for (const content::Land& land : content.lands) {
            CHECK(building_sites(content.buildings, land.map, land.home)[i] == land.home + building.offset);
        }
    }
}

} // namespace skerry::test
