#include "server/sim/world.hpp"

#include <algorithm>

// When the docked land leaves.

namespace skerry::sim::land {
namespace {

/// Between two whole seconds, so that the clock that players see does not flicker.
constexpr Ticks short_of_warning = Ticks::from_seconds(0.5);

Ticks departure_of(const World& world) {
    const Docking& docking = world.docking;
    return docking.set_out.value_or(world.now) + docking.land->lasts.value_or(world.tuning().docking.lasts) +
           docking.overtime;
}

void start_clock(World& world) {
    const auto is_out = [&](const Player& player) {
        return player.present && !at_home(world, player.motion.at);
    };
    if (!world.docking.set_out && std::ranges::any_of(world.players, is_out)) {
        world.docking.set_out = world.now - one_tick;
    }
}

/// The clock stands just short of the warning, so that the victors have the whole of that to get home.
void wait_for_boss_fight(World& world) {
    Docking& docking = world.docking;
    const Ticks wanted = world.now + world.tuning().docking.warning + short_of_warning - departure_of(world);
    if (campaign::boss_is_fought(world) && wanted > Ticks{}) {
        docking.overtime = std::min(docking.overtime + wanted, world.content->campaign.clock.overtime);
    }
}

void count_down(World& world) {
    std::optional<Ticks>& leaves_at = world.docking.leaves_at;
    const bool all_are_ready = std::ranges::any_of(world.players, &Player::present) &&
                               std::ranges::all_of(world.players, [](const Player& player) {
                                   return player.ready || !player.present;
                               });
    if (!all_are_ready) {
        leaves_at.reset();
    } else if (!leaves_at) {
        leaves_at = world.now + world.content->campaign.clock.countdown;
    }
}

} // namespace

std::optional<Ticks> departs_at(const World& world) {
    return world.docking.land->departs ? std::optional(departure_of(world)) : std::nullopt;
}

bool keep_time(World& world) {
    const Docking& docking = world.docking;
    start_clock(world);
    if (docking.dismissed || !docking.land->departs) {
        return docking.dismissed;
    }
    wait_for_boss_fight(world);
    count_down(world);
    const Ticks due = departure_of(world);
    if (world.now >= std::min(due, docking.leaves_at.value_or(due))) {
        return true;
    }
    if (const Ticks warning = world.tuning().docking.warning; docking.set_out && world.now == due - warning) {
        world.emit({world::EventType::departing, {}, {}, {}, warning.count});
    }
    return false;
}

bool cleared(const World& world) {
    const Docking& docking = world.docking;
    for (std::size_t i = 0; i < docking.prop_hits_left.size(); ++i) {
        if (docking.land->props[i].kind == world::PropKind::node && docking.prop_hits_left[i] > 0) {
            return false;
        }
    }
    return docking.land->departs && std::ranges::all_of(docking.rooms, &RoomProgress::cleared) &&
           !campaign::reward_is_left(world) && !twist_is_unfinished(world);
}

} // namespace skerry::sim::land
