#pragma once

#include "server/content/read/tiled/kit.hpp"
#include "shared/world/tile_map.hpp"

#include <array>

// What a Tiled map shows, once its groups, offsets, tilesets, templates and rotations have been worked out.
// Positions are in tiles from the map's origin.

namespace skerry::content::tiled {

/// The classes of tile, and the character of each in a land's `map`.
constexpr auto tile_classes = std::to_array<std::string_view>(
    {"floor", "wall", "water", "gate", "node_shore", "node_mid", "node_deep", "box", "dock"});
constexpr std::string_view tile_glyphs = ".#~+123BD";
/// A land file has no such character: the tile is floor, and its row is the land's `dock`.
constexpr char dock_glyph = 'D';
constexpr char no_glyph = ' ';

/// `no_glyph` if it is no class of tile.
char glyph_of(std::string_view tile_class);

/// A rectangle of tiles, to be laid over those before it.
struct Patch {
    Value blame;
    world::TileRect area;
    std::string glyphs; ///< Row by row.
};

enum class Outline : std::uint8_t { point, rectangle, round, path };

struct DrawnObject {
    Value blame;
    std::int32_t id = 0;
    std::string_view name;
    std::string_view kind; ///< Its class.
    Outline outline{};
    Spot centre;
    std::vector<Spot> points;      ///< A rectangle's corners, or a path's points.
    std::optional<double> heading; ///< In degrees; absent unless it has been turned or flipped.
    /// Its tile, its template's object and itself, as far as it has them. Later properties replace earlier.
    std::vector<Foreign> holders;
};

/// What a layer's contents are measured against.
struct Setting {
    Value blame; ///< The layer.
    Spot offset; ///< In pixels, with those of its groups.
    Spot tile_size;
    Tilesets* tilesets;
    Kit* kit;
};

struct Drawing {
    std::vector<Patch> patches;
    std::vector<DrawnObject> objects;
};

/// The drawing refers to the map and the kit, which must outlive it.
Drawing read_drawing(const Foreign& map, Kit& kit);

/// Absent for a note, and for an object whose fault has been reported.
std::optional<DrawnObject> read_object(const Foreign& written, const Setting& setting);

/// The tiles that an upright rectangle mostly covers, or the one that a point is in.
Result<world::TileRect> tiles_under(const DrawnObject& object);

} // namespace skerry::content::tiled
