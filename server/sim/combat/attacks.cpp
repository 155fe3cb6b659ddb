#include "server/sim/combat/attacks.hpp"

#include "server/sim/combat/delivery.hpp"
#include "server/sim/combat/hits.hpp"
#include "server/sim/motion/spots.hpp"
#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::combat {
namespace {

using content::AttackKind;

constexpr Length contact_margin = 50;

/// One attacking enemy.
class Attacker {
public:
    Attacker(World& world, Index i)
        : world_(world), i_(i), bodies_(world.enemies.bodies), kind_(*world.enemies.kinds[i]),
          fighter_(world.enemies.fighters[i]), run_(fighter_.run), attack_(attack_of(kind_, run_.attack)),
          effect_(attack_.effect), facing_(world.enemies.facings[i]) {}

    void face(Vec2 point) {
        if (point != at()) {
            facing_ = angle_of(point - at());
        }
    }

    /// Works out where the attack would go and hit if its window opened now.
    void plan() {
        const Length wanted = kind_.speed == Speed{} ? 0 : travel_wanted();
        run_.travel = length(world_.map.furthest(at(), at() + along(heading(), wanted), kind_.half_size,
                                                 bodies_.barriers(i_)) -
                             at());
        if (effect_.kind == AttackKind::charge) {
            const Length stride = std::max(effect_.speed.per_tick(), 1);
            run_.closes = run_.opens + Ticks{std::max((run_.travel + stride - 1) / stride, 1)};
            run_.ends = run_.closes + attack_.recovery;
        }
        run_.shape = shape_ahead(run_.travel);
    }

    void drive() {
        if (fighter_.stage == Stage::recovery || held_up()) {
            follow_target(attack_.tracking && ability_now().can_attack);
            return;
        }
        // A charge or a leap that turned in mid-flight would leave the ground that its telegraph marked.
        const bool committed = fighter_.stage == Stage::active &&
                               (effect_.kind == AttackKind::charge || effect_.kind == AttackKind::leap);
        follow_target(attack_.tracking && !committed);
        if (fighter_.stage == Stage::telegraph) {
            plan();
        }
        if (world_.now >= run_.opens && world_.now < run_.closes) {
            carry();
        }
    }

    void advance() {
        if (held_up()) {
            hold();
            return;
        }
        if (fighter_.stage == Stage::telegraph && world_.now >= run_.opens) {
            open();
        } else if (fighter_.stage == Stage::telegraph && attack_.mobile) {
            plan();
        }
        if (fighter_.stage == Stage::active && world_.now >= run_.closes) {
            close();
        } else if (fighter_.stage == Stage::active) {
            deliver();
        } else if (fighter_.stage == Stage::recovery && world_.now >= run_.ends) {
            fighter_.stage = Stage::free;
            run_ = {};
        }
    }

    void close() {
        fighter_.stage = Stage::recovery;
        run_.closes = world_.now;
        run_.ends = world_.now + attack_.recovery;
        alight(bodies_, i_, surroundings(world_));
    }

private:
    Vec2 at() const { return bodies_.at[i_]; }
    world::Ability ability_now() const {
        return ability(fighter_.vitals, world_.tuning().statuses, world_.now);
    }
    bool last_tick_of_window() const { return world_.now + one_tick >= run_.closes; }

    /// A status that stops it attacking cannot cancel an uninterruptible attack, so the attack waits.
    bool held_up() const {
        const bool in_the_air = fighter_.stage == Stage::active && effect_.kind == AttackKind::leap;
        return fighter_.stage != Stage::recovery && !in_the_air && !ability_now().can_attack;
    }

    void hold() {
        run_.starts += one_tick;
        run_.opens += one_tick;
        run_.closes += one_tick;
        run_.ends += one_tick;
        if (fighter_.stage == Stage::telegraph) {
            // It may have set off earlier on this very tick, before the status landed.
            alight(bodies_, i_, surroundings(world_));
        } else if (is_carried(effect_.kind)) {
            world_.fight.delivery(run_.delivery).last_live = world_.now;
        }
    }

