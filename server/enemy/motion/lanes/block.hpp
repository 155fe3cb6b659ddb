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

/// For each byte, the numbers of the bits that are set in it. Highway 1.0's `CompressStore` would do the same
/// job, but under g++ it copies its own table to the stack on every call.
constexpr auto set_bits = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        for (std::size_t bits = byte, n = 0; bits != 0; bits &= bits - 1) {
            table[byte][n++] = static_cast<std::uint8_t>(std::countr_zero(bits));
        }
    }
    return table;
}();

/// Lists `first + n` for each bit n of half a block, and gives the end of the list.
HWY_INLINE Rank* list_ranks(std::uint32_t bits, Rank first, Rank* out) {
    constexpr hn::RebindToUnsigned<decltype(d32)> ranks;
    const auto lanes = hn::LoadU(hn::Rebind<std::uint8_t, decltype(d32)>{}, set_bits[bits].data());
    hn::StoreU(hn::Add(hn::PromoteTo(ranks, lanes), hn::Set(ranks, first)), ranks, out);
    return out + std::popcount(bits);
}

/// Lists those of a run that block, and whose centre is in the box.
HWY_INLINE Rank* add_candidates(const Ranks& ranks, Ranks::Run run, const Box& box, Rank* out) {
    constexpr std::uint32_t half = lane_count / 2;
    const std::int16_t* const xs = ranks.x.data();
    const std::int16_t* const ys = ranks.y.data();
    const std::int16_t* const half_sizes = ranks.half_size.data();
    for (Rank first = run.begin; first < run.end; first += lane_count) {
        const Mask inside = hn::And(between(hn::LoadU(d16, xs + first), box.low.x, box.high.x),
                                    between(hn::LoadU(d16, ys + first), box.low.y, box.high.y));
        const std::uint32_t bits =
            bits_of(d16, hn::And(inside, hn::Gt(hn::LoadU(d16, half_sizes + first), zero()))) &
            ((1U << std::min(run.end - first, lane_count)) - 1);
        out = list_ranks(bits % (1U << half), first, out);
        out = list_ranks(bits >> half, first + half, out);
    }
    return out;
}

/// The bodies that may push or touch one of the block's movers, in order.
HWY_INLINE std::span<Rank> list_candidates(const Job& job, const Block& block) {
    const Grid& grid = job.tick.bodies.grid;
    Rank* const begin = job.hand.candidates.data();
    Rank* end = begin;
    for (std::size_t layer = 0; layer < job.ranks.largest_reach.size(); ++layer) {
        const Ranks::Window window = job.ranks.window(grid, layer, block.box, block.largest_reach,
                                                      job.tick.setting.rules.separation_radius);
        for (std::int32_t row = window.top; row < window.bottom; ++row) {
            end = add_candidates(job.ranks, job.ranks.run_in(grid, window, row), window.box, end);
        }
    }
    return {begin, end};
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
