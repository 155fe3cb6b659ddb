#include "server/enemy/battle.hpp"
#include "server/enemy/combat/detached.hpp"
#include "server/enemy/combat/hits.hpp"
#include "server/enemy/overlays.hpp"

#include <algorithm>
#include <utility>

// Triggers are read off the tick's events and the wearers' state, so combat needs no hook for them. A trigger
// hurts only through a detached attack, which is telegraphed like any other and takes the target's slot.

namespace skerry::enemy {
namespace {

using defs::Cue;
using defs::Trigger;

/// Only a heap has this many in one cell of the grid. If each of them reached all the others, the work would
/// go by the square of its size.
constexpr std::uint32_t most_reached_in_heap = 4 * motion::Grid::most_clear;

/// One enemy at the moment that something sets its triggers off.
struct Firing {
    Battle& battle;
    Wearer* wearer; ///< Null for a shot that has outlived its maker.
    combat::Instigator by;
    combat::Site site;

    bool wears(defs::OverlayId id) const { return wearer != nullptr && wearer->on.has(id); }
};

/// `other` is whoever hit the enemy or was hit by it. Its attacks aim there, or else at its own target.
Firing firing_of(Battle& battle, Wearer& wearer, ActorId other = ActorId::none) {
    const Index i = battle.table.find(wearer.id);
    const world::Body body = battle.enemies.bodies.body(i);
    Firing firing{battle,
                  &wearer,
                  combat::instigator_of(battle, i),
                  {body.at, battle.enemies.facings[i], body.half_size}};
    firing.by.team = battle.enemies.fighters[i].alive() ? firing.by.team : wearer.team;
    for (const ActorId id : {other, battle.enemies.minds[i].target}) {
        if (const std::optional<Actor> actor = senses_of(battle).find(id);
            actor && actor->team != firing.by.team) {
            firing.site.target = id;
            firing.site.facing = actor->at == body.at ? firing.site.facing : angle_of(actor->at - body.at);
            break;
        }
    }
    return firing;
}

/// The dice are a hash of the moment, so that a trigger draws on no stream and changes no other roll.
bool is_lucky(const Firing& firing, const Trigger& trigger) {
    std::uint64_t seed = firing.battle.seed;
    for (const std::int64_t part :
         {static_cast<std::int64_t>(firing.by.id), static_cast<std::int64_t>(trigger.id),
          std::int64_t{firing.battle.now.count}, std::int64_t{firing.site.at.x},
          std::int64_t{firing.site.at.y}}) {
        seed = core::mix(seed, static_cast<std::uint64_t>(part));
    }
    return Random{seed}.chance(trigger.chance);
}

void change_overlays(Battle& battle, Wearer& wearer, const Trigger& trigger, ActorId by) {
    for (const defs::OverlayId id : trigger.remove) {
        take_off(battle, wearer, id);
    }
    for (const defs::OverlayId id : trigger.apply) {
        put_on(battle, wearer, id, &trigger, by);
    }
}

bool is_at_or_below(const combat::Vitals& vitals, Ratio bound) {
    return std::int64_t{vitals.hp} * 1000 <= std::int64_t{vitals.max_hp} * bound.permille;
}

void rearm_health_triggers(const Battle& battle, Index i, Wearer& wearer) {
    for (const Trigger& trigger : battle.enemies.kinds[i]->triggers) {
        if (trigger.on == Cue::health && !is_at_or_below(battle.enemies.fighters[i].vitals, trigger.below)) {
            wearer.triggers[wearer.place_of(trigger.id)].awaits_health = false;
        }
    }
}

void benefit(Battle& battle, Index i, const Trigger& trigger, ActorId by) {
    const combat::Vitals& vitals = battle.enemies.fighters[i].vitals;
    if (!battle.enemies.fighters[i].alive()) {
        return;
    }
    if (trigger.heal > Ratio{0} && vitals.hp < vitals.max_hp) {
        combat::heal_enemy(battle, i, std::max(trigger.heal.of(vitals.max_hp), 1), by);
    }
    if (Wearer* const wearer = trigger.apply.empty() ? find_wearer(battle, battle.enemies.bodies.id[i])
                                                     : &make_wearer(battle, i)) {
        rearm_health_triggers(battle, i, *wearer);
        change_overlays(battle, *wearer, trigger, by);
    }
}

void act_on(const Firing& firing, const Trigger& trigger) {
    Battle& battle = firing.battle;
    battle.emit(
        {world::EventType::triggered, firing.by.id, {}, firing.site.at, 0, world::detail_of(trigger.id)});
    if (trigger.attack != defs::AttackId::none) {
        combat::detach_attack(battle, firing.by, trigger.attack, firing.site);
    }
    if (trigger.friends_within) {
        battle.broadcasts.push_back({&trigger, firing.by.id, firing.by.team, firing.site.at});
    } else if (firing.wearer != nullptr) {
        benefit(battle, battle.table.find(firing.by.id), trigger, firing.by.id);
    }
}

/// These cues go on holding from tick to tick, so a failed roll must use one up, or it would be rolled again.
bool is_lasting(Cue cue) {
    return cue == Cue::health || cue == Cue::aggro || cue == Cue::time;
}

bool is_armed(const Trigger& trigger, const TriggerState& state, Ticks now) {
    return now >= state.ready_at && !state.awaits_health && state.times < trigger.times.value_or(INT32_MAX);
}

void fire(const Firing& firing, const Trigger& trigger) {
    TriggerState unkept;
    TriggerState& state =
        firing.wearer != nullptr ? firing.wearer->triggers[firing.wearer->place_of(trigger.id)] : unkept;
    const Ticks now = firing.battle.now;
    if (!is_armed(trigger, state, now) ||
        (trigger.only_while != defs::OverlayId::none && !firing.wears(trigger.only_while)) ||
        (trigger.unless != defs::OverlayId::none && firing.wears(trigger.unless)) ||
        ++state.hits < trigger.hits) {
        return;
    }
    state.hits = 0;
    const bool lucky = is_lucky(firing, trigger);
    if (lucky || is_lasting(trigger.on)) {
        ++state.times;
        state.awaits_health = trigger.on == Cue::health;
        state.ready_at = now + trigger.cooldown;
    }
    if (lucky) {
        state.fired_at = now;
        act_on(firing, trigger);
    }
}

/// Fires those of a wearer's triggers that `matches` picks.
template <typename Matches>
void fire_where(Battle& battle, Wearer& wearer, ActorId other, Matches matches) {
    for (const Trigger& trigger : battle.enemies.kinds[battle.table.find(wearer.id)]->triggers) {
        if (matches(trigger) && is_armed(trigger, wearer.triggers[wearer.place_of(trigger.id)], battle.now)) {
            fire(firing_of(battle, wearer, other), trigger);
        }
    }
}

bool is_about(const Trigger& trigger, const defs::Enemy& kind, defs::AttackId attack) {
    return trigger.of_attack == defs::AttackId::none ? !combat::attack_of(kind, attack).trigger_only
                                                     : trigger.of_attack == attack;
}

/// Whether the attack spawns, itself or through its impacts.
bool leads_to_spawn(const defs::Enemy& kind, defs::AttackId attack, std::size_t links_left) {
    if (attack == defs::AttackId::none || links_left == 0) {
        return false;
    }
    return combat::traits_of(combat::attack_of(kind, attack).effect.kind).spawns ||
           std::ranges::any_of(kind.triggers, [&](const Trigger& next) {
               return next.on == Cue::impact && is_about(next, kind, attack) &&
                      leads_to_spawn(kind, next.attack, links_left - 1);
           });
}

/// Only an enemy's first death spawns anything, or a reviver would be an endless source of enemies and loot.
bool would_spawn_again(const Battle& battle, ActorId id, const Trigger& trigger) {
    const Index i = battle.table.find(id);
    return trigger.on == Cue::death && battle.enemies.fighters[i].origin.revived &&
           leads_to_spawn(*battle.enemies.kinds[i], trigger.attack, defs::longest_chain + 1);
}

void follow_event(Battle& battle, const world::Event& event) {
    using enum world::EventType;
    const bool struck = event.type == damaged || event.type == blocked;
    if (!struck && event.type != died && event.type != hit && event.type != leash_reset) {
        return;
    }
    const auto wearer_of = [&](ActorId id, bool alive) {
        const Index i = battle.table.find(id);
        return i != no_index && battle.enemies.is_alive(i) == alive ? find_wearer(battle, id) : nullptr;
    };
    if (Wearer* const striker =
            event.type == hit || event.type == damaged ? wearer_of(event.source, true) : nullptr) {
        fire_where(battle, *striker, event.target,
                   [](const Trigger& trigger) { return trigger.on == Cue::strike; });
    }
    Wearer* const wearer = wearer_of(event.target, event.type != died);
    if (wearer != nullptr && event.type == leash_reset) {
        reset_overlays(battle, *wearer);
    } else if (wearer != nullptr) {
        fire_where(battle, *wearer, event.source, [&](const Trigger& trigger) {
            return trigger.on == (struck ? Cue::hit : Cue::death) &&
                   !would_spawn_again(battle, event.target, trigger) &&
                   (!trigger.element || world::detail_of(*trigger.element) == event.detail);
        });
    }
}

/// An overlay starts once it is in effect, because only then does the enemy have the triggers written in it.
void follow_overlay_starts(Battle& battle, Wearer& wearer) {
    defs::OverlaySet(wearer.in_effect).for_each([&](defs::OverlayId id) {
        Worn& worn = wearer.worn[wearer.place_of(id)];
        const bool made_with_it = worn.by == ActorId::none;
        if (wearer.on.has(id) && !made_with_it && !std::exchange(worn.started, true)) {
            fire_where(battle, wearer, ActorId::none, [&](const Trigger& trigger) {
                return trigger.on == Cue::overlay_start && trigger.of_overlay == id;
            });
        }
    });
}

void follow_state(Battle& battle, Index i, Wearer& wearer) {
    const defs::Enemy& kind = *battle.enemies.kinds[i];
    const combat::Fighter& fighter = battle.enemies.fighters[i];
    if (!wearer.fight_began && battle.enemies.minds[i].target != ActorId::none) {
        wearer.fight_began = battle.now;
    }
    follow_overlay_starts(battle, wearer);
    rearm_health_triggers(battle, i, wearer);
    const bool opened = fighter.state == combat::FighterState::active && fighter.run.id != wearer.last_window;
    wearer.last_window = opened ? fighter.run.id : wearer.last_window;
    fire_where(battle, wearer, ActorId::none, [&](const Trigger& trigger) {
        switch (trigger.on) {
        case Cue::health: return is_at_or_below(fighter.vitals, trigger.below);
        case Cue::aggro:
        case Cue::time: return wearer.fight_began && battle.now >= *wearer.fight_began + trigger.after;
        case Cue::attack: return opened && is_about(trigger, kind, fighter.run.attack);
        default: return false;
        }
    });
}

void follow_impact(Battle& battle, const combat::Impact& impact) {
    for (const Trigger& trigger : impact.by.kind->triggers) {
        if (trigger.on == Cue::impact && is_about(trigger, *impact.by.kind, impact.attack)) {
            const bool present = battle.table.find(impact.by.id) != no_index;
            fire({battle, present ? find_wearer(battle, impact.by.id) : nullptr, impact.by, impact.site},
                 trigger);
        }
    }
}

} // namespace

void fire_triggers(Battle& battle) {
    for (const combat::Impact& impact : battle.fight.impacts) {
        follow_impact(battle, impact);
    }
    // Firing adds events, which set off nothing more and may move those that are being read.
    const std::size_t events = battle.wearers.empty() ? 0 : battle.events.size();
    for (std::size_t k = 0; k < events; ++k) {
        const world::Event event = battle.events[k];
        follow_event(battle, event);
    }
    call_up_wearers(battle);
    for (const Index i : due_wearers(battle)) {
        follow_state(battle, i, make_wearer(battle, i));
    }
    deliver_broadcasts(battle);
}

Ticks next_firing(const Battle& battle, Index i, const Wearer& wearer) {
    Ticks due = WearerLink::never;
    for (const Trigger& trigger : battle.enemies.kinds[i]->triggers) {
        const TriggerState& state = wearer.triggers[wearer.place_of(trigger.id)];
        const bool low =
            trigger.on == Cue::health && is_at_or_below(battle.enemies.fighters[i].vitals, trigger.below);
        if (state.awaits_health && !low) {
            return battle.now;
        }
        if (!is_armed(trigger, state, state.ready_at)) {
            continue;
        }
        if (low) {
            due = std::min(due, state.ready_at);
        } else if ((trigger.on == Cue::aggro || trigger.on == Cue::time) && wearer.fight_began) {
            due = std::min(due, std::max(state.ready_at, *wearer.fight_began + trigger.after));
        }
    }
    return std::max(due, battle.now);
}

void fire_overlay_end(Battle& battle, Wearer& wearer, defs::OverlayId ended) {
    fire_where(battle, wearer, ActorId::none, [&](const Trigger& trigger) {
        return trigger.on == Cue::overlay_end && trigger.of_overlay == ended;
    });
}

void deliver_broadcasts(Battle& battle) {
    const motion::Bodies& bodies = battle.enemies.bodies;
    for (const Broadcast& broadcast : battle.broadcasts) {
        const Length radius = *broadcast.trigger->friends_within;
        const auto reach = [&](Index i) {
            if (bodies.id[i] != broadcast.by && battle.enemies.team(i) == broadcast.team &&
                within(broadcast.at, bodies.at[i], radius) &&
                battle.map.in_sight(broadcast.at, bodies.at[i])) {
                benefit(battle, i, *broadcast.trigger, broadcast.by);
            }
        };
        bodies.grid.cells_near(broadcast.at, radius,
                               [&](motion::Grid::Cell cell) { cell.for_first(most_reached_in_heap, reach); });
    }
    battle.broadcasts.clear();
}

} // namespace skerry::enemy
