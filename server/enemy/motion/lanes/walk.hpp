// The rule of move.cpp, for ordinary movers that are near neither terrain nor a player. The names are the
// same. Only lanes.cpp includes this.

namespace skerry::enemy::motion::HWY_NAMESPACE {

HWY_INLINE Mask lead_of(const Block& block, Pair step) {
    const Mask blocked_on_y = block.has(trait::blocked_on_y);
    const Lanes toward = hn::Abs(either(blocked_on_y, step.y, step.x));
    const Mask goes_on =
        but_not(block.has(trait::sliding), hn::Lt(hn::Add(toward, toward), larger_part(step.x, step.y)));
    return hn::Or(hn::And(goes_on, blocked_on_y), but_not(hn::Gt(hn::Abs(step.y), hn::Abs(step.x)), goes_on));
}

class Walk {
public:
    /// The ranks' moves are the steered steps.
    HWY_INLINE Walk(const Job& job, const Block& block, std::span<const Rank> others)
        : taken_(block.has(trait::ordinary)),
          step_{load(job.ranks.moved_x, block.first), load(job.ranks.moved_y, block.first)},
          leads_on_y_(lead_of(block, step_)), contacts_(job, block, others, leads_on_y_),
          lead_(only(taken_, either(leads_on_y_, step_.y, step_.x))),
          drift_(only(taken_, either(leads_on_y_, step_.x, step_.y))), along_(zero()), across_(zero()),
          side_(zero()), stop_(zero()), level_(zero()), slides_(hn::FirstN(d16, 0)), unsettled_(slides_),
          job_(job), block_(block) {
        go_round();
        settle();
    }

    /// The lanes that it has finished. Any other needs the plain rule.
    HWY_INLINE Mask taken() const { return taken_; }

    /// Gives the moves to the ranks, and writes all else that `make_move` does.
    HWY_INLINE void record() const {
        Ranks& ranks = job_.ranks;
        const Rank first = block_.first;
        store(either(taken_, either(leads_on_y_, across_, along_), step_.x), ranks.moved_x, first);
        store(either(taken_, either(leads_on_y_, along_, across_), step_.y), ranks.moved_y, first);

        Bodies& bodies = job_.tick.bodies;
        const Spilled stop(stop_);
        const Spilled side(side_);
        const Spilled axis(only(leads_on_y_, every(1)));
        const Mask stopped = hn::And(taken_, hn::Gt(stop_, every(-1)));
        for (const std::uint32_t lane : LanesOf(hn::And(taken_, slides_))) {
            const Index i = index(lane);
            const ActorId id = id_of(stop[lane]);
            bodies.outcome[i].first_body = bodies.outcome[i].first_enemy = id;
            bodies.slide[i] = {id, static_cast<world::Axis>(axis[lane]),
                               static_cast<std::int8_t>(side[lane])};
        }
        for (const std::uint32_t lane : LanesOf(but_not(stopped, slides_))) {
            Outcome& outcome = bodies.outcome[index(lane)];
            outcome.first_body = outcome.first_enemy = id_of(stop[lane]);
        }
        const Mask stands = hn::Eq(hn::Or(load(ranks.step_x, first), load(ranks.step_y, first)), zero());
        const Mask ended = but_not(hn::And(taken_, block_.has(trait::sliding)), hn::Or(slides_, stands));
        for (const std::uint32_t lane : LanesOf(ended)) {
            bodies.slide[index(lane)].blocker = ActorId::none;
        }
        const Spilled level(level_);
        for (const std::uint32_t lane : LanesOf(hn::And(taken_, unsettled_))) {
            bodies.unsettled[index(lane)] = static_cast<std::uint8_t>(level[lane]);
        }
    }

private:
    Index index(std::uint32_t lane) const { return job_.ranks.index[block_.first + lane]; }
    ActorId id_of(std::int16_t contact) const {
        return job_.tick.bodies.id[job_.ranks.index[contacts_.others()[contact]]];
    }

    HWY_INLINE void go_round() {
        const Advance on_lead = contacts_.advance(Contacts::along, lead_, zero());
        along_ = on_lead.got;
        stop_ = on_lead.stop;
        const Mask stopped = hn::Gt(stop_, every(-1));
        if (job_.tick.setting.rules.slide && any(stopped)) {
            slides_ = stopped;
            sidestep();
            return;
        }
        const Advance on_other = contacts_.advance(Contacts::across, drift_, along_);
        across_ = on_other.got;
        stop_ = either(stopped, stop_, on_other.stop);
    }

    /// `offset` leads from the blocker to the mover, across the lead.
    HWY_INLINE Lanes first_side(Lanes offset) const {
        const Lanes left = either(leads_on_y_, hn::Neg(lead_), lead_);
        const Lanes head_on = either(hn::Eq(offset, zero()), left, offset);
        return way_of(either(hn::Lt(hn::Abs(hn::Add(drift_, drift_)), hn::Abs(lead_)), head_on, drift_));
    }

