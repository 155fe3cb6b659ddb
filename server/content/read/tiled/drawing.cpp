#include "server/content/read/tiled/drawing.hpp"

#include "server/content/read/tiled/gids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace skerry::content::tiled {
namespace {

/// How far from the origin a layer or a chunk may lie, in tiles. Sums of such figures stay within 32 bits.
constexpr std::int32_t farthest_tile = 1'000'000;

Result<char> glyph_of_gid(std::uint32_t gid, const Setting& setting) {
    const Result<Tile> tile = setting.tilesets->find(gid);
    if (!tile) {
        return tile.error();
    }
    const std::string_view kind =
        tile->written != nullptr ? class_of(Foreign(*tile->written, setting.kit->findings())) : "";
    if (const char glyph = glyph_of(kind); glyph != no_glyph) {
        return glyph;
    }
    return Error{fmt::format("tile {} of the tileset \"{}\" has {}, which is no kind of ground; {}. Put "
                             "objects on an object layer, "
                             "and give a layer of decoration the bool property \"ignore\"",
                             tile->id, tile->tileset->name,
                             kind.empty() ? "an empty class" : fmt::format("the class \"{}\"", excerpt(kind)),
                             suggestion(kind, tile_classes))};
}

/// `part` is a whole layer, or one chunk of an infinite map's.
Result<Patch> read_patch(const Foreign& part, std::string_view compression, world::TileAt shift,
                         const Setting& setting) {
    const std::int32_t x = shift.x + part.whole("x", -farthest_tile, farthest_tile, 0);
    const std::int32_t y = shift.y + part.whole("y", -farthest_tile, farthest_tile, 0);
    const std::int32_t width = part.whole("width", 1, world::max_map_size);
    const std::int32_t height = part.whole("height", 1, world::max_map_size);
    const std::size_t count = static_cast<std::size_t>(width) * height;
    if (!setting.kit->spend(count, setting.blame)) {
        return Error{"there is no room for its tiles"};
    }
    const Result<std::vector<std::uint32_t>> gids = read_gids(part.value().at("data"), compression, count);
    if (!gids) {
        return gids.error();
    }
    Patch patch{setting.blame, {x, y, x + width, y + height}};
    std::map<std::uint32_t, char> known{{0, no_glyph}};
    for (const std::uint32_t flipped : *gids) {
        const auto [found, is_new] = known.try_emplace(flipped & ~flip_bits);
        if (is_new) {
            const Result<char> glyph = glyph_of_gid(flipped, setting);
            if (!glyph) {
                const auto index = static_cast<std::int32_t>(patch.glyphs.size());
                return Error{fmt::format("at [{}, {}], {}", x + index % width, y + index / width,
                                         glyph.error().message)};
            }
            found->second = *glyph;
        }
        patch.glyphs += found->second;
    }
    return patch;
}

void add_tile_layer(const Foreign& layer, const Setting& setting, Drawing& drawing) {
    Findings& findings = setting.kit->findings();
    const Spot shift{setting.offset.x / setting.tile_size.x, setting.offset.y / setting.tile_size.y};
    if (shift.x != std::round(shift.x) || shift.y != std::round(shift.y) ||
        std::max(std::abs(shift.x), std::abs(shift.y)) > farthest_tile) {
        findings.error(setting.blame,
                       fmt::format("it is offset by {}, {} pixels, so its tiles are off the grid; "
                                   "set its offset, and those of its groups, to 0",
                                   setting.offset.x, setting.offset.y));
        return;
    }
    const world::TileAt by{static_cast<std::int32_t>(shift.x), static_cast<std::int32_t>(shift.y)};
    for (const Value& part : layer.has("chunks") ? layer.list("chunks") : std::span(&layer.value(), 1)) {
        Result<Patch> patch = read_patch(Foreign(part, findings), layer.text("compression"), by, setting);
        if (!patch) {
            findings.error(setting.blame, patch.error().message);
            return;
        }
        drawing.patches.push_back(std::move(*patch));
    }
}

bool is_ignored(const Foreign& layer, Findings& findings) {
    return layer.text("type") == "imagelayer" ||
           std::ranges::any_of(layer.list("properties"), [&](const Value& written) {
               const Foreign property(written, findings);
               return property.text("name") == "ignore" && property.flag("value");
           });
}

void add_layers(const Foreign& group, const Value& map, const Setting& outer, Drawing& drawing) {
    Findings& findings = outer.kit->findings();
    for (const Value& written : group.list("layers")) {
        const Foreign layer(written, findings);
        Setting setting = outer;
        setting.blame = named(written, map, fmt::format("layer \"{}\"", excerpt(layer.text("name"))));
        setting.offset = {outer.offset.x + layer.number("offsetx"), outer.offset.y + layer.number("offsety")};
        const std::string_view type = layer.text("type");
        if (is_ignored(layer, findings)) {
            continue;
        }
        if (!layer.flag("visible", true)) {
            findings.warn(setting.blame,
                          "it is hidden, so it is left out of the land; show it, or give it the "
                          "bool property \"ignore\"");
        } else if (type == "group") {
            add_layers(layer, map, setting, drawing);
        } else if (type == "tilelayer") {
            add_tile_layer(layer, setting, drawing);
        } else if (type == "objectgroup") {
            for (const Value& item : layer.list("objects")) {
                if (std::optional<DrawnObject> object = read_object(Foreign(item, findings), setting)) {
                    drawing.objects.push_back(std::move(*object));
                }
            }
        } else {
            findings.warn(setting.blame,
                          fmt::format("a layer of the type \"{}\" is left out of the land", excerpt(type)));
        }
    }
}

} // namespace

char glyph_of(std::string_view tile_class) {
    const std::size_t index = std::ranges::find(tile_classes, tile_class) - tile_classes.begin();
    return index < tile_glyphs.size() ? tile_glyphs[index] : no_glyph;
}

Drawing read_drawing(const Foreign& map, Kit& kit) {
    constexpr std::int32_t largest_tile = 65'536;
    Tilesets tilesets(map.list("tilesets"), kit);
    const Spot tile_size{static_cast<double>(map.whole("tilewidth", 1, largest_tile)),
                         static_cast<double>(map.whole("tileheight", 1, largest_tile))};
    Drawing drawing;
    add_layers(map, map.value(), {.tile_size = tile_size, .tilesets = &tilesets, .kit = &kit}, drawing);
    return drawing;
}

} // namespace skerry::content::tiled
