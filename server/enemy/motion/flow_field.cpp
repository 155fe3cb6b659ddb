#include "server/enemy/motion/flow_field.hpp"

#include "shared/core/errors.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace skerry::enemy::motion {
namespace {

/// How far ahead a body makes sure of its way, when it goes straight and when it follows the field.
constexpr Length straight_ahead = 8 * one_u;
constexpr std::size_t steps_ahead = 12;

} // namespace

std::int32_t FlowField::size_for(const world::TileMap& map, std::int32_t radius) {
    return (std::min(2 * radius + 1, map.width()) + 2) * (std::min(2 * radius + 1, map.height()) + 2);
}

void FlowField::start(const world::TileMap& map, const Regions& regions, Vec2 origin, std::int32_t radius) {
    origin_ = origin;
    half_width_ = regions.half_width();
    const world::TileAt first = origin_block();
    window_ = {std::max(first.x - radius, 0) - 1, std::max(first.y - radius, 0) - 1,
               std::min(first.x + radius + 1, map.width()) + 1,
               std::min(first.y + radius + 1, map.height()) + 1};
    cells_.reserve(size_for(map, radius));
    cells_.assign(place_of({window_.x0, window_.y1}), shut);
    for (std::int32_t y = window_.y0 + 1; y < window_.y1 - 1; ++y) {
        regions.for_each_run(y, window_.x0 + 1, window_.x1 - 1, [&](std::int32_t from, std::int32_t to) {
            std::fill_n(cells_.begin() + place_of({from, y}), to - from, open);
        });
    }
    SKERRY_ASSERT(cell(first) == open);
    cells_[place_of(first)] = cell_for(0);
    last_count_ = radius == boundless ? INT32_MAX : radius;
    count_ = 0;
    visited_ = 0;
    // This is room for the waves of open ground, so that they do not allocate one after another.
    const std::size_t usual =
        16 * static_cast<std::size_t>(std::min(2 * radius, std::max(map.width(), map.height())));
    wave_.resize(std::max(wave_.size(), usual));
    next_wave_.resize(std::max(next_wave_.size(), usual));
    wave_[0] = place_of(first);
    wave_size_ = 1;
}

void FlowField::spread(std::int32_t places) {
    const std::int32_t row = window_.x1 - window_.x0;
    std::uint8_t* const cells = cells_.data();
    for (const std::int32_t enough = visited_ + places; wave_size_ > 0 && visited_ < enough;) {
        next_wave_.resize(std::max(next_wave_.size(), 4 * wave_size_));
        std::int32_t* const next_wave = next_wave_.data();
        std::size_t found = 0;
        const std::uint8_t mark = cell_for(++count_);
        for (const std::int32_t place : std::span(wave_).first(wave_size_)) {
            // Whether a neighbour is new cannot be predicted, so each is written down and only then counted.
            for (const std::int32_t neighbour : {place - row, place - 1, place + 1, place + row}) {
                const unsigned is_new = cells[neighbour] == open ? 1 : 0;
                cells[neighbour] = static_cast<std::uint8_t>(cells[neighbour] + is_new * (mark - open));
                next_wave[found] = neighbour;
                found += is_new;
            }
        }
        visited_ += static_cast<std::int32_t>(wave_size_);
        wave_.swap(next_wave_);
        wave_size_ = count_ < last_count_ ? found : 0;
    }
}

world::TileAt FlowField::step_down(world::TileAt block, world::TileAt line_start) const {
    const world::TileAt end = origin_block();
    const world::TileAt across{end.x < block.x ? -1 : 1, 0};
    const world::TileAt down{0, end.y < block.y ? -1 : 1};
    // The axis on which it has done the smaller share of the line goes first.
    const bool across_first =
        std::abs(end.x - block.x) * std::abs(end.y - line_start.y) + std::abs(end.x - block.x) >
        std::abs(end.y - block.y) * std::abs(end.x - line_start.x) + std::abs(end.y - block.y);
    const world::TileAt first = across_first ? across : down;
    const world::TileAt second = across_first ? down : across;
    const std::uint8_t lower = cell_for(cells_[place_of(block)] - 1);
    for (const world::TileAt step : {first, second, world::TileAt{-second.x, -second.y}}) {
        if (const world::TileAt next{block.x + step.x, block.y + step.y}; cells_[place_of(next)] == lower) {
            return next;
        }
    }
    return {block.x - first.x, block.y - first.y};
}

bool FlowField::is_within(Vec2 at, std::int32_t steps) const {
    world::TileAt block = Regions::block_of(at, half_width_);
    if (!is_reached(cell(block))) {
        return false;
    }
    if (const int low_bits = cell(block) - reached; low_bits > steps || std::cmp_less(count_, reached)) {
        return low_bits <= steps;
    }
    for (; steps > 0 && block != origin_block(); --steps) {
        block = step_down(block, block);
    }
    return block == origin_block();
}

/// Many ways are equally short along the axes. If going straight is one of them the body does that, and so a
/// horde does not fall into files.
bool FlowField::falls_straight(const world::TileMap& map, const Journey& journey) const {
    const Vec2 ahead = journey.from + clamped(journey.to - journey.from, straight_ahead);
    const world::TileAt here = Regions::block_of(journey.from, journey.half_size);
    const world::TileAt there = Regions::block_of(ahead, journey.half_size);
    const std::int32_t steps = std::abs(there.x - here.x) + std::abs(there.y - here.y);
    return cell(there) == cell_for(cell(here) - steps) &&
           map.passes(journey.from, ahead, journey.half_size, journey.barriers);
}

std::optional<Vec2> FlowField::waypoint(const world::TileMap& map, const Journey& journey) const {
    if (falls_straight(map, journey)) {
        return std::nullopt;
    }
    const world::TileAt start = Regions::block_of(journey.from, journey.half_size);
    std::array<world::TileAt, steps_ahead + 1> way{start};
    std::size_t steps = 0;
    for (; steps < steps_ahead && way[steps] != origin_block(); ++steps) {
        way[steps + 1] = step_down(way[steps], start);
    }
    const auto middle_of = [&](world::TileAt block) {
        return Vec2{block.x * one_u + half_width_, block.y * one_u + half_width_};
    };
    if (steps == 0 && within(journey.from, middle_of(start), lattice / 2)) {
        return std::nullopt;
    }
    // The body can always get to the middle of its own block, and from there to that of the next.
    while (steps > 0 &&
           !map.passes(journey.from, middle_of(way[steps]), journey.half_size, journey.barriers)) {
        steps = steps * 2 / 3;
    }
    return middle_of(way[steps]);
}

} // namespace skerry::enemy::motion
