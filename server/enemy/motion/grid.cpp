#include "server/enemy/motion/grid.hpp"

#include <utility>

namespace skerry::enemy::motion {
namespace {

/// Narrower cells make a sparse crowd search more of them, and wider ones make a packed crowd fill more
/// buckets.
constexpr std::array<Length, 2> cell_widths{2800, 8 * one_u};

} // namespace

void Grid::reset(std::int32_t width, std::int32_t height) {
    clear();
    std::int32_t cells = 0;
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        layers_[i] = {(std::int64_t{1} << 32) / cell_widths[i], width * one_u / cell_widths[i] + 1,
                      height * one_u / cell_widths[i] + 1, cells};
        cells += layers_[i].columns * layers_[i].rows;
    }
    heads_.assign(cells, no_bucket);
}

void Grid::clear() {
    for (const Entry& entry : entries_) {
        heads_[entry.cell] = no_bucket;
    }
    for (Layer& layer : layers_) {
        layer.largest = 0;
    }
    entries_.clear();
    buckets_.assign(1, {});
    links_.assign(1, {});
    spare_ = no_bucket;
}

void Grid::add(Vec2 at, Length half_size, bool blocks) {
    const auto index = static_cast<Index>(entries_.size());
    SKERRY_ASSERT(index < UINT16_MAX);
    entries_.emplace_back();
    // There are never more buckets than bodies, so moving them about never allocates.
    buckets_.reserve(entries_.capacity() + 1);
    links_.reserve(entries_.capacity() + 1);
    Layer& layer = layer_for(half_size);
    layer.largest = std::max(layer.largest, half_size);
    link(index, layer.cell_at(at), Bucket::absent);
    move(index, at, half_size);
    set_blocks(index, half_size, blocks);
}

void Grid::set_blocks(Index index, Length half_size, bool blocks) {
    const Entry entry = entries_[index];
    buckets_[entry.bucket].half_size[entry.lane] =
        blocks ? static_cast<std::int16_t>(half_size) : Bucket::absent;
}

void Grid::link(Index index, std::uint32_t cell, std::int16_t half_size) {
    BucketId& head = heads_[cell];
    if (head == no_bucket || links_[head].used == lane_count) {
        if (spare_ == no_bucket) {
            spare_ = static_cast<BucketId>(buckets_.size());
            buckets_.emplace_back();
            links_.emplace_back();
        }
        const BucketId taken = std::exchange(spare_, links_[spare_].next);
        links_[taken].next = std::exchange(head, taken);
    }
    const std::uint16_t lane = links_[head].used++;
    buckets_[head].half_size[lane] = half_size;
    buckets_[head].index[lane] = static_cast<std::uint16_t>(index);
    entries_[index] = {cell, head, lane};
}

/// The last body to have entered the cell fills the hole.
void Grid::unlink(Index index) {
    const Entry hole = entries_[index];
    BucketId& head = heads_[hole.cell];
    const std::uint16_t last = --links_[head].used;
    Bucket& from = buckets_[head];
    Bucket& to = buckets_[hole.bucket];
    to.x[hole.lane] = from.x[last];
    to.y[hole.lane] = from.y[last];
    to.half_size[hole.lane] = from.half_size[last];
    to.index[hole.lane] = from.index[last];
    entries_[from.index[last]] = hole;
    from.half_size[last] = Bucket::absent;
    if (last == 0) {
        const BucketId emptied = std::exchange(head, links_[head].next);
        links_[emptied].next = std::exchange(spare_, emptied);
    }
}

void Grid::change_cell(Index index, std::uint32_t cell) {
    const std::int16_t half_size = buckets_[entries_[index].bucket].half_size[entries_[index].lane];
    unlink(index);
    link(index, cell, half_size);
}

} // namespace skerry::enemy::motion
