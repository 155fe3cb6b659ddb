#include "server/enemy/motion/regions.hpp"

#include <algorithm>

namespace skerry::enemy::motion {

std::int32_t Regions::width_for(Length half_size) {
    return std::max((2 * half_size + one_u - 1) / one_u, 1);
}

void Regions::label(const world::TileMap& map, std::int32_t width, world::Barriers barriers) {
    width_ = width;
    runs_.clear();
    row_starts_.assign(1, 0);
    clear_above_.assign(map.width(), 0);
    for (std::int32_t y = 0; y < map.height(); ++y) {
        std::int32_t columns = 0;
        for (std::int32_t x = 0; x < map.width(); ++x) {
            clear_above_[x] = barriers.has(map.at({x, y})) ? 0 : clear_above_[x] + 1;
            columns = clear_above_[x] >= width ? columns + 1 : 0;
            if (columns == width) {
                runs_.push_back({x + 1 - width, x + 1 - width, static_cast<std::int32_t>(runs_.size())});
            } else if (columns > width) {
                ++runs_.back().last;
            }
        }
        if (y + 1 >= width) {
            row_starts_.push_back(static_cast<std::int32_t>(runs_.size()));
            join_to_row_above(rows() - 1);
        }
    }
    // A parent comes before its children, so it already names the root.
    for (Run& run : runs_) {
        run.parent = runs_[run.parent].parent;
    }
}

std::int32_t Regions::root_of(std::int32_t run) {
    while (runs_[run].parent != run) {
        run = runs_[run].parent = runs_[runs_[run].parent].parent;
    }
    return run;
}

void Regions::join_to_row_above(std::int32_t y) {
    std::int32_t above = row_starts_[std::max(y - 1, 0)];
    std::int32_t below = row_starts_[y];
    while (above < row_starts_[y] && below < row_starts_[y + 1]) {
        if (runs_[above].first <= runs_[below].last && runs_[below].first <= runs_[above].last) {
            const std::int32_t one = root_of(above);
            const std::int32_t another = root_of(below);
            runs_[std::max(one, another)].parent = std::min(one, another);
        }
        ++(runs_[above].last < runs_[below].last ? above : below);
    }
}

std::span<const Regions::Run> Regions::row(std::int32_t y) const {
    if (y < 0 || y >= rows()) {
        return {};
    }
    return std::span(runs_).subspan(row_starts_[y], row_starts_[y + 1] - row_starts_[y]);
}

RegionId Regions::of(Vec2 at, Length half_size) const {
    const world::TileAt block = block_of(at, half_size);
    const std::span<const Run> runs = row(block.y);
    const auto run = std::ranges::lower_bound(runs, block.x, {}, &Run::last);
    return run != runs.end() && run->first <= block.x ? RegionId{run->parent} : RegionId::none;
}

std::optional<Vec2> Regions::contact(const world::TileMap& map, RegionId region,
                                     const Journey& journey) const {
    const auto fits = [&](Vec2 at) { return map.fits(at, journey.half_size, journey.barriers); };
    if (region == RegionId::none) {
        return std::nullopt;
    }
    if (fits(journey.to)) {
        return of(journey.to, journey.half_size) == region ? std::optional(journey.to) : std::nullopt;
    }
    const Length reach = journey.half_size + lattice_diagonal;
    const auto first = [&](Length centre) { return (centre - reach + lattice - 1) / lattice * lattice; };
    std::optional<Vec2> best;
    std::int64_t least = INT64_MAX;
    for (Length y = first(journey.to.y); y <= journey.to.y + reach; y += lattice) {
        for (Length x = first(journey.to.x); x <= journey.to.x + reach; x += lattice) {
            const Vec2 at{x, y};
            const std::int64_t apart = dot(at - journey.to, at - journey.to);
            if (apart < least && of(at, journey.half_size) == region && fits(at) &&
                touches_goal(map, journey, at)) {
                best = at;
                least = apart;
            }
        }
    }
    return best;
}

Vec2 Regions::nearest(RegionId region, Vec2 to) const {
    const Length to_centre = width_ * lattice;
    const Length column = (to.x + lattice / 2) / lattice * lattice;
    const std::int32_t own_row = std::clamp(world::tile_of(to.y - to_centre), 0, rows() - 1);
    Vec2 best;
    std::int64_t least = INT64_MAX;
    for (const int way : {-1, 1}) {
        for (std::int32_t y = own_row + std::max(way, 0);
             y >= 0 && y < rows() && core::squared(y * one_u + to_centre - to.y) < least; y += way) {
            for (const Run& run : row(y)) {
                const Vec2 at{std::clamp(column, run.first * one_u + to_centre, run.last * one_u + to_centre),
                              y * one_u + to_centre};
                if (RegionId{run.parent} == region && dot(at - to, at - to) < least) {
                    best = at;
                    least = dot(at - to, at - to);
                }
            }
        }
    }
    return best;
}

} // namespace skerry::enemy::motion
