#include "shared/threads/thread_crew.hpp"
#include "tests/bench/allocations.hpp"
#include "tests/bench/scene.hpp"
#include "tests/horde/brawl.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

namespace skerry::test {
namespace {

/// Judges the rules of a fair fight by the events alone. The players must have no lag.
class Referee {
public:
    void watch(Ticks now, std::span<const world::Event> events) {
        using enum world::EventType;
        for (const world::Event& event : events) {
            // A dodge saves from the tick on which it starts, whichever comes first among that tick's events.
            if (event.type == dodge) {
                safe_until_[event.source] = now + world::PlayerRules{}.dodge_invulnerable;
            } else if (event.type == telegraph) {
                first_warned_.try_emplace(event.source, now);
                REQUIRE(event.amount >= enemy::defs::shortest_telegraph.count);
            }
        }
        for (const world::Event& event : events) {
            if (event.type == hit || event.type == dodged) {
                REQUIRE((event.type == dodged) == (now < safe_until_[event.target]));
                REQUIRE(first_warned_.contains(event.source));
                REQUIRE(now >= first_warned_[event.source] + enemy::defs::shortest_telegraph);
                ++(event.type == hit ? hits : dodges);
            }
        }
    }

    int hits = 0;
    int dodges = 0;

private:
    std::map<ActorId, Ticks> safe_until_;
    std::map<ActorId, Ticks> first_warned_;
};

/// How many enemies are winding up an attack at that player which cannot be interrupted.
int count_unstoppable(const sim::World& world, ActorId player) {
    int count = 0;
    world.enemies.for_each_engaged([&](enemy::Index i) {
        const enemy::combat::Fighter& fighter = world.enemies.fighters[i];
        count += fighter.state == enemy::combat::FighterState::telegraph && fighter.run.target == player &&
                         !enemy::combat::attack_of(*world.enemies.kinds[i], fighter.run.attack).interruptible
                     ? 1
                     : 0;
    });
    return count;
}

} // namespace

TEST_CASE("the telegraph cap, the dodge and solidity hold in the largest horde") {
    const threads::ThreadCrew crew(2);
    Brawl brawl(core::max_living_enemies);
    brawl.meddles = false;
    sim::World& world = brawl.world();
    sim::employ(world, crew);
    REQUIRE(world.enemies.living == core::max_living_enemies);
    Referee referee;
    int capped = 0;
    while (world.now < Ticks::from_seconds(10)) {
        const std::span<const world::Event> events = brawl.step();
        referee.watch(world.now, events);
        for (const sim::Player& player : world.players) {
            const int unstoppable = count_unstoppable(world, player.id);
            REQUIRE(unstoppable <= 1);
            capped += unstoppable;
        }
        if (world.now.count % core::ticks_per_second == 0) {
            REQUIRE(sim::broken_invariant(world) == "");
        }
    }
    CHECK(capped > 300);
    CHECK(referee.hits > 50);
    CHECK(referee.dodges > 10);
}

TEST_CASE("a world stops growing, however many enemies spawn and die in it") {
    bench::Scene scene(bench::SceneKind::splitters, 1000);
    const auto run_for = [&](double seconds) {
        const std::int64_t before = bench::bytes_allocated();
        for (Ticks left = Ticks::from_seconds(seconds); left > Ticks{}; left -= one_tick) {
            scene.step();
        }
        return bench::bytes_allocated() - before;
    };
    run_for(120);
    const std::size_t first_id = scene.world().table.end();
    const std::int64_t bytes = run_for(480);
    const auto spawned = static_cast<std::int64_t>(scene.world().table.end() - first_id);
    CHECK(spawned > 30'000);
    CHECK(bytes < spawned);
}

} // namespace skerry::test
