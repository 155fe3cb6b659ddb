#include "server/record/board.hpp"

#include "server/sim/gear/kit.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace skerry::record {
namespace {

namespace campaign = sim::campaign;

constexpr std::int32_t highest_risk = 5;

std::string name_at(Seat seat, std::span<const std::string> names) {
    return index_of(seat) < names.size() ? names[index_of(seat)] : "";
}

std::string task_in(const sim::World& world, const sim::Stage& stage, const content::Chapter& chapter) {
    const content::Content& content = *world.content;
    const std::optional<world::Archetype> kind = content.find_enemy(chapter.boss);
    const std::string& boss = kind ? content.enemy(*kind).name : chapter.boss;
    if (!campaign::won_here(world) && campaign::ends_chapter(world, *world.docking.land)) {
        return fmt::format("Find and defeat {}.", boss);
    }
    const campaign::Shortfall lacks = campaign::shortfall_of(content, stage, world.campaign.progress.raids);
    const content::Land* land = campaign::land_of_boss(content, stage);
    if (lacks.none()) {
        return land == nullptr ? "Sail on to the next land."
                               : fmt::format("Choose {} as the next land, and defeat {}.", land->name, boss);
    }
    // The aim comes first, and then a sentence for each step, which the window lists.
    std::string task = land == nullptr ? "End the chapter." : fmt::format("Draw out {}.", boss);
    if (lacks.prosperity > 0) {
        task += fmt::format(" Build up to prosperity {}.", stage.prosperity + lacks.prosperity);
    }
    if (lacks.raids > 0) {
        task += fmt::format(" Bank from {} more {}.", lacks.raids, lacks.raids == 1 ? "land" : "lands");
    }
    return task;
}

world::Offer offer_of(const sim::World& world, const sim::Stage& stage, const content::Land& land) {
    const content::Content& content = *world.content;
    const auto boss = std::ranges::find(land.placements, world::Tier::boss, [&](const auto& placement) {
        return content.enemy(placement.enemy).tier;
    });
    return {.land_id = land.id,
            .name = land.name,
            .twist = land.twist,
            .boss = boss == land.placements.end() ? "" : content.enemy(boss->enemy).name,
            .risk = static_cast<std::uint8_t>(
                std::clamp(land.risk + (stage.campaign > 0 ? 1 : 0), 1, highest_risk)),
            .reward = sim::worth_of(content, land, stage, world.docking.difficulty),
            .advances = campaign::ends_chapter(world, land),
            .horde = land.has_horde()};
}

world::SeatEntry entry_of(const sim::World& world, const sim::Player& player) {
    const campaign::Member& member = *campaign::find_member(world, player.seat);
    const std::vector<std::string>& offers = world.campaign.offers;
    world::SeatEntry entry{.seat = player.seat,
                           .score = member.score,
                           .loadout = player.loadout.list(),
                           .rules = sim::gear::kit_of(world, player).rules,
                           .techniques = sim::gear::forms_of(world, player),
                           .spendable = std::max<std::int64_t>(campaign::spendable(world), 0)};
    if (const auto vote = std::ranges::find(offers, member.vote); vote != offers.end()) {
        entry.vote = static_cast<std::uint8_t>(vote - offers.begin());
    }
    return entry;
}

world::Proposal shown(const sim::World& world, const campaign::Proposal& proposal) {
    world::Proposal out{world.content->find_purchase(proposal.purchase).value_or(0), proposal.by,
                        proposal.decided_at};
    for (const sim::Player& player : world.players) {
        if ((proposal.agreed & campaign::only(player.seat)) != 0) {
            out.agreed.push_back(player.seat);
        }
    }
    return out;
}

world::Summary shown(const sim::World& world, const campaign::Outcome& outcome,
                     std::span<const std::string> names) {
    world::Summary summary{
        outcome.cycle, outcome.land_name, {}, outcome.ended_chapter, outcome.ended_campaign};
    for (const campaign::Member& member : world.campaign.members) {
        if (member.last_score) {
            summary.rows.push_back({name_at(member.seat, names), *member.last_score});
        }
    }
    return summary;
}

} // namespace

