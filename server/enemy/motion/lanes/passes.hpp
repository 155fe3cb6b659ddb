// The passes, a block at a time. Only lanes.cpp includes this.
//
// For each block that has contacts, `propose` leaves a note for `give_way`: the block's first rank, its
// number of bodies, the number of contacts, and then their ranks.

namespace skerry::enemy::motion::HWY_NAMESPACE {

constexpr std::size_t note_header = 3;

inline Length size_up(Ranks& ranks, Ranks::Run row) {
    Lanes largest = zero();
    for (Rank first = row.begin; first < row.end; first += lane_count) {
        const Lanes x = hn::Abs(load(ranks.step_x, first));
        const Lanes y = hn::Abs(load(ranks.step_y, first));
        const Lanes move = hn::Add(hn::Max(x, y), hn::ShiftRight<1>(hn::Min(x, y)));
        const Lanes margin =
            hn::Max(move, only(hn::Gt(load(ranks.unsettled, first), zero()), every(elbow_room)));
        const Lanes reach = hn::Add(load(ranks.half_size, first), hn::Add(margin, every(rounding_margin)));
        const Lanes kept = either(hn::Gt(move, every(longest_ordinary_move)), every(trait::moves), every(-1));
        hn::StoreU(reach, d16, ranks.reach.data() + first);
        hn::StoreU(only(hn::Gt(margin, zero()), hn::And(load(ranks.traits, first), kept)), d16,
                   ranks.traits.data() + first);
        largest = hn::Max(largest, only(hn::FirstN(d16, std::min(row.end - first, lane_count)), reach));
    }
    return hn::GetLane(hn::MaxOfLanes(d16, largest));
}

/// Proposes the moves of one row of the grid.
class RowProposer {
public:
    RowProposer(const Job& job, std::int32_t row, std::size_t batch)
        : job_(job), ranks_(job.ranks), bodies_(job.tick.bodies), layer_(bodies_.grid.layer_of_row(row)),
          row_(row), batch_(batch) {}

    void run() {
        // Coordinates wrap round every 65.536 u, so a block must be narrow enough that nothing which is near
        // one end of it seems to be near the other.
        const Length widest_search = std::max(2 * std::max(ranks_.largest_reach[0], ranks_.largest_reach[1]),
                                              job_.tick.setting.rules.separation_radius);
        const std::int32_t most_columns =
            (65 * one_u - 2 * widest_search - bodies_.grid.layers()[1].width) / layer_.width;
        for (Rank first = ranks_.rows[row_].begin; first < ranks_.rows[row_].end;) {
            const std::int32_t end_column = std::min(column_of(first) + most_columns, layer_.columns);
            const Rank end =
                std::min(first + lane_count, ranks_.starts[bodies_.grid.cell_number(row_, end_column)]);
            propose_block(first, end - first);
            first = end;
        }
    }

private:
    std::int32_t column_of(Rank rank) const { return layer_.column(bodies_.at[ranks_.index[rank]].x); }

    HWY_INLINE void propose_block(Rank first, std::uint32_t count) {
        const Lanes traits = load(ranks_.traits, first);
        const Mask movers = hn::And(hn::FirstN(d16, count), hn::TestBit(traits, every(trait::moves)));
        const std::uint32_t bits = bits_of(d16, movers);
        if (bits == 0) {
            store_moves(first, {zero(), zero()});
            return;
        }
        const Lanes reach = load(ranks_.reach, first);
        const Length top = (row_ - layer_.first_row) * layer_.width;
        const Length side = layer_.width + Grid::Layer::slack;
        const Box box{{column_of(first + std::countr_zero(bits)) * layer_.width, top},
                      {column_of(first + 31 - std::countl_zero(bits)) * layer_.width + side, top + side}};
        const Block block{
            {load(ranks_.x, first), load(ranks_.y, first)},       traits, reach, movers, first, box,
            hn::GetLane(hn::MaxOfLanes(d16, only(movers, reach)))};

        const Setting& setting = job_.tick.setting;
        const Mask ordinary = block.has(trait::ordinary);
        const Pair step{only(ordinary, load(ranks_.step_x, first)),
                        only(ordinary, load(ranks_.step_y, first))};
        const Steering steering(step, setting.separation);
        Pushes pushes;
        const std::span<const Rank> others = sweep(job_, block, list_candidates(job_, block), batch_, pushes);
        const Mask walks = hn::Not(hn::Eq(hn::Or(step.x, step.y), zero()));
        const Mask taken = walk(block, others, steering.steered(pushes), walks);
        if (const Mask rest = but_not(movers, taken); any(rest)) {
            propose_rest(block, rest, others, pushes);
        }
        apply_moves(block);
        note(first, count, others);
    }

