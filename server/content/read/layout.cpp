#include "server/content/read/layout.hpp"

#include "server/enemy/defs/read/overlay.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

using world::Tile;
using world::TileAt;

constexpr std::size_t most_rooms = 64;
constexpr std::size_t most_gates = 256;
constexpr std::size_t most_paths = 255;
constexpr Length usual_half_size = 400;

void list_room_keys(Keys& keys, Room& room) {
    keys.required("inside", room.area, Rectangle{},
                  "Its floor, up to but not including x1 and y1. The gate tiles round it are its gates.");
    keys.optional("waves", room.waves, whole(0, 20), "How many waves come before it opens.");
}

constexpr Object<Room> room_notation{"Room", list_room_keys};

/// The tiles just outside a rectangle, without the corners.
std::vector<TileAt> rim_of(world::TileRect area) {
    std::vector<TileAt> rim;
    for (std::int32_t x = area.x0; x < area.x1; ++x) {
        rim.insert(rim.end(), {{x, area.y0 - 1}, {x, area.y1}});
    }
    for (std::int32_t y = area.y0; y < area.y1; ++y) {
        rim.insert(rim.end(), {{area.x0 - 1, y}, {area.x1, y}});
    }
    return rim;
}

std::string_view ground_in_words(const world::TileMap& map, Vec2 at) {
    if (!map.holds(world::tile_of(at))) {
        return "off the map";
    }
    switch (map.under(at)) {
    case Tile::home: return "on home";
    case Tile::water: return "in water";
    default: return "in a wall";
    }
}

} // namespace

void list_layout_keys(Keys& keys, LayoutDraft& draft) {
    keys.optional("area", draft.area, Text{},
                  "Its waves draw on the enemies that list this among their `areas`.");
    keys.optional("patrols", draft.patrols, table_of(list_of(Point{}, 255, 2), most_paths),
                  "Paths by name, each walked from point to point and round again.");
    keys.optional("markers", draft.markers, table_of(Point{}, most_paths),
                  "Places by name, for a behavior's `marker`.");
    keys.optional("rooms", draft.rooms, table_of(room_notation, most_rooms), "Gated rooms by name.");
}

void list_placement_keys(Keys& keys, PlacementDraft& draft) {
    keys.required("id", draft.id, reference, "The enemy.");
    keys.required("at", draft.at, written(Point{}), "Its post.");
    keys.optional("facing", draft.facing, direction(), "0 is +x and 90 is +y.");
    keys.optional("leader", draft.leader, written(whole(0, core::max_living_enemies - 1)),
                  "Its leader's place in this list, from 0.");
    keys.optional("patrol", draft.patrol, reference, "The path that it walks.");
    keys.optional("overlays", draft.overlays, list_of(reference, max_own_overlays + shared_overlays_worn),
                  "Overlays that it is made with, such as an affix.");
}

Vec2 Layout::on_map(const Value& point) const {
    return Point::read(point) + Vec2{corner_.x * one_u, corner_.y * one_u};
}

Vec2 Layout::post(const Value& point, const Enemy* enemy) {
    const Vec2 at = on_map(point);
    const world::Barriers barriers =
        enemy != nullptr && enemy->hover > 0 ? world::blocks_flyer : world::blocks_walker;
    if (barriers.has(land_->map.under(at))) {
        findings_->error(point, fmt::format("this is {}, where no enemy can stand; move it onto floor",
                                            ground_in_words(land_->map, at)));
    } else if (enemy != nullptr && !land_->map.fits(at, enemy->half_size, barriers)) {
        findings_->warn(
            point,
            fmt::format(
                "\"{}\" (half_size {}) does not fit here, so it starts on the nearest spot where it does",
                enemy->id, core::to_u(enemy->half_size)));
    }
    return at;
}

std::optional<std::size_t> Layout::patrol_named(const Value* name) {
    return resolve(name, "patrol", land_->patrols, &PatrolPath::name, *findings_);
}

void Layout::check_markers(const Enemy& enemy, const Value& where) {
    const std::vector<std::string_view> names = names_in(land_->markers, &Marker::name);
    for (const Behavior& behavior : enemy.behaviors) {
        if (!behavior.marker.empty() && std::ranges::find(names, behavior.marker) == names.end()) {
            findings_->warn(where, fmt::format("{} names the marker \"{}\", which is not here; {}",
                                               behavior.source.text(), behavior.marker,
                                               suggestion(behavior.marker, names)));
        }
    }
}

void Layout::add_patrol(const Value& points) {
    const std::size_t errors = findings_->errors();
    PatrolPath path{points.key};
    for (const Value& point : points.items) {
        path.points.push_back(post(point, nullptr));
    }
    for (std::size_t i = 0; i < path.points.size() && findings_->errors() == errors; ++i) {
        const Vec2 next = path.points[(i + 1) % path.points.size()];
        if (!land_->map.passes(path.points[i], next, usual_half_size, world::blocks_walker)) {
            findings_->warn(
                points.items[i],
                "a walker cannot go straight from here to the next point; add a point between them");
        }
    }
    land_->patrols.push_back(std::move(path));
}

