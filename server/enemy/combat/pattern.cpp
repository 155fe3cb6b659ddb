#include "server/enemy/combat/pattern.hpp"

#include "server/enemy/battle.hpp"
#include "server/enemy/combat/delivery.hpp"

namespace skerry::enemy::combat {
namespace {

/// Patterns fire no more missiles while this many are in the air.
constexpr std::size_t max_projectiles = 8192;

/// A fan has a shot on each of its edges. A ring's two edges are one line, so it has a shot on only one.
std::int32_t place_in_spread(const defs::Pattern& pattern, std::int32_t place) {
    const std::int64_t spread = pattern.spread.turns;
    if (pattern.spread.full_circle()) {
        return core::divide_rounded(spread * place, pattern.count);
    }
    return pattern.count == 1 ? 0
                              : core::divide_rounded(spread * (2 * place - pattern.count + 1),
                                                     std::int64_t{2} * (pattern.count - 1));
}

/// Each point of the disc is as likely as any other.
Vec2 point_within(Length radius, Random& random) {
    Vec2 point;
    do {
        point.x = random.between(-radius, radius);
        point.y = random.between(-radius, radius);
    } while (!within(point, {}, radius));
    return point;
}

} // namespace

Launch AimedAttack::launch_of(std::int32_t shot) const {
    const defs::Pattern& pattern = attack.pattern;
    const std::int32_t repeat = shot / pattern.count;
    const std::int32_t place = shot % pattern.count;
    Random of_repeat{core::mix(dice, static_cast<std::uint64_t>(repeat))};
    Random of_shot{core::mix(of_repeat.next(), static_cast<std::uint64_t>(place))};
    const Angle turn = defs::Turn{of_repeat.between(pattern.offset.min.turns, pattern.offset.max.turns) +
                                  pattern.repeat_turn.turns * repeat + place_in_spread(pattern, place) +
                                  of_shot.between(-pattern.jitter.turns, pattern.jitter.turns)}
                           .angle();

    Launch result = launch;
    result.id += static_cast<std::uint32_t>(shot);
    result.starts = warned_from(shot);
    result.facing = launch.facing + turn + attack.effect.area.swept(Ticks{}, one_tick);
    const bool at_target = attack.effect.place == defs::Anchor::target;
    const Vec2 at = launch.from.at;
    result.aim = at_target ? launch.aim : at;
    if (pattern.distance) {
        const auto [first, last] = *pattern.distance;
        const Length out =
            first + core::divide_rounded(std::int64_t{last - first} * place, std::max(pattern.count - 1, 1));
        result.aim += along(result.facing, out + (at_target ? 0 : launch.from.half_size));
    } else if (at_target && turn != Angle{}) {
        result.aim = at + along(angle_of(launch.aim - at) + turn, length(launch.aim - at));
    }
    result.aim += point_within(pattern.scatter, of_shot);
    return result;
}

void fire_due_shots(Battle& battle, const AimedAttack& aimed, const Firing& firing) {
    std::vector<Delivery>& deliveries = battle.fight.deliveries;
    const std::size_t first = deliveries.size();
    for (std::int32_t shot = 0; shot < aimed.attack.pattern.shots(); ++shot) {
        if (aimed.leaves(shot) == battle.now) {
            traits_of(aimed.attack.effect.kind).fire(battle, firing, aimed.launch_of(shot));
        }
    }
    // A ring would otherwise hit someone who stands against the attacker with every one of its shots.
    for (std::size_t i = first; i < deliveries.size(); ++i) {
        deliveries[i].later_in_salvo = static_cast<std::uint16_t>(deliveries.size() - 1 - i);
    }
}

void fire_missile(Battle& battle, const Firing& firing, const Launch& launch) {
    const defs::Attack& attack = attack_of(*firing.by.kind, firing.attack);
    if (attack.pattern.shots() > 1 && battle.fight.projectiles.size() >= max_projectiles) {
        return;
    }
    Delivery& delivery = battle.fight.delivery(release(battle, attack.effect, launch, firing.blow));
    delivery.only = attack.single_target ? launch.target : ActorId::none;
    delivery.interruptible = firing.attached && attack.interruptible;
    delivery.ends_on_hit = delivery.ends_on_hit && !attack.pierces;
    Projectile& missile = battle.fight.projectiles.back();
    missile.by = firing.by;
    missile.attack = firing.attack;
}

} // namespace skerry::enemy::combat
