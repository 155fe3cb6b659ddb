#include "server/content/load.hpp"
#include "server/sim/world.hpp"
#include "tests/sim/voyage.hpp"

#include <doctest/doctest.h>

#include <set>

namespace skerry::test {

// This test is of the bundled data's shape, and leans on none of its figures.
TEST_CASE(
    "the bundled campaign always offers a choice, reaches every land, and has a boss for each chapter") {
    const auto content = content::load(content::read_data()).content;
    REQUIRE(content != nullptr);
    std::set<std::string> reached;
    sim::Progress progress{.raids = 100};
    for (const content::Chapter& chapter : content->campaign.chapters) {
        CAPTURE(chapter.name);
        CHECK(sim::lands_open_at(*content, sim::stage_of(*content, progress)).size() >= 3);
        for (const content::Purchase& purchase : content->purchases) {
            if (purchase.chapter == progress.chapter) {
                progress.owned.push_back(purchase.id);
            }
        }
        const sim::Stage stage = sim::stage_of(*content, progress);
        CHECK(stage.prosperity >= chapter.prosperity);
        for (const content::Land* land : sim::lands_open_at(*content, stage)) {
            reached.insert(land->id);
        }
        Voyage voyage;
        voyage.content = *content;
        voyage.setup.progress = progress;
        const std::vector<world::Offer> offers = voyage.board().offers;
        CHECK(offers.size() == 3);
        CHECK(offers.back().advances);
        CHECK_FALSE(offers.front().advances);
        ++progress.chapter;
    }
    CHECK(reached.size() == content->lands.size());
}

namespace {

/// A new world of the bundled game.
struct NewWorld : Voyage {
    NewWorld() { content = *content::load(content::read_data()).content; }
};

} // namespace

TEST_CASE_FIXTURE(NewWorld, "the first land's shore alone pays for a first piece of gear") {
    const content::Land& first = *seen().land;
    const std::int64_t nodes = std::ranges::count_if(first.props, [](const world::PropEntry& prop) {
        return prop.kind == world::PropKind::node && prop.band == world::Band::shore;
    });
    const content::Purchase& cheapest =
        *std::ranges::min_element(content.purchases, {}, &content::Purchase::cost);
    CHECK(cheapest.cost <= nodes * first.yield.of(content.tuning.docking.node_yield[0]));
    CHECK((cheapest.chapter == 0 && !cheapest.slot.empty()));
}

TEST_CASE_FIXTURE(NewWorld, "of the first two offers, the riskier is clearly the richer") {
    std::vector<world::Offer> first = board().offers;
    REQUIRE(first.size() == 2);
    std::ranges::sort(first, {}, &world::Offer::risk);
    CHECK(first[0].risk < first[1].risk);
    CHECK(first[0].reward * 115 <= first[1].reward * 100);
}

TEST_CASE_FIXTURE(NewWorld, "every bundled land that attacks says what its attacks are called") {
    for (const content::Land& each : content.lands) {
        CAPTURE(each.id);
        const auto attacks = [](const content::LandEvent& event) { return event.attacker != nullptr; };
        CHECK(std::ranges::any_of(each.events, attacks) == !each.hazard.empty());
    }
}

TEST_CASE_FIXTURE(NewWorld, "Reedmire's tide floods only the causeways that its warning names") {
    setup.land = "reedmire";
    const content::Land& mire = land_called("reedmire");
    const Length middle = mire.home.y;
    join(mire.home + at(10, 0));
    std::set<std::string> warned;
    for (int tick = 0; tick < 60 * core::ticks_per_second; ++tick) {
        step();
        const std::string warning = sim::land::objective(world());
        for (const auto& flood : world().fight.detached) {
            const Length south = flood.site.at.y - middle;
            const char* const side = south < 0 ? "north" : "south";
            if (flood.by.id == ActorId::none) {
                REQUIRE(warning.find(std::abs(south) < 5 * one_u ? "middle" : side) != std::string::npos);
                warned.insert(warning);
            }
        }
    }
    CHECK(warned.size() == 3);
    CHECK(board().hazard == "The tide");
}

TEST_CASE_FIXTURE(NewWorld,
                  "a newcomer who steps into the tide for a second and a half keeps most of their health") {
    for (const content::LandEvent& tide : land_called("reedmire").events) {
        const Ticks interval = tide.attacker->attacks.front().effect.area.interval;
        const std::int32_t hits = 1 + secs(1.5).count / interval.count;
        CHECK(hits * tide.attacker->attack < content.tuning.player.rules.hp * 2 / 5);
    }
}

TEST_CASE_FIXTURE(NewWorld, "crabs come within seconds on Skitter Flats, and a few on the first land") {
    Ticks limit = secs(40);
    Range<std::int64_t> crabs{10, 50};
    SUBCASE("the first land") {}
    SUBCASE("Skitter Flats") {
        setup.land = "skitter_flats";
        limit = secs(10);
        crabs = {100, 300};
    }
    join(seen().land->home + at(8, 0));
    run(limit);
    CHECK(crabs.holds(std::ranges::count_if(
        seen().enemies, [](const sim::EnemyReport& each) { return each.definition->id == "skitter"; })));
}

} // namespace skerry::test
