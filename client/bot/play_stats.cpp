#include "client/bot/play_stats.hpp"

#include <utility>

namespace skerry::bot {

void PlayStats::note(const link::View& view) {
    if (view.catalogue == nullptr) {
        return;
    }
    if (std::exchange(epoch_, view.catalogue->epoch) != view.catalogue->epoch) {
        enemy_in_slot_.clear();
        telegraphs_.clear();
    }
    note_enemies(view);
    const link::Player* me = view.me();
    if (me == nullptr) {
        return;
    }
    dockings += cycle_ && *cycle_ < view.docking.cycle ? 1 : 0;
    cycle_ = view.docking.cycle;
    note_telegraphs(view);
    for (const world::Event& event : view.events) {
        note_own(event, me->actor_id);
    }
}

// After a reconnection every enemy arrives again, and is not counted again.
void PlayStats::note_enemies(const link::View& view) {
    for (const auto [slot, id] : view.arrivals) {
        enemy_in_slot_.resize(std::max<std::size_t>(enemy_in_slot_.size(), slot + 1));
        enemies_seen += std::exchange(enemy_in_slot_[slot], id) != id ? 1 : 0;
    }
}

void PlayStats::note_telegraphs(const link::View& view) {
    const Ticks now = view.whole_tick();
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        telegraphs_seen += telegraphs_.insert_or_assign(telegraph.id, telegraph.ends).second ? 1 : 0;
    }
    // A horde's docking may last for hours, so those that cannot be seen again are forgotten.
    if (std::abs((now - pruned_at_).count) >= one_second.count) {
        pruned_at_ = now;
        std::erase_if(telegraphs_, [&](const auto& seen) { return seen.second + one_second < now; });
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
