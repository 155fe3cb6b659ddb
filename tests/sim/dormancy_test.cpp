#include "server/sim/world.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

std::ptrdiff_t dormant_in(Arena& arena) {
    return std::ranges::count(arena.world().enemies.wakefulness, enemy::ai::Wakefulness::dormant);
}

/// A long field of guards, sleepers and mimics, through which a player walks while others are hit from afar.
class Outpost : public Arena {
public:
    Outpost() : Arena(160, 20) {
        constexpr std::array habits{Phase::guard, Phase::asleep, Phase::disguised, Phase::guard,
                                    Phase::wander};
        for (std::size_t i = 0; i < 30; ++i) {
            enemy::defs::Enemy kind = brawler();
            kind.idle = habits[i % habits.size()];
            kind.detection_range = i % 4 == 0 ? 16 * one_u : 5 * one_u;
            kind.detection_range = i % 9 == 4 ? 50 * one_u : kind.detection_range;
            kind.wander_interval = {secs(1), secs(3)};
            place(kind, at(10 + 5.0 * static_cast<double>(i), i % 2 == 0 ? 7 : 13), 90,
                  i % 7 == 6 ? std::optional(i - 1) : std::nullopt);
        }
        walk_to(join(at(1, 1)), at(159, 1));
    }

    void meddle_and_step() {
        const std::vector<sim::EnemyReport>& enemies = seen().enemies;
        const sim::EnemyReport victim = enemies[random_.below(std::ssize(enemies))];
        switch (random_.below(120)) {
        case 0: hit(victim.index, 5); break;
        case 1: hit(victim.index, 5, first_seat, Status::charm); break;
        case 2: hit(victim.index, 1000); break;
        case 3: command(sim::Spawn{.at = victim.at}); break;
        default: break;
        }
        step();
    }

private:
    Random random_{3};
};

} // namespace

TEST_CASE("leaving idle enemies dormant changes nothing that happens") {
    Outpost thrifty;
    Outpost watchful;
    std::ptrdiff_t most_dormant = 0;
    watchful.think_in_full();
    while (thrifty.now() < secs(32)) {
        thrifty.meddle_and_step();
        watchful.meddle_and_step();
        REQUIRE(state_hash(thrifty.world()) == state_hash(watchful.world()));
        most_dormant = std::max(most_dormant, dormant_in(thrifty));
    }
    CHECK(most_dormant > 10);
    CHECK(dormant_in(watchful) == 0);
    CHECK(thrifty.count(EventType::aggro) > 10);
}

TEST_CASE(
    "a guard is dormant while nobody is near, and notices one who appears beside it on that very tick") {
    Arena arena(100, 20);
    arena.place(chaser(), at(90, 10));
    arena.join(at(2, 10));
    arena.run(secs(1));
    CHECK(dormant_in(arena) == 1);
    arena.join(at(86, 10));
    arena.step();
    CHECK(arena.enemy().target == arena.player(second_seat).id);
}

TEST_CASE("a wanderer far from everyone is dormant between its strolls, and still takes them") {
    Arena arena(100, 20);
    enemy::defs::Enemy kind = chaser();
    kind.idle = Phase::wander;
    kind.wander_interval = {secs(4), secs(5)};
    arena.place(kind, at(90, 10));
    arena.join(at(2, 10));
    arena.step();
    std::ptrdiff_t dormant = 0;
    Length walked = 0;
    Vec2 was = arena.enemy().at;
    arena.run(secs(30), [&] {
        dormant += dormant_in(arena);
        walked += length(arena.enemy().at - was);
        was = arena.enemy().at;
    });
    CHECK(dormant > secs(10).count);
    CHECK(walked > 5 * one_u);
}

TEST_CASE("a healer far from everyone is dormant until a friend near it is hurt") {
    Arena arena(100, 20);
    enemy::defs::Enemy healer = bystander();
    healer.attacks = {attack_of_kind(AttackKind::heal)};
    healer.behaviors = {
        {.name = "mend", .target = enemy::defs::TargetKind::friendly, .attack = first_attack}};
    healer.behaviors[0].when.target_health.max = Ratio{990};
    enemy::defs::Enemy patient = watcher();
    patient.leash_radius = 200 * one_u;
    arena.place(healer, at(90, 10));
    arena.place(patient, at(88, 10));
    arena.join(at(2, 10));
    arena.run(secs(1));
    CHECK(dormant_in(arena) == 2);
    arena.hit(1, 5);
    CHECK(arena.until_event(EventType::healed, secs(1)));
}

TEST_CASE("an enemy that sees very far notices a distant newcomer within 16 ticks, and a near one at once") {
    for (const double distance : {31, 80}) {
        for (int wait = 1; wait <= 16; ++wait) {
            Arena arena(100, 20);
            enemy::defs::Enemy kind = chaser();
            kind.detection_range = kind.leash_radius = 90 * one_u;
            arena.place(kind, at(90, 10));
            arena.run(Ticks{wait});
            arena.join(at(90 - distance, 10));
            CHECK(arena.until_event(EventType::aggro, Ticks{distance < 32 ? 1 : 16}));
        }
    }
}

} // namespace skerry::test
