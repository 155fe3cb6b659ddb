#include "server/enemy/motion/together.hpp"

namespace skerry::enemy::motion {
namespace {

/// Larger strips share out less evenly.
constexpr std::uint32_t strip_size = 512;
/// A longer step might come out of separation's rounding as more than one stride.
constexpr Length longest_ordinary_move = world::longest_stride - 4;
/// No cell with fewer is treated as a heap.
constexpr std::uint32_t smallest_heap = 17;

/// Lists the indexes of a row's bodies, and gives the rank after the last.
Rank list_row(const Job& job, std::int32_t row) {
    const Grid& grid = job.tick.bodies.grid;
    const Grid::Layer& layer = grid.layer_of_row(row);
    Index* const index = job.ranks.index.data();
    Rank* const starts = job.ranks.starts.data();
    const std::uint32_t heap_size = job.ranks.may_have_heaps ? smallest_heap : UINT32_MAX;
    const std::uint32_t end_cell = grid.cell_number(row, layer.columns);
    Rank rank = job.ranks.rows[row].begin;
    for (std::uint32_t number = grid.cell_number(row, 0); number < end_cell; ++number) {
        const Grid::Cell cell(grid, number);
        const Rank begin = rank;
        starts[number] = begin;
        rank = static_cast<Rank>(cell.copy_to(index + begin) - index);
        if (rank - begin >= heap_size) [[unlikely]] {
            rank = thin_heap(job, cell, layer, begin, rank);
        }
    }
    starts[end_cell] = rank;
    return rank;
}

/// Gives the largest reach among them.
Length copy_fields(const Job& job, Ranks::Run row) {
    const Bodies& bodies = job.tick.bodies;
    Ranks& ranks = job.ranks;
    const auto narrow = [](std::int32_t value) { return static_cast<std::int16_t>(value); };
    Length largest = 0;
    for (Rank rank = row.begin; rank < row.end; ++rank) {
        const Index i = ranks.index[rank];
        const Intent& intent = job.tick.intents[i];
        const std::uint8_t unsettled = bodies.unsettled[i];
        const Length move = longest_move(intent.step);
        const Slide slide = bodies.slide[i];
        Length half_size = bodies.half_size[i];
        Length reach = reach_of(half_size, move, unsettled);
        // Which bodies stand still cannot be predicted, so that takes no branch.
        std::int32_t traits =
            static_cast<std::int32_t>(means_to_move(intent, unsettled)) * (trait::moves | trait::ordinary) |
            static_cast<std::int32_t>(slide.blocker != ActorId::none) * trait::sliding |
            static_cast<std::int32_t>(slide.blocked) * trait::blocked_on_y;
        if (move > longest_ordinary_move || bodies.solidity[i] != Solidity::solid ||
            intent.drive == Drive::attack) [[unlikely]] {
            traits &= trait::moves;
            if (move > longest_move_together || !bodies.blocks_enemies(i)) {
                ranks.late[job.strip.begin + job.strip.late] = i;
                job.strip.late += traits != 0 ? 1 : 0;
                traits = 0;
                half_size = bodies.blocks_enemies(i) ? half_size : 0;
                reach = half_size;
            }
        }
        ranks.x[rank] = narrow(bodies.at[i].x);
        ranks.y[rank] = narrow(bodies.at[i].y);
        ranks.half_size[rank] = narrow(half_size);
        ranks.reach[rank] = narrow(reach);
        ranks.step_x[rank] = narrow(intent.step.x);
        ranks.step_y[rank] = narrow(intent.step.y);
        ranks.traits[rank] = narrow(traits);
        ranks.unsettled[rank] = unsettled;
        largest = std::max(largest, reach);
    }
    return largest;
}

void place_stand_in(const Job& job, const StandIn& stand_in) {
    Ranks& ranks = job.ranks;
    const Rank rank = stand_in.rank;
    ranks.x[rank] = static_cast<std::int16_t>(stand_in.at.x);
    ranks.y[rank] = static_cast<std::int16_t>(stand_in.at.y);
    ranks.half_size[rank] = ranks.reach[rank] = static_cast<std::int16_t>(stand_in.half_size);
    ranks.traits[rank] = 0;
    ranks.unsettled[rank] = most_unsettled;
    job.strip.largest_reach = std::max(job.strip.largest_reach, stand_in.half_size);
}

} // namespace

void Ranks::make_room(std::size_t bodies, const Grid& grid) {
    const std::size_t row_count = grid.row_sizes().size();
    rows.resize(row_count);
    strips.reserve(row_count);
    starts.resize(grid.cell_numbers());
    if (const std::size_t places = bodies + row_count * most_lanes; places > index.size()) {
        const auto resize = [places](auto&... fields) { (fields.resize(places), ...); };
        resize(index, x, y, half_size, reach, step_x, step_y, traits, unsettled, moved_x, moved_y, strays,
               late);
    }
}

void Hand::make_room(std::size_t bodies) {
    // These are enough for a packed crowd of the smallest bodies. Memory that is only reserved costs nothing.
    constexpr std::size_t usual_neighbours = 2048;
    constexpr std::size_t notes_for_each_body = 12;
    near.make_room(usual_neighbours);
    stand_ins.reserve(usual_neighbours);
    candidates.reserve(bodies + usual_neighbours);
    contacts.reserve(usual_neighbours * most_lanes);
    notes.reserve(bodies * notes_for_each_body);
}

void cut_strips(Ranks& ranks, const Grid& grid) {
    ranks.strips.clear();
    const std::span<const std::uint32_t> sizes = grid.row_sizes();
    Rank rank = 0;
    for (std::int32_t row = 0; row < std::ssize(sizes); ++row) {
        ranks.rows[row] = {rank, rank};
        if (sizes[row] == 0) {
            continue;
        }
        // A strip keeps to one layer, so that its largest reach is that layer's.
        if (ranks.strips.empty() || rank - ranks.strips.back().begin >= strip_size ||
            &grid.layer_of_row(row) != &grid.layer_of_row(ranks.strips.back().first_row)) {
            ranks.strips.push_back({.first_row = row, .begin = rank});
        }
        ranks.strips.back().end_row = row + 1;
        rank += sizes[row] + most_lanes;
    }
}

void line_up(const Job& job) {
    for (std::int32_t row = job.strip.first_row; row < job.strip.end_row; ++row) {
        if (job.tick.bodies.grid.row_sizes()[row] == 0) {
            continue;
        }
        job.hand.stand_ins.clear();
        job.ranks.rows[row].end = list_row(job, row);
        // A stand-in has the index of a buried body, whose own fields must not be taken for it.
        Rank from = job.ranks.rows[row].begin;
        Length largest = 0;
        for (const StandIn& stand_in : job.hand.stand_ins) {
            largest = std::max(largest, copy_fields(job, {from, stand_in.rank}));
            place_stand_in(job, stand_in);
            from = stand_in.rank + 1;
        }
        largest = std::max(largest, copy_fields(job, {from, job.ranks.rows[row].end}));
        job.strip.largest_reach = std::max(job.strip.largest_reach, largest);
    }
}

void find_largest_reaches(Ranks& ranks, const Grid& grid) {
    ranks.largest_reach = {};
    for (const Strip& strip : ranks.strips) {
        Length& largest = ranks.largest_reach[strip.first_row < grid.layers()[1].first_row ? 0 : 1];
        largest = std::max(largest, strip.largest_reach);
    }
}

} // namespace skerry::enemy::motion
