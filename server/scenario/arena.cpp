#include "server/scenario/file.hpp"

#include "server/content/read/library.hpp"
#include "server/enemy/defs/read/readers.hpp"

#include <optional>
#include <span>

namespace skerry::scenario {
namespace {

using document::Keys;
using document::Value;
using world::Tile;

constexpr std::size_t most_rectangles = 4096;

struct Size {
    static document::Form form() {
        return document::tuple_form("[width, height]", 2, document::whole(1, world::max_map_size).form());
    }
    static world::TileAt read(const Value& value) { return world::tile_of(document::Point::read(value)); }
};

struct PropDraft {
    world::PropEntry prop;
    const Value* at = nullptr;
};

void list_prop_keys(Keys& keys, PropDraft& draft) {
    keys.optional("kind", draft.prop.kind, document::Word<world::PropKind>{}, "What it is.");
    keys.required("at", draft.at, document::written(document::Point{}), "Where it stands.");
    keys.optional("band", draft.prop.band, document::Word<world::Band>{}, "Decides a node's yield.");
}

struct ArenaDraft {
    world::TileAt size;
    std::vector<world::TileRect> walls;
    std::vector<world::TileRect> water;
    std::vector<world::TileRect> home;
    std::vector<world::TileRect> gates;
    std::vector<PropDraft> props;
    std::vector<enemy::defs::DropChance> box_drops;
    content::LayoutDraft layout;
};

void list_arena_keys(Keys& keys, ArenaDraft& draft) {
    const auto rectangles = document::list_of(document::Rectangle{}, most_rectangles);
    keys.required("size", draft.size, Size{}, "It is floor from (0, 0) to here, and walled all round.");
    keys.optional("home", draft.home, rectangles, "Rectangles of home.");
    keys.optional("water", draft.water, rectangles, "Rectangles of water, laid over those.");
    keys.optional("walls", draft.walls, rectangles, "Rectangles of wall, laid over those.");
    keys.optional("gates", draft.gates, rectangles, "Rectangles of gate, laid over those.");
    keys.optional("props", draft.props,
                  document::list_of(document::Object<PropDraft>{"Prop", list_prop_keys}, 4096),
                  "Nodes and boxes.");
    keys.optional("box_drops", draft.box_drops, enemy::defs::drop_table(), "What a broken box may leave.");
    list_layout_keys(keys, draft.layout);
}

constexpr document::Object<ArenaDraft> arena_notation{"Arena", list_arena_keys};

world::TileMap map_of(const ArenaDraft& draft) {
    world::TileMap map(draft.size.x, draft.size.y, Tile::floor);
    for (const auto& [areas, tile] :
         {std::pair(&draft.home, Tile::home), std::pair(&draft.water, Tile::water),
          std::pair(&draft.walls, Tile::wall), std::pair(&draft.gates, Tile::open_gate)}) {
        map.fill(*areas, tile);
    }
    return map;
}

void warn_of_empty_rectangles(const Value& arena, document::Findings& findings) {
    for (const std::string_view key : {"home", "water", "walls", "gates"}) {
        const Value* list = arena.find(key);
        for (const Value& written : list != nullptr ? std::span(list->items) : std::span<const Value>()) {
            const auto area =
                written.refused() ? std::nullopt : std::optional(document::Rectangle::read(written));
            if (area && (area->x0 == area->x1 || area->y0 == area->y1)) {
                findings.warn(written, "this covers no tile: a rectangle stops short of x1 and y1");
            }
        }
    }
}

/// The home tile nearest to the middle of the first home rectangle. With no home, any ground will do.
Vec2 starting_place(const ArenaDraft& draft, const world::TileMap& map) {
    const world::TileRect area =
        draft.home.empty() ? world::TileRect{0, 0, map.width(), map.height()} : draft.home.front();
    const Vec2 middle = world::centre_of({(area.x0 + area.x1) / 2, (area.y0 + area.y1) / 2});
    const auto unfitness = [&](Vec2 at) {
        return std::tuple(world::blocks_player.has(map.under(at)), map.under(at) != Tile::home,
                          dot(at - middle, at - middle));
    };
    Vec2 best = middle;
    auto least = unfitness(best);
    for (std::int32_t y = 0; y < map.height(); ++y) {
        for (std::int32_t x = 0; x < map.width(); ++x) {
            if (const auto here = unfitness(world::centre_of({x, y})); here < least) {
                least = here;
                best = world::centre_of({x, y});
            }
        }
    }
    return best;
}

} // namespace

document::Form arena_form() {
    return arena_notation.form();
}

content::Land read_arena(const Value& checked, const content::Content& content,
                         document::Findings& findings) {
    const ArenaDraft draft = arena_notation.read(checked);
    content::Land land{
        .id = "arena", .name = "Arena", .source = checked.source(), .map = map_of(draft), .departs = false};
    warn_of_empty_rectangles(checked, findings);
    land.home = starting_place(draft, land.map);
    land.box_drops = draft.box_drops;
    if (world::blocks_player.has(land.map.under(land.home))) {
        findings.error(checked, "the arena has no ground to stand on; leave some floor");
    }
    content::Layout layout(land, {}, content, findings);
    layout.add(draft.layout);
    for (const PropDraft& prop : draft.props) {
        land.props.push_back({prop.prop.kind, layout.post(*prop.at, nullptr), prop.prop.band});
    }
    dress_props(land, {}, checked, content, findings);
    return land;
}

} // namespace skerry::scenario
