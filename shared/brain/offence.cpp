#include "shared/brain/offence.hpp"

#include <cstdlib>

namespace skerry::brain {
namespace {

constexpr Length strike_slack = 400;
constexpr Length casting_range = 12 * one_u;
/// A person does not fire every technique on the tick on which it is ready.
constexpr Ticks between_casts{45};
/// A technique with no element does little but disarm its victim, which only prolongs a fight with so few.
constexpr std::size_t fewest_worth_disarming = 3;

struct Sighted {
    const ShownEnemy* nearest = nullptr;
    std::size_t roused = 0; ///< Within casting range, in sight or not.
};

Sighted foes_about(const WorldView& view, Vec2 from) {
    Sighted sighted;
    std::int64_t least = INT64_MAX;
    for (const ShownEnemy& enemy : view.enemies) {
        const std::int64_t distance = dot(enemy.at - from, enemy.at - from);
        if (distance > core::squared(casting_range) || !is_foe(enemy)) {
            continue;
        }
        sighted.roused += is_roused(enemy) ? 1 : 0;
        if (distance < least && view.map->in_sight(from, enemy.at)) {
            sighted.nearest = &enemy;
            least = distance;
        }
    }
    return sighted;
}

bool would_hit(const WorldView& view, const ShownPlayer& me, std::size_t technique, const ShownEnemy& foe) {
    // A technique's shape faces +x, so the foe is judged as if it stood that way.
    const Vec2 ahead{length(foe.at - me.motion.at), 0};
    return technique < view.catalogue->player_techniques && me.technique_cooldowns[technique] == Ticks{} &&
           covers(view.technique_of(me.seat, technique).shape, ahead, view.archetype(foe).half_size);
}

std::optional<world::TechniqueId> any_technique(const WorldView& view, const ShownPlayer& me,
                                                const ShownEnemy& foe, std::size_t roused) {
    const std::size_t count = view.catalogue->player_techniques;
    for (std::size_t i = 0; i < count; ++i) {
        // Each seat has another favourite, so that a party does not cast as one.
        const std::size_t technique = (index_of(me.seat) + view.docking.cycle + i) % count;
        const bool disarms = view.catalogue->techniques[technique].element == world::Element::none;
        if ((!disarms || roused >= fewest_worth_disarming) && would_hit(view, me, technique, foe)) {
            return static_cast<world::TechniqueId>(technique);
        }
    }
    return std::nullopt;
}

} // namespace

void Offence::attack(const WorldView& view, const ShownPlayer& me, const Skill& skill,
                     const ShownEnemy* chosen, bool only_in_answer, world::Input& input) {
    const Vec2 at = me.motion.at;
    const auto in_reach = [&](const ShownEnemy& enemy) {
        return within(enemy.at, at, striking_distance(view, view.rules_of(me.seat), enemy) + strike_slack);
    };
    const Sighted sighted = foes_about(view, at);
    const bool at_chosen =
        chosen != nullptr && is_foe(*chosen) && in_reach(*chosen) && view.map->in_sight(at, chosen->at);
    const ShownEnemy* foe = at_chosen ? chosen : sighted.nearest;
    if (foe == nullptr || (only_in_answer && foe->net.phase != world::Phase::recovery)) {
        return;
    }
    // Techniques are saved for foes that are fighting.
    std::optional<world::TechniqueId> technique;
    if (is_roused(*foe) && skill.technique) {
        technique = would_hit(view, me, index_of(*skill.technique), *foe) ? skill.technique : std::nullopt;
    } else if (is_roused(*foe) &&
               (!cast_at_ || std::abs((view.whole_tick() - *cast_at_).count) >= between_casts.count)) {
        technique = any_technique(view, me, *foe, sighted.roused);
        cast_at_ = technique ? view.whole_tick() : cast_at_;
    }
    if (in_reach(*foe) || technique) {
        input.aim = angle_of(foe->at - at);
        input.strike = in_reach(*foe);
        input.cast = technique.has_value();
        input.technique = technique.value_or(world::TechniqueId{0});
    }
}

} // namespace skerry::brain
