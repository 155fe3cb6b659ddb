#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::sim::campaign {
namespace {

/// The player to credit with what an actor did. What a charmed enemy does is its charmer's doing.
ActorId player_behind(const World& world, ActorId actor) {
    const Index i = world.table.find(actor);
    if (i == no_index) {
        return actor;
    }
    const combat::Vitals& vitals = world.enemies.fighters[i].vitals;
    return vitals.statuses.has(world::Status::charm) ? vitals.last_charmer() : ActorId::none;
}

void add_to_score(World& world, ActorId actor, std::int32_t world::Score::* figure, std::int32_t amount) {
    if (const Player* player = find_player(world, actor)) {
        std::int32_t& total = find_member(world, player->seat)->score.*figure;
        total = static_cast<std::int32_t>(std::min<std::int64_t>(std::int64_t{total} + amount, INT32_MAX));
    }
}

} // namespace

void keep_scores(World& world) {
    using world::EventType;
    using world::Score;
    for (const world::Event& event : world.events) {
        switch (event.type) {
        case EventType::damaged:
        case EventType::suffered:
            // Players suffer from statuses too.
            if (world.table.find(event.target) != no_index) {
                add_to_score(world, player_behind(world, event.source), &Score::damage, event.amount);
            }
            break;
        case EventType::died:
            add_to_score(world, player_behind(world, event.source), &Score::kills, 1);
            break;
        case EventType::revived: add_to_score(world, event.source, &Score::revives, 1); break;
        case EventType::downed: add_to_score(world, event.target, &Score::downs, 1); break;
        case EventType::banked:
        case EventType::rewarded:
            add_to_score(world, event.target, &Score::banked, event.amount);
            count_raid(world);
            break;
        default: break;
        }
    }
}

} // namespace skerry::sim::campaign
