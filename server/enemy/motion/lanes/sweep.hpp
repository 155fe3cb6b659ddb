// One loop over a block's candidates sums their separation, and keeps those that a mover might touch. Only
// lanes.cpp includes this.

namespace skerry::enemy::motion::HWY_NAMESPACE {

/// `Separation::push`, with the rounding already added to the offset.
class Pusher {
public:
    HWY_INLINE explicit Pusher(const Separation& separation)
        : most_(every(separation.coarse_radius())), least_(hn::Neg(most_)),
          limit_(hn::Add(hn::Mul(most_, most_), every(Separation::weight_round))) {}

    HWY_INLINE void add(Pair& sum, Pair offset) const {
        const Lanes x = hn::Min(hn::Max(hn::ShiftRight<Separation::coarse_shift>(offset.x), least_), most_);
        const Lanes y = hn::Min(hn::Max(hn::ShiftRight<Separation::coarse_shift>(offset.y), least_), most_);
        const auto left = hn::SaturatedSub(hn::BitCast(du16, limit_),
                                           hn::BitCast(du16, hn::Add(hn::Mul(x, x), hn::Mul(y, y))));
        const Lanes weight = hn::BitCast(d16, hn::ShiftRight<Separation::weight_shift>(left));
        sum = {hn::Add(sum.x, hn::Mul(x, weight)), hn::Add(sum.y, hn::Mul(y, weight))};
    }

private:
    Lanes most_;
    Lanes least_;
    Lanes limit_;
};

HWY_INLINE void store_sums(Wide low, Wide high, Length* out) {
    hn::StoreU(low, d32, out);
    hn::StoreU(high, d32, out + lane_count / 2);
}

/// Stores the pushes. It moves to the front of `candidates` those whose reach meets a mover's, and gives
/// their number. `batch` pushes can be summed in 16 bits.
HWY_INLINE std::size_t sweep(const Job& job, const Block& block, std::span<Rank> candidates,
                             std::size_t batch) {
    constexpr std::int32_t rounding = Separation::coarse / 2;
    const Ranks& ranks = job.ranks;
    const Pusher pusher(job.tick.setting.separation);
    const Pair at{hn::Add(block.at.x, every(rounding)), hn::Add(block.at.y, every(rounding))};
    // Every mover is one of the candidates. No other can be on the very centre of a settled body, unless it
    // is a stand-in. So this bias drops the mover itself, by wrapping round every distance but the least.
    const Mask settled = hn::And(block.movers, hn::Eq(load(ranks.unsettled, block.first), zero()));
    const Lanes bias = only(settled, every(ranks.has_stand_ins ? 0 : INT16_MAX - rounding));
    const Lanes reach =
        either(block.movers, hn::Add(hn::Add(block.reach, every(rounding)), bias), every(INT16_MIN));
    const std::int16_t* const xs = ranks.x.data();
    const std::int16_t* const ys = ranks.y.data();
    const std::int16_t* const reaches = ranks.reach.data();
    std::array<Wide, 4> sums{hn::Zero(d32), hn::Zero(d32), hn::Zero(d32), hn::Zero(d32)};
    std::size_t kept = 0;
    for (std::size_t begin = 0; begin < candidates.size(); begin += batch) {
        Pair sum{zero(), zero()};
        for (const Rank other : candidates.subspan(begin, std::min(batch, candidates.size() - begin))) {
            const Pair offset{hn::Sub(at.x, hn::Set(d16, xs[other])), hn::Sub(at.y, hn::Set(d16, ys[other]))};
            pusher.add(sum, offset);
            const Lanes distance = hn::Add(larger_part(offset.x, offset.y), bias);
            candidates[kept] = other;
            kept +=
                static_cast<std::size_t>(any(hn::Lt(distance, hn::Add(reach, hn::Set(d16, reaches[other])))));
        }
        sums = {hn::Add(sums[0], lower(sum.x)), hn::Add(sums[1], upper(sum.x)),
                hn::Add(sums[2], lower(sum.y)), hn::Add(sums[3], upper(sum.y))};
    }
    store_sums(sums[0], sums[1], &job.hand.push_x[block.first - job.strip.begin]);
    store_sums(sums[2], sums[3], &job.hand.push_y[block.first - job.strip.begin]);
    return kept;
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
