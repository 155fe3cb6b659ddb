#include "tests/sim/voyage.hpp"

#include <doctest/doctest.h>

#include <set>
#include <utility>

namespace skerry::test {
namespace {

using Ids = std::vector<std::string>;

/// The first chapter's boss has docked, and Ann stands before it.
struct Showdown : Voyage {
    Showdown() {
        setup.progress = {.raids = 1, .owned = {"sword", "spear"}, .docked = "cove"};
        join(at(28, 15));
    }
};

/// Twelve posts for guards, of which a poor world fills two or three.
void add_guards(Voyage& voyage) {
    for (int i = 0; i < 12; ++i) {
        voyage.land().spawn_points.push_back({at(12 + 2 * i, 20), "only", world::Band::deep});
    }
    enemy::defs::Enemy guard = bystander();
    guard.drops = {{world::DropKind::haul, {500}, {1, 3}}};
    voyage.land().guards = {{.members = {{voyage.define(guard)}}}};
    voyage.content.overlays.emplace_back().affix = true;
    voyage.content.campaign.prosperity = {.guards = {250}, .elites = {125}, .affixes = {125}, .yield = {100}};
}

} // namespace

TEST_CASE_FIXTURE(Voyage,
                  "the boss's land is offered once there is the prosperity and a raid, until it is won") {
    setup.bank = 100;
    join_at_home();
    CHECK(board().goal == "First: Draw out the crab. Build up to prosperity 2. Bank from 1 more land.");
    ask(first_seat, RequestKind::propose, sword);
    ask(first_seat, RequestKind::propose, spear);
    CHECK(board().goal == "First: Draw out the crab. Bank from 1 more land.");
    CHECK(std::ranges::count(offers(), "cove") == 0);
    raid();
    CHECK(board().goal == "First: Choose Land cove as the next land, and defeat the crab.");
    for (int docking = 0; docking < 8; ++docking) {
        const world::Offer last = board().offers.at(2);
        CHECK((last.land_id == "cove" && last.advances && last.boss == "the crab" && last.reward == 100));
        sail();
        CHECK(seen().land->id != "cove");
    }
    vote_for(first_seat, "cove");
    sail();
    CHECK(board().goal == "First: Find and defeat the crab.");
    CHECK(offers().back() == "cove");
    hit(0, 100, join(at(28, 15)));
    CHECK(board().chapter == 1);
    CHECK(std::ranges::count(offers(), "cove") == 0);
    sail();
    CHECK((board().summary->ended_chapter && !board().summary->ended_campaign));
}

TEST_CASE_FIXTURE(Voyage, "a docking is one raid, however often the party banks or the server restarts") {
    raid();
    Voyage after;
    after.resume(*this);
    after.raid();
    CHECK(after.progress().raids == 1);
    after.sail();
    after.sail();
    after.raid();
    CHECK(after.progress().raids == 2);
}

TEST_CASE_FIXTURE(Voyage,
                  "the last boss ends the campaign, and the next is harder and keeps what was built") {
    content.campaign.again = {{500}, {250}, {1000}};
    setup.progress = {.chapter = 1, .owned = {"sword", "spear", "well"}, .docked = "deep"};
    setup.bank = 0;
    land_called("a").placements = {{define(bystander()), at(30, 15)}};
    hit(0, 100, join(at(28, 15)));
    CHECK((board().campaign == 1 && board().chapter == 0 && board().prosperity == 3));
    CHECK((board().offers[0].risk == 2 && board().offers[0].reward == 20));
    sail();
    CHECK(board().summary->ended_campaign);
    CHECK(enemy().max_hp == 150);
    CHECK(ask(first_seat, RequestKind::propose, cannon) == "");
}

TEST_CASE_FIXTURE(Voyage, "no data can leave a chapter that cannot be ended") {
    content.campaign.chapters[0].prosperity = 1000;
    setup.progress = {.raids = 1, .owned = {"sword", "spear", "well", "tower"}};
    SUBCASE("it asks for more than is sold") {
        CHECK(offers().back() == "cove");
    }
    SUBCASE("its boss is nowhere") {
        land_called("cove").placements.clear();
        sail();
        CHECK(board().chapter == 1);
    }
    SUBCASE("its boss is on a land that says nothing of chapters") {
        land_called("cove").chapters.reset();
        CHECK(board().offers.back().advances);
    }
}

TEST_CASE_FIXTURE(Voyage, "figures from a damaged save are brought within bounds") {
    content.campaign.again = {{4000}, {4000}, {4000}};
    setup.progress = {.campaign = INT32_MAX, .chapter = INT32_MAX, .raids = INT32_MIN, .docked = "deep"};
    CHECK(board().chapter == 1);
    CHECK(enemy().max_hp == 400);
    hit(0, 400, join(at(28, 15)));
    CHECK(seen().bank == 9000);
}

TEST_CASE_FIXTURE(Voyage, "on a single land there are no offers and no chapters, but the shop is open") {
    setup = {.land = "cove", .bank = 10, .progress = {.raids = 1, .owned = {"well", "spear"}}};
    join_at_home();
    CHECK(ask(first_seat, RequestKind::propose, sword) == "");
    hit(0, 100, join(at(28, 15)));
    CHECK((board().offers.empty() && board().goal.empty() && board().chapters == 0));
    CHECK(progress().chapter == 0);
    sail();
    CHECK(seen().land->id == "cove");
}

TEST_CASE_FIXTURE(Voyage, "offers are of open lands, vary, and without votes the lands take turns") {
    land_called("d").chapters = {1, 1};
    land_called("e").prosperity = 1;
    SUBCASE("few are open") {
        CHECK(offers() == Ids{"b", "c"});
    }
    SUBCASE("only one other is open") {
        land_called("c").prosperity = 1;
        CHECK(offers() == Ids{"b", "a"});
    }
    SUBCASE("all are open") {
        setup.progress = {.chapter = 1, .owned = {"sword"}};
        std::string docked;
        Ids before;
        for (int docking = 0; docking < 10; ++docking, sail()) {
            docked += seen().land->id;
            Ids three = offers();
            std::ranges::sort(three);
            CHECK(std::set(three.begin(), three.end()).size() == 3);
            CHECK(std::ranges::count(three, seen().land->id) == 0);
            CHECK(three != std::exchange(before, three));
        }
        CHECK(docked == "abcdeabcde");
    }
}

TEST_CASE("offers follow from the seed, and are the same after a restart") {
    std::set<Ids> seen_offers;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Voyage voyage;
        voyage.setup.seed = seed;
        seen_offers.insert(voyage.offers());
        voyage.sail();
        Voyage after;
        after.resume(voyage);
        CHECK(after.seen().land->id == voyage.seen().land->id);
        CHECK(after.offers() == voyage.offers());
    }
    CHECK(seen_offers.size() == 3);
}

