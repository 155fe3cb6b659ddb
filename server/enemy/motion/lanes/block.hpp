// A block of bodies, and what lies near it. Only lanes.cpp includes this.

namespace skerry::enemy::motion::HWY_NAMESPACE {

/// Consecutive ranks of one row, a lane each.
struct Block {
    Pair at;
    Lanes traits;
    Lanes reach;
    Mask movers;
    Rank first = 0;
    Box box; ///< It holds the centres of the movers.
    Length largest_reach = 0;

    HWY_INLINE Mask has(std::int16_t bit) const { return hn::And(movers, hn::TestBit(traits, every(bit))); }

    /// Whether each lane's reach comes into that square, which must be near the box.
    HWY_INLINE Mask reaches(Vec2 centre, Length half_size) const {
        return hn::Lt(larger_part(hn::Sub(at.x, every(centre.x)), hn::Sub(at.y, every(centre.y))),
                      hn::Add(reach, every(half_size)));
    }

    /// The lane of a rank, or `lane_count` if it has none.
    std::uint32_t lane_of(Rank rank) const { return std::min(rank - first, lane_count); }
};

/// All bits are set but in one lane, or in every lane if that is `lane_count`.
HWY_INLINE Lanes all_but(std::uint32_t lane) {
    static constexpr std::array<std::int16_t, 2 * most_lanes + 1> window{
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    return hn::LoadU(d16, window.data() + most_lanes - lane);
}

/// Whether each coordinate is from `low` to `high`.
HWY_INLINE Mask between(Lanes coordinates, Length low, Length high) {
    const auto beyond = hn::SaturatedSub(hn::BitCast(du16, hn::Sub(coordinates, every(low))),
                                         hn::BitCast(du16, every(high - low)));
    return hn::Eq(hn::BitCast(d16, beyond), zero());
}

/// Adds to `count` candidates those of a run that block, and whose centre is in the box.
HWY_INLINE std::size_t add_candidates(const Job& job, std::size_t count, Rank begin, Rank end,
                                      const Box& box) {
    constexpr std::int32_t half = lane_count / 2;
    std::vector<Rank>& candidates = job.hand.candidates;
    if (const std::size_t most = count + (end - begin) + lane_count; most > candidates.size()) {
        candidates.resize(most);
    }
    auto* const out = reinterpret_cast<std::int32_t*>(candidates.data());
    for (Rank first = begin; first < end; first += lane_count) {
        const Mask inside = hn::And(between(load(job.ranks.x, first), box.low.x, box.high.x),
                                    between(load(job.ranks.y, first), box.low.y, box.high.y));
        const Mask present = hn::And(hn::Gt(load(job.ranks.half_size, first), zero()),
                                     hn::FirstN(d16, std::min(end - first, lane_count)));
        const Lanes wanted = hn::VecFromMask(d16, hn::And(inside, present));
        const Wide ranks = hn::Add(hn::Iota(d32, 0), hn::Set(d32, static_cast<std::int32_t>(first)));
        count += hn::CompressStore(ranks, hn::MaskFromVec(lower(wanted)), d32, out + count);
        count += hn::CompressStore(hn::Add(ranks, hn::Set(d32, half)), hn::MaskFromVec(upper(wanted)), d32,
                                   out + count);
    }
    return count;
}

/// The bodies that may push or touch one of the block's movers, in order.
HWY_INLINE std::span<Rank> list_candidates(const Job& job, const Block& block) {
    const Grid& grid = job.tick.bodies.grid;
    std::size_t count = 0;
    for (std::size_t layer = 0; layer < job.ranks.largest_reach.size(); ++layer) {
        const Ranks::Window window = job.ranks.window(grid, layer, block.box, block.largest_reach,
                                                      job.tick.setting.rules.separation_radius);
        for (std::int32_t row = window.top; row < window.bottom; ++row) {
            const Ranks::Run run = job.ranks.run_in(grid, window, row);
            count = add_candidates(job, count, run.begin, run.end, window.box);
        }
    }
    return {job.hand.candidates.data(), count};
}

HWY_INLINE Mask near_players(const Block& block, std::span<const world::Body> players) {
    Mask near = hn::FirstN(d16, 0);
    const Box box = block.box.grown(block.largest_reach);
    for (const world::Body& player : players) {
        const Box wider = box.grown(player.half_size);
        if (static_cast<std::uint32_t>(player.at.y - wider.low.y) <=
                static_cast<std::uint32_t>(wider.high.y - wider.low.y) &&
            player.at.x >= wider.low.x && player.at.x <= wider.high.x) {
            near = hn::Or(near, block.reaches(player.at, player.half_size));
        }
    }
    return near;
}

/// A bit for each of up to a vector's worth of tiles, from `first` on, that is not floor.
HWY_INLINE std::uint32_t obstacles_among(std::span<const world::Tile> tiles, std::size_t first,
                                         std::uint32_t count) {
    static_assert(index_of(world::Tile::floor) == 0);
    constexpr hn::Repartition<std::uint8_t, decltype(d16)> d8;
    std::uint32_t bits = 0;
    if (first + hn::MaxLanes(d8) > tiles.size()) [[unlikely]] {
        for (std::uint32_t n = 0; n < count; ++n) {
            bits |= tiles[first + n] != world::Tile::floor ? 1U << n : 0;
        }
        return bits;
    }
    const auto loaded = hn::LoadU(d8, reinterpret_cast<const std::uint8_t*>(tiles.data()) + first);
    bits = ~bits_of(d8, hn::Eq(loaded, hn::Zero(d8)));
    return bits & static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

/// The lanes that have anything but floor within their reach, the map's edge included.
HWY_INLINE Mask near_terrain(const Block& block, const world::TileMap& map) {
    const Box box = block.box.grown(block.largest_reach);
    const Vec2 size{map.width() * one_u, map.height() * one_u};
    Mask near = hn::FirstN(d16, 0);
    for (const world::Axis axis : {world::Axis::x, world::Axis::y}) {
        const Lanes at = axis == world::Axis::x ? block.at.x : block.at.y;
        if (part(box.low, axis) < 0) {
            near = hn::Or(near, hn::Lt(hn::Abs(at), block.reach));
        }
        if (part(box.high, axis) > part(size, axis)) {
            near = hn::Or(near, hn::Lt(hn::Abs(hn::Sub(at, every(part(size, axis)))), block.reach));
        }
    }
    constexpr std::int32_t tiles_at_once = 2 * lane_count;
    const std::int32_t left = std::max(box.low.x, 0) / one_u;
    const std::int32_t right = std::min(box.high.x / one_u + 1, map.width());
    const std::int32_t top = std::max(box.low.y, 0) / one_u;
    const std::int32_t bottom = std::min(box.high.y / one_u + 1, map.height());
    for (std::int32_t x = left; x < right; x += tiles_at_once) {
        const auto count = static_cast<std::uint32_t>(std::min(right - x, tiles_at_once));
        for (std::int32_t y = top; y < bottom; ++y) {
            for (const std::uint32_t n : LanesOf(obstacles_among(map.tiles(), y * map.width() + x, count))) {
                const world::TileAt tile{x + static_cast<std::int32_t>(n), y};
                near = hn::Or(near, block.reaches(centre_of(tile), one_u / 2));
            }
        }
    }
    return near;
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
