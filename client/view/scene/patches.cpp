#include "client/view/scene/noise.hpp"
#include "client/view/scene/terrain.hpp"

// A patch is the ground where some field is above zero. Its outline is found by marching squares.

namespace skerry::view {
namespace {

/// What is known of the ground at one point of a grid of half tiles.
struct GroundSample {
    float swell = 0;
    float grain = 0;  ///< A finer swell.
    float inland = 0; ///< How far it is from the sea, or from where home meets the land, up to a limit.
    bool home = false;
};

class GroundGrid {
public:
    GroundGrid(const TileView& tiles, SwellCache& swells)
        : tiles_(&tiles), per_tile_(tiles.detailed ? 2 : 1),
          columns_((tiles.seen.x1 - tiles.seen.x0 + 2 * margin) * per_tile_ + 1),
          rows_((tiles.seen.y1 - tiles.seen.y0 + 2 * margin) * per_tile_ + 1) {
        samples_.reserve(static_cast<std::size_t>(columns_) * rows_);
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column) {
                const SwellCache::Swell swell =
                    swells.at((tiles.seen.x0 - margin) * per_tile_ + column,
                              (tiles.seen.y0 - margin) * per_tile_ + row, per_tile_);
                samples_.push_back(sample_at(place_of(column, row), swell));
            }
        }
        spread_inland(1);
        spread_inland(-1);
    }

    bool has_home() const { return std::ranges::any_of(samples_, &GroundSample::home); }

    /// Fills the part of home, or of the land, where `field` of the sample is above zero.
    template <typename Field>
    void fill(bool home, Colour colour, const Field& field) const {
        std::vector<float> values;
        values.reserve(samples_.size());
        for (const GroundSample& sample : samples_) {
            // A patch keeps clear of the coast's rounded corners.
            values.push_back(sample.home == home ? std::min(field(sample), sample.inland - 0.3F) : -1);
        }
        for (int row = 0; row + 1 < rows_; ++row) {
            fill_row(row, &values[static_cast<std::size_t>(row) * columns_], colour);
        }
    }

private:
    static constexpr int margin = 2;
    static constexpr float furthest_inland = 3;

    Point place_of(int column, int row) const {
        return Point{real(tiles_->seen.x0 - margin), real(tiles_->seen.y0 - margin)} +
               Point{real(column), real(row)} * (1 / real(per_tile_));
    }

    GroundSample sample_at(Point at, SwellCache::Swell swell) const {
        const auto tile_of = [](float coordinate) { return static_cast<int>(std::floor(coordinate)); };
        const world::TileRect touched{tile_of(at.x - 0.1F), tile_of(at.y - 0.1F), tile_of(at.x),
                                      tile_of(at.y)};
        const bool home = tiles_->at_home(touched.x1, touched.y1);
        for (int y = touched.y0; y <= touched.y1; ++y) {
            for (int x = touched.x0; x <= touched.x1; ++x) {
                if (!tiles_->is_land(x, y) || tiles_->at_home(x, y) != home) {
                    return {.home = home};
                }
            }
        }
        return {swell.broad, swell.fine, furthest_inland, home};
    }

    /// One pass of a chamfer distance transform, forward or backward.
    void spread_inland(int step) {
        const float straight = 1 / real(per_tile_);
        for (int row = step > 0 ? 1 : rows_ - 2; row >= 1 && row < rows_ - 1; row += step) {
            for (int column = step > 0 ? 1 : columns_ - 2; column >= 1 && column < columns_ - 1;
                 column += step) {
                GroundSample* here = &samples_[static_cast<std::size_t>(row) * columns_ + column];
                const GroundSample* before = here - std::ptrdiff_t{step} * columns_;
                here->inland =
                    std::min({here->inland, here[-step].inland + straight, before->inland + straight,
                              before[-1].inland + 1.41F * straight, before[1].inland + 1.41F * straight});
            }
        }
    }

    void fill_row(int row, const float* above, Colour colour) const {
        const float* below = above + columns_;
        for (int column = 0, from = 0; column < columns_; ++column) {
            const bool last = column + 1 == columns_;
            const std::array<float, 4> values =
                last ? std::array<float, 4>{}
                     : std::array{above[column], above[column + 1], below[column + 1], below[column]};
            const int inside = static_cast<int>(values[0] > 0) + static_cast<int>(values[1] > 0) +
                               static_cast<int>(values[2] > 0) + static_cast<int>(values[3] > 0);
            if (inside == 4) {
                continue;
            }
            if (from < column) {
                tiles_->pen.box({place_of(from, row), place_of(column, row + 1)}, colour);
            }
            from = column + 1;
            if (inside > 0) {
                fill_cell({place_of(column, row), place_of(column + 1, row + 1)}, values, colour);
            }
        }
    }

