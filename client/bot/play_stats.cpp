#include "client/bot/play_stats.hpp"

#include <utility>

namespace skerry::bot {

void PlayStats::note(const link::View& view) {
    const link::Player* me = view.me();
    if (me == nullptr) {
        return;
    }
    if (std::exchange(epoch_, view.catalogue->epoch) != view.catalogue->epoch) {
        enemy_in_slot_.assign(replica::max_slots, ActorId::none);
        telegraphs_.clear();
    }
    dockings += cycle_ && *cycle_ < view.docking.cycle ? 1 : 0;
    cycle_ = view.docking.cycle;
    for (const link::Enemy& enemy : view.enemies) {
        enemies_seen +=
            std::exchange(enemy_in_slot_[enemy.slot], enemy.net.actor_id) != enemy.net.actor_id ? 1 : 0;
    }
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        telegraphs_seen += telegraphs_.insert(telegraph.id).second ? 1 : 0;
    }
    for (const world::Event& event : view.events) {
        note_own(event, me->actor_id);
    }
}

void PlayStats::note_own(const world::Event& event, ActorId me) {
    using Type = world::EventType;
    const auto by_me = [&](Type type) { return event.type == type && event.source == me ? 1 : 0; };
    const auto to_me = [&](Type type) { return event.type == type && event.target == me ? 1 : 0; };
    const std::int64_t amount = event.amount;
    hits_dealt += by_me(Type::damaged);
    kills += by_me(Type::died);
    revives += by_me(Type::revived);
    hits_taken += to_me(Type::hit);
    damage_taken += (to_me(Type::hit) + to_me(Type::suffered)) * amount;
    dodged += to_me(Type::dodged);
    downs += to_me(Type::downed);
    banked += to_me(Type::banked) * amount;
}

} // namespace skerry::bot
