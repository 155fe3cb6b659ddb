#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::campaign {
namespace {

/// Keeps the count of a damaged save from overflowing what it multiplies.
constexpr std::int32_t most_campaigns = 10'000;

bool is_open(const content::Content& content, const content::Land& land, const Stage& stage) {
    if (is_lair(content, land, stage)) {
        return shortfall_of(content, stage, 0).prosperity == 0;
    }
    const bool in_chapter =
        !land.chapters || content.campaign.chapters.empty() || land.chapters->holds(stage.chapter);
    return land.departs && in_chapter && stage.prosperity >= land.prosperity;
}

} // namespace

bool is_on(const World& world) {
    return world.docking.land->departs && world.content->find_land(world.docking.only_land) == nullptr;
}

const content::Chapter* chapter_at(const content::Content& content, const Stage& stage) {
    const std::vector<content::Chapter>& chapters = content.campaign.chapters;
    return chapters.empty() ? nullptr
                            : &chapters[std::clamp<std::int64_t>(stage.chapter, 0, std::ssize(chapters) - 1)];
}

Shortfall shortfall_of(const content::Content& content, const Stage& stage, std::int32_t raids) {
    const content::Chapter* chapter = chapter_at(content, stage);
    if (chapter == nullptr) {
        return {};
    }
    // A chapter never asks for more than can be bought in it.
    std::int32_t on_sale = 0;
    for (const content::Purchase& purchase : content.purchases) {
        on_sale += is_sold(content, purchase, stage) ? purchase.prosperity : 0;
    }
    return {std::max(std::min(chapter->prosperity, on_sale) - stage.prosperity, 0),
            chapter->raids - std::clamp(raids, 0, chapter->raids)};
}

std::int32_t bosses_on(const content::Content& content, const content::Land& land, std::string_view id) {
    return static_cast<std::int32_t>(
        std::ranges::count_if(land.placements, [&](const content::Placement& placement) {
            const defs::Enemy& kind = content.enemy(placement.enemy);
            return kind.tier == world::Tier::boss && kind.id == id;
        }));
}

bool is_lair(const content::Content& content, const content::Land& land, const Stage& stage) {
    const content::Chapter* chapter = chapter_at(content, stage);
    return chapter != nullptr && land.departs && land.chapters && land.chapters->holds(stage.chapter) &&
           bosses_on(content, land, chapter->boss) > 0;
}

const content::Land* land_of_boss(const content::Content& content, const Stage& stage) {
    const content::Chapter* chapter = chapter_at(content, stage);
    const content::Land* found = nullptr;
    for (const content::Land& land : content.lands) {
        if (is_lair(content, land, stage)) {
            return &land;
        }
        if (found == nullptr && chapter != nullptr && is_open(content, land, stage) &&
            bosses_on(content, land, chapter->boss) > 0) {
            found = &land;
        }
    }
    return found;
}

bool ends_chapter(const World& world, const content::Land& land) {
    const content::Content& content = *world.content;
    const Progress& progress = world.campaign.progress;
    const Stage stage = stage_of(content, progress);
    const content::Chapter* chapter = chapter_at(content, stage);
    return is_on(world) && chapter != nullptr && bosses_on(content, land, chapter->boss) > 0 &&
           (is_lair(content, land, stage) || shortfall_of(content, stage, progress.raids).none());
}

bool won_here(const World& world) {
    const Progress& progress = world.campaign.progress;
    const Stage drawn = progress.drawn.value_or(Stage{});
    const Stage stage = stage_of(*world.content, progress);
    return std::pair(stage.campaign, stage.chapter) > std::pair(drawn.campaign, drawn.chapter);
}

void finish_chapter(World& world) {
    Progress& progress = world.campaign.progress;
    const Stage stage = stage_of(*world.content, progress);
    const bool last = stage.chapter + 1 == std::ssize(world.content->campaign.chapters);
    progress.campaign = stage.campaign + (last ? 1 : 0);
    progress.chapter = last ? 0 : stage.chapter + 1;
    progress.raids = 0;
    progress.raided = true;
    draw_offers(world);
}

void count_raid(World& world) {
    Progress& progress = world.campaign.progress;
    if (!progress.raided && is_on(world)) {
        progress.raided = true;
        progress.raids = std::clamp(progress.raids, 0, INT32_MAX - 1) + 1;
        draw_offers(world);
    }
}

} // namespace skerry::sim::campaign

namespace skerry::sim {

Stage stage_of(const content::Content& content, const Progress& progress) {
    const auto chapters = static_cast<std::int32_t>(content.campaign.chapters.size());
    Stage stage{std::clamp(progress.campaign, 0, campaign::most_campaigns),
                std::clamp(progress.chapter, 0, std::max(chapters - 1, 0))};
    for (const world::PurchaseId purchase : campaign::owned_in(content, progress).list()) {
        stage.prosperity += content.purchases[purchase].prosperity;
    }
    return stage;
}

std::vector<const content::Land*> lands_open_at(const content::Content& content, const Stage& stage) {
    std::vector<const content::Land*> open;
    for (const content::Land& land : content.lands) {
        if (campaign::is_open(content, land, stage)) {
            open.push_back(&land);
        }
    }
    return open;
}

} // namespace skerry::sim