    void fill_cell(Box cell, const std::array<float, 4>& values, Colour colour) const {
        const std::array<Point, 4> corners{
            {cell.min, {cell.max.x, cell.min.y}, cell.max, {cell.min.x, cell.max.y}}};
        std::array<Point, 8> edge;
        std::size_t count = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            const std::size_t next = (i + 1) % 4;
            if (values[i] > 0) {
                edge[count++] = corners[i];
            }
            if ((values[i] > 0) != (values[next] > 0)) {
                edge[count++] = between(corners[i], corners[next], values[i] / (values[i] - values[next]));
            }
        }
        for (std::size_t i = 2; i < count; ++i) {
            tiles_->pen.triangle(edge[0], edge[i - 1], edge[i], colour);
        }
    }

    const TileView* tiles_;
    int per_tile_;
    int columns_;
    int rows_;
    std::vector<GroundSample> samples_;
};

/// The colours of a land's rises, of its hollows, and of the bottoms of those.
struct PatchColours {
    Colour rise;
    Colour hollow;
    Colour bottom;
};

PatchColours patch_colours(const world::Palette& palette, world::Ground ground) {
    using enum world::Ground;
    const Colour floor = palette.floor;
    const auto toward = [floor](std::uint32_t hex, float amount) { return mix(floor, rgb(hex), amount); };
    switch (ground) {
    case marsh:
        return {lighter(toward(0xa8b860, 0.05F), 0.04F), darker(floor, 0.13F),
                darker(mix(floor, palette.water, 0.25F), 0.2F)};
    case flagstones: return {lighter(floor, 0.04F), toward(0x40603c, 0.13F), toward(0x40683c, 0.3F)};
    case sand: return {lighter(floor, 0.16F), toward(0x8a6438, 0.1F), toward(0x8a6438, 0.19F)};
    case ash: return {toward(0xb8b0b0, 0.1F), darker(floor, 0.16F), darker(floor, 0.32F)};
    case snow: return {toward(0xffffff, 0.22F), toward(0x6c90c8, 0.12F), toward(0x78b8e0, 0.3F)};
    case coral: return {toward(0xffe0d0, 0.13F), toward(0x30a0a8, 0.13F), toward(0x30a0a8, 0.27F)};
    default: return {toward(0xd8e070, 0.1F), toward(0x1c5a48, 0.11F), toward(0x1c5a48, 0.21F)};
    }
}

} // namespace

// The entries wrap round in both directions, so a scrolling screen replaces only those at its edge.
SwellCache::Swell SwellCache::at(int column, int row, int per_tile) {
    constexpr std::size_t side = 256;
    entries_.resize(side * side);
    Entry& entry =
        entries_[static_cast<std::size_t>(row) % side * side + static_cast<std::size_t>(column) % side];
    if (const Point place = Point{real(column), real(row)} * (1 / real(per_tile)); entry.place != place) {
        entry = {place, {swell_at(place), swell_at({place.y * 3.1F, place.x * 3.3F})}};
    }
    return entry.swell;
}

void draw_patches(const TileView& tiles, SwellCache& swells) {
    const GroundGrid grid(tiles, swells);
    const auto height = [](const GroundSample& at) { return at.swell + 0.16F * at.grain; };
    if (tiles.ground != world::Ground::planks) {
        const PatchColours colours = patch_colours(tiles.palette, tiles.ground);
        grid.fill(false, colours.rise, [&](const GroundSample& at) { return height(at) - 0.35F; });
        grid.fill(false, colours.hollow, [&](const GroundSample& at) { return -height(at) - 0.22F; });
        grid.fill(false, colours.bottom, [&](const GroundSample& at) { return -height(at) - 0.68F; });
    }
    if (!grid.has_home()) {
        return;
    }
    const Colour sand = tiles.palette.home;
    const Colour lawn = mix(rgb(0x7fb45c), sand, 0.2F);
    const auto above_beach = [](const GroundSample& at) { return at.inland - 1.5F + 0.35F * at.grain; };
    grid.fill(true, lighter(sand, 0.2F), [&](const GroundSample& at) { return above_beach(at) + 0.85F; });
    grid.fill(true, darker(lawn, 0.14F), [&](const GroundSample& at) { return above_beach(at) + 0.12F; });
    grid.fill(true, lawn, above_beach);
    grid.fill(true, mix(lawn, rgb(0xd8e070), 0.2F),
              [&](const GroundSample& at) { return std::min(above_beach(at) - 0.5F, at.grain - 0.3F); });
}

} // namespace skerry::view
