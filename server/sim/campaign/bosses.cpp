#include "server/sim/world.hpp"

#include <algorithm>
#include <bit>

// A boss's reward goes straight to the bank, on the tick on which it is claimed and the chapter ends. Were it
// carried home in several hauls, a restart between two of them would have to lose a part or pay it twice.

namespace skerry::sim::campaign {
namespace {

void note_blow(World& world, ActorId boss, ActorId opponent) {
    const Player* player = boss_with(world, boss) == nullptr ? nullptr : find_player(world, opponent);
    if (player == nullptr) {
        return;
    }
    std::vector<BossFight>& fights = world.campaign.boss_fights;
    const auto found = std::ranges::find(fights, boss, &BossFight::boss);
    (found == fights.end() ? fights.emplace_back(BossFight{boss}) : *found).fighters |= only(player->seat);
    world.campaign.boss_fought_until = world.now + world.content->campaign.clock.lull;
}

/// Those who exchanged blows with it, and those who are there, who may have revived friends or held off its
/// minions. Failing any, it is the whole party.
SeatSet take_fighters(World& world, const defs::Enemy& kind, const world::Event& death) {
    std::vector<BossFight>& fights = world.campaign.boss_fights;
    SeatSet fighters = 0;
    if (const auto found = std::ranges::find(fights, death.target, &BossFight::boss); found != fights.end()) {
        fighters = found->fighters;
        fights.erase(found);
    }
    SeatSet everyone = 0;
    for (const Player& player : world.players) {
        const bool there = player.present && !at_home(world, player.motion.at) &&
                           within(player.motion.at, death.at, kind.leash_radius);
        fighters |= there ? only(player.seat) : 0;
        everyone |= only(player.seat);
    }
    return fighters == 0 ? everyone : fighters;
}

void pay_reward(World& world, const defs::Enemy& kind, ActorId boss, SeatSet fighters) {
    land::Docking& docking = world.docking;
    std::int32_t left = 0;
    for (const defs::DropChance& line : kind.drops) {
        if (line.kind == world::DropKind::haul && docking.random.chance(line.chance)) {
            left += enrich(world, docking.random.in(line.amount));
        }
    }
    // It is shared out, since nothing scales with the size of the party. Still, nobody gets nothing.
    std::int32_t waiting = std::popcount(fighters);
    left = left == 0 ? 0 : std::max(left, waiting);
    for (const Player& player : world.players) {
        if (left > 0 && (fighters & only(player.seat)) != 0) {
            const std::int32_t share = left / waiting--;
            left -= share;
            land::credit(world, player.seat, share);
            world.emit({world::EventType::rewarded, boss, player.id, player.motion.at, share,
                        world::detail_of(player.seat)});
        }
    }
}

void defeat(World& world, const defs::Enemy& kind, const world::Event& death) {
    const content::Content& content = *world.content;
    Progress& progress = world.campaign.progress;
    const SeatSet fighters = take_fighters(world, kind, death);
    const std::int32_t rewards = std::max(bosses_on(content, *world.docking.land, kind.id), 1);
    if (fighters != 0 && std::ranges::count(progress.claimed, kind.id) < rewards) {
        progress.claimed.push_back(kind.id);
        pay_reward(world, kind, death.target, fighters);
    }
    const content::Chapter* chapter = chapter_at(content, stage_of(content, progress));
    if (chapter != nullptr && chapter->boss == kind.id && !won_here(world) &&
        ends_chapter(world, *world.docking.land)) {
        finish_chapter(world);
    }
}

} // namespace

const defs::Enemy* boss_with(const World& world, ActorId id) {
    const Index i = world.table.find(id);
    return i != no_index && world.enemies.kinds[i]->tier == world::Tier::boss &&
                   world.enemies.fighters[i].origin.drops
               ? &world.content->enemy(world.enemies.tags[i].archetype)
               : nullptr;
}

void watch_bosses(World& world) {
    using enum world::EventType;
    // Rewards add events, which moves the ones before them.
    for (std::size_t i = 0, count = world.events.size(); i < count; ++i) {
        const world::Event event = world.events[i];
        if (event.type == damaged || event.type == suffered || event.type == blocked) {
            note_blow(world, event.target, event.source);
        } else if (event.type == telegraph || event.type == hit || event.type == dodged) {
            note_blow(world, event.source, event.target);
        } else if (const defs::Enemy* boss = event.type == died ? boss_with(world, event.target) : nullptr) {
            defeat(world, *boss, event);
        }
    }
}

bool boss_is_fought(const World& world) {
    return world.now < world.campaign.boss_fought_until;
}

bool reward_is_left(const World& world) {
    const content::Land& land = *world.docking.land;
    return std::ranges::any_of(land.placements, [&](const content::Placement& placement) {
        const defs::Enemy& kind = world.content->enemy(placement.enemy);
        return kind.tier == world::Tier::boss &&
               std::ranges::count(world.campaign.progress.claimed, kind.id) <
                   bosses_on(*world.content, land, kind.id);
    });
}

} // namespace skerry::sim::campaign
