#include "tests/content/overlay.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// The chapter is on the file's line 2.
Files campaign_with(const std::string& chapter) {
    return {{"campaign.json", "{\"format\": 1, \"chapters\": [\n" + chapter + "\n]}"},
            {"enemies/hermit.json", R"({"extends": "rusher", "tier": "boss", "areas": []})"}};
}

} // namespace

TEST_CASE("a campaign's keys are read, and those that it leaves out have their defaults") {
    const content::Loaded loaded =
        load_with({{"campaign.json",
                    R"({"prosperity": {"elites": 0.02}, "clock": {"countdown": 3}, "again": {"hp": 0.5}})"}});
    REQUIRE(text_of(loaded.problems) == "");
    const content::CampaignRules& rules = loaded.content->campaign;
    CHECK(rules.chapters.empty());
    CHECK((rules.prosperity.elites == Ratio{20} && rules.prosperity.guards == Ratio{0}));
    CHECK((rules.clock.countdown == one_second * 3 && rules.shop.wait == one_second * 10));
    CHECK((rules.again.hp == Ratio{500} && rules.again.yield == Ratio{0}));
}

TEST_CASE("a chapter that names no enemy is refused, with the file, the line and a guess") {
    const std::string said =
        problems_with(campaign_with(R"({"boss": "hermet"}, {"raids": -1}, 7, {"boss": 3, "hp": 9})"));
    CHECK(contains(said, "campaign.json:2: error: "));
    CHECK(contains(said, R"(did you mean "hermit"?)"));
    CHECK(contains(said, "raids"));
    CHECK(contains(said, "hp"));
}

TEST_CASE("a chapter whose boss can never be fought loads with a warning") {
    const std::string said = problems_with(campaign_with(R"({"boss": "hermit"}, {"boss": "rusher"})"));
    CHECK_FALSE(contains(said, "error"));
    CHECK(contains(said, R"(no land of chapter 1 has "hermit" among its "placements")"));
    CHECK(contains(said, R"("rusher" is not of the tier "boss")"));
}

TEST_CASE("a campaign of a later format is refused") {
    CHECK(load_with({{"campaign.json", R"({"format": 2})"}}).content == nullptr);
}

} // namespace skerry::test
