#include "server/lab/timeline/hindrances.hpp"

#include "server/sim/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace skerry::lab {
namespace {

std::string_view hindrance_of(const sim::World& world, const sim::Player& player) {
    if (player.down()) {
        return "is down";
    }
    return world.now <= player.knocked_down_until ? "is knocked down" : "is held by a status";
}

} // namespace

void Hindrances::note_presses(const sim::World& world) {
    using world::EventType;
    for (const sim::Moment& moment : world.moments) {
        for (const auto& [held, action] : {std::pair(moment.input.dodge, EventType::dodge),
                                           std::pair(moment.input.strike, EventType::strike),
                                           std::pair(moment.input.cast, EventType::cast)}) {
            if (held) {
                plights_[moment.seat].pressed.insert(action);
            }
        }
    }
}

std::vector<Sentence> Hindrances::observe(const sim::World& world, std::span<const world::Event> events) {
    std::vector<Sentence> sentences;
    for (const sim::Player& player : world.players) {
        Plight& plight = plights_[player.seat];
        const bool lies = stance_of(world, player) == world::Stance::knocked_down;
        if (lies && !plight.fell_at) {
            plight.fell_at = world.now;
            sentences.push_back({player.id, "is knocked down"});
        }
        const world::Ability ability = ability_of(world, player, world.now);
        const bool can_dodge = ability.speed > Ratio{0};
        for (const world::EventType action : std::exchange(plight.pressed, {})) {
            const bool able = action == world::EventType::dodge ? can_dodge : ability.can_attack;
            const bool done = std::ranges::any_of(events, [&](const world::Event& event) {
                return event.type == action && event.source == player.id;
            });
            if (!able && !done && plight.refused.insert(action).second) {
                sentences.push_back({player.id, fmt::format("tries to {}, but {}", name_of(action),
                                                            hindrance_of(world, player))});
            }
        }
        if (can_dodge && ability.can_attack) {
            plight.refused.clear();
        }
        if (!lies && plight.fell_at) {
            if (!player.down()) {
                sentences.push_back({player.id, fmt::format("gets up after {:.2f} s",
                                                            (world.now - *plight.fell_at).seconds())});
            }
            plight.fell_at.reset();
        }
    }
    return sentences;
}

} // namespace skerry::lab
