#include "server/sim/campaign/draw.hpp"

#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::campaign {
namespace {

// The loader's limits on other figures keep every product in 32 bits only while these hold.
constexpr Ratio most_strength{4000};
constexpr Ratio most_yield{100'000};

/// Gives `start`, with `step` added `times` times.
Ratio stepped(Ratio start, Ratio step, std::int32_t times, Ratio most) {
    return {static_cast<std::int32_t>(std::min<std::int64_t>(
        start.permille + std::int64_t{step.permille} * std::max(times, 0), most.permille))};
}

/// The product's fraction is the chance of one more, so that a factor tells even on the number 1.
std::int32_t times_by_lot(std::int32_t number, Ratio factor, Random& luck) {
    return static_cast<std::int32_t>((std::int64_t{number} * factor.permille + luck.below(1000)) / 1000);
}

} // namespace

Draw draw_at(const content::Content& content, const content::Land& land, const Stage& stage,
             world::Difficulty difficulty) {
    const Ratio stats = content.tuning.docking.difficulties[index_of(difficulty)].stats;
    if (!land.departs) {
        return {.hp = stats, .attack = stats};
    }
    const content::CampaignRules& rules = content.campaign;
    const content::Chapter* chapter = chapter_at(content, stage);
    const content::Strength base = chapter == nullptr ? content::Strength{} : chapter->strength;
    const auto strength = [&](Ratio of_chapter, Ratio again) {
        return std::min(stats * of_chapter * stepped({}, again, stage.campaign, most_strength),
                        most_strength);
    };
    const Ratio yield =
        std::min(base.yield * stepped({}, rules.prosperity.yield, stage.prosperity, most_yield), most_yield) *
        stepped({}, rules.again.yield, stage.campaign, most_yield);
    return {.hp = strength(base.hp, rules.again.hp),
            .attack = strength(base.attack, rules.again.attack),
            .yield = std::min(yield, most_yield),
            .guards = stepped({}, rules.prosperity.guards, stage.prosperity, most_yield),
            .elite_chance = stepped({0}, rules.prosperity.elites, stage.prosperity, {}),
            .affix_chance = stepped({0}, rules.prosperity.affixes, stage.prosperity, {})};
}

std::int32_t node_yield(const content::Content& content, const content::Land& land, const Draw& draw,
                        world::Band band) {
    return (land.yield * draw.yield).of(content.tuning.docking.node_yield[index_of(band)]);
}

std::int32_t enrich(World& world, std::int32_t amount) {
    return times_by_lot(amount, world.docking.draw.yield, world.docking.draw.luck);
}

std::int32_t more_guards(World& world, std::int32_t wanted) {
    return times_by_lot(wanted, world.docking.draw.guards, world.docking.draw.luck);
}

void promote(World& world, SpawnRequest& request) {
    Draw& draw = world.docking.draw;
    const defs::Enemy& kind = world.content->enemy(request.archetype);
    // An elite's mark would give a disguise away.
    if (request.elite || kind.tier == world::Tier::boss || kind.fauna ||
        kind.idle == world::Phase::disguised || !draw.luck.chance(draw.elite_chance)) {
        return;
    }
    request.elite = true;
    if (draw.luck.chance(draw.affix_chance)) {
        request.overlays.affix = pick_affix(*world.content, draw.luck).affix;
    }
}

defs::OverlaySet pick_affix(const content::Content& content, Random& random) {
    const std::vector<defs::Overlay>& shared = content.overlays;
    defs::OverlaySet picked;
    core::WeightedPick pick;
    for (std::size_t k = 0; k < shared.size() && shared[k].affix; ++k) {
        picked.affix = pick.takes(shared[k].weight.permille, random) ? defs::shared_overlay(k) : picked.affix;
    }
    return picked;
}

} // namespace skerry::sim::campaign
