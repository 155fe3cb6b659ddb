// The passes. Only lanes.cpp includes this.
//
// `propose` is four short loops over a strip, and not one long one, because the processor can then overlap
// the waits of one block with the work of the next. The first leaves a note for each block that needs more
// than steering: its first rank, its number of bodies, its number of contacts, and then their ranks.

namespace skerry::enemy::motion::HWY_NAMESPACE {

constexpr std::size_t note_header = 3;

struct Note {
    explicit Note(const Rank* words)
        : first(words[0]), count(words[1]), others(words + note_header, words[2]) {}

    const Rank* next() const { return others.data() + others.size(); }

    Rank first;
    std::uint32_t count;
    std::span<const Rank> others;
};

HWY_INLINE Mask before(Rank end, Rank first) {
    return hn::FirstN(d16, std::min(end - first, lane_count));
}

inline void size_up(Ranks& ranks, Strip& strip) {
    Lanes largest = zero();
    for (Rank first = strip.begin; first < strip.end; first += lane_count) {
        const Lanes x = hn::Abs(load(ranks.step_x, first));
        const Lanes y = hn::Abs(load(ranks.step_y, first));
        const Lanes move = hn::Add(hn::Max(x, y), hn::ShiftRight<1>(hn::Min(x, y)));
        const Lanes margin =
            hn::Max(move, only(hn::Gt(load(ranks.unsettled, first), zero()), every(elbow_room)));
        const Lanes reach = hn::Add(load(ranks.half_size, first), hn::Add(margin, every(rounding_margin)));
        const Lanes kept = either(hn::Gt(move, every(longest_ordinary_move)), every(trait::moves), every(-1));
        const Mask present = before(strip.end, first);
        store(reach, ranks.reach, first);
        store(only(hn::And(present, hn::Gt(margin, zero())), hn::And(load(ranks.traits, first), kept)),
              ranks.traits, first);
        largest = hn::Max(largest, only(present, reach));
    }
    strip.largest_reach = hn::GetLane(hn::MaxOfLanes(d16, largest));
}

class Proposer {
public:
    explicit Proposer(const Job& job)
        : job_(job), ranks_(job.ranks), hand_(job.hand), bodies_(job.tick.bodies), setting_(job.tick.setting),
          layer_(bodies_.grid.layer_of_row(job.strip.rows.first_row)), begin_(job.strip.begin),
          end_(job.strip.end), batch_(INT16_MAX / setting_.separation.hardest_push()) {}

    /// Finds the pushes and the contacts.
    HWY_NOINLINE void survey() {
        // Coordinates wrap round every 65.536 u, so a block must be narrow enough that nothing which is near
        // one end of it seems to be near the other.
        const Length widest_search = std::max(2 * std::max(ranks_.largest_reach[0], ranks_.largest_reach[1]),
                                              setting_.rules.separation_radius);
        const std::int32_t most_columns =
            (65 * one_u - 2 * widest_search - bodies_.grid.layers()[1].width) / layer_.width;
        for (std::int32_t row = job_.strip.rows.first_row; row < job_.strip.rows.end_row; ++row) {
            for (Rank first = ranks_.rows[row].begin; first < ranks_.rows[row].end;) {
                const Mask movers =
                    hn::And(before(ranks_.rows[row].end, first), has_trait(ranks_, first, trait::moves));
                const std::uint32_t bits = bits_of(d16, movers);
                if (bits == 0) {
                    first += lane_count;
                    continue;
                }
                // A block begins with a mover.
                first += std::countr_zero(bits);
                const std::int32_t column = column_of(first);
                const std::int32_t end_column = std::min(column + most_columns, layer_.columns);
                const Rank end =
                    std::min(first + lane_count, ranks_.starts[bodies_.grid.cell_number(row, end_column)]);
                survey_block(Block(ranks_, first, end - first),
                             {column * layer_.width, (row - layer_.first_row) * layer_.width});
                first = end;
            }
        }
    }

