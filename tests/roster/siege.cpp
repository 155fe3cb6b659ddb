#include "tests/roster/siege.hpp"

#include "shared/core/random.hpp"

#include <algorithm>

namespace skerry::test {
namespace {

using world::Tile;

constexpr int tries_for_a_post = 400;
constexpr int tries_for_a_stand = 60;

/// Looks for places from which to fight an enemy that stands at `post`.
struct Scout {
    const world::TileMap& map;
    const enemy::defs::Enemy& quarry;
    Length player_size;
    Random& random;
    Vec2 post;

    bool has_room(Vec2 at) const { return map.fits(at, player_size, world::blocks_player); }
    bool open(Vec2 at) const { return map.fits(at, 0, world::blocks_player); }
    bool crosses(Vec2 to, Tile tile) const { return !map.passes(post, to, 0, world::Barriers{}.with(tile)); }

    Vec2 about_the_post(Length nearest, Length furthest) const {
        const Angle way = random.angle();
        return post + along(way, random.between(nearest, furthest));
    }

    /// Half of the parties stand still, and the others dart a little toward the enemy and back.
    std::vector<Vec2> stand_or_dart(Vec2 at, Length dart) const {
        return random.coin() ? std::vector{at} : std::vector{at, at + with_length(post - at, dart)};
    }

    std::vector<Vec2> at_home() const {
        const Vec2 inland = about_the_post(2 * one_u, 9 * one_u);
        if (map.under(inland) != Tile::home) {
            return {};
        }
        const Vec2 shore = map.furthest(post, inland, 0, world::blocks_walker);
        const Vec2 at = shore + with_length(inland - post, 150);
        return map.under(at) == Tile::home ? stand_or_dart(at, 400) : std::vector<Vec2>{};
    }

    std::vector<Vec2> round_a_pillar() const {
        const Vec2 pillar = world::centre_of(world::tile_of(about_the_post(2 * one_u, 6 * one_u)));
        if (map.under(pillar) != Tile::wall) {
            return {};
        }
        const Length radius = random.between(1000, 3000);
        std::vector<Vec2> stops;
        for (const Vec2 corner : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, -1}, Vec2{-1, 1}}) {
            if (const Vec2 at = pillar + scaled(corner, radius, 1); has_room(at)) {
                stops.push_back(at);
            }
        }
        return stops;
    }

    /// In a gap of up to three tiles between barriers, or a little behind it.
    std::vector<Vec2> in_a_doorway() const {
        const Vec2 at = about_the_post(2 * one_u, 7 * one_u);
        const auto hemmed = [&](Vec2 side) {
            return !open(at + side) &&
                   (!open(at - side) || !open(at - side - side) || !open(at - scaled(side, 3, 1)));
        };
        if (!hemmed({one_u, 0}) && !hemmed({0, one_u})) {
            return {};
        }
        return stand_or_dart(at, -1500);
    }

    std::vector<Vec2> stops_for(Tactic tactic) const {
        const Vec2 at = tactic == Tactic::leash_edge
                            ? about_the_post(quarry.leash_radius - 300, quarry.leash_radius + 2 * one_u)
                            : about_the_post(2 * one_u, 9 * one_u);
        const bool plain = map.passes(post, at, quarry.half_size, world::blocks_walker);
        switch (tactic) {
        case Tactic::home: return at_home();
        case Tactic::round_a_pillar: return round_a_pillar();
        case Tactic::doorway: return in_a_doorway();
        case Tactic::across_water:
            return crosses(at, Tile::water) && map.in_sight(post, at) ? std::vector{at} : std::vector<Vec2>{};
        case Tactic::leash_edge: return plain ? stand_or_dart(at, 2 * one_u) : std::vector<Vec2>{};
        case Tactic::in_the_open: return plain ? std::vector{at} : std::vector<Vec2>{};
        }
        return {};
    }

    std::vector<Vec2> find(Tactic tactic) const {
        for (int tries = 0; tries < tries_for_a_stand; ++tries) {
            if (std::vector<Vec2> stops = stops_for(tactic); !stops.empty() && has_room(stops.front())) {
                return stops;
            }
        }
        return {};
    }
};

