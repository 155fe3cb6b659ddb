#include "server/enemy/overlays.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/hits.hpp"

#include <algorithm>

namespace skerry::enemy {
namespace {

using defs::OverlayId;
using defs::OverlaySet;

/// The id in `to` of the attack or the behavior that has that id in `from`. They are matched by name.
template <typename Id, typename Item>
Id renumbered(Id id, const std::vector<Item>& from, const std::vector<Item>& to) {
    const auto found =
        id == Id::none ? to.end() : std::ranges::find(to, from[index_of(id)].name, &Item::name);
    return found == to.end() ? Id::none : static_cast<Id>(found - to.begin());
}

/// An attack ends as it was telegraphed, so a change that would alter it, or drop its behavior, must wait.
bool would_alter_attack(Battle& battle, Index i, const Wearer& wearer, OverlaySet set) {
    const combat::Fighter& fighter = battle.enemies.fighters[i];
    if (!fighter.attacking()) {
        return false;
    }
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    const defs::Enemy& next = battle.variants.enemy(battle.enemies.tags[i].archetype, set);
    const defs::BehaviorId behavior = battle.enemies.minds[i].behavior;
    bool altered = renumbered(fighter.run.attack, kind.attacks, next.attacks) == defs::AttackId::none ||
                   (behavior != defs::BehaviorId::none &&
                    renumbered(behavior, kind.behaviors, next.behaviors) == defs::BehaviorId::none);
    OverlaySet{static_cast<std::uint8_t>(set.own ^ wearer.in_effect.own)}.for_each([&](OverlayId id) {
        altered = altered || std::ranges::count(kind.overlays[index_of(id)].patched_attacks,
                                                combat::attack_of(kind, fighter.run.attack).name) > 0;
    });
    return altered;
}

/// What can be in effect now: every change is made but those that must wait for the attack to end.
OverlaySet ready_overlays(Battle& battle, Index i, const Wearer& wearer) {
    if (!would_alter_attack(battle, i, wearer, wearer.on)) {
        return wearer.on;
    }
    OverlaySet ready = wearer.in_effect;
    const auto attempt = [&](OverlaySet set) {
        ready = set == ready || would_alter_attack(battle, i, wearer, set) ? ready : set;
    };
    for (unsigned bit = 1; bit < 1U << defs::max_own_overlays; bit <<= 1U) {
        const auto own = static_cast<std::uint8_t>((ready.own & ~bit) | (wearer.on.own & bit));
        attempt({own, ready.affix, ready.buff});
    }
    attempt({ready.own, wearer.on.affix, ready.buff});
    attempt({ready.own, ready.affix, wearer.on.buff});
    return ready;
}

/// Keeps the enemy's cooldowns and its share of health, and ends the statuses that it is now immune to.
void carry_fighter_over(Battle& battle, Index i, const defs::Enemy& from, const defs::Enemy& to) {
    combat::Fighter& fighter = battle.enemies.fighters[i];
    decltype(fighter.recharged_at) recharged_at{};
    for (std::size_t k = 0; k < from.attacks.size(); ++k) {
        if (const auto id = renumbered(static_cast<defs::AttackId>(k), from.attacks, to.attacks);
            id != defs::AttackId::none) {
            const defs::Attack& attack = combat::attack_of(to, id);
            recharged_at[index_of(id)] =
                std::min(fighter.recharged_at[k], battle.now + attack.cooldown * attack.charges);
        }
    }
    fighter.recharged_at = recharged_at;
    fighter.run.attack = renumbered(fighter.run.attack, from.attacks, to.attacks);
    fighter.attack = battle.scaling.attack.of(to.attack);

    combat::Vitals& vitals = fighter.vitals;
    const std::int32_t full = battle.scaling.full_health(to, battle.enemies.tags[i].elite);
    vitals.hp = std::max(core::divide_rounded(std::int64_t{vitals.hp} * full, vitals.max_hp), 1);
    vitals.max_hp = full;
    for (std::size_t k = 0; k < vitals.afflictions.size(); ++k) {
        if (const auto status = static_cast<world::Status>(k);
            vitals.statuses.has(status) && to.immune_to.has(status)) {
            vitals.afflictions[k].until = battle.now;
        }
    }
}

void carry_mind_over(ai::Mind& mind, const defs::Enemy& from, const defs::Enemy& to, Ticks now) {
    decltype(mind.times_chosen) times_chosen{};
    for (std::size_t k = 0; k < from.behaviors.size(); ++k) {
        if (const auto id = renumbered(static_cast<defs::BehaviorId>(k), from.behaviors, to.behaviors);
            id != defs::BehaviorId::none) {
            times_chosen[index_of(id)] = mind.times_chosen[k];
        }
    }
    mind.times_chosen = times_chosen;
    mind.turn.attack = renumbered(mind.turn.attack, from.attacks, to.attacks);
    mind.turn.bumped = mind.turn.attack == defs::AttackId::none ? ActorId::none : mind.turn.bumped;
    for (defs::BehaviorId* id : {&mind.behavior, &mind.last_chosen, &mind.next}) {
        *id = renumbered(*id, from.behaviors, to.behaviors);
    }
    // A behavior keeps its timer unless the list has changed, or an overlay that it wears would cut it short.
    if (!std::ranges::equal(from.behaviors, to.behaviors, {}, &defs::Behavior::name, &defs::Behavior::name)) {
        mind.choose_at = now;
        mind.phase_ends = mind.phase == world::Phase::loaf ? now : mind.phase_ends;
    }
}

void take_effect(Battle& battle, Index i, Wearer& wearer, OverlaySet set) {
    Enemies& enemies = battle.enemies;
    Tag& tag = enemies.tags[i];
    const defs::Enemy& from = *enemies.kinds[i];
    const defs::Enemy& to = battle.variants.enemy(tag.archetype, set);
    carry_fighter_over(battle, i, from, to);
    carry_mind_over(enemies.minds[i], from, to, battle.now);
    if (to.model != from.model) {
        enemies.animations[i] = {resting_clip(to, enemies.minds[i].phase), enemies.minds[i].phase};
    }
    enemies.animations[i].steady_length = 0;
    enemies.kinds[i] = &to;
    enemies.wakefulness[i] = ai::Wakefulness::awake;
    tag.variant = battle.variants.archetype(tag.archetype, set);
    wearer.in_effect = set;
    prepare_ai(battle, i);
}

bool occasion_holds(const Battle& battle, Index i, const defs::Occasion& occasion) {
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    const combat::Fighter& fighter = battle.enemies.fighters[i];
    const ai::Mind& mind = battle.enemies.minds[i];
    const auto lists = [](const auto& list, const auto& item) { return std::ranges::count(list, item) > 0; };
    return (occasion.phases.empty() || lists(occasion.phases, mind.phase)) &&
           (occasion.behaviors.empty() ||
            (mind.behavior != defs::BehaviorId::none &&
             lists(occasion.behaviors, kind.behaviors[index_of(mind.behavior)].name))) &&
           (occasion.attacks.empty() ||
            (fighter.attacking() &&
             lists(occasion.attacks, combat::attack_of(kind, fighter.run.attack).name)));
}

void run_out(Battle& battle, Wearer& wearer, OverlayId id) {
    if (wearer.on.has(id)) {
        take_off(battle, wearer, id);
        fire_overlay_end(battle, wearer, id);
    }
}

/// An overlay goes on only as its occasion begins, so that a broken shield stays broken until the next one.
void follow_occasions(Battle& battle, Index i, Wearer& wearer) {
    const std::span<const defs::Overlay> overlays = battle.enemies.kinds[i]->overlays;
    for (std::size_t k = 0; k < overlays.size(); ++k) {
        const bool holds = std::ranges::any_of(overlays[k].during, [&](const defs::Occasion& occasion) {
            return occasion_holds(battle, i, occasion);
        });
        if (holds == ((wearer.occasions >> k & 1U) != 0)) {
            continue;
        }
        wearer.occasions = static_cast<std::uint8_t>(wearer.occasions ^ 1U << k);
        if (holds) {
            put_on(battle, wearer, static_cast<OverlayId>(k), nullptr, wearer.id);
        } else {
            run_out(battle, wearer, static_cast<OverlayId>(k));
        }
    }
}

void wear_on(Battle& battle, Index i, Wearer& wearer, OverlayId id) {
    Worn& worn = wearer.worn[wearer.place_of(id)];
    if (!wearer.in_effect.has(id)) {
        // Its time starts when it takes effect, so each tick of waiting puts its end off.
        if (worn.until && battle.now > worn.since) {
            worn.until = *worn.until + one_tick;
        }
        return;
    }
    const combat::Vitals& vitals = battle.enemies.fighters[i].vitals;
    const Ratio regeneration = overlay_of(*battle.definitions, *battle.enemies.kinds[i], id).regeneration;
    if (regeneration > Ratio{0} && vitals.hp < vitals.max_hp && battle.now > worn.since &&
        (battle.now - worn.since).count % core::ticks_per_second == 0) {
        combat::heal_enemy(battle, i, std::max(regeneration.of(vitals.max_hp), 1), wearer.id);
    }
    if (worn.until && battle.now >= *worn.until) {
        run_out(battle, wearer, id);
    }
}

bool comes_from_within(const Battle& battle, Index i, ActorId from, Angle half_angle) {
    if (half_angle == core::half_turn) {
        return true;
    }
    const std::optional<Actor> attacker = senses_of(battle).find(from);
    return attacker && within(battle.enemies.facings[i], angle_of(attacker->at - battle.enemies.bodies.at[i]),
                              half_angle);
}

} // namespace

std::size_t Wearer::place_of(defs::TriggerId trigger) const {
    if (trigger < defs::TriggerId::first_shared) {
        return index_of(trigger);
    }
    const std::size_t shared = index_of(trigger) - defs::max_own_triggers;
    const bool of_affix = defs::max_own_overlays + shared / defs::max_shared_triggers == index_of(on.affix);
    return defs::max_own_triggers + (of_affix ? 0 : defs::max_shared_triggers) +
           shared % defs::max_shared_triggers;
}

void dress(Battle& battle, Index i, OverlaySet asked) {
    const defs::Enemy& plain = *battle.enemies.kinds[i];
    if (asked.empty() && plain.overlays.empty() && plain.triggers.empty()) {
        return;
    }
    Wearer& wearer = make_wearer(battle, i);
    wearer.innate = asked;
    for (std::size_t k = 0; k < plain.overlays.size(); ++k) {
        if (plain.overlays[k].from_start) {
            defs::put_on(wearer.innate, static_cast<OverlayId>(k), *battle.definitions);
        }
    }
    wearer.on = wearer.innate;
    reset_overlays(battle, wearer);
    take_effect(battle, i, wearer, wearer.on);
}

void put_on(Battle& battle, Wearer& wearer, OverlayId id, const defs::Trigger* trigger, ActorId by) {
    const Index i = battle.table.find(wearer.id);
    const defs::Overlay& overlay = overlay_of(*battle.definitions, *battle.enemies.kinds[i], id);
    const bool is_new = !wearer.on.has(id);
    if (is_new && is_shared(id)) {
        take_off(battle, wearer, overlay.affix ? wearer.on.affix : wearer.on.buff);
    }
    defs::put_on(wearer.on, id, *battle.definitions);
    Worn& worn = wearer.worn[wearer.place_of(id)];
    if (is_new) {
        worn = {.since = battle.now,
                .trigger = trigger != nullptr ? trigger->id : defs::TriggerId::none,
                .by = by};
        for (const defs::Trigger& brought : overlay.triggers) {
            wearer.triggers[wearer.place_of(brought.id)] = {};
        }
        battle.emit({world::EventType::overlay_on, by, wearer.id, battle.enemies.bodies.at[i], 0,
                     world::detail_of(id)});
    }
    worn.since = wearer.in_effect.has(id) ? worn.since : battle.now;
    const std::optional<Ticks> lasts = trigger != nullptr && trigger->lasts ? trigger->lasts : overlay.lasts;
    worn.until = lasts ? std::optional(battle.now + *lasts) : std::nullopt;
    if (overlay.shield > Ratio{0}) {
        const Tag& tag = battle.enemies.tags[i];
        const std::int64_t full =
            battle.scaling.full_health(battle.variants.enemy(tag.archetype, wearer.on), tag.elite);
        worn.shield = static_cast<std::int32_t>(
            std::clamp<std::int64_t>(full * overlay.shield.permille / 1000, 1, INT32_MAX));
    }
}

void take_off(Battle& battle, Wearer& wearer, OverlayId id) {
    if (id != OverlayId::none && wearer.on.has(id)) {
        wearer.worn[wearer.place_of(id)] = {};
        wearer.on.remove(id);
        battle.emit({world::EventType::overlay_off,
                     {},
                     wearer.id,
                     battle.enemies.bodies.at[battle.table.find(wearer.id)],
                     0,
                     world::detail_of(id)});
    }
}

void reset_overlays(Battle& battle, Wearer& wearer) {
    OverlaySet(wearer.on).for_each([&](OverlayId id) {
        if (!wearer.innate.has(id)) {
            take_off(battle, wearer, id);
        }
    });
    wearer.innate.for_each([&](OverlayId id) {
        put_on(battle, wearer, id, nullptr, ActorId::none);
        Worn& worn = wearer.worn[wearer.place_of(id)];
        worn = {battle.now, worn.until, worn.shield};
    });
    wearer.occasions = 0;
    wearer.fight_began.reset();
    wearer.triggers = {};
}

std::int32_t damage_past_overlays(Battle& battle, Index i, std::int32_t amount, ActorId from) {
    Wearer& wearer = *find_wearer(battle, battle.enemies.bodies.id[i]);
    const auto for_each_guard = [&](auto visit) {
        wearer.in_effect.for_each([&](OverlayId id) {
            const defs::Overlay& overlay = overlay_of(*battle.definitions, *battle.enemies.kinds[i], id);
            if (wearer.on.has(id) && comes_from_within(battle, i, from, overlay.guard_half_angle)) {
                visit(overlay, wearer.worn[wearer.place_of(id)]);
            }
        });
    };
    for_each_guard([&](const defs::Overlay& overlay, const Worn& /*worn*/) {
        const std::int64_t scaled = (std::int64_t{amount} * overlay.damage_taken_mult.permille + 500) / 1000;
        const bool any = amount > 0 && overlay.damage_taken_mult > Ratio{0};
        amount = any ? static_cast<std::int32_t>(std::clamp<std::int64_t>(scaled, 1, INT32_MAX)) : 0;
    });
    for_each_guard([&](const defs::Overlay& /*overlay*/, Worn& worn) {
        const std::int32_t absorbed = std::min(amount, worn.shield);
        amount -= absorbed;
        worn.shield -= absorbed;
        worn.until = absorbed > 0 && worn.shield == 0 ? battle.now : worn.until;
    });
    return amount;
}

void settle_overlays(Battle& battle) {
    for (const Index i : due_wearers(battle)) {
        Wearer& wearer = make_wearer(battle, i);
        wearer.team = battle.enemies.fighters[i].team();
        OverlaySet(wearer.on).for_each([&](OverlayId id) { wear_on(battle, i, wearer, id); });
        follow_occasions(battle, i, wearer);
        const OverlaySet ready =
            wearer.on == wearer.in_effect ? wearer.on : ready_overlays(battle, i, wearer);
        if (ready != wearer.in_effect) {
            take_effect(battle, i, wearer, ready);
        }
        schedule_wearer(battle, i, wearer);
    }
    deliver_broadcasts(battle);
}

} // namespace skerry::enemy
