#include "server/sim/start.hpp"

#include "server/sim/gear/kit.hpp"

#include <algorithm>
#include <iterator>

namespace skerry::sim {
namespace {

/// Shows `visit` each number of a character. Structs are taken apart by structured bindings, so a new field
/// stops this file compiling until it is carried too.
template <typename Visit>
void each_number(Player& player, Visit visit) {
    const auto each = [&](auto&... numbers) { (visit(numbers), ...); };
    auto& [seat, id, present, invulnerable, bodiless, motion, vitals, luck, knocked_down_until, floored_since,
           wakes_at, revived_for, view_tick, dodges, may_cast_at, technique_ready_at, loadout, hand, harvest,
           haul, ready] = player;
    SKERRY_ASSERT(!harvest); // A departure ends it, and empties the hand.
    each(seat, id, present, invulnerable, bodiless, luck.state, knocked_down_until.count, floored_since.count,
         wakes_at.count, revived_for.count, view_tick.count, dodges.min.count, dodges.max.count,
         may_cast_at.count, haul, ready);
    for (Ticks& ready_at : technique_ready_at) {
        each(ready_at.count);
    }
    for (std::uint64_t& word : loadout.words) {
        each(word);
    }
    auto& [at, facing, dodge_direction, dodge_left, dodge_cooldown, strike_cooldown] = motion;
    each(at.x, at.y, facing.turns, dodge_direction.turns, dodge_left.count, dodge_cooldown.count,
         strike_cooldown.count);
    auto& [hp, max_hp, statuses, venom_per_second, afflictions] = vitals;
    each(hp, max_hp, statuses.bits, venom_per_second);
    for (auto& [since, until, source] : afflictions) {
        each(since.count, until.count, source);
    }
}

Character character_of(Player player) {
    Character character;
    each_number(player, [&](auto number) { character.push_back(static_cast<std::int64_t>(number)); });
    return character;
}

std::optional<Player> player_of(const Character& character, const world::TileMap& map) {
    Player player;
    if (character.size() != character_of(player).size()) {
        return std::nullopt;
    }
    auto next = character.begin();
    each_number(player, [&]<typename Number>(Number& number) { number = static_cast<Number>(*next++); });
    const bool possible = index_of(player.seat) < core::max_seats && player.vitals.max_hp > 0 &&
                          map.fits(player.motion.at, 0, world::blocks_player);
    return possible ? std::optional(player) : std::nullopt;
}

std::vector<Vec2> harvested_nodes(const land::Docking& docking) {
    std::vector<Vec2> places;
    for (std::size_t i = 0; i < docking.prop_hits_left.size(); ++i) {
        if (docking.prop_hits_left[i] == 0) {
            places.push_back(docking.land->props[i].at);
        }
    }
    return places;
}

} // namespace

Start start_of(const World& world) {
    const land::Docking& docking = world.docking;
    SKERRY_ASSERT(docking.docked_at == world.now);
    Start start{.setup = {docking.seed, docking.cycle, docking.difficulty, docking.only_land,
                          harvested_nodes(docking), docking.bank, world.campaign.progress,
                          world.campaign.kept_back},
                .tick = world.now,
                .epoch = world.epoch,
                .first_actor = static_cast<ActorId>(world.table.end() - world.enemies.spawns.count()),
                .next_attack = world.fight.next_attack_id,
                .next_drop = docking.next_drop_id,
                .members = world.campaign.members,
                .proposal = world.campaign.proposal,
                .last_docking = world.campaign.last_docking};
    if (docking.last_shares) {
        start.last_shares.emplace(docking.last_shares->begin(), docking.last_shares->end());
    }
    std::ranges::transform(world.players, std::back_inserter(start.characters), character_of);
    return start;
}

const std::shared_ptr<const content::Content>& content_of(const World& world) {
    return world.content;
}

Result<WorldPtr> restore_world(std::shared_ptr<const content::Content> content, const Start& start) {
    WorldPtr world = make_world(std::move(content), start.setup);
    if (start.tick == Ticks{}) {
        return world;
    }
    // The land docks again as it did at the end of that tick.
    world->now = start.tick;
    world->epoch = start.epoch - 1;
    world->table = ActorTable(start.first_actor);
    world->fight.next_attack_id = start.next_attack;
    world->docking.next_drop_id = start.next_drop;
    if (start.last_shares) {
        land::Shares& shares = world->docking.last_shares.emplace();
        std::copy_n(start.last_shares->begin(), std::min(shares.size(), start.last_shares->size()),
                    shares.begin());
    }
    land::dock(*world, start.setup.harvested);
    tidy_enemies(*world);

    for (const Character& character : start.characters) {
        const std::optional<Player> player = player_of(character, world->map);
        if (!player || (!world->players.empty() && player->seat <= world->players.back().seat)) {
            return Error{"a player's character is impossible, or stands where nobody can"};
        }
        gear::fit(*world, world->players.emplace_back(*player));
    }
    world->campaign.members = start.members;
    world->campaign.proposal = start.proposal;
    world->campaign.last_docking = start.last_docking;
    const std::string broken = broken_invariant(*world);
    if (!broken.empty()) {
        return Error{broken};
    }
    return world;
}

} // namespace skerry::sim
