#include "server/enemy/motion/grid.hpp"

#include <bit>
#include <utility>

namespace skerry::enemy::motion {
namespace {

/// Narrower cells make a sparse crowd search more of them, and wider ones make a packed crowd search more
/// bodies.
constexpr std::array<Length, 2> cell_widths{2800, 8 * one_u};

} // namespace

Vec2 Grid::Cell::centre() const {
    const std::int32_t row = grid_->row_of(number_);
    const auto column = static_cast<std::int32_t>(number_ - grid_->cell_number(row, 0));
    const Layer& layer = grid_->layer_of_row(row);
    return {column * layer.width + layer.width / 2, (row - layer.first_row) * layer.width + layer.width / 2};
}

Length Grid::Cell::extent() const {
    const Layer& layer = grid_->layer_of_row(grid_->row_of(number_));
    return layer.width / 2 + Layer::slack + layer.largest;
}

void Grid::reset(std::int32_t width, std::int32_t height) {
    clear();
    std::int32_t rows = 0;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const Length cell = cell_widths[i];
        layers_[i] = {cell, (std::int64_t{1} << 32) / cell, width * one_u / cell + 1, rows,
                      rows + height * one_u / cell};
        rows = layers_[i].last_row + 1;
    }
    row_shift_ = 32 - std::countl_zero(static_cast<std::uint32_t>(layers_[0].columns));
    heads_.assign(cell_number(rows, 0), {});
    row_sizes_.assign(rows, 0);
}

void Grid::clear() {
    for (const Entry& entry : entries_) {
        heads_[entry.cell] = {};
        row_sizes_[row_of(entry.cell)] = 0;
    }
    for (Layer& layer : layers_) {
        layer.largest = 0;
    }
    entries_.clear();
    listed_.assign(bucket_size, 0);
    next_.assign(1, no_bucket);
    spare_ = no_bucket;
    marked_.clear();
}

void Grid::add(Vec2 at, Length half_size) {
    const auto index = static_cast<Index>(entries_.size());
    entries_.emplace_back();
    // There are never more buckets than bodies, so moving them about never allocates.
    if (next_.capacity() <= entries_.capacity()) {
        next_.reserve(entries_.capacity() + 1);
        listed_.reserve(next_.capacity() * bucket_size);
        marked_.reserve(entries_.capacity() / most_clear);
    }
    Layer& layer = layers_[layer_number(half_size)];
    layer.largest = std::max(layer.largest, half_size);
    link(index, cell_at(layer, at), spare_);
}

bool Grid::move_within(Stretch& stretch, Index index, Vec2 to) {
    const std::uint32_t from = entries_[index].cell;
    const std::uint32_t cell = cell_at(layer_of_row(stretch.first_row), to);
    if (cell == from) {
        return true;
    }
    if (row_of(cell) < stretch.first_row || row_of(cell) >= stretch.end_row) {
        return false;
    }
    const bool has_bucket = stretch.spare != no_bucket || heads_[from].used() == 1;
    if (!has_bucket && heads_[cell].count % bucket_size == 0) {
        return false;
    }
    unlink(index, stretch.spare);
    link(index, cell, stretch.spare);
    return true;
}

void Grid::close(Stretch& stretch) {
    while (stretch.spare != no_bucket) {
        const BucketId bucket = std::exchange(stretch.spare, next_[stretch.spare]);
        next_[bucket] = std::exchange(spare_, bucket);
    }
}

void Grid::exchange(Index a, Index b) {
    std::swap(entries_[a], entries_[b]);
    listed_[entries_[a].place] = a;
    listed_[entries_[b].place] = b;
}

void Grid::remove(Index index) {
    const auto last = static_cast<Index>(entries_.size() - 1);
    exchange(index, last);
    unlink(last, spare_);
    entries_.pop_back();
}

bool Grid::mark(Cell cell) {
    const auto place = std::ranges::lower_bound(marked_, cell.number());
    if (place != marked_.end() && *place == cell.number()) {
        return false;
    }
    marked_.insert(place, cell.number());
    return true;
}

void Grid::link(Index index, std::uint32_t cell, BucketId& spare) {
    Head& head = heads_[cell];
    if (head.count % bucket_size == 0) {
        if (spare == no_bucket) {
            spare = static_cast<BucketId>(next_.size());
            next_.push_back(no_bucket);
            listed_.resize(listed_.size() + bucket_size);
        }
        const BucketId taken = std::exchange(spare, next_[spare]);
        next_[taken] = std::exchange(head.bucket, taken);
    }
    const std::uint32_t place = head.bucket * bucket_size + head.count++ % bucket_size;
    listed_[place] = index;
    entries_[index] = {cell, place};
    ++row_sizes_[row_of(cell)];
}

/// The last body to have entered the cell fills the hole.
void Grid::unlink(Index index, BucketId& spare) {
    const Entry hole = entries_[index];
    Head& head = heads_[hole.cell];
    const Index last = listed_[head.bucket * bucket_size + --head.count % bucket_size];
    listed_[hole.place] = last;
    entries_[last] = hole;
    --row_sizes_[row_of(hole.cell)];
    if (head.count % bucket_size == 0) {
        const BucketId emptied = std::exchange(head.bucket, next_[head.bucket]);
        next_[emptied] = std::exchange(spare, emptied);
    }
    if (head.count == most_clear && !marked_.empty()) {
        std::erase(marked_, hole.cell);
    }
}

} // namespace skerry::enemy::motion
