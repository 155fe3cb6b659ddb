#include "server/enemy/battle.hpp"

#include <algorithm>
#include <utility>

// Where wearers are kept, and when each must be visited. Most have nothing pending, and a visit would change
// nothing until they are hit, attack or take a target. A test shows that visiting them all gives the same
// hashes.

namespace skerry::enemy {
namespace {

void call_up(Battle& battle, Index i) {
    if (std::exchange(battle.enemies.wearer_links[i].due, battle.now) != battle.now) {
        battle.wearers_due.push_back(i);
    }
    battle.enemies.digests[i] = no_digest;
}

/// An occasion that names attacks holds only while the enemy is engaged, and it is then visited anyway.
bool may_begin_at_ease(const defs::Overlay& overlay) {
    return std::ranges::any_of(overlay.during,
                               [](const defs::Occasion& occasion) { return occasion.attacks.empty(); });
}

Ticks next_change_of_overlays(const Battle& battle, Index i, const Wearer& wearer) {
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    const combat::Vitals& vitals = battle.enemies.fighters[i].vitals;
    if (wearer.on != wearer.in_effect || wearer.occasions != 0 ||
        std::ranges::any_of(kind.overlays, may_begin_at_ease)) {
        return battle.now;
    }
    Ticks due = WearerLink::never;
    wearer.on.for_each([&](defs::OverlayId id) {
        const Worn& worn = wearer.worn[wearer.place_of(id)];
        const bool starting = worn.by != ActorId::none && !worn.started;
        const bool mending =
            vitals.hp < vitals.max_hp && overlay_of(*battle.definitions, kind, id).regeneration > Ratio{0};
        due = std::min(due, starting || mending ? battle.now : worn.until.value_or(WearerLink::never));
    });
    return due;
}

} // namespace

const Wearer* find_wearer(const Battle& battle, ActorId id) {
    const Index i = battle.table.find(id);
    const Index place = i == no_index ? no_index : battle.enemies.wearer_links[i].place;
    return place == no_index ? nullptr : &battle.wearers[place];
}

Wearer* find_wearer(Battle& battle, ActorId id) {
    const Index i = battle.table.find(id);
    return i == no_index || battle.enemies.wearer_links[i].place == no_index ? nullptr
                                                                             : &make_wearer(battle, i);
}

Wearer& make_wearer(Battle& battle, Index i) {
    Index& place = battle.enemies.wearer_links[i].place;
    if (place == no_index) {
        place = static_cast<Index>(battle.wearers.size());
        battle.wearers.push_back({battle.enemies.bodies.id[i]});
    }
    call_up(battle, i);
    return battle.wearers[place];
}

void remove_wearer(Battle& battle, Index i) {
    if (const Index place = battle.enemies.wearer_links[i].place; place != no_index) {
        battle.wearers[place] = battle.wearers.back();
        battle.wearers.pop_back();
        if (place < battle.wearers.size()) {
            battle.enemies.wearer_links[battle.table.find(battle.wearers[place].id)].place = place;
        }
    }
}

void call_up_wearers(Battle& battle) {
    const Enemies& enemies = battle.enemies;
    battle.wearers_due.clear();
    const std::span<WearerLink> links =
        battle.wearers.empty() ? std::span<WearerLink>() : battle.enemies.wearer_links;
    const Ticks now = battle.now;
    for (Index i = 0; i < links.size(); ++i) {
        if (links[i].due > now) [[likely]] {
            continue;
        }
        if (links[i].due != WearerLink::on_taking_target ||
            (enemies.wakefulness[i] != ai::Wakefulness::dormant &&
             enemies.minds[i].target != ActorId::none)) {
            links[i].due = now;
            battle.wearers_due.push_back(i);
        }
    }
}

std::span<const Index> due_wearers(Battle& battle) {
    const Enemies& enemies = battle.enemies;
    enemies.for_each_engaged([&](Index i) {
        if (enemies.wearer_links[i].place != no_index) {
            call_up(battle, i);
        }
    });
    std::erase_if(battle.wearers_due, [&](Index i) { return !enemies.is_alive(i); });
    std::ranges::sort(battle.wearers_due, {}, [&](Index i) { return enemies.bodies.id[i]; });
    return battle.wearers_due;
}

void schedule_wearer(Battle& battle, Index i, const Wearer& wearer) {
    Ticks due = std::min(next_change_of_overlays(battle, i, wearer), next_firing(battle, i, wearer));
    if (!wearer.fight_began) {
        due = due == WearerLink::never ? WearerLink::on_taking_target : battle.now;
    }
    const bool rests = due == WearerLink::on_taking_target || due > battle.now + one_tick;
    battle.enemies.wearer_links[i].due = rests ? due : battle.now;
    battle.enemies.digests[i] = rests && battle.enemies.engaged[i] == 0 ? digest_of(battle, i) : no_digest;
}

} // namespace skerry::enemy
