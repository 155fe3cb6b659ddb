#include "server/enemy/combat/minions.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/hits.hpp"

namespace skerry::enemy::combat {
namespace {

constexpr Length room_round_newborn = 100;
/// A minion that has no room this near to its mark is not made, because it would appear without warning.
constexpr Length furthest_from_mark = 3 * one_u;
/// Past this many births in a tick, no room is searched for. The rest are put on their marks, and come apart
/// as any heap does.
constexpr std::size_t most_searches_for_room = 32;

bool lives(const Battle& battle, ActorId id) {
    const Index i = battle.table.find(id);
    return i != no_index && battle.enemies.is_alive(i);
}

std::optional<Vec2> clear_ground(const Battle& battle, const defs::Enemy& kind, Vec2 mark) {
    const motion::SpotWanted wanted{.near = mark,
                                    .half_size = kind.half_size,
                                    .barriers = kind.hover > 0 ? world::blocks_flyer : world::blocks_walker,
                                    .gap = room_round_newborn,
                                    .furthest = furthest_from_mark + kind.half_size};
    const std::optional<Vec2> spot = nearest_spot(wanted, battle.enemies.bodies, surroundings(battle));
    const bool near = spot && within(*spot, mark, wanted.furthest) &&
                      battle.map.passes(mark, *spot, 0, world::blocks_flyer);
    return near ? spot : std::nullopt;
}

std::optional<Vec2> crowded_ground(const Battle& battle, const defs::Enemy& kind, Vec2 mark) {
    const auto on_player = [&](const world::Body& player) {
        return world::overlap(mark, player.at, kind.half_size + player.half_size);
    };
    const bool fits =
        battle.map.fits(mark, kind.half_size, kind.hover > 0 ? world::blocks_flyer : world::blocks_walker);
    return fits && std::ranges::none_of(battle.player_bodies, on_player) ? mark
                                                                         : clear_ground(battle, kind, mark);
}

/// A charmed maker's minions fight on its side for as long as it does. One that cannot be charmed stays wild,
/// and turns on the charmer.
void inherit(Battle& battle, Index i, const Birth& birth) {
    const Instigator& maker = birth.by;
    const ActorId id = battle.enemies.bodies.id[i];
    battle.enemies.minds[i].post = maker.post;
    const ActorId foe = maker.team == Team::party ? maker.charmed_by : birth.site.target;
    if (maker.team == Team::party && maker.charmed_until > battle.now &&
        !battle.enemies.kinds[i]->immune_to.has(world::Status::charm)) {
        Vitals& vitals = battle.enemies.fighters[i].vitals;
        vitals.statuses.add(world::Status::charm);
        vitals.afflictions[index_of(world::Status::charm)] = {battle.now, maker.charmed_until,
                                                              maker.charmed_by};
        battle.fight.signals.push_back({AiSignal::Kind::changed_sides, id, maker.charmed_by});
    } else if (foe != ActorId::none) {
        battle.fight.signals.push_back({AiSignal::Kind::provoked, id, foe});
    }
}

void give_birth(Battle& battle, const Birth& birth, std::size_t& searches) {
    const Instigator& maker = birth.by;
    const defs::Brood& brood = attack_of(*maker.kind, birth.attack).brood;
    std::vector<Minion>& minions = battle.fight.minions;
    if (count_brood(minions, maker.id, maker.makers, brood).room == 0) {
        return;
    }
    const defs::Enemy& kind = battle.definitions->enemy(brood.enemy);
    const std::optional<Vec2> at = ++searches <= most_searches_for_room
                                       ? clear_ground(battle, kind, birth.site.at)
                                       : crowded_ground(battle, kind, birth.site.at);
    const bool led = brood.leads && lives(battle, maker.id);
    const ActorId id = !at ? ActorId::none
                           : spawn(battle, {.archetype = brood.enemy,
                                            .at = *at,
                                            .facing = birth.site.facing,
                                            .leader = led ? maker.id : ActorId::none});
    if (id == ActorId::none) {
        return;
    }
    Minion minion{.makers = maker.makers,
                  .id = id,
                  .archetype = brood.enemy,
                  .dies_at = brood.lasts ? std::optional(battle.now + *brood.lasts) : std::nullopt,
                  .dies_with_maker = brood.dies_with_maker};
    minion.makers[generation_of(maker.makers)] = maker.id;
    minions.insert(std::ranges::upper_bound(minions, minion.founder(), {}, &Minion::founder), minion);
    const Index i = battle.table.find(id);
    battle.enemies.fighters[i].origin = {minion.founder(), maker.leash_radius, brood.drops && maker.drops};
    battle.enemies.engaged[i] = 1;
    inherit(battle, i, birth);
}

void end_if_due(Battle& battle, Minion& minion, Index i) {
    const bool expired = minion.dies_at && battle.now >= *minion.dies_at;
    const bool due =
        minion.dismissed || expired || (minion.dies_with_maker && !lives(battle, minion.maker()));
    if (due && battle.enemies.is_alive(i)) {
        battle.enemies.engaged[i] = 1;
        battle.enemies.wakefulness[i] = ai::Wakefulness::awake;
        // Being sent away is no death, so it sets nothing off and drops nothing.
        if (minion.dismissed) {
            lay_dead(battle, i);
        } else {
            // Nobody earns a death by waiting, whether for this minion's time or for its maker's.
            bool& drops = battle.enemies.fighters[i].origin.drops;
            const Index maker = battle.table.find(minion.maker());
            drops = drops && !expired && (maker == no_index || battle.enemies.fighters[maker].origin.drops);
            kill_enemy(battle, i, ActorId::none);
        }
    }
    minion.alive = battle.enemies.is_alive(i);
}

} // namespace

Makers makers_of(std::span<const Minion> minions, ActorId id, const Origin& origin) {
    if (origin.founder == ActorId::none) {
        return {};
    }
    const std::span<const Minion> family = family_of(minions, id, origin.founder);
    const auto found = std::ranges::find(family, id, &Minion::id);
    SKERRY_ASSERT(found != family.end());
    return found->makers;
}

BroodCount count_brood(std::span<const Minion> minions, ActorId maker, const Makers& its_makers,
                       const defs::Brood& brood) {
    BroodCount count;
    std::int32_t in_family = 0;
    for (const Minion& minion : family_of(minions, maker, its_makers.front())) {
        in_family += minion.alive ? 1 : 0;
        count.alive += minion.alive && minion.maker() == maker && minion.archetype == brood.enemy ? 1 : 0;
    }
    if (generation_of(its_makers) < max_generations) {
        count.room = std::max(std::min({brood.max_alive - count.alive, max_living_in_family - in_family,
                                        max_minions - static_cast<std::int32_t>(minions.size())}),
                              0);
    }
    return count;
}

void tend_minions(Battle& battle) {
    Fight& fight = battle.fight;
    std::size_t kept = 0;
    for (Minion& minion : fight.minions) {
        if (const Index i = battle.table.find(minion.id); i != no_index) {
            end_if_due(battle, minion, i);
            fight.minions[kept++] = minion;
        }
    }
    fight.minions.resize(kept);
    for (std::size_t searches = 0; const Birth& birth : fight.births) {
        give_birth(battle, birth, searches);
    }
    fight.births.clear();
}

void dismiss_minions(Battle& battle, Index i) {
    const ActorId id = battle.enemies.bodies.id[i];
    const auto descends = [id](const Makers& makers) { return std::ranges::count(makers, id) > 0; };
    for (Minion& minion :
         family_of(std::span(battle.fight.minions), id, battle.enemies.fighters[i].origin.founder)) {
        minion.dismissed = minion.dismissed || descends(minion.makers);
    }
    std::erase_if(battle.fight.detached, [&](const DetachedAttack& detached) {
        return detached.by.id == id || descends(detached.by.makers);
    });
}

} // namespace skerry::enemy::combat