    /// Takes it for now that nothing is in anyone's way.
    HWY_NOINLINE void steer() {
        for (Rank first = begin_; first < end_; first += lane_count) {
            const Mask ordinary = has_trait(ranks_, first, trait::ordinary);
            Pair step{only(ordinary, load(ranks_.step_x, first)), only(ordinary, load(ranks_.step_y, first))};
            if (any(ordinary)) {
                step = steered(step, &hand_.push_x[first - begin_], &hand_.push_y[first - begin_],
                               setting_.separation);
            }
            store(step.x, ranks_.moved_x, first);
            store(step.y, ranks_.moved_y, first);
        }
    }

    HWY_NOINLINE void walk() {
        const Rank* const end = hand_.notes.data() + hand_.noted;
        for (const Rank* words = hand_.notes.data() + job_.strip.notes_begin; words != end;) {
            const Note note(words);
            const Block block(ranks_, note.first, note.count);
            Mask rest = block.movers;
            if (any(block.has(trait::ordinary))) {
                const Walk made(job_, block, note.others);
                made.record();
                rest = but_not(rest, made.taken());
            }
            for (const std::uint32_t lane : LanesOf(rest)) {
                const Rank rank = note.first + lane;
                propose_singly(job_, rank, note.others,
                               {hand_.push_x[rank - begin_], hand_.push_y[rank - begin_]});
            }
            words = note.next();
        }
    }

    HWY_NOINLINE void apply() {
        const Index* const index = ranks_.index.data();
        const std::int16_t* const moved_x = ranks_.moved_x.data();
        const std::int16_t* const moved_y = ranks_.moved_y.data();
        Vec2* const at = bodies_.at.data();
        Outcome* const outcomes = bodies_.outcome.data();
        // A stand-in repeats the index of a body that stays put, to which this does nothing.
        for (std::size_t rank = begin_; rank < end_; ++rank) {
            const Index i = index[rank];
            const Vec2 by{moved_x[rank], moved_y[rank]};
            at[i] += by;
            outcomes[i].moved = by;
        }
        Rank* const strays = ranks_.strays.data() + begin_;
        Rank* strays_end = strays;
        for (Rank first = begin_; first < end_; first += lane_count) {
            const Mask strayed =
                hn::Or(may_change_cell(load(hand_.inset_x, first - begin_), load(ranks_.moved_x, first)),
                       may_change_cell(load(hand_.inset_y, first - begin_), load(ranks_.moved_y, first)));
            strays_end = list_ranks(bits_of(d16, hn::And(strayed, has_trait(ranks_, first, trait::moves))),
                                    first, strays_end);
        }
        job_.strip.strays = static_cast<std::uint32_t>(strays_end - strays);
    }

private:
    std::int32_t column_of(Rank rank) const { return layer_.column(bodies_.at[ranks_.index[rank]].x); }

    /// `corner` is that of the first mover's cell.
    HWY_INLINE void survey_block(const Block& block, Vec2 corner) {
        const Lanes inset_x = hn::Sub(block.at.x, every(corner.x));
        const Lanes inset_y = hn::Sub(block.at.y, every(corner.y));
        store(inset_x, hand_.inset_x, block.first - begin_);
        store(inset_y, hand_.inset_y, block.first - begin_);
        const Extent extent{
            {corner, corner + Vec2{greatest(only(block.movers, inset_x)), layer_.width + Grid::Layer::slack}},
            greatest(only(block.movers, block.reach))};

        // The candidates are listed where the note goes, and the sweep leaves only the contacts there.
        if (const std::size_t most = hand_.noted + note_header + ranks_.index.size();
            most > hand_.notes.size()) {
            hand_.notes.resize(most + most / 16);
        }
        Rank* const note = hand_.notes.data() + hand_.noted;
        const std::span<Rank> candidates = list_candidates(job_, block, extent, note + note_header);
        const std::size_t contacts = sweep(job_, block, candidates, batch_);

        const Mask awkward =
            contacts > Contacts::most
                ? block.movers
                : hn::And(block.movers, hn::Or(near_terrain(block, extent, setting_.around.map),
                                               near_players(block, extent, setting_.around.players)));
        store(hn::AndNot(only(awkward, every(trait::ordinary)), block.traits), ranks_.traits, block.first);
        const Mask simple =
            but_not(block.has(trait::ordinary),
                    hn::Or(awkward, hn::Or(block.has(trait::sliding),
                                           hn::Gt(load(ranks_.unsettled, block.first), zero()))));
        note[0] = block.first;
        note[1] = block.count;
        note[2] = static_cast<Rank>(contacts);
        const bool needed = (contacts | static_cast<std::size_t>(any(but_not(block.movers, simple)))) != 0;
        hand_.noted += static_cast<std::size_t>(needed) * (note_header + contacts);
    }