    void follow_target(bool turning) {
        const std::optional<Actor> target = senses_of(world_).find(run_.target);
        if (target && fighter_.stage == Stage::telegraph) {
            run_.aim = target->at;
        }
        if (target && turning) {
            face(target->at);
        }
    }

    Angle heading() const {
        return effect_.kind == AttackKind::leap && run_.aim != at() ? angle_of(run_.aim - at()) : facing_;
    }

    Length travel_wanted() const {
        switch (effect_.kind) {
        case AttackKind::arc: return attack_.lunge;
        case AttackKind::charge:
            return std::min(attack_.overshoot ? run_.start_distance + *attack_.overshoot : INT32_MAX,
                            attack_.range.max);
        case AttackKind::leap: return length(run_.aim - at());
        case AttackKind::blast: return effect_.speed.per_tick() * attack_.active.count;
        default: return 0;
        }
    }

    /// How far the window has carried it by the start of a tick.
    Length carried_by(Ticks tick) const {
        return core::divide_rounded(std::int64_t{run_.travel} * (tick - run_.opens).count,
                                    (run_.closes - run_.opens).count);
    }

    Launch launch() const {
        return {bodies_.body(i_), fighter_.team(), facing_, run_.aim, run_.target, run_.id, run_.starts};
    }

    world::Shape shape_ahead(Length travel) const {
        world::Shape shape = shape_of(effect_, launch(), world_.map);
        if (effect_.kind == AttackKind::leap) {
            shape.origin += along(heading(), travel);
        } else if (is_carried(effect_.kind)) {
            shape.travel = travel;
        }
        return shape;
    }

    void carry() {
        if (run_.travel == 0 && effect_.kind != AttackKind::leap) {
            return;
        }
        motion::Intent& intent = world_.enemies.intents[i_];
        intent.drive = motion::Drive::attack;
        intent.step =
            along(facing_, carried_by(world_.now + one_tick)) - along(facing_, carried_by(world_.now));
        if (effect_.kind == AttackKind::charge) {
            bodies_.set_solidity(i_, motion::Solidity::charging);
        } else if (effect_.kind == AttackKind::leap) {
            bodies_.set_solidity(i_, motion::Solidity::leaping);
            intent.step = scaled(run_.shape.origin - at(), 1, (run_.closes - world_.now).count);
            intent.height += arch(effect_.height, (world_.now + one_tick - run_.opens).count,
                                  (run_.closes - run_.opens).count);
        }
    }

    Blow blow() const {
        Blow blow = blow_of(effect_, bodies_.id[i_], attack_.multiplier.of(fighter_.attack));
        blow.knockdown = attack_.knockdown;
        blow.knockdown_until = attack_.knockdown_until_recovered ? run_.ends + one_tick : Ticks{};
        return blow;
    }

    void open() {
        fighter_.stage = Stage::active;
        world_.emit(
            {world::EventType::attack, bodies_.id[i_], run_.target, at(), 0, world::detail_of(run_.attack)});
        if (effect_.kind == AttackKind::heal) {
            heal_friend();
            return;
        }
        run_.delivery = release(world_, effect_, launch(), blow());
        Delivery& delivery = world_.fight.delivery(run_.delivery);
        delivery.only = attack_.single_target ? run_.target : ActorId::none;
        delivery.interruptible = attack_.interruptible;
        delivery.ends_on_hit =
            delivery.ends_on_hit || (effect_.kind == AttackKind::charge && attack_.stop_on_hit);
    }

    void heal_friend() {
        const Index patient = world_.table.find(run_.target);
        if (patient != no_index && world_.enemies.fighters[patient].team() == fighter_.team() &&
            world_.map.in_sight(at(), bodies_.at[patient])) {
            heal_enemy(world_, patient, blow().damage, bodies_.id[i_]);
        }
    }

    bool touches_opponent() const {
        const auto touches = [&](const Actor& other) {
            return other.standing && !other.sheltered && other.team != fighter_.team() &&
                   world::overlap(at(), other.at, kind_.half_size + other.half_size + contact_margin);
        };
        const std::optional<Actor> bumped = senses_of(world_).find(bodies_.outcome[i_].first_enemy);
        return (bumped && touches(*bumped)) || std::ranges::any_of(world_.player_actors, touches);
    }

