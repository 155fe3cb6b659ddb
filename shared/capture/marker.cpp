#include "shared/capture/marker.hpp"

#include <algorithm>

namespace skerry::capture {

Marker::Marker(const world::Catalogue& catalogue, const replica::State& state)
    : catalogue_(&catalogue), state_(&state) {
    for (const replica::Enemy& enemy : state.enemies) {
        if (catalogue.archetypes[index_of(enemy.net.archetype)].tier == world::Tier::boss) {
            bosses_.push_back(enemy.net);
        }
    }
}

std::optional<Mark> Marker::mark(const world::Event& event) const {
    if (event.type == world::EventType::wipe) {
        return Mark{.kind = MarkKind::wipe};
    }
    if (event.type == world::EventType::downed) {
        const auto player = std::ranges::find(state_->players, event.target, &replica::Player::actor_id);
        if (player != state_->players.end()) {
            return Mark{.kind = MarkKind::down, .actor = event.target, .seat = player->seat};
        }
    } else if (event.type == world::EventType::died) {
        const auto boss = std::ranges::find(bosses_, event.target, &replica::EnemyNet::actor_id);
        if (boss != bosses_.end()) {
            return Mark{.kind = MarkKind::boss_kill,
                        .actor = event.target,
                        .boss = catalogue_->archetypes[index_of(boss->archetype)].name};
        }
    }
    return std::nullopt;
}

} // namespace skerry::capture
