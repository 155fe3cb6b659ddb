#include "server/enemy/combat/delivery.hpp"
#include "server/enemy/combat/shove.hpp"
#include "server/sim/gear/powers.hpp"
#include "shared/world/flare.hpp"

#include <algorithm>

namespace skerry::sim::gear {
namespace {

using content::PowerKind;

constexpr Length lob_height = 4 * one_u;
/// A chain that finds nobody still sparks this far, so that its owner sees that it was cast.
constexpr Length fizzle = 1500;

/// One pulse as it happens.
class Discharge {
public:
    Discharge(World& world, Player& owner, const Pulse& pulse)
        : world_(&world), owner_(&owner), pulse_(&pulse), power_(&power_of(world, pulse.power)),
          from_(power_->follows ? owner.motion.at : pulse.at),
          facing_(power_->follows && pulse.number > 0 ? owner.motion.facing : pulse.facing),
          at_(world.map.furthest(from_, from_ + along(facing_, power_->ahead), 0, world::blocks_sight)),
          blow_{.source = owner.id,
                .damage = kit_of(world, owner).damage.of(power_->damage),
                .element = power_->element,
                .level = power_->level,
                .inflicts = power_->inflicts,
                .from_home = pulse.from_home || at_home(world, owner.motion.at),
                .shove = power_->shove} {}

    void run(bool seen) {
        switch (power_->kind) {
        case PowerKind::arc:
        case PowerKind::line: cover_ground(seen); break;
        case PowerKind::shot: fire_shots(); break;
        case PowerKind::lob: throw_lob(); break;
        case PowerKind::chain: jump_chain(); break;
        }
        for (Ticks& ready_at : owner_->technique_ready_at) {
            ready_at = std::max(ready_at - power_->recharge, std::min(ready_at, world_->now));
        }
    }

private:
    void show(world::EventType type, const world::Shape& shape) const {
        if (power_->look != world::TechniqueId::none) {
            world_->emit(flare_event(type, owner_->id, shape, power_->look));
        }
    }

    bool is_foe(Index i) const {
        return world_->enemies.is_alive(i) && world_->enemies.team(i) == Team::wild;
    }

    void cover_ground(bool seen) {
        const world::Shape shape = up_to_wall(power_->shape(at_, facing_), world_->map);
        const bool drawn_as_cast = world_->content->purchases[pulse_->power.purchase].form &&
                                   pulse_->power.index == 0 && pulse_->number == 0 && power_->instant();
        if (power_->pulses > 1 && !power_->follows) {
            show(world::EventType::lingered, shape);
        } else if (!drawn_as_cast) {
            show(world::EventType::flared, shape);
        }
        if (power_->touches_enemies() && seen) {
            swing(*world_, combatant_of(*world_, *owner_), shape, blow_);
        } else if (power_->touches_enemies()) {
            hit_all_in(shape);
        }
        if (power_->heal > 0 && !blow_.from_home) {
            heal_all_in(shape);
        }
    }

    /// The victims are listed first, because a shove moves them in the grid.
    void hit_all_in(const world::Shape& shape) {
        const motion::Bodies& bodies = world_->enemies.bodies;
        std::vector<Index>& victims = world_->gear.victims;
        victims.clear();
        victims.reserve(bodies.id.capacity());
        bodies.grid.near(shape.origin, bounding_radius(shape), [&](Index i) {
            if (is_foe(i) && combat::reaches_enemy(shape, bodies.body(i), world_->map)) {
                victims.push_back(i);
            }
        });
        std::ranges::sort(victims);
        for (const Index i : victims) {
            combat::hit_enemy_from(*world_, i, blow_, shape.origin);
        }
    }

    void heal_all_in(const world::Shape& shape) {
        for (Player& player : world_->players) {
            const Vec2 at = player.motion.at;
            const std::int32_t amount = std::min(power_->heal, player.vitals.max_hp - player.vitals.hp);
            if (amount > 0 && player.standing() &&
                covers(shape, at, kit_of(*world_, player).rules.half_size) &&
                world_->map.in_sight(shape.origin, at)) {
                player.vitals.hp += amount;
                world_->emit({world::EventType::healed, owner_->id, player.id, at, amount});
            }
        }
    }

