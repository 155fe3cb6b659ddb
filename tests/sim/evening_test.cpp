#include "server/record/board.hpp"
#include "server/record/steps.hpp"
#include "shared/core/random.hpp"
#include "tests/sim/voyage.hpp"

#include <doctest/doctest.h>

// The clock, the countdown, scores, giving up and pings; and that all of the campaign can be simulated again.

namespace skerry::test {
namespace {

/// Ann and Bo are at home, and both have said that they are ready.
struct AllReady : Voyage {
    AllReady() {
        press_ready(join_at_home());
        CHECK(board().leaves_at == now() + secs(5));
        const Seat second = join_at_home();
        step();
        press_ready(second);
    }
};

/// Decodes what was encoded, with the content that the test has in memory.
template <typename Record>
Record through_bytes(const Record& given, const record::ContentPtr& content) {
    const auto decoded =
        record::decode_simulation(record::encode(given), [&](const content::Origin& /*origin*/) {
            return Result<record::ContentPtr>(content);
        });
    REQUIRE(decoded);
    return std::get<Record>(*decoded);
}

sim::Command any_command(const sim::World& world, const record::ContentPtr& content, Random& random) {
    const auto seat = static_cast<Seat>(random.below(3));
    switch (random.below(40)) {
    case 0: return sim::Leave{seat, random.coin()};
    case 1:
    case 2:
    case 3:
        return sim::Join{seat,           random.coin() ? at(28, 15) : at(2, 15), true, false, {"spear"},
                         {1, 2, 3, 4, 5}};
    case 4: return sim::KeepBack{random.below(300)};
    case 5: return sim::Depart{};
    case 6: return random.below(4) == 0 ? sim::Command(sim::Reload{content}) : sim::KeepBack{};
    case 7:
    case 8: return sim::Damage{sim::enemy_with_index(world, 0), seat, 60};
    default:
        return sim::Ask{seat,
                        {static_cast<RequestKind>(random.below(count_of<RequestKind>)),
                         sim::epoch_of(world) - (random.below(10) == 0 ? 1 : 0),
                         static_cast<std::uint16_t>(random.below(6)), at(random.below(80), 3)}};
    }
}

} // namespace

TEST_CASE_FIXTURE(Voyage, "the land's clock waits until someone first sets out, and then runs on") {
    land().lasts = secs(10);
    content.tuning.docking.warning = secs(4);
    join_at_home();
    run(secs(15));
    CHECK(board().clock_waits);
    CHECK(replicated().docking.departs_at == now() + secs(10));
    walk_to(first_seat, at(7, 15));
    REQUIRE(until([&] { return !board().clock_waits; }));
    const Ticks set_out = now() - one_tick;
    walk_to(first_seat, at(2, 15));
    REQUIRE(until_event(EventType::docked));
    CHECK(now() == set_out + secs(10));
    CHECK(events(EventType::departing).at(0).tick == set_out + secs(6));
    CHECK(board().clock_waits);
}

TEST_CASE_FIXTURE(AllReady,
                  "when all are ready the land leaves after a countdown, even if one of them drops out") {
    const Ticks due = now() + secs(5);
    run(secs(1));
    command(sim::Leave{second_seat, true});
    REQUIRE(until_event(EventType::docked));
    CHECK(now() == due);
    CHECK_FALSE(board().leaves_at);
}

TEST_CASE_FIXTURE(AllReady, "the countdown names the land that will dock, and says if a lot chose it") {
    const std::vector<std::string> lands = offers();
    bool tied = false;
    SUBCASE("nobody votes") {
        CHECK(board().next_offer == 0);
    }
    SUBCASE("one votes") {
        vote_for(second_seat, lands[2]);
        CHECK(board().next_offer == 2);
    }
    SUBCASE("they disagree") {
        vote_for(first_seat, lands[1]);
        vote_for(second_seat, lands[2]);
        tied = true;
    }
    CHECK(board().by_lot == tied);
    const std::string& named = lands.at(board().next_offer.value());
    REQUIRE(until_event(EventType::docked));
    CHECK(seen().land->id == named);
    CHECK_FALSE(board().next_offer);
}

TEST_CASE_FIXTURE(AllReady, "anyone can cancel the countdown, and a newcomer does so by arriving") {
    run(secs(3));
    SUBCASE("stay") {
        ask(second_seat, RequestKind::stay);
    }
    SUBCASE("no longer ready") {
        press_ready(second_seat);
    }
    SUBCASE("stepping off home") {
        walk_to(second_seat, at(7, 15));
    }
    SUBCASE("a newcomer") {
        join_at_home();
    }
    run(secs(6));
    CHECK(seen().cycle == 0);
    CHECK_FALSE(board().leaves_at);
    CHECK(player(first_seat).ready);
}

TEST_CASE_FIXTURE(Voyage,
                  "a land waits for a boss fight and gives the whole warning after it, within a bound") {
    content.tuning.docking.lasts = secs(6);
    content.tuning.docking.warning = secs(3);
    content.campaign.clock = {.overtime = secs(20), .lull = secs(2)};
    setup.progress.docked = "cove";
    join(at(28, 15));
    const auto fight_for = [&](int seconds) {
        for (int second = 0; second < seconds && seen().cycle == 0; ++second) {
            hit(0, 1);
            run(secs(1) - one_tick);
        }
    };
    fight_for(10);
    CHECK(count(EventType::departing) == 0);
    CHECK(board().objective == "The land waits until the fight is over");
    SUBCASE("won") {
        hit(0, 100);
        REQUIRE(until_event(EventType::docked));
        CHECK(Range<Ticks>{secs(15), secs(17)}.holds(now()));
    }
    SUBCASE("drawn out") {
        fight_for(60);
        CHECK(events(EventType::docked).at(0).tick == secs(26));
    }
    CHECK(events(EventType::departing).at(0).tick == events(EventType::docked).at(0).tick - secs(3));
}

TEST_CASE_FIXTURE(Voyage, "a score counts blows, statuses and kills for whoever caused them") {
    place(watcher(), at(20, 15));
    join(at(18, 15));
    join(at(18, 17));
    hit(0, 10, first_seat, Status::poison);
    run(secs(4));
    const std::int32_t poisoned = 100 - enemy().hp;
    CHECK(poisoned > 10);
    hit(0, 100 - poisoned, second_seat);
    CHECK(board().seats[0].score == world::Score{.damage = poisoned});
    CHECK(board().seats[1].score == world::Score{.kills = 1, .damage = 100 - poisoned});
}

TEST_CASE_FIXTURE(Voyage, "what a charmed enemy does is scored for its charmer") {
    place(brawler(), at(20, 15));
    place(bystander(), at(21.5, 15));
    join(at(17, 15));
    hit(0, 1, first_seat, Status::charm);
    REQUIRE(until([&] { return enemy(1).hp < 100; }));
    CHECK(board().seats[0].score.damage == 101 - enemy(1).hp);
}

TEST_CASE_FIXTURE(Voyage, "the wait to wake is short once nobody is left standing who could revive") {
    enemy::defs::Enemy killer = brawler();
    killer.attack = 500;
    place(killer, at(20, 15));
    join(at(18.5, 15), false);
    Ticks wait = secs(4);
    SUBCASE("alone") {
        REQUIRE(until_event(EventType::downed));
    }
    SUBCASE("a friend stands") {
        join_at_home();
        REQUIRE(until_event(EventType::downed));
        wait = secs(12);
    }
    SUBCASE("the friend drops out") {
        join_at_home();
        REQUIRE(until_event(EventType::downed));
        run(secs(2));
        command(sim::Leave{second_seat, true});
        step();
    }
    const Ticks due = now() + wait;
    CHECK(replicated().players[0].wakes_at == due);
    REQUIRE(until_event(EventType::woke, secs(15)));
    CHECK(now() == due);
}

TEST_CASE_FIXTURE(Voyage, "a downed player is revived or gives up, and the summary has both their scores") {
    enemy::defs::Enemy killer = brawler();
    killer.attack = 500;
    place(killer, at(20, 15));
    join(at(18.5, 15), false);
    REQUIRE(until_event(EventType::downed));
    SUBCASE("revived") {
        hit(0, 100, join(at(18, 14)));
        REQUIRE(until_event(EventType::revived));
        sail();
        CHECK(board().summary->rows ==
              std::vector<world::SummaryRow>{{"Ann", {.downs = 1}}, {"Bo", {0, 1, 1, 100}}});
        CHECK(board().summary->land_name == "Land a");
        CHECK(board().seats[1].score == world::Score{});
    }
    SUBCASE("gives up") {
        CHECK(ask(first_seat, RequestKind::give_up) == "");
        CHECK((player().at == land().home && player().hp == 100));
        CHECK(count(EventType::woke) == 1);
    }
}

TEST_CASE_FIXTURE(Voyage,
                  "a score stays with a held seat, comes with a Join, and is not left for the next player") {
    const world::Score brought{.banked = 7};
    command(sim::Join{.seat = first_seat, .score = brought});
    command(sim::Leave{first_seat, true});
    command(sim::Join{first_seat});
    step();
    CHECK(sim::score_of(world(), first_seat) == brought);
    command(sim::Leave{first_seat});
    command(sim::Join{first_seat});
    step();
    CHECK(sim::score_of(world(), first_seat) == world::Score{});
}

TEST_CASE_FIXTURE(Voyage, "each player may ping twice a second, and only on the map") {
    join_at_home();
    join_at_home();
    run(secs(1) + one_tick, [&] {
        command(sim::Ask{first_seat, {RequestKind::ping, seen().epoch, 0, at(900, -3)}});
        command(sim::Ask{second_seat, {RequestKind::ping, seen().epoch, 0, at(9, 3)}});
    });
    const std::vector<TimedEvent> pings = events(EventType::pinged);
    REQUIRE(pings.size() == 4);
    CHECK((pings[0].source == player().id && pings[0].at == at(40, 0) && pings[1].at == at(9, 3)));
}

TEST_CASE("whatever players ask, the bank adds up, and each docking is simulated again from its records") {
    std::size_t purchases = 0;
    std::size_t rewards = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        Voyage voyage;
        voyage.content.campaign.shop = {secs(0.5), secs(1), secs(0.1)};
        const auto content = std::make_shared<const content::Content>(voyage.content);
        const sim::WorldPtr world =
            sim::make_world(content, {.seed = seed, .bank = 200, .progress = {.raids = 1}});
        sim::WorldPtr copy = sim::make_world(content, sim::start_of(*world).setup);
        std::int64_t bank = 200;
        Random random{core::scramble(seed)};
        for (int tick = 0; tick < 1500; ++tick) {
            const sim::TickInput input{{any_command(*world, content, random)}};
            bool docked = false;
            for (const world::Event& event : sim::step(*world, input)) {
                bank += event.type == EventType::rewarded ? event.amount : 0;
                bank -= event.type == EventType::bought ? event.amount : 0;
                rewards += event.type == EventType::rewarded ? 1 : 0;
                docked = docked || event.type == EventType::docked;
            }
            sim::step(*copy, through_bytes(record::Step{.input = input}, content).input);
            if (docked) {
                auto restored = sim::restore_world(
                    content,
                    through_bytes(record::StartRecord{content, sim::start_of(*world)}, content).start);
                REQUIRE(restored);
                copy = std::move(*restored);
                REQUIRE(record::board_of(*copy) == record::board_of(*world));
            }
            REQUIRE(sim::state_hash(*copy) == sim::state_hash(*world));
            REQUIRE(sim::broken_invariant(*world) == "");
        }
        CHECK((bank >= 0 && sim::report(*world).bank == bank));
        purchases += sim::progress_of(*world).owned.size();
    }
    CHECK(purchases >= 12);
    CHECK(rewards > 0);
}

} // namespace skerry::test