TEST_CASE("the most votes of those present win, and a tie favours no seat") {
    int won_by_ann = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Voyage voyage;
        voyage.setup.seed = seed;
        const Ids offers = voyage.offers();
        for (const std::size_t choice : {1, 2, 2}) {
            voyage.vote_for(voyage.join_at_home(), offers[choice]);
        }
        CHECK(voyage.board().seats[2].vote == 2);
        const bool tied = seed >= 4;
        voyage.command(sim::Leave{tied ? Seat{2} : Seat{9}, true});
        voyage.sail();
        const std::string& docked = voyage.seen().land->id;
        CHECK((docked == offers[2] || (tied && docked == offers[1])));
        CHECK_FALSE(voyage.board().seats[0].vote);
        won_by_ann += docked == offers[1] ? 1 : 0;
    }
    CHECK(Range<int>{10, 26}.holds(won_by_ann));
}

TEST_CASE_FIXTURE(Voyage, "a vote holds when the offers change, unless its land is gone") {
    setup = {.bank = 100, .progress = {.raids = 1, .owned = {"sword"}}};
    const std::string wanted = offers().back();
    vote_for(join_at_home(), wanted);
    ask(first_seat, RequestKind::propose, spear);
    CHECK(offers() == Ids{"b", wanted, "cove"});
    CHECK(board().seats[0].vote == 1);
    std::erase_if(content.lands, [&](const content::Land& land) { return land.id == wanted; });
    command(sim::Reload{std::make_shared<content::Content>(content)});
    step();
    CHECK_FALSE(board().seats[0].vote);
}