    /// Gives the lanes that it has finished.
    HWY_INLINE Mask walk(const Block& block, std::span<const Rank> others, Pair step, Mask walks) {
        const Setting& setting = job_.tick.setting;
        const Mask awkward =
            hn::Or(near_terrain(block, setting.around.map), near_players(block, setting.around.players));
        const bool too_many = others.size() > Contacts::most;
        const Mask taken = too_many ? hn::FirstN(d16, 0) : but_not(block.has(trait::ordinary), awkward);
        const Walk made(job_, block, too_many ? others.first(0) : others,
                        {only(taken, step.x), only(taken, step.y)}, taken, walks);
        made.record();
        store_moves(block.first, made.moved());
        return made.taken();
    }

    /// The lanes past the block's end are the next block's, which has yet to store its own.
    HWY_INLINE void store_moves(Rank first, Pair moved) {
        hn::StoreU(moved.x, d16, ranks_.moved_x.data() + first);
        hn::StoreU(moved.y, d16, ranks_.moved_y.data() + first);
    }

    HWY_INLINE void apply_moves(const Block& block) {
        const Pair moved{load(ranks_.moved_x, block.first), load(ranks_.moved_y, block.first)};
        const Index* const index = ranks_.index.data() + block.first;
        Vec2* const at = bodies_.at.data();
        Outcome* const outcomes = bodies_.outcome.data();
        const Spilled x(moved.x);
        const Spilled y(moved.y);
        for (const std::uint32_t lane : LanesOf(block.movers)) {
            const Index i = index[lane];
            const Vec2 by{x[lane], y[lane]};
            at[i] += by;
            outcomes[i].moved = by;
        }
        const Mask strayed = hn::Or(may_change_cell(block.at.x, moved.x, block.box.low.x),
                                    may_change_cell(block.at.y, moved.y, block.box.low.y));
        for (const std::uint32_t lane : LanesOf(hn::And(strayed, block.movers))) {
            ranks_.strays[job_.strip.begin + job_.strip.strays++] = index[lane];
        }
    }

    /// `edge` is that of a cell, and no mover began before it. The grid has the last word, so this may err
    /// toward yes, and can divide by multiplying.
    HWY_INLINE Mask may_change_cell(Lanes at, Lanes moved, Length edge) const {
        constexpr int shift = 10;
        constexpr Length margin = 8;
        const auto scale = hn::BitCast(du16, every(static_cast<std::int32_t>(layer_.scale >> (16 - shift))));
        const Length before_edge = edge - layer_.width;
        const Lanes least = hn::Add(hn::Sub(at, every(before_edge + margin)), hn::Min(moved, zero()));
        const Lanes most = hn::Add(least, hn::Add(hn::Abs(moved), every(2 * margin)));
        const auto cells = hn::Xor(hn::MulHigh(hn::BitCast(du16, least), scale),
                                   hn::MulHigh(hn::BitCast(du16, most), scale));
        return hn::Gt(hn::BitCast(d16, hn::ShiftRight<shift>(cells)), zero());
    }

    HWY_INLINE void propose_rest(const Block& block, Mask rest, std::span<const Rank> others,
                                 const Pushes& pushes) {
        std::array<Length, lane_count> x{};
        std::array<Length, lane_count> y{};
        for (std::size_t half = 0; half < 2; ++half) {
            hn::StoreU(pushes.x[half], d32, &x[half * lane_count / 2]);
            hn::StoreU(pushes.y[half], d32, &y[half * lane_count / 2]);
        }
        for (const std::uint32_t lane : LanesOf(rest)) {
            propose_singly(job_, block.first + lane, others, {x[lane], y[lane]});
        }
    }

