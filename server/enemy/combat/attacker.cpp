#include "server/enemy/combat/attacker.hpp"

#include <utility>

namespace skerry::enemy::combat {
namespace {

Launch launch_of(const Battle& battle, Index i, const defs::Effect& effect) {
    const Fighter& fighter = battle.enemies.fighters[i];
    const ActiveAttack& run = fighter.run;
    // An attacker that holds a sweeping area turns with it, away from where the attack is aimed.
    const Angle facing = effect.area.sweep != 0 ? run.heading : battle.enemies.facings[i];
    return {battle.enemies.bodies.body(i), fighter.team(), facing, run.aim, run.target, run.id, run.starts};
}

/// How far the window has carried the attacker by the start of a tick.
Length carried_by(const ActiveAttack& run, Ticks tick) {
    return core::divide_rounded(std::int64_t{run.travel} * (tick - run.opens).count,
                                (run.closes - run.opens).count);
}

void face(Attacker& a, Vec2 point) {
    // The AI has already turned it on the tick when the attack starts.
    if (point != a.at() && a.battle.now > a.run.starts) {
        a.facing = turned_toward(a.facing, angle_of(point - a.at()), a.definition.turn);
    }
}

/// Cuts the wind-up clips out of a telegraph that is just starting, but never below the shortest allowed.
void skip_windup(Attacker& a) {
    Ticks windup;
    for (const defs::ClipSpan& span : a.attack.windup_clips) {
        windup += span.length;
    }
    const Ticks cut = std::min(windup, a.attack.telegraph - defs::shortest_telegraph);
    for (Ticks* tick : {&a.run.opens, &a.run.closes, &a.run.ends}) {
        *tick -= cut;
    }
    a.run.skips_windup = true;
}

/// Works out where the attack would go and hit if its window opened now.
void plan(Attacker& a) {
    a.run.shape = a.traits.fire != nullptr
                      ? a.traits.shape(a.effect, aim_of(a.battle, a.i).launch_of(0), a.battle.map)
                      : a.shape();
    if (a.traits.plan != nullptr) {
        a.traits.plan(a);
    }
}

bool can_attack(const Attacker& a) {
    return ability(a.fighter.vitals, a.battle.rules().statuses, a.battle.now).can_attack;
}

/// A status that stops attacks cannot cancel an uninterruptible one, so that attack waits.
bool held_up(const Attacker& a) {
    const bool in_the_air = a.fighter.state == FighterState::active && a.traits.airborne;
    return a.fighter.state != FighterState::recovery && !in_the_air && !can_attack(a);
}

void postpone(Attacker& a) {
    for (Ticks* tick : {&a.run.starts, &a.run.opens, &a.run.closes, &a.run.ends}) {
        *tick += one_tick;
    }
    if (a.fighter.state == FighterState::telegraph) {
        // It may have set off earlier on this very tick, before the status landed.
        make_solid_again(a.bodies, a.i, surroundings(a.battle));
    } else if (a.traits.strike != nullptr) {
        a.battle.fight.delivery(a.run.delivery).last_live = a.battle.now;
    }
}

void follow_target(Attacker& a, bool turning) {
    const std::optional<Actor> target = senses_of(a.battle).find(a.run.target);
    // Each later shot of a pattern is aimed anew only if the attack tracks.
    if (target && (a.fighter.state == FighterState::telegraph || turning)) {
        a.run.aim = target->at;
    }
    if (target && turning) {
        const Angle before = a.facing;
        face(a, target->at);
        if (a.attack.turn && a.fighter.state == FighterState::active) {
            a.facing = turned_toward(before, angle_of(target->at - a.at()), *a.attack.turn);
        }
    }
}

void drive(Attacker a) {
    if (a.fighter.state == FighterState::recovery || held_up(a)) {
        follow_target(a, a.attack.tracking && can_attack(a));
        return;
    }
    // A charge or a leap that turned in mid-flight would leave the ground that its telegraph marked.
    const bool committed = a.fighter.state == FighterState::active && a.traits.keeps_course;
    follow_target(a, a.attack.tracking && !committed);
    if (a.fighter.state == FighterState::telegraph) {
        plan(a);
    }
    if (a.battle.now >= a.run.opens && a.battle.now < a.run.closes && a.traits.move != nullptr) {
        a.traits.move(a);
    }
}

void open_window(Attacker& a) {
    a.fighter.state = FighterState::active;
    a.battle.emit(
        {world::EventType::attack, a.id(), a.run.target, a.at(), 0, world::detail_of(a.run.attack)});
    if (a.traits.open != nullptr) {
        a.traits.open(a);
    } else if (a.traits.fire == nullptr) {
        a.release();
    }
}

void fire(Attacker& a) {
    const Ticks last = a.run.opens + a.attack.pattern.length();
    a.run.more_shots = a.battle.now < last;
    if (a.battle.now <= last) {
        Firing firing{instigator_of(a.battle, a.i), a.run.attack, a.blow(), true};
        firing.by.chain = a.run.id;
        fire_due_shots(a.battle, aim_of(a.battle, a.i), firing);
    }
}

void advance(Attacker a) {
    const Ticks now = a.battle.now;
    const FighterState& state = a.fighter.state;
    if (held_up(a)) {
        postpone(a);
        return;
    }
    if (state == FighterState::telegraph && now >= a.run.opens) {
        open_window(a);
    } else if (state == FighterState::telegraph && a.attack.mobile) {
        plan(a);
    }
    if (state == FighterState::active && now >= a.run.closes) {
        close_window(a.battle, a.i);
    } else if (state == FighterState::active && a.traits.strike != nullptr) {
        a.battle.fight.delivery(a.run.delivery).last_live = now;
        a.traits.strike(a);
    } else if (state == FighterState::active && a.traits.fire != nullptr) {
        fire(a);
    } else if (state == FighterState::recovery && now >= a.run.ends) {
        a.fighter.state = FighterState::free;
        a.run = {};
    }
}

} // namespace

Attacker::Attacker(Battle& its_battle, Index index)
    : battle(its_battle), i(index), bodies(battle.enemies.bodies), definition(*battle.enemies.kinds[i]),
      fighter(battle.enemies.fighters[i]), run(fighter.run), attack(attack_of(definition, run.attack)),
      effect(attack.effect), traits(traits_of(effect.kind)), facing(battle.enemies.facings[i]) {}

world::Shape Attacker::shape() const {
    return traits.shape(effect, launch_of(battle, i, effect), battle.map);
}

Blow Attacker::blow() const {
    return blow_of(attack, id(), fighter.attack, run.ends);
}

Delivery& Attacker::release() {
    run.delivery = combat::release(battle, effect, launch_of(battle, i, effect), blow());
    Delivery& delivery = battle.fight.delivery(run.delivery);
    delivery.only = attack.single_target ? run.target : ActorId::none;
    delivery.interruptible = attack.interruptible;
    return delivery;
}

Length Attacker::clear_distance(Angle heading, Length wanted) const {
    const Vec2 goal = at() + along(heading, definition.speed == Speed{} ? 0 : wanted);
    return length(battle.map.furthest(at(), goal, definition.half_size, bodies.barriers(i)) - at());
}

void Attacker::plan_dash(Length wanted) {
    run.travel = clear_distance(facing, wanted);
    run.shape.travel = run.travel;
}

void Attacker::step_dash() {
    if (run.travel > 0) {
        motion::Intent& intent = battle.enemies.intents[i];
        intent.drive = motion::Drive::attack;
        intent.step = along(facing, carried_by(run, battle.now + one_tick)) -
                      along(facing, carried_by(run, battle.now));
    }
}

void Attacker::show_rest_of_dash() {
    run.shape = shape();
    run.shape.travel = run.travel - carried_by(run, battle.now + one_tick);
}

void Attacker::sweep() {
    show_rest_of_dash();
    world::Shape swept = run.shape;
    swept.travel = run.travel == 0 ? 0 : length(bodies.outcome[i].moved);
    swept.origin = at() - along(facing, swept.travel);
    add_hazard(battle, run.delivery, swept);
}

world::Shape arc_ahead(const defs::Effect& effect, const Launch& launch, const world::TileMap& /*map*/) {
    return {world::ShapeKind::arc, launch.from.at,        launch.facing,
            effect.reach,          launch.from.half_size, effect.half_angle};
}

world::Shape circle_around(const defs::Effect& effect, const Launch& launch, const world::TileMap& /*map*/) {
    return {.origin = launch.from.at,
            .facing = launch.facing,
            .reach = effect.reach,
            .body = launch.from.half_size};
}

AimedAttack aim_of(const Battle& battle, Index i) {
    const Fighter& fighter = battle.enemies.fighters[i];
    const defs::Attack& attack = attack_of(*battle.enemies.kinds[i], fighter.run.attack);
    return {attack, launch_of(battle, i, attack.effect), fighter.run.opens,
            dice_for(battle, battle.enemies.bodies.id[i], fighter.last_attack)};
}

void begin_attack(Battle& battle, Index i, defs::AttackId id, const Actor& target) {
    Fighter& fighter = battle.enemies.fighters[i];
    const world::Body body = battle.enemies.bodies.body(i);
    const defs::Attack& attack = attack_of(*battle.enemies.kinds[i], id);
    SKERRY_ASSERT(attack.telegraph >= defs::shortest_telegraph && attack.active >= one_tick);
    battle.enemies.engaged[i] = 1;
    fighter.state = FighterState::telegraph;
    fighter.last_attack = battle.now;
    fighter.run = {.attack = id,
                   .id = battle.fight.next_attack_id,
                   .target = target.id,
                   .starts = battle.now,
                   .opens = battle.now + attack.telegraph,
                   .closes = battle.now + attack.telegraph + attack.active,
                   .ends = battle.now + attack.telegraph + attack.active + attack.recovery,
                   .aim = target.at,
                   .start_distance = edge_distance(body.at, body.half_size, target.at)};
    Attacker attacker(battle, i);
    fighter.run.heading = attacker.facing;
    battle.fight.next_attack_id += ids_for(attack);
    if (attacker.traits.winds_up_once && std::exchange(fighter.wound_up, true)) {
        skip_windup(attacker);
    }
    plan(attacker);
    battle.emit({world::EventType::telegraph, body.id, target.id, body.at,
                 (fighter.run.opens - battle.now).count, world::detail_of(id)});
}

void drive_attackers(Battle& battle) {
    battle.enemies.for_each_engaged([&](Index i) {
        if (battle.enemies.fighters[i].attacking()) {
            drive({battle, i});
        }
    });
}

void advance_attacks(Battle& battle) {
    battle.enemies.for_each_engaged([&](Index i) {
        Fighter& fighter = battle.enemies.fighters[i];
        if (fighter.attacking()) {
            advance({battle, i});
        } else if (fighter.state == FighterState::hurt && battle.now >= fighter.state_ends) {
            fighter.state = FighterState::free;
        }
    });
}

void close_window(Battle& battle, Index i) {
    Fighter& fighter = battle.enemies.fighters[i];
    if (fighter.state == FighterState::telegraph || fighter.state == FighterState::active) {
        fighter.state = FighterState::recovery;
        fighter.run.closes = battle.now;
        fighter.run.ends = battle.now + attack_of(*battle.enemies.kinds[i], fighter.run.attack).recovery;
        make_solid_again(battle.enemies.bodies, i, surroundings(battle));
    }
}

void cancel_attack(Battle& battle, Index i, ActorId by) {
    Fighter& fighter = battle.enemies.fighters[i];
    if (!fighter.attacking()) {
        return;
    }
    if (fighter.state != FighterState::recovery) {
        battle.emit(
            {world::EventType::interrupted, by, battle.enemies.bodies.id[i], battle.enemies.bodies.at[i]});
    }
    fighter.state = FighterState::free;
    fighter.run = {};
    make_solid_again(battle.enemies.bodies, i, surroundings(battle));
}

} // namespace skerry::enemy::combat
