
#include "server/enemy/battle.hpp"
#include "server/enemy/combat/attacker.hpp"
#include "server/enemy/combat/hits.hpp"
#include "server/enemy/combat/protection.hpp"
#include "server/enemy/combat/vitals.hpp"

#include <algorithm>

namespace skerry::enemy::combat {
namespace {

/// The parts of a player or an enemy that statuses need.
struct Victim {
    Vitals& vitals;
    ActorId id;
    Vec2 at;
    Index enemy = no_index; ///< None for a player.
};

/// Reports what a status costs its victim, and gives that amount.
std::int32_t suffer(Battle& battle, const Victim& who, world::Status status, std::int32_t amount,
                    ActorId source) {
    const std::int32_t taken =
        who.enemy == no_index ? amount : admit_damage(battle, who.enemy, amount, source);
    if (taken > 0 || amount == 0) {
        battle.emit({world::EventType::suffered, source, who.id, who.at, taken, world::detail_of(status)});
    }
    return taken;
}

world::Status status_of(world::Element element, Random& luck) {
    using enum world::Status;
    switch (element) {
    case world::Element::ice: return luck.coin() ? freeze : slow;
    case world::Element::lightning: return luck.coin() ? stun : paralysis;
    case world::Element::dark: return luck.coin() ? poison : devil;
    case world::Element::light: return sleep;
    default: return burn;
    }
}

void give(Battle& battle, const Victim& who, world::Status status, const Blow& blow) {
    const defs::StatusRules& rules = battle.rules().statuses;
    Vitals& vitals = who.vitals;
    battle.emit({world::EventType::status, blow.source, who.id, who.at, 0, world::detail_of(status)});
    if (status == world::Status::devil) {
        const std::int32_t left = std::clamp(
            static_cast<std::int32_t>(std::int64_t{vitals.hp} * rules.devil_leaves.permille / 1000), 1,
            vitals.hp);
        vitals.hp -= suffer(battle, who, status, vitals.hp - left, blow.source);
        return;
    }
    Ticks lasts = rules.lasts[index_of(status)];
    if (status == world::Status::venom && blow.damage_over_time) {
        lasts = blow.damage_over_time->lasts;
        vitals.venom_per_second = blow.damage_over_time->per_second;
    }
    vitals.statuses.add(status);
    vitals.afflictions[index_of(status)] = {battle.now, battle.now + lasts, blow.source};
}

void afflict(Battle& battle, const Victim& who, Random& luck, const Blow& blow, world::StatusSet barred) {
    const defs::StatusRules& rules = battle.rules().statuses;
    const auto offer = [&](world::Status status) {
        if (!barred.has(status)) {
            barred.add(status);
            give(battle, who, status, blow);
        }
    };
    const Ratio odds{rules.proc_chance.permille + rules.proc_chance_per_level.permille * blow.level};
    if (blow.element != world::Element::none && luck.chance(odds)) {
        offer(status_of(blow.element, luck));
    }
    if (blow.inflicts) {
        offer(*blow.inflicts);
    }
    if (blow.damage_over_time) {
        offer(world::Status::venom);
    }
}

std::int32_t damage_each_second(const Vitals& vitals, world::Status status, const defs::StatusRules& rules) {
    const auto share = [&](Ratio ratio) {
        return ratio.permille == 0 ? 0 : std::max(ratio.of(vitals.max_hp), 1);
    };
    switch (status) {
    case world::Status::burn: return share(rules.burn_damage);
    case world::Status::poison: return share(rules.poison_damage);
    case world::Status::venom: return vitals.venom_per_second;
    default: return 0;
    }
}

/// `wound` takes the amount and its source. A death lifts every status, which ends the loop's work.
template <typename Wound>
void wear(Battle& battle, const Victim& who, Wound wound) {
    for (std::size_t i = 0; i < count_of<world::Status> && !who.vitals.statuses.empty(); ++i) {
        const auto status = static_cast<world::Status>(i);
        if (!who.vitals.statuses.has(status)) {
            continue;
        }
        const Affliction affliction = who.vitals.affliction(status);
        const std::int32_t amount = damage_each_second(who.vitals, status, battle.rules().statuses);
        if (amount > 0 && battle.now <= affliction.until &&
            (battle.now - affliction.since).count % core::ticks_per_second == 0) {
            wound(suffer(battle, who, status, amount, affliction.source), affliction.source);
        }
        if (battle.now >= affliction.until) {
            who.vitals.statuses.remove(status);
        }
    }
}

/// An attack that was begun for one side is not finished for the other.
void change_sides(Battle& battle, Index i, ActorId by) {
    const Fighter& fighter = battle.enemies.fighters[i];
    if (fighter.attacking() && attack_of(*battle.enemies.kinds[i], fighter.run.attack).interruptible) {
        cancel_attack(battle, i, by);
    }
    close_window(battle, i);
    battle.fight.signals.push_back({AiSignal::Kind::changed_sides, battle.enemies.bodies.id[i], by});
}

Victim enemy_victim(Battle& battle, Index i) {
    return {battle.enemies.fighters[i].vitals, battle.enemies.bodies.id[i], battle.enemies.bodies.at[i], i};
}

} // namespace

bool afflict_enemy(Battle& battle, Index i, const Blow& blow, world::StatusSet had) {
    Fighter& fighter = battle.enemies.fighters[i];
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    const Team team = fighter.team();
    afflict(battle, enemy_victim(battle, i), fighter.luck, blow,
            {static_cast<std::uint16_t>(had.bits | kind.immune_to.bits)});
    if (fighter.team() != team) {
        change_sides(battle, i, blow.source);
        return true;
    }
    const bool disabled = !ability(fighter.vitals, battle.rules().statuses, battle.now).can_attack;
    if (disabled && fighter.attacking() && attack_of(kind, fighter.run.attack).interruptible) {
        cancel_attack(battle, i, blow.source);
    }
    return disabled;
}

void afflict_player(Battle& battle, PlayerCombatant& player, const Blow& blow, world::StatusSet had) {
    had.add(world::Status::charm);
    afflict(battle, {player.vitals, player.body.id, player.body.at}, player.luck, blow, had);
}

void wear_statuses(Battle& battle) {
    battle.enemies.for_each_engaged([&](Index i) {
        const Fighter& fighter = battle.enemies.fighters[i];
        if (fighter.vitals.statuses.empty()) {
            return;
        }
        const Team team = fighter.team();
        wear(battle, enemy_victim(battle, i),
             [&](std::int32_t amount, ActorId by) { wound_enemy(battle, i, amount, by); });
        if (fighter.alive() && fighter.team() != team) {
            change_sides(battle, i, ActorId::none);
        }
    });
}

void wear_statuses(Battle& battle, PlayerCombatant& player) {
    if (!at_home(battle, player.body.at)) {
        wear(battle, {player.vitals, player.body.id, player.body.at},
             [&](std::int32_t amount, ActorId by) { wound_player(battle, player, amount, by); });
    }
}

bool fumbles(Battle& battle, const Vitals& vitals, Random& luck, const world::Body& who) {
    const bool failed = vitals.statuses.has(world::Status::paralysis) &&
                        luck.chance(battle.rules().statuses.paralysis_failure);
    if (failed) {
        battle.emit({world::EventType::fumbled, who.id, {}, who.at});
    }
    return failed;
}

world::Ability ability_when_afflicted(const Vitals& vitals, const defs::StatusRules& rules, Ticks now) {
    using world::Status;
    const world::StatusSet statuses = vitals.statuses;
    const bool stunned = statuses.has(Status::stun);
    if (statuses.has(Status::freeze) || statuses.has(Status::sleep) ||
        (stunned && now <= vitals.affliction(Status::stun).since + rules.stun_rooted)) {
        return {Ratio{0}, false};
    }
    return {statuses.has(Status::slow) ? rules.slow_speed : Ratio{}, !stunned};
}

world::Status newest_status(const Vitals& vitals) {
    world::Status newest{};
    Ticks since{-1};
    for (std::size_t i = 0; i < vitals.afflictions.size() && !vitals.statuses.empty(); ++i) {
        const auto status = static_cast<world::Status>(i);
        if (vitals.statuses.has(status) && vitals.affliction(status).since >= since) {
            newest = status;
            since = vitals.affliction(status).since;
        }
    }
    return newest;
}

} // namespace skerry::enemy::combat
