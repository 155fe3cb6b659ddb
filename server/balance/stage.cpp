#include "server/balance/stage.hpp"

#include "server/document/findings.hpp"
#include "shared/text/text.hpp"

#include <algorithm>

namespace skerry::balance {
namespace {

/// The open floor round a pack, in tiles. It is as wide as the longest usual leash.
constexpr std::int32_t floor_round_pack = 20;
constexpr Range<Length> approach_distance{4 * one_u, 16 * one_u};
constexpr Length gap_in_pack = 500;
constexpr std::int32_t wave_room_side = 16;

template <typename Item>
Error no_such_id(std::string_view what, std::string_view id, const std::vector<Item>& items) {
    return {"there is no " + std::string(what) + " " + document::in_quotes(id) + "; " +
            document::suggestion(id, document::names_in(items, &Item::id))};
}

/// Makes a square of floor that is all one room, and keeps what else `like` says, such as its pool of waves.
/// Being a room, it makes the players hunt even fauna.
content::Land bare_room(content::Land like, std::int32_t side, std::int32_t waves) {
    like.id = "arena";
    like.map = world::TileMap(side, side, world::Tile::floor);
    like.home = {side * one_u / 2, side * one_u / 2};
    like.departs = false;
    like.rooms = {{.name = "arena", .area = {0, 0, side, side}, .waves = waves}};
    like.props.clear();
    like.patrols.clear();
    like.markers.clear();
    like.spawn_points.clear();
    like.guards.clear();
    like.placements.clear();
    return like;
}

Stage stage_in(content::Land arena, const content::Content& content, std::string name, Length radius) {
    const auto own = std::make_shared<content::Content>(content);
    Stage stage{std::move(name), own, {.land = arena.id}, Stage::Ring{arena.home, radius}};
    own->lands.clear();
    own->lands.push_back(std::move(arena));
    return stage;
}

Result<std::vector<content::Placement>> members_of(const content::Content& content, std::string_view pack) {
    std::vector<content::Placement> members;
    std::optional<std::size_t> leader;
    for (std::size_t from = 0; from <= pack.size();) {
        const std::string_view part = pack.substr(from, pack.find('+', from) - from);
        const std::string_view id = part.substr(0, part.find(':'));
        std::size_t count = 1;
        if (id != part && (!text::read_number(part.substr(id.size() + 1), count) || count == 0)) {
            return Error{"in " + document::in_quotes(part) + ", a count of 1 or more must follow the colon"};
        }
        if (count > max_pack - members.size()) {
            return Error{"a pack has at most " + std::to_string(max_pack) + " enemies"};
        }
        const std::optional<world::Archetype> enemy = content.find_enemy(id);
        if (!enemy) {
            return no_such_id("enemy", id, content.enemies);
        }
        members.insert(members.end(), count, {.enemy = *enemy, .leader = leader});
        if (from == 0 && id == part) {
            leader = 0;
        }
        from += part.size() + 1;
    }
    return members;
}

} // namespace

Result<Stage> pack_stage(const content::Content& content, std::string_view pack) {
    Result<std::vector<content::Placement>> members = members_of(content, pack);
    if (!members) {
        return members.error();
    }
    Length spacing = 0;
    Length noticed_at = 0;
    for (const content::Placement& member : *members) {
        spacing = std::max(spacing, 2 * content.enemy(member.enemy).half_size + gap_in_pack);
        noticed_at = std::max(noticed_at, content.enemy(member.enemy).detection_range);
    }
    std::int32_t columns = 1;
    while (std::cmp_less(columns * columns, members->size())) {
        ++columns;
    }
    const Length width = (columns - 1) * spacing;
    content::Land arena = bare_room(content.lands.front(), 2 * (floor_round_pack + width / one_u + 1), 0);
    for (std::int32_t i = 0; content::Placement & member : *members) {
        member.at = arena.home + Vec2{i % columns * spacing - width / 2, i / columns * spacing - width / 2};
        ++i;
    }
    arena.placements = std::move(*members);
    // The party walks in from beyond the enemies' notice, so that a ranged enemy gets its first shots.
    const Length approach = std::clamp(noticed_at + one_u, approach_distance.min, approach_distance.max);
    return stage_in(std::move(arena), content, std::string(pack), width + std::max(approach, spacing));
}

Result<Stage> wave_stage(const content::Content& content, std::string_view land) {
    const content::Land* found = content.find_land(land);
    if (found == nullptr) {
        return no_such_id("land", land, content.lands);
    }
    if (std::ranges::all_of(found->wave_pool, [](const auto& pool) { return pool.empty(); })) {
        return Error{"the land " + found->id + " has no waves, because no enemy is found in its area"};
    }
    return stage_in(bare_room(*found, wave_room_side, 1), content, "wave of " + found->id,
                    (wave_room_side / 2 - 2) * one_u);
}

Result<Stage> land_stage(std::shared_ptr<const content::Content> content, std::string_view land) {
    if (content->find_land(land) == nullptr) {
        return no_such_id("land", land, content->lands);
    }
    return Stage{"land " + std::string(land), std::move(content), {.land = std::string(land)}};
}

Stage scenario_stage(const scenario::Scenario& scenario, std::string name) {
    Stage stage{std::move(name), scenario.content, scenario.setup};
    for (const scenario::Player& player : scenario.players) {
        stage.starts.push_back(player.at);
    }
    return stage;
}

} // namespace skerry::balance
