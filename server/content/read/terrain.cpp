#include "server/content/read/library.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

using world::Tile;
using world::TileAt;
using world::TileMap;

constexpr std::size_t most_props = 4096;

struct Legend {
    std::string_view glyphs;
    std::string_view in_words;
    Tile ground;
};

constexpr Legend home_legend{".#~", ". home, # wall, ~ water", Tile::home};
constexpr Legend land_legend{
    ".#~+123B", ". floor, # wall, ~ water, + gate, 1 2 3 a node of the shore, mid or deep band, B box",
    Tile::floor};

Tile tile_for(char glyph, const Legend& legend) {
    switch (glyph) {
    case '#': return Tile::wall;
    case '~': return Tile::water;
    case '+': return Tile::open_gate;
    default: return legend.ground;
    }
}

std::optional<TileMap> read_rows(const std::vector<const Value*>& rows, const Legend& legend,
                                 Findings& findings) {
    if (rows.empty()) {
        return std::nullopt;
    }
    const std::size_t errors = findings.errors();
    TileMap map(static_cast<std::int32_t>(rows.front()->text.size()), static_cast<std::int32_t>(rows.size()),
                Tile::water);
    for (std::int32_t y = 0; y < map.height(); ++y) {
        const Value& row = *rows[y];
        if (const std::size_t odd = row.text.find_first_not_of(legend.glyphs); odd != std::string::npos) {
            findings.error(row,
                           fmt::format("the character at x = {} is no tile; use {}", odd, legend.in_words));
        } else if (row.text.size() != rows.front()->text.size()) {
            findings.error(row, fmt::format("this row has {} tiles and the first has {}; make them equal",
                                            row.text.size(), map.width()));
        } else {
            for (std::int32_t x = 0; x < map.width(); ++x) {
                map.set({x, y}, tile_for(row.text[x], legend));
            }
        }
    }
    return findings.errors() == errors ? std::optional(std::move(map)) : std::nullopt;
}

std::vector<world::PropEntry> props_in(const std::vector<const Value*>& rows, TileAt corner) {
    std::vector<world::PropEntry> props;
    for (std::int32_t y = 0; std::cmp_less(y, rows.size()); ++y) {
        for (std::int32_t x = 0; std::cmp_less(x, rows[y]->text.size()); ++x) {
            const char glyph = rows[y]->text[x];
            const Vec2 at = world::centre_of({corner.x + x, corner.y + y});
            if (glyph == 'B') {
                props.push_back({world::PropKind::box, at});
            } else if (glyph >= '1' && glyph <= '3') {
                props.push_back({world::PropKind::node, at, static_cast<world::Band>(glyph - '1')});
            }
        }
    }
    return props;
}

void paste(const TileMap& part, TileAt corner, TileMap& whole) {
    for (std::int32_t y = 0; y < part.height(); ++y) {
        for (std::int32_t x = 0; x < part.width(); ++x) {
            whole.set({corner.x + x, corner.y + y}, part.at({x, y}));
        }
    }
}

struct HomeDraft {
    std::vector<const Value*> rows;
    Vec2 start;
    std::int32_t dock = 0;
};

void list_home_keys(Keys& keys, HomeDraft& draft) {
    keys.required("map", draft.rows, map_rows(), "Rows of tiles from y = 0: `.` home, `#` wall, `~` water.");
    keys.required("start", draft.start, Point{}, "Where newcomers start.");
    keys.required("dock", draft.dock, whole(0, world::max_map_size - 1),
                  "The row of the east edge that each land's dock meets.");
}

constexpr Object<HomeDraft> home_notation{"Home", list_home_keys};

} // namespace

Several<Written<Text>> map_rows() {
    return list_of(written(Text{world::max_map_size}), world::max_map_size, 1);
}

FileKind home_file() {
    return {"home", "home.json", file_form(home_notation.form())};
}

std::optional<Home> read_home(const Value& checked, Findings& findings) {
    const HomeDraft draft = home_notation.read(checked);
    std::optional<TileMap> map = read_rows(draft.rows, home_legend, findings);
    if (!map || checked.refused()) {
        return std::nullopt;
    }
    // A party spreads out about the start, and the largest player needs a whole tile.
    if (!map->fits(draft.start, one_u / 2, world::blocks_player)) {
        findings.error(checked.at("start"), "a player cannot stand here; move it well inside the home tiles");
        return std::nullopt;
    }
    if (!WalkableFrom(*map, draft.start).reaches({map->width() - 1, draft.dock})) {
        findings.error(checked.at("dock"), "players cannot walk from the start to the last tile of this row");
        return std::nullopt;
    }
    return Home{std::move(*map), draft.start, draft.dock};
}

std::optional<Terrain> join_to_home(const Home& home, const std::vector<const Value*>& rows,
                                    std::int32_t dock, const Value& land, Findings& findings) {
    const std::optional<TileMap> own = read_rows(rows, land_legend, findings);
    if (!own || land.find("dock") == nullptr) {
        return std::nullopt;
    }
    if (own->at({0, dock}) != Tile::floor) {
        findings.error(
            land.at("dock"),
            "the first tile of this row must be floor, for players to cross to; rows count from 0");
        return std::nullopt;
    }
    const TileAt home_corner{0, std::max(dock - home.dock, 0)};
    const TileAt corner{home.map.width(), std::max(home.dock - dock, 0)};
    const std::int32_t width = corner.x + own->width();
    const std::int32_t height = std::max(home_corner.y + home.map.height(), corner.y + own->height());
    if (std::max(width, height) > world::max_map_size) {
        findings.error(land.at("map"), fmt::format("with home the map is {0} by {1}; the limit is {2} by {2}",
                                                   width, height, world::max_map_size));
        return std::nullopt;
    }
    Terrain terrain{TileMap(width, height, Tile::water), home.start + Vec2{0, home_corner.y * one_u}, corner,
                    props_in(rows, corner)};
    if (terrain.props.size() > most_props) {
        findings.error(land.at("map"), fmt::format("a land may have at most {} nodes and boxes", most_props));
        return std::nullopt;
    }
    paste(home.map, home_corner, terrain.map);
    paste(*own, corner, terrain.map);
    return terrain;
}

WalkableFrom::WalkableFrom(const TileMap& map, Vec2 start) : map_(&map), reached_(map.tiles().size()) {
    std::vector<TileAt> frontier{world::tile_of(start)};
    while (!frontier.empty()) {
        const TileAt tile = frontier.back();
        frontier.pop_back();
        if (!world::blocks_player.has(map.at(tile)) && !reaches(tile)) {
            reached_[tile.y * map.width() + tile.x] = true;
            frontier.insert(
                frontier.end(),
                {{tile.x + 1, tile.y}, {tile.x - 1, tile.y}, {tile.x, tile.y + 1}, {tile.x, tile.y - 1}});
        }
    }
}

bool WalkableFrom::reaches(TileAt tile) const {
    return map_->holds(tile) && reached_[tile.y * map_->width() + tile.x];
}

} // namespace skerry::content
