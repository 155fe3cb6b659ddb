// A block of bodies, and what lies near it. Only lanes.cpp includes this.

namespace skerry::enemy::motion::HWY_NAMESPACE {

HWY_INLINE Mask has_trait(const Ranks& ranks, Rank first, std::int16_t bit) {
    return hn::TestBit(load(ranks.traits, first), every(bit));
}

/// A box that holds the centres of a block's movers, and the largest of their reaches.
struct Extent {
    Box box;
    Length largest_reach = 0;

    Box reached() const { return box.grown(largest_reach); }
};

/// Consecutive ranks of one row, a lane each.
struct Block {
    HWY_INLINE Block(const Ranks& ranks, Rank first_rank, std::uint32_t size)
        : at{load(ranks.x, first_rank), load(ranks.y, first_rank)}, traits(load(ranks.traits, first_rank)),
          reach(load(ranks.reach, first_rank)),
          movers(hn::And(hn::FirstN(d16, size), has_trait(ranks, first_rank, trait::moves))),
          first(first_rank), count(size) {}

    Pair at;
    Lanes traits;
    Lanes reach;
    Mask movers;
    Rank first;
    std::uint32_t count;

    HWY_INLINE Mask has(std::int16_t bit) const { return hn::And(movers, hn::TestBit(traits, every(bit))); }

    /// Whether each lane's reach comes into that square, which must be near the block.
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

/// Lists `first + n` for each bit n, and gives the end of the list. It may write a vector's worth past that.
HWY_INLINE Rank* list_ranks(std::uint32_t bits, Rank first, Rank* out) {
    constexpr hn::RebindToUnsigned<decltype(d32)> ranks;
    constexpr std::uint32_t half = lane_count / 2;
    for (const std::uint32_t lane : {0U, half}) {
        const std::uint32_t some = (bits >> lane) % (1U << half);
        const auto lanes = hn::LoadU(hn::Rebind<std::uint8_t, decltype(d32)>{}, set_bits[some].data());
        hn::StoreU(hn::Add(hn::PromoteTo(ranks, lanes), hn::Set(ranks, first + lane)), ranks, out);
        out += std::popcount(some);
    }
    return out;
}

/// Whether each of a vector of bodies might push or touch one of the given lanes of the block.
HWY_INLINE Mask near_lanes(const Job& job, const Block& block, std::uint32_t lanes, Rank first) {
    const Ranks& ranks = job.ranks;
    Mask near = hn::FirstN(d16, 0);
    for (const std::uint32_t lane : LanesOf(lanes)) {
        const Rank rank = block.first + lane;
        const Lanes distance = larger_part(hn::Sub(load(ranks.x, first), hn::Set(d16, ranks.x[rank])),
                                           hn::Sub(load(ranks.y, first), hn::Set(d16, ranks.y[rank])));
        const Lanes reaches = hn::Add(load(ranks.reach, first), hn::Set(d16, ranks.reach[rank]));
        near =
            hn::Or(near, hn::Lt(distance, hn::Max(reaches, every(job.tick.setting.rules.separation_radius))));
    }
    return near;
}

/// Lists, in order, the bodies that may push or touch one of the block's movers.
HWY_INLINE std::span<Rank> list_candidates(const Job& job, const Block& block, const Extent& extent,
                                           Rank* const list) {
    // A few movers leave most of their box empty, so it pays to try each of them.
    constexpr int few = 5;
    const std::uint32_t movers = bits_of(d16, block.movers);
    const Ranks& ranks = job.ranks;
    const Grid& grid = job.tick.bodies.grid;
    Rank* end = list;
    for (std::size_t layer = 0; layer < ranks.largest_reach.size(); ++layer) {
        const Ranks::Window window = ranks.window(grid, layer, extent.box, extent.largest_reach,
                                                  job.tick.setting.rules.separation_radius);
        const Box& box = window.box;
        for (std::int32_t row = window.top; row < window.bottom; ++row) {
            const Ranks::Run run = ranks.run_in(grid, window, row);
            for (Rank first = run.begin; first < run.end; first += lane_count) {
                const Mask near = std::popcount(movers) <= few
                                      ? near_lanes(job, block, movers, first)
                                      : hn::And(between(load(ranks.x, first), box.low.x, box.high.x),
                                                between(load(ranks.y, first), box.low.y, box.high.y));
                const std::uint32_t bits =
                    bits_of(d16, hn::And(near, hn::Gt(load(ranks.half_size, first), zero())));
                end = list_ranks(bits & ((1U << std::min(run.end - first, lane_count)) - 1), first, end);
            }
        }
    }
    return {list, end};
}

HWY_INLINE Mask near_players(const Block& block, const Extent& extent, std::span<const world::Body> players) {
    Mask near = hn::FirstN(d16, 0);
    const Box box = extent.reached();
    for (const world::Body& player : players) {
        const Box wider = box.grown(player.half_size);
        if (player.at.y >= wider.low.y && player.at.y <= wider.high.y && player.at.x >= wider.low.x &&
            player.at.x <= wider.high.x) {
            near = hn::Or(near, block.reaches(player.at, player.half_size));
        }
    }
    return near;
}

/// A bit for each column of the area that has anything but floor in it. A row of it must fit a vector.
HWY_INLINE std::uint32_t obstacles_in(const world::TileMap& map, world::TileRect area) {
    static_assert(index_of(world::Tile::floor) == 0);
    const auto count = static_cast<std::uint32_t>(area.x1 - area.x0);
    const std::span<const world::Tile> tiles = map.tiles();
    auto found = hn::Zero(d8);
    for (std::int32_t y = area.y0; y < area.y1; ++y) {
        const std::size_t first = y * map.width() + area.x0;
        if (first + hn::MaxLanes(d8) <= tiles.size()) [[likely]] {
            found = hn::Or(found, hn::LoadU(d8, reinterpret_cast<const std::uint8_t*>(&tiles[first])));
        } else {
            std::array<std::uint8_t, hn::MaxLanes(d8)> last{};
            std::memcpy(last.data(), &tiles[first], count);
            found = hn::Or(found, hn::LoadU(d8, last.data()));
        }
    }
    return ~bits_of(d8, hn::Eq(found, hn::Zero(d8))) &
           static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

/// The lanes that have anything but floor within their reach, the map's edge included.
HWY_INLINE Mask near_terrain(const Block& block, const Extent& extent, const world::TileMap& map) {
    const Box box = extent.reached();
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
        const std::int32_t end = std::min(x + tiles_at_once, right);
        if (obstacles_in(map, {x, top, end, bottom}) == 0) {
            continue;
        }
        for (std::int32_t y = top; y < bottom; ++y) {
            for (const std::uint32_t n : LanesOf(obstacles_in(map, {x, y, end, y + 1}))) {
                near = hn::Or(
                    near, block.reaches(world::centre_of({x + static_cast<std::int32_t>(n), y}), one_u / 2));
            }
        }
    }
    return near;
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
