#include "server/content/load.hpp"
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

} // namespace skerry::test