std::shared_ptr<const content::Content> with_mightier_players(content::Content content, std::int32_t might) {
    content.tuning.player.rules.strike_damage *= might;
    for (std::size_t i = 0; i < content.player_techniques; ++i) {
        enemy::defs::Technique& technique = content.techniques[i];
        technique.damage *= (might + 1) / 2;
        technique.cooldown = {technique.cooldown.count / might};
    }
    return std::make_shared<const content::Content>(std::move(content));
}

std::vector<Besieger> gather_party(const Scout& scout, Tactic tactic, const std::vector<Vec2>& first) {
    std::vector<Besieger> party;
    for (std::int32_t left = scout.random.between(1, 4); left > 0; --left) {
        // A friend in the open may run off past the leash, which must not heal what the others are fighting.
        const bool runs_off = tactic == Tactic::in_the_open && party.empty() && left > 1;
        std::vector<Vec2> stops = party.empty() ? first : scout.find(tactic);
        stops = stops.empty() ? first : stops;
        Ticks stay{scout.random.between(4, 45)};
        if (const std::vector<Vec2> far = scout.find(Tactic::leash_edge); runs_off && !far.empty()) {
            stops = {stops.front(), far.front(), far.front(), far.front(), far.front()};
            stay = one_second * 2;
        }
        party.push_back({stops, stay, scout.random.below(4) > 0});
    }
    return party;
}

} // namespace

std::optional<Siege> plan_siege(const content::Content& content, const content::Land& land,
                                world::Archetype quarry, Tactic tactic, std::uint64_t seed) {
    Random random{core::mix(core::mix(core::mix(seed, land.id), content.enemy(quarry).id), index_of(tactic))};
    Scout scout{land.map, content.enemy(quarry), content.tuning.player.rules.half_size, random, {}};
    for (int tries = 0; tries < tries_for_a_post; ++tries) {
        const Length x = random.below(std::int64_t{land.map.width()} * one_u);
        scout.post = {x, random.below(std::int64_t{land.map.height()} * one_u)};
        if (!land.map.fits(scout.post, scout.quarry.half_size, world::blocks_walker)) {
            continue;
        }
        if (const std::vector<Vec2> first = scout.find(tactic); !first.empty()) {
            const std::int32_t might = 1 << random.below(5);
            std::vector<Besieger> party = gather_party(scout, tactic, first);
            const std::string description = scout.quarry.id + " on " + land.id + ", " +
                                            std::to_string(party.size()) + " " +
                                            std::string(name_of(tactic)) + ", might " +
                                            std::to_string(might) + ", seed " + std::to_string(seed);
            return Siege{with_mightier_players(content, might),
                         {.seed = seed, .land = land.id},
                         quarry,
                         scout.post,
                         std::move(party),
                         description};
        }
    }
    return std::nullopt;
}

sim::TickInput next_move(const Siege& siege, const sim::Report& seen, const sim::EnemyReport* quarry) {
    sim::TickInput tick;
    if (seen.tick == Ticks{}) {
        tick.commands.emplace_back(sim::Spawn{siege.quarry, siege.post, {}});
        for (std::size_t i = 0; i < siege.party.size(); ++i) {
            tick.commands.emplace_back(
                sim::Join{static_cast<Seat>(i), siege.party[i].stops.front(), siege.party[i].invulnerable});
        }
    }
    for (const sim::PlayerReport& player : seen.players) {
        const Besieger& script = siege.party[index_of(player.seat)];
        Random whim{core::mix(core::mix(siege.setup.seed, seen.tick.count), index_of(player.seat))};
        world::Input input{.view_tick = sim::no_lag,
                           .aim = angle_of((quarry != nullptr ? quarry->at : siege.post) - player.at),
                           .strike = true,
                           .cast = true,
                           .technique =
                               static_cast<world::TechniqueId>(whim.below(siege.content->player_techniques))};
        const Vec2 stop = script.stops[seen.tick.count / script.stay.count % script.stops.size()];
        walk_toward(input, stop - player.at, siege.content->tuning.player.rules.speed);
        tick.inputs.push_back({player.seat, input});
    }
    return tick;
}

} // namespace skerry::test
