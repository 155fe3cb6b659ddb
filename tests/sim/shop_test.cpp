#include "tests/sim/voyage.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using Bought = std::vector<world::PurchaseId>;

/// Ann and Bo are at home, with 100 in the bank.
struct Market : Voyage {
    Market() { setup.bank = 100; }

    void open() {
        join_at_home();
        join_at_home();
        step();
    }

    void buy(world::PurchaseId purchase) {
        REQUIRE(ask(first_seat, RequestKind::propose, purchase) == "");
        REQUIRE(ask(second_seat, RequestKind::agree, purchase) == "");
    }
};

} // namespace

TEST_CASE_FIXTURE(Market, "a lone player buys at once, pays once, and is equipped with it") {
    join_at_home();
    CHECK(ask(first_seat, RequestKind::propose, sword) == "");
    CHECK(seen().bank == 90);
    CHECK(board().owned == Bought{sword});
    CHECK(board().prosperity == 1);
    CHECK(board().seats[0].loadout == Bought{sword});
    CHECK(events(EventType::bought).at(0).amount == 10);
    CHECK(ask(first_seat, RequestKind::propose, sword) == "The party already owns the sword.");
    CHECK(progress().owned == std::vector<std::string>{"sword"});
}

TEST_CASE_FIXTURE(Market, "a proposal goes through when all agree, or after the wait if nobody objects") {
    open();
    ask(first_seat, RequestKind::propose, sword);
    REQUIRE(board().proposal == world::Proposal{sword, first_seat, now() + secs(10), {first_seat}});
    SUBCASE("agreed") {
        ask(second_seat, RequestKind::agree, sword);
    }
    SUBCASE("proposed by both") {
        ask(second_seat, RequestKind::propose, sword);
    }
    SUBCASE("silence, across a change of land") {
        sail();
        run(secs(10) - one_tick * 2);
        CHECK(seen().bank == 100);
        step();
    }
    CHECK(seen().bank == 90);
    CHECK_FALSE(board().proposal);
}

TEST_CASE_FIXTURE(Market, "a friend who is out on the land has longer to object, and can do it from there") {
    join_at_home();
    join(at(20, 20));
    ask(first_seat, RequestKind::propose, sword);
    run(secs(24));
    CHECK(ask(second_seat, RequestKind::object, sword) == "Bo objected, so the sword is not bought.");
    CHECK(sim::notices_of(world())[0].to == first_seat);
    CHECK(seen().bank == 100);
}

TEST_CASE_FIXTURE(Market, "an objection stands for the docking, even against a proposer who joins again") {
    open();
    ask(first_seat, RequestKind::propose, sword);
    ask(second_seat, RequestKind::object, sword);
    CHECK(ask(first_seat, RequestKind::propose, spear) == "Wait 5 s before you propose again.");
    command(sim::Leave{first_seat});
    command(sim::Join{first_seat});
    CHECK(ask(first_seat, RequestKind::propose, sword).starts_with("Bo objected to the sword."));
    SUBCASE("the objector may have second thoughts") {
        CHECK(ask(second_seat, RequestKind::propose, sword) == "");
    }
    SUBCASE("the next land clears it") {
        sail();
        CHECK(ask(first_seat, RequestKind::propose, sword) == "");
    }
    CHECK(board().proposal);
}

TEST_CASE_FIXTURE(Market, "an objection counts on the last tick, and when it crosses with a new land") {
    open();
    const std::uint32_t epoch = seen().epoch;
    ask(first_seat, RequestKind::propose, sword);
    sail();
    run(secs(10) - one_tick * 2);
    command(sim::Ask{second_seat, {RequestKind::object, epoch, sword}});
    run(secs(1));
    CHECK(count(EventType::bought) == 0);
}

TEST_CASE_FIXTURE(Market, "a proposal lapses with its proposer, or when the data is reloaded") {
    open();
    ask(first_seat, RequestKind::propose, sword);
    SUBCASE("taken back") {
        command(sim::Ask{first_seat, {RequestKind::object, seen().epoch, sword}});
    }
    SUBCASE("dropped out") {
        command(sim::Leave{first_seat, true});
    }
    SUBCASE("quit, and the seat is taken on the same tick") {
        command(sim::Leave{first_seat});
        command(sim::Join{first_seat});
    }
    SUBCASE("reloaded") {
        content.purchases[sword].cost = 100;
        command(sim::Reload{std::make_shared<content::Content>(content)});
    }
    step();
    CHECK(told() != "");
    run(secs(11));
    CHECK(seen().bank == 100);
}

