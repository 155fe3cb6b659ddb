#include "server/enemy/combat/detached.hpp"

#include "server/enemy/combat/attacker.hpp"

namespace skerry::enemy::combat {
namespace {

bool can_hurt(const DetachedAttack& detached) {
    return traits_of(detached.definition().effect.kind).hurts();
}

/// The chain of the attack that holds each player's slot, in the order of `player_actors`; 0 if it is free.
using SlotHolders = std::array<std::uint32_t, core::max_seats>;

std::uint32_t* holder_for(const Battle& battle, SlotHolders& holders, ActorId target) {
    const auto player = std::ranges::find(battle.player_actors, target, &Actor::id);
    return player == battle.player_actors.end()
               ? nullptr
               : &holders.at(static_cast<std::size_t>(player - battle.player_actors.begin()));
}

SlotHolders slot_holders(const Battle& battle) {
    SlotHolders holders{};
    const auto note = [&](ActorId target, std::uint32_t chain) {
        if (std::uint32_t* const holder = holder_for(battle, holders, target)) {
            *holder = chain;
        }
    };
    battle.enemies.for_each_engaged([&](Index i) {
        const Fighter& fighter = battle.enemies.fighters[i];
        if (holds_slot(fighter, *battle.enemies.kinds[i])) {
            note(fighter.run.target, fighter.run.id);
        }
    });
    for (const DetachedAttack& detached : battle.fight.detached) {
        if (holds_slot(detached)) {
            note(detached.site.target, detached.by.chain);
        }
    }
    return holders;
}

void follow_target_from_site(const Battle& battle, DetachedAttack& detached) {
    const bool tracking = detached.definition().tracking;
    const std::optional<Actor> target = senses_of(battle).find(detached.site.target);
    if (target && (battle.now <= detached.opens || tracking)) {
        detached.aim = target->at;
    }
    if (target && tracking && target->at != detached.site.at) {
        detached.site.facing = angle_of(target->at - detached.site.at);
    }
}

void begin_detached(Battle& battle, DetachedAttack& detached) {
    const defs::Attack& attack = detached.definition();
    SKERRY_ASSERT(attack.telegraph >= defs::shortest_telegraph);
    detached.begun = true;
    detached.starts = battle.now;
    detached.opens = battle.now + attack.telegraph;
    follow_target_from_site(battle, detached);
    battle.emit({world::EventType::telegraph, detached.by.id, detached.site.target, detached.site.at,
                 attack.telegraph.count, world::detail_of(detached.attack)});
}

/// The target is healed if it is a team-mate, and otherwise the instigator is.
void heal_from_site(Battle& battle, const DetachedAttack& detached, std::int32_t amount) {
    for (const ActorId id : {detached.site.target, detached.by.id}) {
        const Index i = battle.table.find(id);
        if (i != no_index && battle.enemies.fighters[i].team() == detached.by.team) {
            heal_enemy(battle, i, amount, detached.by.id);
            return;
        }
    }
}

void deliver_detached(Battle& battle, const DetachedAttack& detached) {
    const defs::Attack& attack = detached.definition();
    const AttackTraits& traits = traits_of(attack.effect.kind);
    const AimedAttack aimed = aim_of(detached);
    const Blow blow =
        blow_of(attack, detached.by.id, detached.by.attack, detached.opens + attack.active + attack.recovery);
    if (battle.now == detached.opens) {
        battle.emit({world::EventType::attack, detached.by.id, detached.site.target, detached.site.at, 0,
                     world::detail_of(detached.attack)});
    }
    if (traits.fire != nullptr) {
        fire_due_shots(battle, aimed, {detached.by, detached.attack, blow});
    } else if (traits.heals) {
        heal_from_site(battle, detached, blow.damage);
    } else {
        const std::uint32_t number = release(battle, attack.effect, aimed.launch, blow);
        battle.fight.delivery(number).detached = true;
        battle.fight.delivery(number).only = attack.single_target ? detached.site.target : ActorId::none;
        strike_area(battle, number, traits.shape(attack.effect, aimed.launch, battle.map));
    }
}

} // namespace

void detach_attack(Battle& battle, const Instigator& by, defs::AttackId attack, const Site& site) {
    Fight& fight = battle.fight;
    if (fight.detached.size() >= max_detached_attacks) {
        return;
    }
    DetachedAttack detached{.by = by,
                            .attack = attack,
                            .id = fight.next_attack_id,
                            .site = site,
                            .aim = site.at,
                            .starts = battle.now};
    detached.by.chain = by.chain != 0 ? by.chain : detached.id;
    detached.dice = core::mix(dice_for(battle, by.id, battle.now), fight.detached.size());
    fight.next_attack_id += ids_for(detached.definition());
    fight.detached.push_back(detached);
}

void begin_detached_attacks(Battle& battle) {
    std::vector<DetachedAttack>& all = battle.fight.detached;
    if (std::ranges::all_of(all, &DetachedAttack::begun)) {
        return;
    }
    SlotHolders holders = slot_holders(battle);
    for (DetachedAttack& detached : all) {
        std::uint32_t* const holder =
            can_hurt(detached) ? holder_for(battle, holders, detached.site.target) : nullptr;
        if (detached.begun || (holder != nullptr && *holder != 0 && *holder != detached.by.chain)) {
            continue;
        }
        begin_detached(battle, detached);
        if (holder != nullptr) {
            *holder = detached.by.chain;
        }
    }
    std::erase_if(all, [&](const DetachedAttack& detached) {
        return !detached.begun && battle.now >= detached.starts + longest_wait_for_slot;
    });
}

void advance_detached_attacks(Battle& battle) {
    std::vector<DetachedAttack>& all = battle.fight.detached;
    // A hit may order more, which moves the list, so each is delivered from a copy.
    // NOLINTNEXTLINE(modernize-loop-convert): the list may grow meanwhile
    for (std::size_t k = 0, count = all.size(); k < count; ++k) {
        if (all[k].begun) {
            follow_target_from_site(battle, all[k]);
        }
        if (all[k].begun && battle.now >= all[k].opens) {
            deliver_detached(battle, DetachedAttack(all[k]));
        }
    }
    std::erase_if(all, [&](const DetachedAttack& detached) {
        return detached.begun && battle.now >= detached.opens + detached.definition().pattern.length();
    });
}

AimedAttack aim_of(const DetachedAttack& detached) {
    const Site& site = detached.site;
    const world::Body body{site.at, site.half_size, detached.by.id};
    return {detached.definition(),
            {body, detached.by.team, site.facing, detached.aim, site.target, detached.id, detached.starts},
            detached.opens,
            detached.dice};
}

bool holds_slot(const DetachedAttack& detached) {
    return detached.begun && can_hurt(detached);
}

bool spawn_pending_in(const Battle& battle, world::TileRect area) {
    return std::ranges::any_of(battle.fight.detached, [&](const DetachedAttack& detached) {
        return traits_of(detached.definition().effect.kind).spawns &&
               area.holds(world::tile_of(detached.site.at));
    });
}

} // namespace skerry::enemy::combat
