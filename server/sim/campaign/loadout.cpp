#include "server/sim/gear/kit.hpp"

#include <algorithm>

// A member's loadout is a list of ids, so that it can be saved and outlasts any edit of the data. What their
// character wears follows from it.

namespace skerry::sim::campaign {
namespace {

/// Tells the player why, if they may not.
bool may_change(World& world, Seat seat, world::PurchaseId purchase) {
    std::optional<NoticeKind> refusal;
    if (!world.owned.has(purchase)) {
        refusal = NoticeKind::not_owned;
    } else if (world.content->purchases[purchase].slot.empty()) {
        refusal = NoticeKind::always_on;
    } else if (!at_home(world, find_player(world, seat)->motion.at)) {
        refusal = NoticeKind::not_at_home;
    }
    if (refusal) {
        world.campaign.notices.push_back({seat, *refusal, purchase});
    }
    return !refusal;
}

} // namespace

std::vector<world::PurchaseId> purchases_named(const content::Content& content,
                                               std::span<const std::string> ids) {
    std::vector<world::PurchaseId> found;
    for (const std::string& id : ids) {
        if (const std::optional<world::PurchaseId> purchase = content.find_purchase(id)) {
            found.push_back(*purchase);
        }
    }
    return found;
}

content::PurchaseSet owned_in(const content::Content& content, const Progress& progress) {
    content::PurchaseSet owned;
    for (const world::PurchaseId purchase : purchases_named(content, progress.owned)) {
        owned.add(purchase);
    }
    return owned;
}

void dress(World& world, const Member& member) {
    Player& player = *find_player(world, member.seat);
    player.loadout = {};
    gear::wear(world, player, purchases_named(*world.content, member.loadout));
}

void equip(World& world, Member& member, world::PurchaseId purchase) {
    if (!may_change(world, member.seat, purchase)) {
        return;
    }
    const std::vector<content::Purchase>& purchases = world.content->purchases;
    std::erase_if(member.loadout, [&](const std::string& id) {
        const std::optional<world::PurchaseId> other = world.content->find_purchase(id);
        return other && purchases[*other].slot == purchases[purchase].slot;
    });
    member.loadout.push_back(purchases[purchase].id);
    gear::equip(world, *find_player(world, member.seat), purchase);
}

void unequip(World& world, Member& member, world::PurchaseId purchase) {
    if (may_change(world, member.seat, purchase)) {
        std::erase(member.loadout, world.content->purchases[purchase].id);
        gear::unequip(world, *find_player(world, member.seat), purchase);
    }
}

} // namespace skerry::sim::campaign
