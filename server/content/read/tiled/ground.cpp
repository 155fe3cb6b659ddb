#include "server/content/read/tiled/ground.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry::content::tiled {
namespace {

using world::TileAt;
using world::TileRect;

std::size_t tiles_in(TileRect area) {
    return static_cast<std::size_t>(area.x1 - area.x0) * (area.y1 - area.y0);
}

/// Calls `visit` for each tile of the patch that is not empty, for as long as it gives true.
template <typename Visit>
void for_each_tile(const Patch& patch, Visit visit) {
    const std::int32_t width = patch.area.x1 - patch.area.x0;
    for (std::int32_t i = 0; std::cmp_less(i, patch.glyphs.size()); ++i) {
        const char glyph = patch.glyphs[i];
        if (glyph != no_glyph &&
            !visit(TileAt{patch.area.x0 + i % width, patch.area.y0 + i / width}, glyph)) {
            return;
        }
    }
}

void add_object_patches(Drawing& drawing, Kit& kit) {
    for (const DrawnObject& object : drawing.objects) {
        const char glyph = glyph_of(object.kind);
        if (glyph == no_glyph) {
            continue;
        }
        const Result<TileRect> area = tiles_under(object);
        if (!area) {
            kit.findings().error(object.blame, area.error().message);
        } else if (kit.spend(tiles_in(*area), object.blame)) {
            drawing.patches.push_back({object.blame, *area, std::string(tiles_in(*area), glyph)});
        }
    }
}

TileRect extent_of(const std::vector<Patch>& patches) {
    std::optional<TileRect> extent;
    for (const Patch& patch : patches) {
        for_each_tile(patch, [&](TileAt at, char /*glyph*/) {
            const TileRect was = extent.value_or(TileRect{at.x, at.y, at.x, at.y});
            extent = {std::min(was.x0, at.x), std::min(was.y0, at.y), std::max(was.x1, at.x + 1),
                      std::max(was.y1, at.y + 1)};
            return true;
        });
    }
    return extent.value_or(TileRect{0, 0, 1, 1});
}

void paint(const Patch& patch, Ground& ground, Findings& findings) {
    const TileRect area = ground.area;
    for_each_tile(patch, [&](TileAt at, char glyph) {
        if (!area.holds(at)) {
            findings.error(patch.blame,
                           fmt::format("its tile at [{}, {}] is outside the map; move it, or use "
                                       "Map > Resize Map",
                                       at.x, at.y));
            return false;
        }
        ground.rows[at.y - area.y0][at.x - area.x0] = glyph;
        return true;
    });
}

void find_dock(Ground& ground, const Value& map, Findings& findings) {
    for (std::int32_t y = 0; std::cmp_less(y, ground.rows.size()); ++y) {
        std::string& row = ground.rows[y];
        const std::size_t x = row.rfind(dock_glyph);
        if (x == std::string::npos) {
            continue;
        }
        if (x > 0 || ground.dock) {
            findings.error(map, fmt::format("the dock at [{}, {}] {}", ground.area.x0 + static_cast<int>(x),
                                            ground.area.y0 + y,
                                            x > 0 ? "must be in the leftmost column, which meets home"
                                                  : "is a second one; paint floor over all but one"));
        }
        row[x] = '.';
        ground.dock = y;
    }
}

} // namespace

std::optional<Ground> paint_ground(const Foreign& map, Drawing& drawing, Kit& kit) {
    Findings& findings = kit.findings();
    const std::size_t errors = findings.errors();
    add_object_patches(drawing, kit);
    Ground ground{map.flag("infinite")
                      ? extent_of(drawing.patches)
                      : TileRect{0, 0, map.whole("width", 1, INT32_MAX), map.whole("height", 1, INT32_MAX)}};
    const std::int32_t width = ground.area.x1 - ground.area.x0;
    const std::int32_t height = ground.area.y1 - ground.area.y0;
    if (std::max(width, height) > world::max_map_size) {
        findings.error(map.value(), fmt::format("the map is {0} by {1} tiles; the limit is {2} by {2}", width,
                                                height, world::max_map_size));
        return std::nullopt;
    }
    if (!kit.spend(tiles_in(ground.area), map.value())) {
        return std::nullopt;
    }
    ground.rows.assign(height, std::string(width, '~'));
    for (const Patch& patch : drawing.patches) {
        paint(patch, ground, findings);
    }
    find_dock(ground, map.value(), findings);
    return findings.errors() == errors ? std::optional(std::move(ground)) : std::nullopt;
}

} // namespace skerry::content::tiled