    /// The lanes that do not slide go on by their drift, in the same loop as the others' first try.
    HWY_INLINE void sidestep() {
        const Spilled stop(stop_);
        const Spilled axis(only(leads_on_y_, every(1)));
        Spilled kept_sides(zero());
        Spilled offsets(zero());
        Spilled sizes(zero());
        for (const std::uint32_t lane : LanesOf(slides_)) {
            const Slide slide = job_.tick.bodies.slide[index(lane)];
            const bool same = slide.blocker == id_of(stop[lane]);
            const bool same_axis = slide.blocked == static_cast<world::Axis>(axis[lane]);
            kept_sides[lane] =
                static_cast<std::int16_t>(slide.side * static_cast<int>(same) * static_cast<int>(same_axis));
            offsets[lane] = contacts_.get(stop[lane], Contacts::across, lane);
            sizes[lane] = contacts_.get(stop[lane], Contacts::half_sizes, lane);
        }
        const Lanes offset = hn::Neg(offsets.lanes());
        side_ = either(hn::Eq(kept_sides.lanes(), zero()), first_side(offset), kept_sides.lanes());
        const Lanes unspent = hn::Sub(larger_part(lead_, drift_), hn::Abs(along_));

        const Lanes wanted = toward_corner(side_, offset, sizes.lanes(), unspent);
        const Advance first = contacts_.advance(Contacts::across, either(slides_, wanted, drift_), along_);
        across_ = first.got;
        stop_ = either(slides_, stop_, first.stop);
        const Mask shut = but_not(hn::And(slides_, hn::Eq(first.got, zero())), hn::Eq(wanted, zero()));
        if (any(shut)) {
            const Lanes back = only(shut, toward_corner(hn::Neg(side_), offset, sizes.lanes(), unspent));
            const Lanes got = contacts_.advance(Contacts::across, back, along_).got;
            const Mask shut_too = but_not(hn::Eq(got, zero()), hn::Eq(back, zero()));
            across_ = hn::Add(across_, got);
            side_ = either(but_not(shut, shut_too), hn::Neg(side_), side_);
        }
    }

    HWY_INLINE static Lanes toward_corner(Lanes side, Lanes offset, Lanes half_sizes, Lanes unspent) {
        const Lanes to_corner = hn::Sub(half_sizes, hn::Mul(side, offset));
        return hn::Mul(side, hn::Min(hn::Max(to_corner, zero()), unspent));
    }

    HWY_INLINE void settle() {
        const Lanes own = load(job_.ranks.unsettled, block_.first);
        unsettled_ = hn::And(taken_, hn::Gt(own, zero()));
        if (!any(unsettled_)) {
            return;
        }
        Lanes level = own;
        for (std::size_t n = 0; n < contacts_.others().size(); ++n) {
            const Lanes distance =
                larger_part(contacts_.get(n, Contacts::along), contacts_.get(n, Contacts::across));
            const Mask near =
                hn::Lt(distance, hn::Add(contacts_.get(n, Contacts::half_sizes), every(elbow_room)));
            level = hn::Max(level, only(near, hn::Set(d16, job_.ranks.unsettled[contacts_.others()[n]])));
        }
        level_ = either(contacts_.overlapped(), every(most_unsettled), hn::Sub(level, every(1)));
        const Mask still = hn::And(unsettled_, hn::Eq(hn::Or(along_, across_), zero()));
        // To make room takes a root for each neighbour, and only those at the rim of a heap do it.
        taken_ = but_not(taken_, but_not(hn::And(still, hn::Gt(level, own)), contacts_.overlapped()));
        if (const Mask escapes = hn::And(still, contacts_.overlapped()); any(escapes)) {
            escape(escapes);
        }
    }

    HWY_INLINE void escape(Mask escapes) {
        const Lanes forth = every(escape_stride);
        const std::array<Spilled, 4> got{
            Spilled(contacts_.advance(Contacts::along, forth, zero()).got),
            Spilled(contacts_.advance(Contacts::along, hn::Neg(forth), zero()).got),
            Spilled(contacts_.advance(Contacts::across, forth, zero()).got),
            Spilled(contacts_.advance(Contacts::across, hn::Neg(forth), zero()).got)};
        const Lanes open =
            hn::Or(hn::Or(got[0].lanes(), got[1].lanes()), hn::Or(got[2].lanes(), got[3].lanes()));
        const Spilled on_y(only(leads_on_y_, every(1)));
        Spilled along(along_);
        Spilled across(across_);
        for (const std::uint32_t lane : LanesOf(but_not(escapes, hn::Eq(open, zero())))) {
            for (std::size_t tried = 0; along[lane] == 0 && across[lane] == 0; ++tried) {
                const Vec2 way = escape_way(job_.tick.bodies.id[index(lane)], tried);
                const bool on_lead = (way.y != 0) == (on_y[lane] != 0);
                (on_lead ? along : across)[lane] = got[(on_lead ? 0 : 2) + (way.x + way.y > 0 ? 0 : 1)][lane];
            }
        }
        along_ = along.lanes();
        across_ = across.lanes();
    }

    Mask taken_;
    Pair step_;
    Mask leads_on_y_;
    Contacts contacts_;
    Lanes lead_; ///< The step, along the lead and across it.
    Lanes drift_;
    Lanes along_; ///< The move so far.
    Lanes across_;
    Lanes side_;
    Lanes stop_;
    Lanes level_;
    Mask slides_;
    Mask unsettled_;
    const Job& job_;
    const Block& block_;
};

} // namespace skerry::enemy::motion::HWY_NAMESPACE
