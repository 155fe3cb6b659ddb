#include "server/sim/gear/cast_buffer.hpp"

#include <utility>

namespace skerry::sim::gear {
namespace {

/// This allows for a whole dodge and every technique in turn. Any later, a cast would be a surprise.
constexpr Ticks longest_buffered = Ticks::from_seconds(2);

void refuse_cast(World& world, Player& player, std::size_t technique) {
    player.hand.casts[technique].reset();
    world.emit({world::EventType::refused, player.id, {}, player.motion.at, 0, world::detail_of(technique)});
}

void take_press(World& world, Player& player, const world::Input& input) {
    const world::TechniqueId held = input.cast ? input.technique : world::TechniqueId::none;
    const std::size_t chosen = index_of(held);
    if (std::exchange(player.hand.held, held) == held || chosen >= world.content->player_techniques) {
        return;
    }
    if (player.technique_ready_at[chosen] - world.now > world.tuning().player.cast_buffer) {
        refuse_cast(world, player, chosen);
    } else if (!player.hand.casts[chosen]) {
        player.hand.casts[chosen] = world.now;
    }
}

} // namespace

std::optional<std::size_t> due_cast(World& world, Player& player, const Moment& moment) {
    take_press(world, player, moment.input);
    const bool able = ability_of(world, player, world.now).can_attack;
    const auto is_ready = [&](std::size_t i) { return world.now >= player.technique_ready_at[i]; };
    auto& casts = player.hand.casts;
    std::optional<std::size_t> oldest;
    for (std::size_t i = 0; i < casts.size(); ++i) {
        if (casts[i] && (!able || world.now - *casts[i] > longest_buffered)) {
            refuse_cast(world, player, i);
        } else if (casts[i] && is_ready(i) && (!oldest || casts[i] < casts[*oldest])) {
            oldest = i;
        }
    }
    if (!able || moment.dodging || world.now < player.may_cast_at) {
        return std::nullopt;
    }
    if (oldest) {
        casts[*oldest].reset();
        return oldest;
    }
    const std::size_t held = index_of(player.hand.held);
    return held < world.content->player_techniques && is_ready(held) ? std::optional(held) : std::nullopt;
}

} // namespace skerry::sim::gear
