#include "server/enemy/combat/areas.hpp"
#include "server/sim/world.hpp"
#include "tests/sim/duel.hpp"

namespace skerry::test {
namespace {

using enemy::defs::Anchor;
using enemy::defs::AreaShape;
using enemy::defs::Turn;

/// A circle round the attacker that reaches the player, and hits every half second for 3 s.
struct Ground : DuelOf<AttackKind::area> {
    Ground() {
        attack.effect.place = Anchor::self;
        attack.effect.reach = 6000;
    }

    std::vector<Ticks> hits_on(Seat seat) {
        std::vector<Ticks> ticks;
        for (const TimedEvent& hit : events(EventType::hit)) {
            if (hit.target == player(seat).id) {
                ticks.push_back(hit.tick);
            }
        }
        return ticks;
    }
};

struct Beam : Ground {
    Beam() {
        attack.effect.place = Anchor::held;
        attack.effect.area.shape = AreaShape::line;
        attack.active = secs(3);
    }
};

TEST_CASE_FIXTURE(Ground, "an area is one telegraph from its warning to its end, and hits at its interval") {
    begin();
    const replica::Telegraph warning = replicated().telegraphs.at(0);
    CHECK(warning.hits == now() + secs(0.5));
    CHECK(warning.ends == warning.hits + secs(3));
    run(warning.ends - now() - one_tick, [&] {
        const replica::Telegraph shown = replicated().telegraphs.at(0);
        REQUIRE((shown.id == warning.id && shown.hits == warning.hits && shown.ends == warning.ends));
    });
    run(secs(1), [&] { REQUIRE(replicated().telegraphs.empty()); });
    const std::vector<Ticks> hits = hits_on(first_seat);
    REQUIRE(hits.size() == 6);
    for (std::int32_t i = 0; i < 6; ++i) {
        CHECK(hits[i] == warning.hits + secs(0.5) * i);
    }
}

TEST_CASE_FIXTURE(Ground, "each victim has an interval of their own, from when they were hit") {
    begin();
    run(secs(0.9));
    join(at(16, 16));
    run(secs(1));
    const std::vector<Ticks> hits = hits_on(second_seat);
    REQUIRE(hits.size() == 2);
    CHECK(hits[1] - hits[0] == secs(0.5));
}

TEST_CASE_FIXTURE(Ground, "areas that one enemy has laid over each other hit as one") {
    attack.pattern = {.count = 3, .interval = secs(0.1)};
    attack.active = secs(0.3);
    begin();
    run(secs(1.4));
    CHECK(replicated().telegraphs.size() == 3);
    CHECK(count(EventType::hit) == 2);
}

TEST_CASE_FIXTURE(Ground, "a dodge uses up one hit of an area, also when the player lags") {
    begin();
    const Ticks opens = now() + secs(0.5);
    const Ticks lag{8};
    while (now() < opens + lag + secs(0.5)) {
        const Ticks view = std::max(now() + one_tick - lag, Ticks{});
        press(first_seat, {.view_tick = view, .dodge = view == opens - one_tick});
        step();
    }
    CHECK(count(EventType::dodged) == 1);
    CHECK(hits_on(first_seat) == std::vector{opens + lag + secs(0.5)});
}

TEST_CASE_FIXTURE(Ground, "an area does nothing behind a wall or at home") {
    lay(Tile::wall, {22, 13, 23, 18});
    lay(Tile::home, {18, 18, 22, 22});
    begin();
    join(at(24, 15));
    const Seat at_home = join(at(20, 19));
    run(secs(4));
    CHECK(hits_on(first_seat).size() == 6);
    CHECK(hits_on(second_seat).empty());
    CHECK(hits_on(at_home).empty());
}

TEST_CASE_FIXTURE(Ground, "a fixed area outlasts its maker") {
    begin();
    REQUIRE(until_event(EventType::attack));
    hit(0, 1000);
    run(secs(4));
    CHECK(count(EventType::hit) == 6);
}

TEST_CASE_FIXTURE(Ground, "an area at the target stays where it was laid, and can be left before it hits") {
    attack.effect.place = Anchor::target;
    attack.effect.reach = 1000;
    attack.effect.area.delay = secs(0.4);
    begin();
    REQUIRE(until_event(EventType::attack));
    walk_to(first_seat, at(15, 20));
    run(secs(2));
    CHECK(replicated().telegraphs.at(0).shape.origin == at(15, 15));
    CHECK(count(EventType::hit) == 0);
}

TEST_CASE_FIXTURE(Ground, "an area that stops on a hit is used up by its first victim, with one impact") {
    attack.stop_on_hit = true;
    begin();
    join(at(16, 16));
    std::size_t impacts = 0;
    run(secs(2), [&] { impacts += world().fight.impacts.size(); });
    CHECK(count(EventType::hit) == 1);
    CHECK(impacts == 1);
    CHECK(replicated().telegraphs.empty());
}

TEST_CASE_FIXTURE(Ground, "a long area does not keep old deliveries alive") {
    attack.effect.area.lasts = secs(20);
    begin();
    run(secs(10), [&] { REQUIRE(world().fight.deliveries.size() <= 2); });
    CHECK(world().fight.respites.size() <= 3);
}

TEST_CASE_FIXTURE(Beam, "a held area ends when its attacker is interrupted") {
    begin();
    run(secs(0.7));
    hit(0, 1);
    run(secs(2));
    CHECK(count(EventType::hit) == 1);
    CHECK(replicated().telegraphs.empty());
}

TEST_CASE_FIXTURE(Beam, "a held area pauses while its attacker is frozen, and then runs its course") {
    attack.interruptible = false;
    begin();
    run(secs(0.7));
    hit(0, 1, first_seat, Status::freeze);
    run(secs(1.9));
    CHECK(count(EventType::hit) == 1);
    CHECK(until_phase(0, Phase::recovery, secs(3.1)));
    CHECK(count(EventType::hit) >= 6);
}

TEST_CASE_FIXTURE(Beam, "a wall cuts a line short for clients as it does in combat") {
    lay(Tile::wall, {13, 10, 14, 20});
    attack.effect.reach = 12000;
    begin();
    join(at(12.5, 15));
    run(secs(1));
    CHECK(replicated().telegraphs.at(0).shape.travel == doctest::Approx(6000).epsilon(0.001));
    CHECK(hits_on(second_seat).empty());
}

TEST_CASE_FIXTURE(Beam, "a tracking area turns at the attack's own rate") {
    attack.tracking = true;
    attack.turn = degrees(1);
    begin();
    REQUIRE(until_event(EventType::attack));
    walk_to(first_seat, at(20, 22));
    run(secs(1));
    const Angle facing = replicated().telegraphs.at(0).shape.facing;
    CHECK(facing.degrees() == doctest::Approx(150).epsilon(0.01));
    CHECK(count(EventType::hit) == 1);
}

TEST_CASE("a sweep at any speed skips nobody, and marks all ground for 0.4 s before it hits there") {
    for (const double seconds : {0.2, 0.7, 3.0}) {
        for (const double sweep : {120.0, -120.0}) {
            Beam beam;
            beam.attack.active = secs(seconds);
            beam.attack.effect.area.sweep = Turn::from_degrees(sweep).turns;
            beam.attack.effect.area.interval = secs(10);
            beam.begin();
            std::map<Seat, Ticks> marked;
            for (const double bearing : {125, 141, 163, 199, 222, 236}) {
                marked[beam.join(at(20, 15) + along(degrees(bearing), 6000))] = {};
            }
            const Seat outside = beam.join(at(20, 9));
            beam.run(secs(seconds + 0.6), [&] {
                const replica::State state = beam.replicated();
                for (auto& [seat, time] : marked) {
                    const auto marks = [&,
                                        place = beam.player(seat).at](const replica::Telegraph& telegraph) {
                        return covers(telegraph.shape, place, 400);
                    };
                    time += Ticks{
                        beam.hits_on(seat).empty() && std::ranges::any_of(state.telegraphs, marks) ? 1 : 0};
                }
            });
            for (const auto& [seat, time] : marked) {
                CHECK(beam.hits_on(seat).size() == 1);
                CHECK(time >= secs(0.4));
            }
            CHECK(beam.hits_on(outside).empty());
        }
    }
}

TEST_CASE_FIXTURE(Ground, "a charmed enemy's area hits enemies at its interval, and never a player") {
    attack.effect.area.lasts = secs(1);
    place(fighter_with(attack), at(20, 15));
    place(bystander(), at(23, 15));
    join(at(13.8, 15), false);
    hit(0, 1, first_seat, Status::charm);
    REQUIRE(until_event(EventType::attack));
    CHECK(replicated().telegraphs.at(0).harmless);
    run(secs(2));
    CHECK(std::ranges::count(events(EventType::damaged), enemy(1).id, &TimedEvent::target) == 2);
    CHECK(player().hp == 100);
}

TEST_CASE("a healing area restores each team-mate in it at its interval, and hurts nobody") {
    Arena arena;
    enemy::defs::Attack attack = attack_of_kind(AttackKind::heal_area);
    attack.effect = {
        .kind = AttackKind::heal_area, .reach = 4000, .place = Anchor::self, .area = {.lasts = secs(1)}};
    attack.cooldown = secs(60);
    arena.place(fighter_with(attack), at(20, 15));
    arena.place(watcher(), at(22, 15));
    arena.place(watcher(), at(26, 15));
    arena.join(at(21, 17), false);
    arena.hit(1, 50);
    arena.hit(2, 50);
    arena.run(secs(1.5));
    CHECK(arena.enemy(1).hp == 70);
    CHECK(arena.enemy(2).hp == 50);
    CHECK(arena.player().hp == 100);
}

TEST_CASE("an enemy gives up on a player across water only if its area cannot reach them") {
    for (const Length reach : {2000, 6000}) {
        Ground duel;
        duel.lay(Tile::water, {17, 0, 19, 30});
        duel.attack.effect.reach = reach;
        duel.begin();
        CHECK(duel.until_event(EventType::leash_reset, secs(8)) == (reach == 2000));
    }
}

} // namespace
} // namespace skerry::test
