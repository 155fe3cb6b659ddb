#include "tests/view/guide_fixture.hpp"

#include <doctest/doctest.h>

#include <set>

// What the HUD remembers from one view to the next: blows, banners and the change of land.

namespace skerry::test {
namespace {

using view::guide::Harm;
using world::EventType;

TEST_CASE_FIXTURE(GuideFixture, "a downed player is told what hit them, even if it has gone since") {
    view::guide::BlowLog log;
    const auto see = [&](EventType type, ActorId source, std::int32_t amount, std::uint16_t detail = 0) {
        view.events = {{type, source, self, {}, amount, detail}, {EventType::hit, foe, ActorId{2}, {}, 99}};
        log.update(view);
    };
    add_foe(at_u(15, 8)).net.elite = true;
    see(EventType::hit, foe, 77);
    view.tick += 20 * core::ticks_per_second;
    see(EventType::hit, foe, 20);
    see(EventType::hit, ActorId::none, 30);
    view.enemies.clear();
    see(EventType::hit, foe, 25);
    // The player's own state is newer than the events, so the last blow is seen after the fall.
    me().stance = world::Stance::down;
    see(EventType::suffered, foe, 4, world::detail_of(world::Status::burn));
    view.tick += 11 * core::ticks_per_second;
    see(EventType::downed, foe, 0);
    CHECK(log.harms() ==
          std::vector<Harm>{{"Burn from Elite Gull", 4, 1}, {"Elite Gull", 45, 2}, {"The land", 30, 1}});

    me().stance = world::Stance::standing;
    see(EventType::revived, ActorId{2}, 0);
    CHECK(log.harms().empty());

    view.board.hazard = "The tide";
    see(EventType::hit, ActorId::none, 9);
    see(EventType::suffered, ActorId::none, 2, world::detail_of(world::Status::burn));
    CHECK(log.harms() == std::vector<Harm>{{"Burn from the tide", 2, 1}, {"The tide", 9, 1}});
}

TEST_CASE_FIXTURE(GuideFixture, "a boss's fall, its reward and the chapter's end are announced in turn") {
    view::guide::News news;
    view.board.chapter = 1;
    news.update(view, 0);
    CHECK(news.banner() == nullptr);
    add_foe(at_u(15, 8)).net.archetype = world::Archetype{1};
    const auto next = [&] {
        news.update(view, view::guide::Banner::seconds + 0.1F);
        view.events.clear();
        return news.banner() != nullptr ? news.banner()->title + ": " + news.banner()->detail : "";
    };
    CHECK(next() == "Warden: is roused");
    CHECK(next().empty());
    view.enemies[0].net.phase = world::Phase::dead;
    view.events = {{.type = EventType::rewarded, .target = self, .amount = 40}};
    view.board.chapter = 2;
    CHECK(next() == "Warden is defeated: Your reward of 40 is in the bank");
    CHECK(next().starts_with("Chapter 2 is complete"));
    CHECK(next().empty());
}

TEST_CASE_FIXTURE(GuideFixture,
                  "an objective is news for its first seconds on the land, whatever its count does") {
    view::guide::News news;
    const auto is_new_after = [&](const char* objective, float seconds) {
        view.board.objective = objective;
        news.update(view, seconds);
        return news.objective_is_new();
    };
    CHECK(is_new_after("Run it down (2 left)", 0));
    CHECK(is_new_after("Run it down (2 left)", 60));
    me().motion.at = at_u(30, 8);
    CHECK_FALSE(is_new_after("Run it down (2 left)", 7));
    CHECK_FALSE(is_new_after("Run it down (1 left)", 0));
    CHECK(is_new_after("The tide is coming", 0));
}

struct Voyager : GuideFixture {
    view::guide::Voyage voyage;

    void sail_for(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            view.tick += 3;
            voyage.update(view, 0.1F);
        }
    }
    void dock() {
        view.board.leaves_at.reset();
        view.docking = {.cycle = 1, .docked_at = view.whole_tick(), .last_shares = {{}}};
    }
};

TEST_CASE_FIXTURE(Voyager, "the curtain is shut before the land changes, and opens again by itself") {
    view.board.leaves_at = view.whole_tick() + one_second * 5;
    sail_for(40);
    CHECK(voyage.cover() == 0);
    sail_for(10);
    CHECK(voyage.cover() == 1);
    dock();
    sail_for(15);
    CHECK(voyage.cover() == 1);
    CHECK(voyage.arriving());
    sail_for(20);
    CHECK(voyage.cover() == 0);
}

TEST_CASE_FIXTURE(Voyager, "the summary has the middle of the screen until the player walks off") {
    sail_for(1);
    dock();
    sail_for(50);
    CHECK(voyage.summary_leads());
    me().motion.at = at_u(4, 8);
    sail_for(1);
    CHECK_FALSE(voyage.summary_leads());
    CHECK(voyage.summary(view).has_value());
}

TEST_CASE_FIXTURE(Voyager, "the summary comes round to every player, and goes once the player sets out") {
    sail_for(1);
    dock();
    view.board.summary = world::Summary{};
    for (int i = 0; i < 64; ++i) {
        view.board.summary->rows.push_back({std::to_string(i), {.banked = i}});
    }
    std::set<std::string> seen;
    for (int second = 0; second < 36; ++second) {
        sail_for(10);
        const std::optional<view::guide::ScoreTable> page = voyage.summary(view);
        REQUIRE(page.has_value());
        for (const view::guide::ScoreRow& row : page->rows) {
            seen.insert(row.name);
        }
    }
    CHECK(seen.size() == 64);
    me().motion.at = at_u(11, 8);
    sail_for(1);
    CHECK_FALSE(voyage.summary(view).has_value());
}

} // namespace
} // namespace skerry::test
