#pragma once

#include "shared/replica/packed/bits.hpp"
#include "shared/replica/page.hpp"

#include <tuple>

// An item as its `changes` from a predicted one: a flag for whether any field differs, and while one does, a
// flag for each field in the order of `fields_of`. A set flag is followed by the field, and then by a flag
// for whether any later field differs.
//
//   a field of one byte, or a StatusSet    its value, as number(2)
//   any other                              its difference from the prediction, folded, as wide
//
// Enumerators go by value so that a reader which took an unknown one for the first is not led further astray.
// The fields that change most come first.

namespace skerry::replica::packed {

inline auto fields_of(EnemyNet& net) {
    return std::tie(net.phase, net.clip, net.anim_frame, net.health, net.statuses, net.tint, net.actor_id,
                    net.archetype, net.elite);
}

inline auto fields_of(Player& player) {
    world::PlayerMotion& motion = player.motion;
    const auto cooldowns =
        std::apply([](auto&... left) { return std::tie(left.count...); }, player.technique_cooldowns);
    return std::tuple_cat(std::tie(motion.at.x, motion.at.y, motion.facing.turns,
                                   motion.strike_cooldown.count, motion.dodge_cooldown.count,
                                   motion.dodge_left.count, motion.dodge_direction.turns, player.stance,
                                   player.hp, player.ability.speed.permille, player.ability.can_attack,
                                   player.statuses, player.tint, player.haul, player.ready,
                                   player.revived_for.count, player.wakes_at.count, player.actor_id),
                          cooldowns);
}

inline auto fields_of(Telegraph& telegraph) {
    world::Shape& shape = telegraph.shape;
    return std::tie(shape.facing.turns, shape.origin.x, shape.origin.y, shape.travel, telegraph.attacker,
                    telegraph.target, telegraph.starts.count, telegraph.hits.count, telegraph.ends.count,
                    shape.kind, shape.reach, shape.body, shape.half_angle.turns, telegraph.interruptible,
                    telegraph.harmless, telegraph.shot, telegraph.element);
}

inline auto fields_of(Projectile& projectile) {
    return std::tie(projectile.at.x, projectile.at.y, projectile.height, projectile.velocity.x,
                    projectile.velocity.y, projectile.radius, projectile.harmless, projectile.lobbed,
                    projectile.element, projectile.technique);
}

inline auto fields_of(Drop& drop) {
    return std::tie(drop.at.x, drop.at.y, drop.amount, drop.kind);
}

inline auto fields_of(world::Event& event) {
    return std::tie(event.at.x, event.at.y, event.source, event.target, event.amount, event.detail);
}

template <typename Field>
constexpr std::uint32_t number_of(Field field) {
    return static_cast<std::uint32_t>(field);
}

template <typename Bits, typename Field>
void code_field(Bits& bits, Field actual, Field& predicted) {
    if constexpr (sizeof(Field) == 1) {
        predicted = static_cast<Field>(static_cast<std::uint8_t>(bits.number(number_of(actual), 2)));
    } else {
        // The difference wraps at the field's width, so an angle goes the short way round.
        using Signed = std::conditional_t<sizeof(Field) == 2, std::int16_t, std::int32_t>;
        const auto difference = static_cast<Signed>(number_of(actual) - number_of(predicted));
        const std::uint32_t sum = number_of(predicted) + number_of(unfolded(bits.wide(folded(difference))));
        predicted = static_cast<Field>(static_cast<std::make_unsigned_t<Signed>>(sum));
    }
}

template <typename Bits>
void code_field(Bits& bits, world::StatusSet actual, world::StatusSet& predicted) {
    predicted.bits = static_cast<std::uint16_t>(bits.number(actual.bits, 2));
}

/// Gives the actual item, but with what `fields_of` leaves out taken from the predicted one.
template <typename Bits, typename Item>
Item code_changes(Bits& bits, Item actual, Item predicted) {
    const auto to = fields_of(actual);
    const auto from = fields_of(predicted);
    bool more = code_flag(bits, to != from);
    const auto code_next = [&](auto wanted, auto& field) {
        if (more && code_flag(bits, wanted != field)) {
            code_field(bits, wanted, field);
            more = code_flag(bits, to != from);
        }
    };
    [&]<std::size_t... Place>(std::index_sequence<Place...> /*places*/) {
        (..., code_next(std::get<Place>(to), std::get<Place>(from)));
    }(std::make_index_sequence<std::tuple_size_v<decltype(to)>>{});
    require(bits, !more);
    return predicted;
}

} // namespace skerry::replica::packed