TEST_CASE_FIXTURE(Market,
                  "what is kept for absent friends cannot be spent, even if they leave while it is decided") {
    open();
    ask(first_seat, RequestKind::propose, well);
    command(sim::Leave{second_seat});
    command(sim::KeepBack{80});
    step();
    CHECK(told() == "the well must wait: you can spend 20, and the rest is kept for friends who are away.");
    CHECK(board().seats[0].spendable == 20);
    CHECK(ask(first_seat, RequestKind::propose, spear) == "");
    CHECK(seen().bank == 80);
    command(sim::KeepBack{500});
    step();
    CHECK(board().seats[0].spendable == 0);
}

TEST_CASE_FIXTURE(Market, "a friend who joins at the last moment has the whole wait to object") {
    open();
    ask(first_seat, RequestKind::propose, sword);
    run(secs(9.9));
    join_at_home();
    run(secs(9.9));
    CHECK(count(EventType::bought) == 0);
    CHECK(until_event(EventType::bought, secs(1)));
}

TEST_CASE_FIXTURE(Market, "each refusal says why, and changes nothing") {
    setup.bank = 25;
    open();
    const Seat afield = join(at(20, 20));
    CHECK(ask(afield, RequestKind::propose, sword).starts_with("Go home first"));
    CHECK(ask(first_seat, RequestKind::propose, well) == "The bank needs 5 more for the well.");
    CHECK(ask(first_seat, RequestKind::propose, tower) == "the tower needs the well first.");
    CHECK(ask(first_seat, RequestKind::propose, cannon) == "the cannon is not sold until chapter 2.");
    CHECK(ask(first_seat, RequestKind::equip, sword) == "the sword has to be bought first.");
    CHECK(ask(first_seat, RequestKind::agree, sword) == "That has been decided already.");
    CHECK(ask(first_seat, RequestKind::give_up) == "You can give up only while you are down.");
    for (const RequestKind kind : {RequestKind::propose, RequestKind::agree, RequestKind::object,
                                   RequestKind::equip, RequestKind::unequip, RequestKind::vote}) {
        CHECK(ask(first_seat, kind, 5) == "That is not on offer.");
    }
    command(sim::Ask{first_seat, {RequestKind::propose, seen().epoch - 1, sword}});
    command(sim::Ask{Seat{9}, {RequestKind::propose, seen().epoch, sword}});
    command(sim::Ask{Seat{200}, {RequestKind{99}, seen().epoch, sword}});
    step();
    CHECK(told().ends_with("Please choose again."));
    CHECK_FALSE(board().proposal);
    ask(first_seat, RequestKind::propose, sword);
    CHECK(ask(second_seat, RequestKind::propose, spear) == "The party is still deciding on the sword.");
    CHECK(seen().bank == 25);
}

TEST_CASE_FIXTURE(Market, "each player equips what they like of what is owned, one for each slot, at home") {
    open();
    buy(sword);
    buy(spear);
    buy(well);
    CHECK(board().seats[0].loadout == Bought{spear});
    CHECK(board().seats[1].loadout.empty());
    CHECK(ask(second_seat, RequestKind::equip, sword) == "");
    CHECK(ask(second_seat, RequestKind::equip, well) ==
          "the well works for everyone, and is never equipped.");
    CHECK(ask(first_seat, RequestKind::unequip, spear) == "");
    walk_to(second_seat, at(10, 15));
    run(secs(2));
    CHECK(ask(second_seat, RequestKind::equip, spear).starts_with("Go home first"));
    CHECK(board().seats[0].loadout.empty());
    CHECK(board().seats[1].loadout == Bought{sword});
    CHECK(seen().bank == 40);
}

TEST_CASE_FIXTURE(Market, "ids that the data lacks are kept, do nothing, and count again when it has them") {
    setup.progress = {.owned = {"harp", "sword", "sword"}, .recent = {"atlantis"}, .docked = "atlantis"};
    command(sim::Join{.seat = first_seat, .loadout = {"harp", "spear", "sword"}});
    step();
    CHECK(seen().land->id == "a");
    CHECK(board().prosperity == 1);
    CHECK(board().seats[0].loadout == Bought{sword});

    content::Purchase harp = content.purchases[sword];
    harp.id = "harp";
    harp.slot = "Charm";
    content.purchases = {content.purchases[spear], harp};
    command(sim::Reload{std::make_shared<content::Content>(content)});
    step();
    CHECK(board().owned == Bought{1});
    CHECK(board().seats[0].loadout == Bought{1});
    CHECK(progress().owned == setup.progress.owned);
    CHECK(sim::loadout_of(world(), first_seat).size() == 3);
}

} // namespace skerry::test