    /// `inset` is from the edge of some cell. The grid has the last word, so this may err toward yes, and can
    /// divide by multiplying.
    HWY_INLINE Mask may_change_cell(Lanes inset, Lanes moved) const {
        constexpr int shift = 10;
        constexpr Length margin = 8;
        const auto scale = hn::BitCast(du16, every(static_cast<std::int32_t>(layer_.scale >> (16 - shift))));
        const Lanes least = hn::Add(hn::Add(inset, every(layer_.width - margin)), hn::Min(moved, zero()));
        const Lanes most = hn::Add(least, hn::Add(hn::Abs(moved), every(2 * margin)));
        const auto cells = hn::Xor(hn::MulHigh(hn::BitCast(du16, least), scale),
                                   hn::MulHigh(hn::BitCast(du16, most), scale));
        return hn::Gt(hn::BitCast(d16, hn::ShiftRight<shift>(cells)), zero());
    }

    const Job& job_;
    Ranks& ranks_;
    Hand& hand_;
    Bodies& bodies_;
    const Setting& setting_;
    const Grid::Layer layer_;
    const Rank begin_;
    const Rank end_;
    const std::size_t batch_;
};

inline void propose(const Job& job) {
    job.hand.fit(job.strip.end - job.strip.begin + most_lanes);
    job.strip.noted_by = &job.hand;
    job.strip.notes_begin = job.hand.noted;
    Proposer proposer(job);
    proposer.survey();
    job.strip.notes_end = job.hand.noted;
    proposer.steer();
    proposer.walk();
    proposer.apply();
}

HWY_INLINE void give_way_in_block(const Job& job, const Note& note) {
    const Ranks& ranks = job.ranks;
    const Rank first = note.first;
    const Pair at{load(ranks.x, first), load(ranks.y, first)};
    const Pair moved{load(ranks.moved_x, first), load(ranks.moved_y, first)};
    const Lanes size = hn::Sub(load(ranks.half_size, first), every(1));
    const Lanes lanes = hn::Iota(d16, 0);
    Mask undecided = but_not(hn::FirstN(d16, note.count), hn::Eq(hn::Or(moved.x, moved.y), zero()));
    for (const Rank other : note.others) {
        if (other + 1 >= first + note.count) {
            break;
        }
        const Pair start{hn::Sub(hn::Set(d16, ranks.x[other]), at.x),
                         hn::Sub(hn::Set(d16, ranks.y[other]), at.y)};
        const Pair shift{hn::Set(d16, ranks.moved_x[other]), hn::Set(d16, ranks.moved_y[other])};
        const auto after = distance_of(hn::Add(start.x, hn::Sub(shift.x, moved.x)),
                                       hn::Add(start.y, hn::Sub(shift.y, moved.y)));
        const auto most = hn::Min(hn::BitCast(du16, hn::Add(size, hn::Set(d16, ranks.half_size[other]))),
                                  distance_of(start.x, start.y));
        const Mask too_near = hn::Eq(hn::BitCast(d16, hn::SaturatedSub(after, most)), zero());
        const Mask later = hn::Gt(lanes, every(std::max(static_cast<std::int32_t>(other - first), -1)));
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
    const Rank* const notes = job.strip.noted_by->notes.data();
    for (const Rank* words = notes + job.strip.notes_begin; words != notes + job.strip.notes_end;) {
        const Note note(words);
        give_way_in_block(job, note);
        words = note.next();
    }
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
