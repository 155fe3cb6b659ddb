#include "server/sim/world.hpp"

#include <algorithm>
#include <tuple>

namespace skerry::sim::campaign {
namespace {

using Lands = std::vector<const content::Land*>;

/// The lands that may dock before the chapter's boss is due. If the data leaves none, any land will do.
Lands ordinary_lands(const content::Content& content, const Stage& stage) {
    Lands lands = lands_open_at(content, stage);
    std::erase_if(lands, [&](const content::Land* land) { return is_lair(content, *land, stage); });
    if (lands.empty()) {
        for (const content::Land& land : content.lands) {
            if (land.departs) {
                lands.push_back(&land);
            }
        }
    }
    return lands;
}

/// A land's lot, which differs with each docking and does not depend on what else is drawn.
std::uint64_t lot_of(const World& world, std::string_view purpose, std::string_view land) {
    return core::mix(core::mix(core::mix(world.docking.seed, purpose), world.docking.cycle), land);
}

/// How many other lands have docked since this one last did.
std::int64_t absence_of(const Progress& progress, const content::Land& land) {
    if (land.id == progress.docked) {
        return 0;
    }
    const auto found = std::ranges::find(progress.recent, land.id);
    return found == progress.recent.end() ? INT32_MAX : found - progress.recent.begin() + 1;
}

class OfferDraw {
public:
    OfferDraw(const World& world, Lands pool)
        : world_(world), progress_(world.campaign.progress), pool_(std::move(pool)) {}

    /// The land that has been away longest always comes, so that none is forgotten. The rest are drawn by
    /// lot, but so that they differ in risk and are not the lands just seen.
    Lands draw(std::size_t fewest, std::size_t most) && {
        while (drawn_.size() < most && std::ranges::any_of(pool_, [&](auto* land) { return voted(*land); })) {
            take(std::ranges::find_if(pool_, [&](auto* land) { return voted(*land); }));
        }
        if (!pool_.empty() && drawn_.size() < most) {
            const auto longest_away =
                std::ranges::min_element(pool_, {}, [&](auto* land) { return turn(land); });
            if (std::ranges::all_of(drawn_, [&](auto* land) { return turn(*longest_away) < turn(land); })) {
                take(longest_away);
            }
        }
        while (!pool_.empty() && drawn_.size() < most) {
            const auto best = std::ranges::max_element(pool_, {}, [&](auto* land) { return appeal(*land); });
            if ((*best)->id == progress_.docked && drawn_.size() >= fewest) {
                break;
            }
            take(best);
        }
        std::ranges::sort(drawn_, {}, [&](auto* land) { return turn(land); });
        return std::move(drawn_);
    }

private:
    bool voted(const content::Land& land) const {
        return std::ranges::count(world_.campaign.members, land.id, &Member::vote) > 0;
    }

    /// The lowest has been away longest, and of equals comes first in the content.
    std::pair<std::int64_t, std::ptrdiff_t> turn(const content::Land* land) const {
        return {-absence_of(progress_, *land), land - world_.content->lands.data()};
    }

    std::tuple<std::int64_t, bool, std::uint64_t> appeal(const content::Land& land) const {
        return {std::min<std::int64_t>(absence_of(progress_, land), 2),
                std::ranges::count(drawn_, land.risk, &content::Land::risk) == 0,
                lot_of(world_, "offer", land.id)};
    }

    void take(Lands::iterator land) {
        drawn_.push_back(*land);
        pool_.erase(land);
    }

    const World& world_;
    const Progress& progress_;
    Lands pool_;
    Lands drawn_;
};

Lands lands_to_offer(const World& world) {
    const content::Content& content = *world.content;
    const Progress& progress = world.campaign.progress;
    const Stage stage = stage_of(content, progress);
    const content::Land* last =
        shortfall_of(content, stage, progress.raids).none() ? land_of_boss(content, stage) : nullptr;
    Lands pool = ordinary_lands(content, stage);
    std::erase(pool, last);
    const std::size_t taken = last == nullptr ? 0 : 1;
    Lands lands = OfferDraw(world, std::move(pool))
                      .draw(2 - taken, static_cast<std::size_t>(content.campaign.offers) - taken);
    if (last != nullptr) {
        lands.push_back(last);
    }
    return lands;
}

std::ptrdiff_t votes_for(const World& world, const std::string& land) {
    return std::ranges::count_if(world.players, [&](const Player& player) {
        return player.present && find_member(world, player.seat)->vote == land;
    });
}

} // namespace

void draw_offers(World& world) {
    State& state = world.campaign;
    state.offers.clear();
    for (const content::Land* land : is_on(world) ? lands_to_offer(world) : Lands{}) {
        state.offers.push_back(land->id);
    }
    for (Member& member : state.members) {
        if (std::ranges::count(state.offers, member.vote) == 0) {
            member.vote.clear();
        }
    }
}

void vote(World& world, Member& member, std::size_t offer) {
    member.vote = world.campaign.offers[offer];
}

std::string chosen_land(const World& world) {
    const State& state = world.campaign;
    const auto standing = [&](const std::string& land) {
        const std::ptrdiff_t votes = votes_for(world, land);
        // Of lands that have no votes, the first is the greatest.
        return std::pair(votes, votes == 0 ? 0 : lot_of(world, "tie", land));
    };
    return state.offers.empty() ? "" : *std::ranges::max_element(state.offers, {}, standing);
}

bool votes_are_tied(const World& world) {
    const std::ptrdiff_t most = votes_for(world, chosen_land(world));
    const auto leads = [&](const std::string& land) { return votes_for(world, land) == most; };
    return most > 0 && std::ranges::count_if(world.campaign.offers, leads) > 1;
}

} // namespace skerry::sim::campaign

namespace skerry::sim {

const content::Land& land_for(const content::Content& content, const Setup& setup) {
    if (const content::Land* only = content.find_land(setup.land)) {
        return *only;
    }
    if (const content::Land* docked = content.find_land(setup.progress.docked);
        docked != nullptr && docked->departs) {
        return *docked;
    }
    SKERRY_ASSERT(!content.lands.empty());
    const campaign::Lands lands = campaign::ordinary_lands(content, stage_of(content, setup.progress));
    return lands.empty() ? content.lands.front() : *lands[setup.cycle % lands.size()];
}

} // namespace skerry::sim
