#include "server/content/gear.hpp"

#include <algorithm>

namespace skerry::content {
namespace {

constexpr Length building_half_size = 800;
constexpr Length buildings_apart = 3 * one_u;
/// Newcomers should not appear inside a building.
constexpr Length clear_of_start = 2 * one_u;
constexpr Length furthest_site = 12 * one_u;
constexpr Length chain_half_width = 120;

bool has_room_to_build(const world::TileMap& map, Vec2 at, const std::vector<std::optional<Vec2>>& taken) {
    // A building is under two tiles wide, so these nine points meet every tile that it covers.
    for (const Length y : {-building_half_size, 0, building_half_size}) {
        for (const Length x : {-building_half_size, 0, building_half_size}) {
            if (map.under(at + Vec2{x, y}) != world::Tile::home) {
                return false;
            }
        }
    }
    return std::ranges::none_of(taken, [&](const std::optional<Vec2>& other) {
        return other && within(at, *other, buildings_apart);
    });
}

std::optional<Vec2> nearest_site(const world::TileMap& map, Vec2 wanted, Vec2 start,
                                 const std::vector<std::optional<Vec2>>& taken) {
    std::optional<Vec2> best;
    for (Length y = -furthest_site; y <= furthest_site; y += one_u / 2) {
        for (Length x = -furthest_site; x <= furthest_site; x += one_u / 2) {
            const Vec2 at = start + Vec2{x, y};
            if ((!best || length(at - wanted) < length(*best - wanted)) &&
                !within(at, start, clear_of_start) && has_room_to_build(map, at, taken)) {
                best = at;
            }
        }
    }
    return best;
}

} // namespace

std::vector<PurchaseId> PurchaseSet::list() const {
    std::vector<PurchaseId> ids;
    for (std::size_t i = 0; i < max_purchases; ++i) {
        if (const auto id = static_cast<PurchaseId>(i); has(id)) {
            ids.push_back(id);
        }
    }
    return ids;
}

world::Shape Power::shape(Vec2 at, Angle facing) const {
    switch (kind) {
    case PowerKind::line:
    case PowerKind::shot: return {.origin = at, .facing = facing, .reach = radius, .travel = reach};
    case PowerKind::chain:
        return {.origin = at, .facing = facing, .reach = chain_half_width, .travel = reach};
    case PowerKind::arc:
        if (half_angle != core::half_turn) {
            return {world::ShapeKind::arc, at, facing, reach, 0, half_angle};
        }
        break;
    case PowerKind::lob: break;
    }
    return {.origin = at, .facing = facing, .reach = reach};
}

std::vector<std::optional<Vec2>> building_sites(const std::vector<Building>& buildings,
                                                const world::TileMap& map, Vec2 start) {
    std::vector<std::optional<Vec2>> sites(buildings.size());
    // Those that fit go first, so that one which must move does not displace another.
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (const Vec2 wanted = start + buildings[i].offset; has_room_to_build(map, wanted, sites)) {
            sites[i] = wanted;
        }
    }
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (!sites[i]) {
            sites[i] = nearest_site(map, start + buildings[i].offset, start, sites);
        }
    }
    return sites;
}

} // namespace skerry::content