    /// Nobody gives way to a later rank, so those after the block are left out.
    void note(Rank first, std::uint32_t count, std::span<const Rank> others) {
        std::uint32_t earlier = 0;
        for (const Rank other : others) {
            earlier += other + 1 < first + count ? 1 : 0;
        }
        if (earlier > 0) {
            std::vector<Rank>& notes = job_.hand.notes;
            notes.insert(notes.end(), {first, count, earlier});
            notes.insert(notes.end(), others.begin(), others.begin() + earlier);
        }
    }

    const Job& job_;
    Ranks& ranks_;
    Bodies& bodies_;
    const Grid::Layer& layer_;
    std::int32_t row_;
    std::size_t batch_;
};

inline void propose(const Job& job) {
    job.strip.notes = &job.hand.notes;
    job.strip.notes_begin = job.hand.notes.size();
    const std::size_t batch = INT16_MAX / job.tick.setting.separation.hardest_push();
    for (std::int32_t row = job.strip.first_row; row < job.strip.end_row; ++row) {
        RowProposer(job, row, batch).run();
    }
    job.strip.notes_end = job.hand.notes.size();
}

/// The magnitude of -32,768 is negative as a signed number, so this compares them without a sign.
HWY_INLINE hn::Vec<decltype(du16)> distance_of(Lanes x, Lanes y) {
    return hn::Max(hn::BitCast(du16, hn::Abs(x)), hn::BitCast(du16, hn::Abs(y)));
}

HWY_INLINE void give_way_in_block(const Job& job, Rank first, std::uint32_t count,
                                  std::span<const Rank> others) {
    const Ranks& ranks = job.ranks;
    const Pair at{load(ranks.x, first), load(ranks.y, first)};
    const Pair moved{load(ranks.moved_x, first), load(ranks.moved_y, first)};
    const Lanes size = hn::Sub(load(ranks.half_size, first), every(1));
    const Lanes lanes = hn::Iota(d16, 0);
    Mask undecided = but_not(hn::FirstN(d16, count), hn::Eq(hn::Or(moved.x, moved.y), zero()));
    for (const Rank other : others) {
        const Pair before{hn::Sub(hn::Set(d16, ranks.x[other]), at.x),
                          hn::Sub(hn::Set(d16, ranks.y[other]), at.y)};
        const Pair shift{hn::Set(d16, ranks.moved_x[other]), hn::Set(d16, ranks.moved_y[other])};
        const auto after = distance_of(hn::Add(before.x, hn::Sub(shift.x, moved.x)),
                                       hn::Add(before.y, hn::Sub(shift.y, moved.y)));
        const auto most = hn::Min(hn::BitCast(du16, hn::Add(size, hn::Set(d16, ranks.half_size[other]))),
                                  distance_of(before.x, before.y));
        const Mask too_near = hn::Eq(hn::BitCast(d16, hn::SaturatedSub(after, most)), zero());
        const Mask later =
            hn::Gt(lanes, every(other < first ? -1 : static_cast<std::int32_t>(other - first)));
        const Mask beaten =
            but_not(hn::And(hn::And(too_near, later), undecided), hn::Eq(hn::Or(shift.x, shift.y), zero()));
        if (any(beaten)) {
            undecided = but_not(undecided, beaten);
            for (const std::uint32_t lane : LanesOf(beaten)) {
                give_way_to(job, first + lane, other);
            }
        }
    }
}

inline void give_way(const Job& job) {
    const std::span<const Rank> notes(*job.strip.notes);
    for (std::size_t at = job.strip.notes_begin; at < job.strip.notes_end;
         at += note_header + notes[at + 2]) {
        give_way_in_block(job, notes[at], notes[at + 1], notes.subspan(at + note_header, notes[at + 2]));
    }
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
