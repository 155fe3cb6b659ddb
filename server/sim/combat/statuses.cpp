#include "server/sim/combat/statuses.hpp"

#include "server/sim/combat/attacks.hpp"
#include "server/sim/combat/hits.hpp"
#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::combat {
namespace {

/// Whoever bears statuses: a player or an enemy.
struct Sufferer {
    Vitals& vitals;
    ActorId id;
    Vec2 at;
};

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

void give(World& world, const Sufferer& who, world::Status status, const Blow& blow) {
    const content::StatusRules& rules = world.tuning().statuses;
    Vitals& vitals = who.vitals;
    world.emit({world::EventType::status, blow.source, who.id, who.at, 0, world::detail_of(status)});
    if (status == world::Status::devil) {
        const std::int32_t left = std::clamp(
            static_cast<std::int32_t>(std::int64_t{vitals.hp} * rules.devil_leaves.permille / 1000), 1,
            vitals.hp);
        world.emit({world::EventType::suffered, blow.source, who.id, who.at, vitals.hp - left,
                    world::detail_of(status)});
        vitals.hp = left;
        return;
    }
    Ticks lasts = rules.lasts[index_of(status)];
    if (status == world::Status::venom && blow.damage_over_time) {
        lasts = blow.damage_over_time->lasts;
        vitals.venom_per_second = blow.damage_over_time->per_second;
    }
    vitals.statuses.add(status);
    vitals.afflictions[index_of(status)] = {world.now, world.now + lasts, blow.source};
}

void afflict(World& world, const Sufferer& who, Random& luck, const Blow& blow, world::StatusSet barred) {
    const content::StatusRules& rules = world.tuning().statuses;
    const auto offer = [&](world::Status status) {
        if (!barred.has(status)) {
            barred.add(status);
            give(world, who, status, blow);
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

std::int32_t damage_each_second(const Vitals& vitals, world::Status status,
                                const content::StatusRules& rules) {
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
void wear(World& world, const Sufferer& who, Wound wound) {
    for (std::size_t i = 0; i < count_of<world::Status> && !who.vitals.statuses.empty(); ++i) {
        const auto status = static_cast<world::Status>(i);
        if (!who.vitals.statuses.has(status)) {
            continue;
        }
        const Affliction affliction = who.vitals.affliction(status);
        const std::int32_t amount = damage_each_second(who.vitals, status, world.tuning().statuses);
        if (amount > 0 && world.now <= affliction.until &&
            (world.now - affliction.since).count % core::ticks_per_second == 0) {
            world.emit({world::EventType::suffered, affliction.source, who.id, who.at, amount,
                        world::detail_of(status)});
            wound(amount, affliction.source);
        }
        if (world.now >= affliction.until) {
            who.vitals.statuses.remove(status);
        }
    }
}

/// An attack that was begun for one side is not finished for the other.
void change_sides(World& world, Index i, ActorId by) {
    const Fighter& fighter = world.enemies.fighters[i];
    if (fighter.attacking() && attack_of(*world.enemies.kinds[i], fighter.run.attack).interruptible) {
        cancel_attack(world, i, by);
    }
    close_window(world, i);
    world.fight.notices.push_back({Notice::Kind::changed_sides, world.enemies.bodies.id[i], by});
}

Sufferer enemy_sufferer(World& world, Index i) {
    return {world.enemies.fighters[i].vitals, world.enemies.bodies.id[i], world.enemies.bodies.at[i]};
}

} // namespace

bool afflict_enemy(World& world, Index i, const Blow& blow, world::StatusSet had) {
    Fighter& fighter = world.enemies.fighters[i];
    const content::Enemy& kind = *world.enemies.kinds[i];
    const Team team = fighter.team();
    afflict(world, enemy_sufferer(world, i), fighter.luck, blow,
            {static_cast<std::uint16_t>(had.bits | kind.immune_to.bits)});
    if (fighter.team() != team) {
        change_sides(world, i, blow.source);
        return true;
    }
    const bool disabled = !ability(fighter.vitals, world.tuning().statuses, world.now).can_attack;
    if (disabled && fighter.attacking() && attack_of(kind, fighter.run.attack).interruptible) {
        cancel_attack(world, i, blow.source);
    }
    return disabled;
}

void afflict_player(World& world, Player& player, const Blow& blow, world::StatusSet had) {
    had.add(world::Status::charm);
    afflict(world, {player.vitals, player.id, player.motion.at}, player.luck, blow, had);
}

void wear_statuses(World& world) {
    world.enemies.for_each_engaged([&](Index i) {
        const Fighter& fighter = world.enemies.fighters[i];
        if (fighter.vitals.statuses.empty()) {
            return;
        }
        const Team team = fighter.team();
        wear(world, enemy_sufferer(world, i),
             [&](std::int32_t amount, ActorId by) { wound_enemy(world, i, amount, by); });
        if (fighter.alive() && fighter.team() != team) {
            change_sides(world, i, ActorId::none);
        }
    });
    for (Player& player : world.players) {
        if (player.present && !at_home(world, player.motion.at)) {
            wear(world, {player.vitals, player.id, player.motion.at},
                 [&](std::int32_t amount, ActorId by) { wound_player(world, player, amount, by); });
        }
    }
}

bool fumbles(World& world, const Vitals& vitals, Random& luck, const world::Body& who) {
    const bool failed = vitals.statuses.has(world::Status::paralysis) &&
                        luck.chance(world.tuning().statuses.paralysis_failure);
    if (failed) {
        world.emit({world::EventType::fumbled, who.id, {}, who.at});
    }
    return failed;
}

} // namespace skerry::sim::combat