    void deliver() {
        if (!is_carried(effect_.kind)) {
            return;
        }
        world_.fight.delivery(run_.delivery).last_live = world_.now;
        if (effect_.kind != AttackKind::leap) {
            run_.shape = shape_ahead(run_.travel - carried_by(world_.now + one_tick));
        }
        if (effect_.kind == AttackKind::leap && last_tick_of_window()) {
            strike_area(world_, run_.delivery, shape_ahead(0));
            alight(bodies_, i_, surroundings(world_));
        } else if (effect_.kind == AttackKind::blast && (last_tick_of_window() || touches_opponent())) {
            strike_area(world_, run_.delivery, shape_ahead(0));
            kill_enemy(world_, i_, bodies_.id[i_]);
        } else if (effect_.kind == AttackKind::arc || effect_.kind == AttackKind::charge) {
            sweep();
        }
    }

    /// Hits along the whole of this tick's advance, so that no speed carries the arc past a target.
    void sweep() {
        const motion::Outcome& move = bodies_.outcome[i_];
        world::Shape shape = shape_ahead(run_.travel == 0 ? 0 : length(move.moved));
        shape.origin = at() - along(facing_, shape.travel);
        if (effect_.kind == AttackKind::charge && move.terrain) {
            run_.closes = world_.now + one_tick;
        }
        add_hazard(world_, run_.delivery, shape);
    }

    World& world_;
    Index i_;
    motion::Bodies& bodies_;
    const content::Enemy& kind_;
    Fighter& fighter_;
    AttackRun& run_;
    const content::Attack& attack_;
    const content::Effect& effect_;
    Angle& facing_;
};

} // namespace

void begin_attack(World& world, Index i, content::AttackId id, const Actor& target) {
    Fighter& fighter = world.enemies.fighters[i];
    const world::Body body = world.enemies.bodies.body(i);
    const content::Attack& attack = attack_of(*world.enemies.kinds[i], id);
    SKERRY_ASSERT(attack.telegraph >= content::shortest_telegraph && attack.active >= one_tick);
    world.enemies.engaged[i] = 1;
    fighter.stage = Stage::telegraph;
    fighter.last_attack = world.now;
    fighter.run = {.attack = id,
                   .id = world.fight.next_attack_id++,
                   .target = target.id,
                   .starts = world.now,
                   .opens = world.now + attack.telegraph,
                   .closes = world.now + attack.telegraph + attack.active,
                   .ends = world.now + attack.telegraph + attack.active + attack.recovery,
                   .aim = target.at,
                   .start_distance = edge_distance(body.at, body.half_size, target.at)};
    Attacker attacker(world, i);
    attacker.face(target.at);
    attacker.plan();
    world.emit({world::EventType::telegraph, body.id, target.id, body.at, attack.telegraph.count,
                world::detail_of(id)});
}

void drive_attackers(World& world) {
    world.enemies.for_each_engaged([&](Index i) {
        if (world.enemies.fighters[i].attacking()) {
            Attacker(world, i).drive();
        }
    });
}

void advance_attacks(World& world) {
    world.enemies.for_each_engaged([&](Index i) {
        Fighter& fighter = world.enemies.fighters[i];
        if (fighter.attacking()) {
            Attacker(world, i).advance();
        } else if (fighter.stage == Stage::hurt && world.now >= fighter.stage_ends) {
            fighter.stage = Stage::free;
        }
    });
}

void close_window(World& world, Index i) {
    const Stage stage = world.enemies.fighters[i].stage;
    if (stage == Stage::telegraph || stage == Stage::active) {
        Attacker(world, i).close();
    }
}

void cancel_attack(World& world, Index i, ActorId by) {
    Fighter& fighter = world.enemies.fighters[i];
    if (!fighter.attacking()) {
        return;
    }
    if (fighter.stage != Stage::recovery) {
        world.emit(
            {world::EventType::interrupted, by, world.enemies.bodies.id[i], world.enemies.bodies.at[i]});
    }
    fighter.stage = Stage::free;
    fighter.run = {};
    alight(world.enemies.bodies, i, surroundings(world));
}

} // namespace skerry::sim::combat