    combat::Delivery& let_go(const defs::Effect& effect, Vec2 from, Angle facing) {
        combat::Fight& fight = world_->fight;
        const combat::Launch launch{{from, 0, owner_->id},  Team::party, facing, at_, {},
                                    fight.next_attack_id++, world_->now};
        return fight.delivery(release(*world_, effect, launch, blow_));
    }

    /// The shots are one salvo, so a fan from close by does not hit one enemy with all of them.
    void fire_shots() {
        const defs::Effect effect = defs::as_shot({.speed = power_->speed,
                                                   .radius = power_->radius,
                                                   .travel = power_->reach,
                                                   .element = power_->element,
                                                   .technique = power_->look});
        for (std::int32_t shot = 0; shot < power_->count; ++shot) {
            const Angle turn{
                static_cast<std::uint16_t>((2 * shot + 1 - power_->count) * power_->spread.turns / 2)};
            combat::Delivery& delivery = let_go(effect, at_, facing_ + turn);
            delivery.ends_on_hit = !power_->pierces;
            delivery.later_in_salvo = static_cast<std::uint16_t>(power_->count - 1 - shot);
        }
    }

    void throw_lob() {
        let_go(defs::as_lob({.reach = power_->reach,
                             .height = lob_height,
                             .element = power_->element,
                             .technique = power_->look}),
               from_, facing_);
    }

    /// The nearest enemy in sight that the chain has yet to touch.
    Index next_link(Vec2 from) const {
        const motion::Bodies& bodies = world_->enemies.bodies;
        Index nearest = no_index;
        std::pair<Length, ActorId> least{power_->reach + 1, ActorId::none};
        bodies.grid.near(from, power_->reach, [&](Index i) {
            const std::pair place{edge_distance(bodies.at[i], bodies.half_size[i], from), bodies.id[i]};
            if (place < least && is_foe(i) && std::ranges::count(world_->gear.victims, i) == 0 &&
                within(bodies.at[i], owner_->motion.at, power_range) &&
                world_->map.in_sight(from, bodies.at[i])) {
                least = place;
                nearest = i;
            }
        });
        return nearest;
    }

    void show_jump(Vec2 from, Vec2 to) const {
        if (to != from) {
            show(world::EventType::chained,
                 {.origin = from, .facing = angle_of(to - from), .travel = length(to - from)});
        }
    }

    void jump_chain() {
        std::vector<Index>& touched = world_->gear.victims;
        touched.clear();
        touched.reserve(power_->count);
        Vec2 last = from_;
        for (Index i = next_link(at_); i != no_index && std::ssize(touched) < power_->count;
             i = next_link(last)) {
            touched.push_back(i);
            const Vec2 from = std::exchange(last, world_->enemies.bodies.at[i]);
            // A chain that starts in its first victim is seen to come from its owner.
            show_jump(from == last ? owner_->motion.at : from, last);
            combat::hit_enemy_from(*world_, i, blow_, from);
        }
        if (touched.empty()) {
            show_jump(from_, world_->map.furthest(at_, at_ + along(facing_, fizzle), 0, world::blocks_sight));
        }
    }

    World* world_;
    Player* owner_;
    const Pulse* pulse_;
    const content::Power* power_;
    Vec2 from_;
    Angle facing_;
    Vec2 at_;
    combat::Blow blow_;
};

} // namespace

world::Shape up_to_wall(world::Shape shape, const world::TileMap& map) {
    if (shape.travel > 0) {
        const Vec2 end = shape.origin + along(shape.facing, shape.travel);
        const Length open = length(map.furthest(shape.origin, end, 0, world::blocks_sight) - shape.origin);
        shape.travel = std::min(shape.travel, open);
    }
    return shape;
}

void run_pulse(World& world, Player& owner, const Pulse& pulse, bool seen) {
    Discharge(world, owner, pulse).run(seen);
}

} // namespace skerry::sim::gear