TEST_CASE("prosperity draws more guards, elites and affixes, and the offer's reward is what they yield") {
    struct Tally {
        double guards = 0;
        double elites = 0;
        double affixes = 0;
        double haul = 0;
        double promised = 0;
    };
    const auto tally_with = [](const Ids& owned) {
        Tally tally;
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            Voyage voyage;
            add_guards(voyage);
            voyage.setup = {.seed = seed, .progress = {.owned = owned}};
            for (const sim::EnemyReport& each : voyage.seen().enemies) {
                tally.guards += 1;
                tally.elites += each.elite ? 1 : 0;
                tally.affixes += static_cast<double>(each.overlays.size());
                voyage.command(sim::Damage{.enemy = each.id, .amount = 999});
            }
            voyage.step();
            for (const replica::Drop& drop : voyage.replicated().drops) {
                tally.haul += drop.amount;
            }
            voyage.raid();
            tally.haul += static_cast<double>(voyage.seen().bank);
            tally.promised += sim::worth_of(voyage.content, voyage.land(), *voyage.progress().drawn, {});
        }
        return tally;
    };
    const Tally poor = tally_with({});
    const Tally rich = tally_with({"sword", "spear", "well", "tower"});
    CHECK(poor.elites + poor.affixes == 0);
    CHECK(rich.guards == 2 * poor.guards);
    CHECK(rich.elites / rich.guards == doctest::Approx(0.5).epsilon(0.06));
    CHECK(rich.affixes / rich.elites == doctest::Approx(0.5).epsilon(0.08));
    CHECK(poor.haul == doctest::Approx(poor.promised).epsilon(0.08));
    CHECK(rich.haul == doctest::Approx(rich.promised).epsilon(0.08));
}

TEST_CASE_FIXTURE(Voyage, "a land keeps the stage at which it docked, whatever is bought and whoever comes") {
    add_guards(*this);
    setup.bank = 100;
    const std::size_t guards = seen().enemies.size();
    join_at_home();
    for (const world::PurchaseId purchase : {sword, spear, well, tower}) {
        ask(first_seat, RequestKind::propose, purchase);
    }
    Voyage after;
    after.resume(*this);
    for (int friends = 0; friends < 8; ++friends) {
        after.join_at_home();
    }
    after.command(sim::Reload{std::make_shared<content::Content>(content)});
    after.step();
    CHECK(after.board().prosperity == 4);
    CHECK(after.seen().enemies.size() == guards);
}

TEST_CASE_FIXTURE(Showdown,
                  "a boss's reward is shared among all who fought or were there, and goes to the bank") {
    const Seat fled = join(at(28, 17));
    const Seat helper = join(at(22, 15));
    const Seat idler = join_at_home();
    hit(0, 10, fled);
    hit(0, 10, idler);
    walk_to(fled, at(10, 17));
    run(secs(3.5));
    hit(0, 100);
    CHECK(seen().bank == 90);
    for (const Seat seat : {first_seat, fled, helper, idler}) {
        CHECK(sim::score_of(world(), seat)->banked == (seat == idler ? 0 : 30));
    }
    CHECK(count(EventType::rewarded) == 3);
    REQUIRE(replicated().drops.size() == 1);
    CHECK(replicated().drops[0].kind == world::DropKind::health);
}

TEST_CASE_FIXTURE(Showdown,
                  "a boss returns after a restart or a reload, but pays and ends its chapter only once") {
    content.campaign.chapters[1] = content.campaign.chapters[0];
    land_called("cove").chapters = {0, 1};
    hit(0, 100);
    Voyage after;
    after.resume(*this);
    after.hit(0, 100, after.join(at(28, 15)));
    after.command(sim::Reload{std::make_shared<content::Content>(content)});
    after.step();
    after.hit(0, 100);
    CHECK(after.count(EventType::died) == 2);
    CHECK(after.seen().bank == 90);
    CHECK(after.progress() == progress());
    after.sail();
    CHECK(after.board().summary->ended_chapter);
    CHECK(after.progress().claimed.empty());
}

TEST_CASE_FIXTURE(Showdown,
                  "a boss that falls on the land's last tick, to a party that is lost, still counts") {
    command(sim::Depart{});
    hit(0, 100);
    CHECK((seen().cycle == 1 && seen().bank == 90 && progress().chapter == 1));
    CHECK(board().summary->rows == std::vector<world::SummaryRow>{{"Ann", {90, 1, 0, 100}}});
}

TEST_CASE_FIXTURE(Showdown,
                  "a land is cleared when no node and no reward is left, and each of two bosses has one") {
    land_called("cove").placements.push_back({world::Archetype{0}, at(30, 17)});
    hit(0, 100);
    raid();
    CHECK_FALSE(board().cleared);
    hit(1, 100);
    CHECK(board().cleared);
    CHECK(seen().bank == 190);
}

} // namespace skerry::test
