#include "server/balance/bounds.hpp"

#include "server/balance/campaign.hpp"
#include "server/balance/chapter.hpp"

#include <doctest/doctest.h>

#include <thread>

// The bundled game against the bounds of docs/designers/skill.md. The cases that are skipped are the CTest
// test balance/long.

namespace skerry::balance {
namespace {

const std::shared_ptr<const content::Content>& bundled_game() {
    static const std::shared_ptr<const content::Content> loaded = content::load(content::read_data()).content;
    REQUIRE(loaded != nullptr);
    return loaded;
}

Conditions party_of_four(std::uint32_t fights, bool dodges = true) {
    return {.party = 4, .dodges = dodges, .technique = "all", .limit = boss_limit, .fights = fights};
}

std::vector<FightResult> played(const Result<Stage>& stage, const Conditions& conditions) {
    REQUIRE(stage);
    return run(*make_trial(*stage, conditions));
}

TEST_CASE("each boss lasts one to two and a half minutes against four who dodge, and wipes four who do not") {
    for (const content::Chapter& chapter : bundled_game()->campaign.chapters) {
        CAPTURE(chapter.boss);
        const Result<Stage> stage = boss_stage(*bundled_game(), chapter.boss);
        const FightResult dodged = played(stage, party_of_four(1)).front();
        CHECK(dodged.outcome == Outcome::won);
        CHECK(Range<double>{60, 150}.holds(dodged.length.seconds()));
        CHECK(std::ranges::count(played(stage, party_of_four(2, false)), Outcome::lost,
                                 &FightResult::outcome) >= 1);
    }
}

// One docking varies much, so this takes the land on which the bound has the widest margin.
TEST_CASE("on Cinder Cone, four who dodge bank half as much again as four who do not") {
    const Result<Stage> stage = in_chapter(*land_stage(bundled_game(), "cinder_cone"), 1);
    const FightResult dodged = played(stage, party_of_four(1)).front();
    const FightResult stood = played(stage, party_of_four(1, false)).front();
    CHECK(dodged.haul > 0);
    CHECK(2 * dodged.haul >= 3 * stood.haul);
    CHECK(stood.damage_taken > 3 * dodged.damage_taken);
}

TEST_CASE("a run past the guards of the first chapter's lands usually ends in a down") {
    std::vector<FightResult> runs;
    for (const std::string& land : lands_of_chapter(bundled_game(), 0)) {
        std::ranges::copy(
            played(in_chapter(*dash_stage(bundled_game(), land), 0), {.dodges = false, .fights = 2}),
            std::back_inserter(runs));
    }
    CHECK(2 * std::ranges::count(runs, Outcome::lost, &FightResult::outcome) > std::ssize(runs));
}

TEST_CASE("long: every bound holds in every chapter" * doctest::skip()) {
    for (std::int32_t chapter = 0; chapter < std::ssize(bundled_game()->campaign.chapters); ++chapter) {
        const Result<ChapterFigures> figures =
            measure_chapter(bundled_game(), chapter, party_of_four(20), std::thread::hardware_concurrency());
        REQUIRE(figures);
        for (const Bound& bound : bounds_of(*figures)) {
            CHECK_MESSAGE(bound.holds(), bound.name, " is ", bound.value, " in chapter ", chapter + 1);
        }
    }
}

TEST_CASE("long: four finish the campaign in three to five hours, and a harder one opens" * doctest::skip()) {
    const CampaignResult result = *play_campaign(bundled_game(), party_of_four(1));
    CHECK(result.finished);
    CHECK(Range<double>{3, 5}.holds(result.length.seconds() / 3600));
    const auto buys = [](const DockingRecord& docking) { return !docking.bought.empty(); };
    CHECK(4 * std::ranges::count_if(result.dockings, buys) >= 3 * std::ssize(result.dockings));
    CHECK(result.next_enemy_hp > result.first_enemy_hp);
}

TEST_CASE("long: one careful player finishes the campaign alone" * doctest::skip()) {
    CHECK(
        play_campaign(bundled_game(), {.overlooks_one_in = careful_overlook, .technique = "all"})->finished);
}

} // namespace
} // namespace skerry::balance
