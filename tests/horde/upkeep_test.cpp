#include "server/record/replicate.hpp"
#include "server/sim/report.hpp"
#include "tests/horde/brawl.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

/// Every wearer is then visited, every clip picked afresh and every enemy hashed in full.
void forget_shortcuts(sim::World& world) {
    enemy::Enemies& enemies = world.enemies;
    for (enemy::Index i = 0; i < enemies.size(); ++i) {
        find_wearer(world, enemies.bodies.id[i]);
        enemies.digests[i] = enemy::no_digest;
        enemies.animations[i].steady_length = 0;
    }
}

std::ptrdiff_t count_frames_with_places(const sim::World& world) {
    return std::ranges::count_if(world.fight.frames,
                                 [](const auto& frame) { return frame.places.has_value(); });
}

} // namespace

TEST_CASE("resting wearers, steady clips and kept digests change no hash") {
    Brawl thrifty(140);
    Brawl plain(140);
    std::ptrdiff_t rests = 0;
    std::ptrdiff_t firings = 0;
    // The bosses' timed triggers first fire after 15 s.
    while (thrifty.world().now < Ticks::from_seconds(18)) {
        thrifty.meddles = plain.meddles = thrifty.world().now.count % 90 < 30;
        firings += std::ranges::count(thrifty.step(), world::EventType::triggered, &world::Event::type);
        plain.step();
        forget_shortcuts(plain.world());
        REQUIRE(sim::state_hash(thrifty.world()) == sim::state_hash(plain.world()));
        rests += std::ranges::count_if(thrifty.world().enemies.wearer_links, [&](enemy::WearerLink link) {
            return link.place != enemy::no_index && link.due != thrifty.world().now;
        });
    }
    CHECK(rests > 5000);
    CHECK(firings > 10);
}

TEST_CASE("replicated enemies are in order of slot and as the world has them, while they come and go") {
    Brawl brawl(600);
    const enemy::Enemies& enemies = brawl.world().enemies;
    replica::State state;
    std::size_t most_free = 0;
    while (brawl.world().now < Ticks{100}) {
        brawl.step();
        record::replicate(brawl.world(), state);
        most_free = std::max(most_free, enemies.free_slots.size());
        REQUIRE(state.enemies.size() == enemies.size());
        REQUIRE(std::ranges::adjacent_find(state.enemies, std::greater_equal{}, &replica::Enemy::slot) ==
                state.enemies.end());
        REQUIRE(std::ranges::all_of(state.enemies, [&](const replica::Enemy& shown) {
            const enemy::Index i = brawl.world().table.find(shown.net.actor_id);
            const enemy::combat::Vitals& vitals = enemies.fighters.at(i).vitals;
            return shown.slot == enemies.tags[i].slot && shown.net.phase == enemies.minds[i].phase &&
                   shown.net.statuses == vitals.statuses &&
                   shown.net.health == (vitals.hp * 255 + vitals.max_hp - 1) / vitals.max_hp;
        }));
    }
    CHECK(most_free > 0);
}

TEST_CASE("the enemies' places are kept for just the ticks that some player can still be looking at") {
    Brawl brawl(100);
    for (int tick = 0; tick < 40; ++tick) {
        brawl.step();
    }
    // The last of the eight players lags by seven ticks.
    CHECK(count_frames_with_places(brawl.world()) == 8);
    for (int tick = 0; tick < 40; ++tick) {
        sim::step(brawl.world(), {});
    }
    CHECK(count_frames_with_places(brawl.world()) == world::max_view_lag.count + 1);
    brawl.meddles = false;
    brawl.step();
    CHECK(count_frames_with_places(brawl.world()) == 1);
}

} // namespace skerry::test
