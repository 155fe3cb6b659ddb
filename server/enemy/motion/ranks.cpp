#include "server/enemy/motion/together.hpp"

#include <numeric>

namespace skerry::enemy::motion {
namespace {

/// Larger strips share out less evenly, and smaller ones have more bodies crossing between them.
constexpr std::uint32_t least_strip_size = 600;
constexpr std::uint32_t most_strips = 32;
/// No cell with fewer is treated as a heap.
constexpr std::uint32_t smallest_heap = 17;

/// Lists the indexes of a row's bodies, and gives the rank after the last.
Rank list_row(const Job& job, std::int32_t row, Rank rank) {
    const Grid& grid = job.tick.bodies.grid;
    const Grid::Layer& layer = grid.layer_of_row(row);
    Index* const index = job.ranks.index.data();
    Rank* const starts = job.ranks.starts.data();
    const std::uint32_t heap_size = job.ranks.may_have_heaps ? smallest_heap : UINT32_MAX;
    const std::uint32_t end_cell = grid.cell_number(row, layer.columns);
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

/// For a body that is not solid, or goes further than a stride.
[[gnu::noinline]] void line_up_unusual(const Job& job, Rank rank) {
    const Bodies& bodies = job.tick.bodies;
    Ranks& ranks = job.ranks;
    const Index i = ranks.index[rank];
    const Intent& intent = job.tick.intents[i];
    ranks.traits[rank] &= trait::moves;
    if (longest_move(intent.step) > longest_move_together || !bodies.blocks_enemies(i)) {
        if (means_to_move(intent, bodies.unsettled[i])) {
            ranks.late[job.strip.begin + job.strip.late++] = i;
        }
        ranks.traits[rank] = ranks.step_x[rank] = ranks.step_y[rank] = 0;
        ranks.half_size[rank] = static_cast<std::int16_t>(bodies.blocks_enemies(i) ? bodies.half_size[i] : 0);
    }
}

void copy_fields(const Job& job, Ranks::Run run) {
    const Bodies& bodies = job.tick.bodies;
    Ranks& ranks = job.ranks;
    const auto narrow = [](std::int32_t value) { return static_cast<std::int16_t>(value); };
    // Two short loops have registers for all their arrays, and one long one does not.
    for (Rank rank = run.begin; rank < run.end; ++rank) {
        const Index i = ranks.index[rank];
        ranks.x[rank] = narrow(bodies.at[i].x);
        ranks.y[rank] = narrow(bodies.at[i].y);
        ranks.half_size[rank] = narrow(bodies.half_size[i]);
        ranks.unsettled[rank] = bodies.unsettled[i];
    }
    constexpr std::array<std::int32_t, 3> traits_by_drive{0, trait::moves | trait::ordinary, trait::moves};
    const Index* const index = ranks.index.data();
    const Intent* const intents = job.tick.intents.data();
    const Slide* const slides = bodies.slide.data();
    const Solidity* const solidities = bodies.solidity.data();
    std::int16_t* const step_x = ranks.step_x.data();
    std::int16_t* const step_y = ranks.step_y.data();
    std::int16_t* const traits = ranks.traits.data();
    for (std::size_t rank = run.begin; rank < run.end; ++rank) {
        const Index i = index[rank];
        const Vec2 step = intents[i].step;
        step_x[rank] = narrow(step.x);
        step_y[rank] = narrow(step.y);
        traits[rank] = narrow(traits_by_drive[index_of(intents[i].drive)] +
                              static_cast<std::int32_t>(slides[i].blocker != ActorId::none) * trait::sliding +
                              static_cast<std::int32_t>(slides[i].blocked) * trait::blocked_on_y);
        if (larger_part(step) > longest_move_together / 2 || solidities[i] != Solidity::solid) [[unlikely]] {
            line_up_unusual(job, static_cast<Rank>(rank));
        }
    }
}

void place_stand_in(const Job& job, const StandIn& stand_in) {
    Ranks& ranks = job.ranks;
    const Rank rank = stand_in.rank;
    ranks.x[rank] = static_cast<std::int16_t>(stand_in.at.x);
    ranks.y[rank] = static_cast<std::int16_t>(stand_in.at.y);
    ranks.half_size[rank] = static_cast<std::int16_t>(stand_in.half_size);
    ranks.traits[rank] = ranks.step_x[rank] = ranks.step_y[rank] = 0;
    ranks.unsettled[rank] = most_unsettled;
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

void Hand::make_room(std::size_t ranks) {
    // These are enough for a packed crowd of the smallest bodies. Memory that is only reserved costs nothing.
    constexpr std::size_t usual_neighbours = 2048;
    constexpr std::size_t notes_for_each_body = 12;
    near.make_room(usual_neighbours);
    stand_ins.reserve(usual_neighbours);
    contacts.reserve(usual_neighbours * most_lanes);
    notes.reserve(ranks * notes_for_each_body);
    const auto reserve = [ranks](auto&... fields) { (fields.reserve(ranks), ...); };
    reserve(push_x, push_y, inset_x, inset_y);
}

void Hand::fit(std::size_t ranks) {
    if (ranks > push_x.size()) {
        const auto resize = [ranks](auto&... fields) { (fields.resize(ranks), ...); };
        resize(push_x, push_y, inset_x, inset_y);
    }
}

void cut_strips(Ranks& ranks, const Grid& grid) {
    ranks.strips.clear();
    const std::span<const std::uint32_t> sizes = grid.row_sizes();
    const std::uint32_t strip_size =
        std::max(least_strip_size, std::reduce(sizes.begin(), sizes.end()) / most_strips);
    Rank rank = 0;
    for (std::int32_t row = 0; row < std::ssize(sizes); ++row) {
        ranks.rows[row] = {};
        if (sizes[row] == 0) {
            continue;
        }
        // A strip keeps to one layer, so that its largest reach is that layer's.
        if (ranks.strips.empty() || rank - ranks.strips.back().begin >= strip_size ||
            &grid.layer_of_row(row) != &grid.layer_of_row(ranks.strips.back().rows.first_row)) {
            rank += ranks.strips.empty() ? 0 : most_lanes;
            ranks.strips.push_back({.rows = {.first_row = row}, .begin = rank});
        }
        ranks.strips.back().rows.end_row = row + 1;
        rank += sizes[row];
    }
}

void line_up(const Job& job) {
    Strip& strip = job.strip;
    job.hand.stand_ins.clear();
    Rank end = strip.begin;
    for (std::int32_t row = strip.rows.first_row; row < strip.rows.end_row; ++row) {
        if (job.tick.bodies.grid.row_sizes()[row] != 0) {
            job.ranks.rows[row] = {end, list_row(job, row, end)};
            end = job.ranks.rows[row].end;
        }
    }
    strip.end = end;
    strip.has_stand_ins = !job.hand.stand_ins.empty();
    // A stand-in has the index of a buried body, whose own fields must not be taken for it.
    Rank from = strip.begin;
    for (const StandIn& stand_in : job.hand.stand_ins) {
        copy_fields(job, {from, stand_in.rank});
        place_stand_in(job, stand_in);
        from = stand_in.rank + 1;
    }
    copy_fields(job, {from, end});
}

void sum_up_strips(Ranks& ranks, const Grid& grid) {
    ranks.largest_reach = {};
    ranks.has_stand_ins = std::ranges::any_of(ranks.strips, &Strip::has_stand_ins);
    for (const Strip& strip : ranks.strips) {
        Length& largest = ranks.largest_reach[strip.rows.first_row < grid.layers()[1].first_row ? 0 : 1];
        largest = std::max(largest, strip.largest_reach);
    }
}

} // namespace skerry::enemy::motion