void Layout::add_room(const Value& written) {
    Room room = room_notation.read(written, {.name = written.key});
    const world::TileRect own = room.area;
    room.area = {own.x0 + corner_.x, own.y0 + corner_.y, own.x1 + corner_.x, own.y1 + corner_.y};
    if (own.x0 == own.x1 || own.y0 == own.y1 || !land_->map.holds({room.area.x1 - 1, room.area.y1 - 1})) {
        findings_->error(written.at("inside"), "a room must hold at least one tile and lie on the map");
        return;
    }
    for (const TileAt tile : rim_of(room.area)) {
        if (land_->map.at(tile) == Tile::open_gate) {
            room.gates.push_back(tile);
        } else if (!world::blocks_player.has(land_->map.at(tile))) {
            findings_->error(written.at("inside"),
                             fmt::format("the room is open at [{}, {}]; put a wall or a gate there",
                                         tile.x - corner_.x, tile.y - corner_.y));
            return;
        }
    }
    if (room.gates.empty() || room.gates.size() > most_gates) {
        findings_->error(
            written.at("inside"),
            fmt::format("a room needs from 1 to {} gate tiles in the walls round it", most_gates));
    }
    land_->rooms.push_back(std::move(room));
}

void Layout::fill_wave_pool(const Value& rooms) {
    auto& pool = land_->wave_pool;
    for (std::size_t i = 0; i < content_->enemies.size(); ++i) {
        const Enemy& enemy = content_->enemies[i];
        if (enemy.tier != world::Tier::boss &&
            std::ranges::find(enemy.areas, land_->area) != enemy.areas.end()) {
            pool[index_of(enemy.tier)].push_back(static_cast<world::Archetype>(i));
        }
    }
    std::size_t lowest = 0;
    while (lowest < pool.size() && pool[lowest].empty()) {
        ++lowest;
    }
    if (lowest < pool.size()) {
        // A tier that the area lacks draws on the nearest below it, or else on the lowest that there is.
        for (std::size_t tier = 0; tier < pool.size(); ++tier) {
            pool[tier] = pool[tier].empty() ? pool[tier == 0 ? lowest : tier - 1] : pool[tier];
        }
    } else if (findings_->errors() == 0 &&
               std::ranges::any_of(land_->rooms, [](const Room& room) { return room.waves > 0; })) {
        findings_->error(
            rooms,
            fmt::format(
                R"(no enemy has "{}" among its "areas", so waves would be empty; set "area" to one that some have)",
                land_->area));
    }
}

void Layout::add(const LayoutDraft& draft) {
    land_->area = draft.area;
    for (const Value* points : draft.patrols) {
        add_patrol(*points);
    }
    for (const Value* point : draft.markers) {
        land_->markers.push_back({point->key, post(*point, nullptr)});
    }
    for (const Value* room : draft.rooms) {
        add_room(*room);
    }
    if (!draft.rooms.empty()) {
        fill_wave_pool(*draft.rooms.front());
    }
}

std::optional<std::size_t> Layout::leader_of(std::size_t index, const std::vector<PlacementDraft>& drafts) {
    const Value* written = drafts[index].leader;
    if (written == nullptr) {
        return std::nullopt;
    }
    const auto leader = static_cast<std::size_t>(written->number);
    if (leader >= drafts.size() || leader == index) {
        findings_->error(*written, fmt::format("a leader is another enemy of this list, counted from 0 to {}",
                                               drafts.size() - 1));
        return std::nullopt;
    }
    return leader;
}

void Layout::add(const std::vector<PlacementDraft>& drafts,
                 const std::vector<std::optional<world::Archetype>>& archetypes) {
    const std::size_t first = land_->placements.size();
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        const PlacementDraft& draft = drafts[i];
        if (draft.at == nullptr) {
            continue; // Refused, and reported.
        }
        const Enemy* enemy = archetypes[i] ? &content_->enemy(*archetypes[i]) : nullptr;
        const std::optional<std::size_t> leader = leader_of(i, drafts);
        land_->placements.push_back({archetypes[i].value_or(world::Archetype{}), post(*draft.at, enemy),
                                     draft.facing, leader ? std::optional(first + *leader) : std::nullopt,
                                     patrol_named(draft.patrol)});
        if (enemy != nullptr) {
            check_markers(*enemy, *draft.id);
            land_->placements.back().overlays =
                resolve_overlays(draft.overlays, *enemy, *content_, *findings_);
        }
    }
}

} // namespace skerry::content
