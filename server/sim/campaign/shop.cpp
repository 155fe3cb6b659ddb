#include "server/sim/gear/kit.hpp"

#include <algorithm>

namespace skerry::sim::campaign {
namespace {

using world::PurchaseId;

/// Why the world cannot buy that now, whoever is for it.
std::optional<Notice> obstacle_to(const World& world, Seat seat, PurchaseId id) {
    const content::Content& content = *world.content;
    const content::Purchase& purchase = content.purchases[id];
    const auto because = [&](NoticeKind kind, std::int64_t amount) {
        return Notice{seat, kind, id, {}, amount};
    };
    if (world.owned.has(id)) {
        return because(NoticeKind::owned_already, 0);
    }
    if (!is_sold(content, purchase, stage_of(content, world.campaign.progress))) {
        return because(NoticeKind::not_yet_sold, purchase.chapter);
    }
    for (const PurchaseId needed : purchase.needs) {
        if (!world.owned.has(needed)) {
            return because(NoticeKind::needs_another, needed);
        }
    }
    if (purchase.cost > world.docking.bank) {
        return because(NoticeKind::too_dear, purchase.cost - world.docking.bank);
    }
    if (purchase.cost > spendable(world)) {
        return because(NoticeKind::kept_back, spendable(world));
    }
    return std::nullopt;
}

std::optional<PurchaseId> proposed(const World& world) {
    const std::optional<Proposal>& proposal = world.campaign.proposal;
    return proposal ? world.content->find_purchase(proposal->purchase) : std::nullopt;
}

std::optional<Notice> obstacle_to_proposing(World& world, const Member& member, PurchaseId id) {
    const Seat seat = member.seat;
    if (!at_home(world, find_player(world, seat)->motion.at)) {
        return Notice{seat, NoticeKind::not_at_home, id};
    }
    if (const std::optional<Notice> obstacle = obstacle_to(world, seat, id)) {
        return obstacle;
    }
    if (const std::optional<PurchaseId> other = proposed(world)) {
        return Notice{seat, NoticeKind::busy, *other};
    }
    // Without this, a friend could be worn down by the same proposal, or caught looking away.
    for (const Veto& veto : world.campaign.vetoes) {
        if (veto.purchase == world.content->purchases[id].id && veto.by != seat) {
            return Notice{seat, NoticeKind::vetoed, id, veto.by};
        }
    }
    if (world.now < member.may_propose_at) {
        return Notice{seat, NoticeKind::too_soon, id, {}, (member.may_propose_at - world.now).count};
    }
    return std::nullopt;
}

void buy(World& world, Seat by, PurchaseId id) {
    State& state = world.campaign;
    const content::Purchase& purchase = world.content->purchases[id];
    world.docking.bank -= purchase.cost;
    state.progress.owned.push_back(purchase.id);
    world.owned.add(id);
    const Player& buyer = *find_player(world, by);
    world.emit({world::EventType::bought, buyer.id, {}, buyer.motion.at, purchase.cost, id});
    if (!purchase.slot.empty() && at_home(world, buyer.motion.at)) {
        equip(world, *find_member(world, by), id);
    }
    // A loadout may have named it all along, if the save was put back to before it was bought.
    for (const Member& member : state.members) {
        if (std::ranges::count(member.loadout, purchase.id) > 0) {
            dress(world, member);
        }
    }
    gear::refit(world);
    draw_offers(world);
}

} // namespace

bool is_sold(const content::Content& content, const content::Purchase& purchase, const Stage& stage) {
    const bool in_last_chapter = stage.chapter + 1 >= std::ssize(content.campaign.chapters);
    return stage.campaign > 0 || in_last_chapter || stage.chapter >= purchase.chapter;
}

std::int64_t spendable(const World& world) {
    return world.docking.bank - std::clamp<std::int64_t>(world.campaign.kept_back, 0,
                                                         std::max<std::int64_t>(world.docking.bank, 0));
}

void propose(World& world, Member& member, PurchaseId purchase) {
    State& state = world.campaign;
    if (proposed(world) == purchase) {
        agree(world, member.seat, purchase);
        return;
    }
    if (const std::optional<Notice> obstacle = obstacle_to_proposing(world, member, purchase)) {
        state.notices.push_back(*obstacle);
        return;
    }
    const std::string& id = world.content->purchases[purchase].id;
    std::erase_if(state.vetoes, [&](const Veto& veto) { return veto.purchase == id; });
    const bool any_afield = std::ranges::any_of(world.players, [&](const Player& player) {
        return player.present && !at_home(world, player.motion.at);
    });
    const content::ShopRules& rules = world.content->campaign.shop;
    state.proposal = {id, member.seat, world.now + (any_afield ? rules.wait_afield : rules.wait),
                      only(member.seat)};
}

void agree(World& world, Seat seat, PurchaseId purchase) {
    State& state = world.campaign;
    if (state.proposal && proposed(world) == purchase) {
        state.proposal->agreed |= only(seat);
    } else if (!world.owned.has(purchase)) {
        state.notices.push_back({seat, NoticeKind::no_proposal, purchase});
    }
}

void object(World& world, Seat seat, std::optional<PurchaseId> purchase) {
    State& state = world.campaign;
    const std::optional<PurchaseId> open = proposed(world);
    if (!state.proposal || !open || purchase.value_or(*open) != *open) {
        state.notices.push_back({seat, NoticeKind::no_proposal, purchase.value_or(0)});
        return;
    }
    const bool own = state.proposal->by == seat;
    if (!own) {
        state.vetoes.push_back({state.proposal->purchase, seat});
    }
    find_member(world, state.proposal->by)->may_propose_at = world.now + world.content->campaign.shop.pause;
    state.proposal.reset();
    for (const Player& player : world.players) {
        if (player.present && player.seat != seat) {
            state.notices.push_back(
                {player.seat, own ? NoticeKind::withdrawn : NoticeKind::objected, *open, seat});
        }
    }
}

void decide_proposal(World& world) {
    State& state = world.campaign;
    if (!state.proposal) {
        return;
    }
    const Seat by = state.proposal->by;
    const SeatSet agreed = state.proposal->agreed;
    const bool unanimous = std::ranges::all_of(world.players, [&](const Player& player) {
        return !player.present || (agreed & only(player.seat)) != 0;
    });
    if (!find_player(world, by)->present) {
        object(world, by, std::nullopt);
    } else if (unanimous || world.now >= state.proposal->decided_at) {
        const PurchaseId purchase = proposed(world).value_or(0);
        state.proposal.reset();
        // A friend who has left meanwhile has had their share kept back.
        if (const std::optional<Notice> obstacle = obstacle_to(world, by, purchase)) {
            state.notices.push_back(*obstacle);
        } else {
            buy(world, by, purchase);
        }
    }
}

} // namespace skerry::sim::campaign
