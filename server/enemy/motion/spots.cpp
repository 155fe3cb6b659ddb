#include "server/enemy/motion/crowd.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

namespace skerry::enemy::motion {
namespace {

constexpr Length spot_spacing = 100;
constexpr std::int32_t most_spot_rings = 120;
/// Most searches end near, so the nearer spots are looked at first, by themselves.
constexpr std::array<std::int32_t, 4> spot_stages{0, 12, 40, most_spot_rings};
/// A cell with more bodies than this is taken for a heap, even if they are corpses.
constexpr std::uint32_t most_looked_at = 512;

/// The spots within so many square rings of a place, with a bit for each that no body takes up. A packed
/// crowd costs each body a few rows here, where it would cost each spot a search of the grid.
class FreeSpots {
public:
    FreeSpots(Vec2 centre, std::int32_t rings)
        : corner_(centre - Vec2{rings * spot_spacing, rings * spot_spacing}), rings_(rings) {
        std::fill_n(rows_.begin(), side(), bits_between(0, side()));
    }

    /// Takes up those that are nearer than `clearance` to `at`, on both axes.
    void take(Vec2 at, Length clearance) {
        const auto first_above = [&](Length offset) {
            return offset < 0 ? 0 : std::min(offset / spot_spacing + 1, side());
        };
        const Vec2 offset = at - corner_;
        const Row taken =
            bits_between(first_above(offset.x - clearance), first_above(offset.x + clearance - 1));
        const std::int32_t end = first_above(offset.y + clearance - 1);
        for (std::int32_t row = first_above(offset.y - clearance); row < end; ++row) {
            for (std::size_t word = 0; word < taken.size(); ++word) {
                rows_[row][word] &= ~taken[word];
            }
        }
    }

    /// Visits each as a column and a row from the centre, with the nearer rows first.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (std::int32_t turn = 0; turn < side(); ++turn) {
            const std::int32_t row = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
            for (std::int32_t first = -rings_; const std::uint64_t word : rows_[rings_ + row]) {
                for (std::uint64_t bits = word; bits != 0; bits &= bits - 1) {
                    visit(Vec2{first + std::countr_zero(bits), row});
                }
                first += word_bits;
            }
        }
    }

private:
    static constexpr std::int32_t word_bits = 64;
    using Row = std::array<std::uint64_t, 2 * most_spot_rings / word_bits + 1>;

    static Row bits_between(std::int32_t begin, std::int32_t end) {
        const auto below = [](std::int32_t bit) {
            return bit >= word_bits ? UINT64_MAX : (std::uint64_t{1} << std::max(bit, 0)) - 1;
        };
        Row row{};
        for (std::int32_t first = 0; std::uint64_t& word : row) {
            word = below(end - first) & ~below(begin - first);
            first += word_bits;
        }
        return row;
    }

    std::int32_t side() const { return 2 * rings_ + 1; }

    Vec2 corner_;
    std::int32_t rings_;
    std::array<Row, 2 * most_spot_rings + 1> rows_;
};

void take_up_spots(FreeSpots& spots, Length extent, const SpotWanted& wanted, const Bodies& bodies,
                   const Surroundings& around) {
    const Length reach = wanted.half_size + *wanted.gap;
    const auto take = [&](const world::Body& body) {
        if (body.id != wanted.self && world::overlap(wanted.near, body.at, extent + reach + body.half_size)) {
            spots.take(body.at, reach + body.half_size);
        }
    };
    std::ranges::for_each(around.players, take);
    bodies.grid.cells_near(wanted.near, extent + reach, [&](Grid::Cell cell) {
        std::uint32_t blockers = 0;
        const auto one_too_many = [&](Index i) {
            return bodies.blocks_enemies(i) && ++blockers > Grid::most_clear;
        };
        if (cell.size() > most_looked_at || (cell.overfull() && cell.any(one_too_many))) {
            spots.take(cell.centre(), reach + cell.extent());
            return;
        }
        cell.for_each([&](Index i) {
            if (bodies.blocks_enemies(i)) {
                take(bodies.body(i));
            }
        });
    });
}

/// Of spots equally far, the first wins, going round each square ring from its four corners at once.
std::tuple<std::int32_t, std::int32_t, std::int32_t> place_in_rings(Vec2 spot) {
    const std::int32_t ring = std::max(std::abs(spot.x), std::abs(spot.y));
    if (spot.x == ring && spot.y < ring) {
        return {ring, spot.y, 0};
    }
    if (spot.x == -ring && spot.y > -ring) {
        return {ring, -spot.y, 1};
    }
    return spot.y == ring ? std::tuple(ring, -spot.x, 2) : std::tuple(ring, spot.x, 3);
}

bool is_nearer(Vec2 a, Vec2 b) {
    return dot(a, a) != dot(b, b) ? dot(a, a) < dot(b, b) : place_in_rings(a) < place_in_rings(b);
}

} // namespace

std::optional<Vec2> nearest_spot(const SpotWanted& wanted, const Bodies& bodies, const Surroundings& around) {
    const bool in_the_open = around.map.fits(wanted.near, 0, wanted.barriers);
    const auto place_of = [&](Vec2 spot) {
        return wanted.near + Vec2{spot.x * spot_spacing, spot.y * spot_spacing};
    };
    const std::int32_t last_ring = std::min(wanted.furthest / spot_spacing, most_spot_rings);
    std::optional<Vec2> best;
    for (const std::int32_t stage : spot_stages) {
        const std::int32_t rings = std::min(stage, last_ring);
        FreeSpots spots(wanted.near, rings);
        if (wanted.gap) {
            take_up_spots(spots, rings * spot_spacing, wanted, bodies, around);
        }
        spots.for_each([&](Vec2 spot) {
            if ((!best || is_nearer(spot, *best)) &&
                around.map.fits(place_of(spot), wanted.half_size, wanted.barriers) &&
                (!in_the_open || around.map.passes(wanted.near, place_of(spot), 0, wanted.barriers))) {
                best = spot;
            }
        });
        if (rings == last_ring || (best && within(*best, {}, rings))) {
            break;
        }
    }
    return best ? std::optional(place_of(*best)) : std::nullopt;
}

void make_solid_again(Bodies& bodies, Index i, const Surroundings& around) {
    if (bodies.solidity[i] != Solidity::charging && bodies.solidity[i] != Solidity::leaping) {
        return;
    }
    const SpotWanted wanted{bodies.at[i], bodies.half_size[i], bodies.barriers(i), 0, bodies.id[i]};
    bodies.place(i, nearest_spot(wanted, bodies, around).value_or(bodies.at[i]));
    bodies.set_solidity(i, Solidity::solid);
    bodies.note_overlaps(i);
}

} // namespace skerry::enemy::motion
