#include "server/enemy/combat/delivery.hpp"
#include "server/enemy/combat/hits.hpp"
#include "server/sim/gear/cast_buffer.hpp"
#include "server/sim/gear/powers.hpp"

#include <algorithm>

// What players do in a fight, in the enemy library's terms.

namespace skerry::sim {
namespace {

/// Lets combat work on a player, and takes back what it changed.
template <typename Work>
void as_combatant(World& world, Player& player, Work work) {
    combat::PlayerCombatant combatant = combatant_of(world, player);
    work(combatant);
    const bool went_down = combatant.down() && !player.down();
    player.motion.at = combatant.body.at;
    player.vitals = combatant.vitals;
    player.luck = combatant.luck;
    player.knocked_down_until = combatant.knocked_down_until;
    player.floored_since = combatant.floored_since;
    player.view_tick = combatant.view_tick;
    player.dodges = combatant.dodges;
    if (went_down) {
        player.wakes_at = world.now + world.tuning().player.rules.wake_time;
    }
    if (went_down && std::ranges::none_of(world.players, &Player::standing)) {
        // Combat does nothing more to a player who is down, so the last event says who downed them.
        world.emit({world::EventType::wipe, world.events.back().source, {}, player.motion.at});
    }
}

world::Body body_at(const World& world, const Player& player, const Moment& moment) {
    return {moment.at, world.tuning().player.rules.half_size, player.id};
}

void strike(World& world, Player& player, const Moment& moment) {
    const content::PlayerTuning& tuning = world.tuning().player;
    const gear::Kit& kit = gear::kit_of(world, player);
    if (fumbles(world, player.vitals, player.luck, body_at(world, player, moment))) {
        return;
    }
    const Angle aim = moment.input.aim;
    world.emit({world::EventType::strike, player.id, {}, moment.at});
    const std::ptrdiff_t before = std::ssize(world.events);
    const world::Shape shape = gear::up_to_wall(strike_shape(kit.rules, moment.at, aim), world.map);
    if (!swing(world, combatant_of(world, player), shape,
               {.source = player.id, .damage = kit.rules.strike_damage, .shove = kit.strike_shove},
               {tuning.high_target, tuning.high_reach})) {
        world.swings.push_back({player.seat, shape});
    }
    if (const auto hit = std::ranges::find(world.events.begin() + before, world.events.end(),
                                           world::EventType::damaged, &world::Event::type);
        hit != world.events.end()) {
        gear::set_off(world, player, {content::Occasion::hit, hit->at, aim});
    }
    gear::set_off(world, player, {content::Occasion::strike, moment.at, aim});
}

void cast_plain(World& world, const Player& player, const defs::Technique& technique, const world::Body& body,
                Angle aim) {
    const defs::Effect& effect = technique.effect;
    const combat::Launch launch{
        body,     Team::party, aim, body.at + along(aim, effect.travel), {}, world.fight.next_attack_id++,
        world.now};
    const combat::Blow blow =
        combat::blow_of(effect, player.id, gear::kit_of(world, player).damage.of(technique.damage));
    if (const combat::AttackTraits& traits = combat::traits_of(effect.kind);
        traits.missile == combat::Missile::none) {
        swing(world, combatant_of(world, player), traits.shape(effect, launch, world.map), blow);
    } else {
        release(world, effect, launch, blow);
    }
}

void cast(World& world, Player& player, const Moment& moment, std::size_t chosen) {
    const defs::Technique& technique = world.content->techniques[chosen];
    const std::optional<gear::PurchaseId> form = gear::kit_of(world, player).forms[chosen];
    const world::Body body = body_at(world, player, moment);
    player.technique_ready_at[chosen] =
        world.now + (form ? world.content->purchases[*form].form->cooldown : technique.cooldown);
    player.may_cast_at = world.now + world.tuning().player.cast_interval;
    if (fumbles(world, player.vitals, player.luck, body)) {
        return;
    }
    world.emit({world::EventType::cast,
                player.id,
                {},
                moment.at,
                0,
                world::detail_of(gear::form_of(world, player, chosen))});
    if (!form) {
        cast_plain(world, player, technique, body, moment.input.aim);
    }
    gear::set_off(world, player, {content::Occasion::cast, moment.at, moment.input.aim, chosen});
}

void judge_moment(World& world, Player& player, const Moment& moment) {
    const Ticks view = std::clamp(moment.input.view_tick,
                                  std::max(player.view_tick, world.now - world::max_view_lag), world.now);
    as_combatant(world, player, [&](combat::PlayerCombatant& combatant) {
        if (moment.began.dodge) {
            // What was on screen had already happened, so a dodge saves from the next tick on.
            begin_dodge(combatant, std::min(view + one_tick, world.now),
                        gear::kit_of(world, player).rules.dodge_invulnerable);
            world.emit({world::EventType::dodge, player.id, {}, moment.at});
        }
        resolve_hazards(world, combatant, moment.at, view);
    });
    if (moment.began.dodge && !player.down()) {
        gear::set_off(world, player, {content::Occasion::dodge, moment.at, player.motion.dodge_direction});
    }
    if (moment.began.strike && !player.down()) {
        strike(world, player, moment);
    }
    if (const std::optional<std::size_t> due = gear::due_cast(world, player, moment)) {
        cast(world, player, moment, *due);
    }
}

} // namespace

combat::PlayerCombatant combatant_of(const World& world, const Player& player) {
    const content::PlayerTuning& tuning = world.tuning().player;
    return {{player.motion.at, tuning.rules.half_size, player.id},
            static_cast<std::uint8_t>(player.seat),
            tuning.defence,
            player.invulnerable,
            player.bodiless,
            player.motion.facing,
            player.vitals,
            player.luck,
            player.knocked_down_until,
            player.floored_since,
            player.view_tick,
            player.dodges};
}

std::span<const combat::PlayerCombatant> combatants(World& world) {
    world.combatants.clear();
    for (const Player& player : world.players) {
        if (player.present) {
            world.combatants.push_back(combatant_of(world, player));
        }
    }
    return world.combatants;
}

void wear_player_statuses(World& world) {
    for (Player& player : world.players) {
        if (player.present) {
            as_combatant(world, player,
                         [&](combat::PlayerCombatant& combatant) { wear_statuses(world, combatant); });
        }
    }
}

void judge_players(World& world) {
    for (const Damage& hit : world.commanded_hits) {
        const Index i = world.table.find(hit.enemy);
        if (i != no_index && world.enemies.fighters[i].alive()) {
            const Player* by = find_player(world, hit.by);
            combat::Blow blow{by != nullptr ? by->id : ActorId::none, hit.amount, hit.element, hit.level,
                              hit.inflicts};
            blow.from_home = by != nullptr && at_home(world, by->motion.at);
            combat::hit_enemy(world, i, blow);
        }
    }
    world.commanded_hits.clear();
    for (const Moment& moment : world.moments) {
        judge_moment(world, *find_player(world, moment.seat), moment);
    }
    world.moments.clear();
    for (Player& player : world.players) {
        if (player.present) {
            as_combatant(world, player, [&](combat::PlayerCombatant& combatant) {
                resolve_hazards(world, combatant, player.motion.at, world.now - world::max_view_lag);
            });
        }
    }
}

} // namespace skerry::sim