world::Board board_of(const sim::World& world, std::span<const std::string> names) {
    const content::Content& content = *world.content;
    const campaign::State& state = world.campaign;
    const sim::land::Docking& docking = world.docking;
    const sim::Stage stage = sim::stage_of(content, state.progress);
    world::Board board{.epoch = world.epoch,
                       .campaign = stage.campaign,
                       .chapter = stage.chapter,
                       .prosperity = stage.prosperity,
                       .owned = world.owned.list(),
                       .clock_waits = docking.land->departs && !docking.set_out,
                       .leaves_at = docking.leaves_at,
                       .cleared = sim::land::cleared(world),
                       .twist = docking.land->twist,
                       .objective = sim::land::objective(world),
                       .hazard = docking.land->hazard};
    if (const content::Chapter* chapter =
            campaign::is_on(world) ? campaign::chapter_at(content, stage) : nullptr) {
        board.chapters = static_cast<std::int32_t>(content.campaign.chapters.size());
        board.goal = (chapter->name.empty() ? "" : chapter->name + ": ") + task_in(world, stage, *chapter);
    }
    if (board.objective.empty() && docking.overtime > Ticks{} && campaign::boss_is_fought(world) &&
        docking.overtime < content.campaign.clock.overtime) {
        board.objective = "The land waits until the fight is over";
    }
    if (state.proposal) {
        board.proposal = shown(world, *state.proposal);
    }
    for (const std::string& land : state.offers) {
        board.offers.push_back(offer_of(world, stage, *content.find_land(land)));
    }
    if (docking.leaves_at && !state.offers.empty()) {
        const auto chosen = std::ranges::find(state.offers, campaign::chosen_land(world));
        board.next_offer = static_cast<std::uint8_t>(chosen - state.offers.begin());
        board.by_lot = campaign::votes_are_tied(world);
    }
    for (const sim::Player& player : world.players) {
        board.seats.push_back(entry_of(world, player));
    }
    if (state.last_docking) {
        board.summary = shown(world, *state.last_docking, names);
    }
    return board;
}

std::string words_for(const sim::World& world, const sim::Notice& notice,
                      std::span<const std::string> names) {
    const auto name_of_purchase = [&](std::int64_t index) {
        return index < std::ssize(world.content->purchases) ? world.content->purchases[index].name : "That";
    };
    const std::string thing = name_of_purchase(notice.purchase);
    const std::string other =
        name_at(notice.other, names).empty() ? "A friend" : name_at(notice.other, names);
    using enum sim::NoticeKind;
    switch (notice.kind) {
    case stale: return "The land or the shop has just changed. Please choose again.";
    case no_such_thing: return "That is not on offer.";
    case not_at_home: return "Go home first: things are bought and equipped there.";
    case owned_already: return fmt::format("The party already owns {}.", thing);
    case not_owned: return fmt::format("{} has to be bought first.", thing);
    case always_on: return fmt::format("{} works for everyone, and is never equipped.", thing);
    case not_yet_sold: return fmt::format("{} is not sold until chapter {}.", thing, notice.amount + 1);
    case needs_another: return fmt::format("{} needs {} first.", thing, name_of_purchase(notice.amount));
    case too_dear: return fmt::format("The bank needs {} more for {}.", notice.amount, thing);
    case kept_back:
        return fmt::format("{} must wait: you can spend {}, and the rest is kept for friends who are away.",
                           thing, notice.amount);
    case busy: return fmt::format("The party is still deciding on {}.", thing);
    case too_soon:
        return fmt::format("Wait {} s before you propose again.",
                           (notice.amount + core::ticks_per_second - 1) / core::ticks_per_second);
    case vetoed:
        return fmt::format("{} objected to {}. Until the next land, only they can propose it.", other, thing);
    case no_proposal: return "That has been decided already.";
    case objected: return fmt::format("{} objected, so {} is not bought.", other, thing);
    case withdrawn: return fmt::format("{} no longer proposes {}.", other, thing);
    case not_down: return "You can give up only while you are down.";
    }
    return {};
}

} // namespace skerry::record
