#include "server/sim/motion/grid.hpp"

namespace skerry::sim::motion {
namespace {

constexpr Length largest_small_body = 750;
constexpr std::array<std::int32_t, 2> cell_shifts{11, 13}; // About 2 u and 8 u.

} // namespace

void Grid::reset(std::int32_t width, std::int32_t height) {
    std::int32_t cells = 0;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const std::int32_t shift = cell_shifts[i];
        layers_[i] = {shift, (width * one_u >> shift) + 1, (height * one_u >> shift) + 1, cells};
        cells += layers_[i].columns * layers_[i].rows;
    }
    heads_.assign(cells, no_index);
    next_.clear();
    cells_.clear();
}

void Grid::clear() {
    for (const std::uint32_t cell : cells_) {
        heads_[cell] = no_index;
    }
    for (Layer& layer : layers_) {
        layer.largest = 0;
    }
    next_.clear();
    cells_.clear();
}

Grid::Layer& Grid::layer_for(Length half_size) {
    return layers_[half_size <= largest_small_body ? 0 : 1];
}

void Grid::link(Index index, std::uint32_t cell) {
    cells_[index] = cell;
    next_[index] = heads_[cell];
    heads_[cell] = index;
}

void Grid::add(Vec2 at, Length half_size) {
    Layer& layer = layer_for(half_size);
    layer.largest = std::max(layer.largest, half_size);
    next_.emplace_back();
    cells_.emplace_back();
    link(static_cast<Index>(next_.size() - 1), layer.cell_at(at));
}

void Grid::move(Index index, Vec2 to, Length half_size) {
    const std::uint32_t cell = layer_for(half_size).cell_at(to);
    if (cell == cells_[index]) {
        return;
    }
    Index* entry = &heads_[cells_[index]];
    while (*entry != index) {
        entry = &next_[*entry];
    }
    *entry = next_[index];
    link(index, cell);
}

} // namespace skerry::sim::motion
