#include "server/balance/chapter.hpp"

#include "server/document/findings.hpp"
#include "server/record/replicate.hpp"
#include "server/sim/campaign.hpp"
#include "shared/brain/requests.hpp"

#include <algorithm>
#include <utility>

namespace skerry::balance {
namespace {

constexpr Length distance_from_boss = 8 * one_u;

sim::Progress typical_progress(const std::shared_ptr<const content::Content>& content, std::int32_t chapter,
                               bool at_boss) {
    const std::vector<content::Chapter>& chapters = content->campaign.chapters;
    const std::vector<world::PurchaseEntry> purchases =
        record::catalogue_of(*sim::make_world(content, {})).purchases;
    sim::Progress progress{.chapter = chapter};
    std::vector<world::PurchaseId> owned;
    for (std::int32_t each = 0; each <= chapter; ++each) {
        const std::int32_t start = each == 0 ? 0 : chapters[each - 1].prosperity;
        const std::int32_t end = chapters[each].prosperity;
        const std::int32_t wanted = each < chapter || at_boss ? end : (start + end) / 2;
        while (sim::stage_of(*content, progress).prosperity < wanted) {
            const std::optional<world::PurchaseId> next = brain::next_purchase(purchases, owned, each);
            if (!next) {
                break;
            }
            owned.push_back(*next);
            progress.owned.push_back(purchases[*next].id);
        }
    }
    return progress;
}

content::Land with_only(content::Land land, content::Placement boss) {
    boss.leader.reset();
    land.placements = {boss};
    land.props.clear();
    land.rooms.clear();
    land.spawn_points.clear();
    land.guards.clear();
    for (content::LandEvent& event : land.events) {
        event.enemies.clear();
    }
    return land;
}

} // namespace

Result<Stage> in_chapter(Stage stage, std::int32_t chapter) {
    const std::size_t chapters = stage.content->campaign.chapters.size();
    if (chapter < 0 || std::cmp_greater_equal(chapter, chapters)) {
        return Error{"there is no chapter " + std::to_string(chapter + 1) + "; the campaign has " +
                     std::to_string(chapters)};
    }
    stage.setup.progress = typical_progress(stage.content, chapter, stage.aim == Aim::boss);
    return stage;
}

Result<Stage> boss_stage(const content::Content& content, std::string_view boss) {
    std::vector<std::string_view> placed;
    for (const content::Land& land : content.lands) {
        for (const content::Placement& placement : land.placements) {
            const enemy::defs::Enemy& kind = content.enemy(placement.enemy);
            if (kind.tier != world::Tier::boss) {
                continue;
            }
            if (kind.id != boss) {
                placed.emplace_back(kind.id);
                continue;
            }
            const auto own = std::make_shared<content::Content>(content);
            own->lands = {with_only(land, placement)};
            Stage stage{.name = "boss " + kind.id,
                        .content = own,
                        .setup = {.land = land.id},
                        .ring = Stage::Ring{placement.at, distance_from_boss},
                        .aim = Aim::boss};
            const std::vector<content::Chapter>& chapters = content.campaign.chapters;
            const auto ended = std::ranges::find(chapters, boss, &content::Chapter::boss);
            if (ended == chapters.end()) {
                return stage;
            }
            return in_chapter(std::move(stage), static_cast<std::int32_t>(ended - chapters.begin()));
        }
    }
    return Error{"no land has the boss " + document::in_quotes(boss) + "; " +
                 document::suggestion(boss, placed)};
}

Result<Stage> dash_stage(std::shared_ptr<const content::Content> content, std::string_view land) {
    Result<Stage> stage = land_stage(std::move(content), land);
    if (!stage) {
        return stage;
    }
    const auto is_deep_node = [](const world::PropEntry& prop) {
        return prop.kind == world::PropKind::node && prop.band == world::Band::deep;
    };
    if (std::ranges::none_of(stage->content->find_land(land)->props, is_deep_node)) {
        return Error{"the land " + std::string(land) + " has no node in its deep band to run to"};
    }
    stage->name = "run on " + std::string(land);
    stage->aim = Aim::dash;
    return stage;
}

std::vector<std::string> lands_of_chapter(const std::shared_ptr<const content::Content>& content,
                                          std::int32_t chapter) {
    const auto is_a_boss = [&](const content::Placement& placement) {
        return content->enemy(placement.enemy).tier == world::Tier::boss;
    };
    std::vector<std::string> ids;
    for (const content::Land* land :
         sim::lands_open_at(*content, sim::stage_of(*content, typical_progress(content, chapter, false)))) {
        if (std::ranges::none_of(land->placements, is_a_boss)) {
            ids.push_back(land->id);
        }
    }
    return ids;
}

} // namespace skerry::balance
