// One loop over a block's candidates sums their separation, and keeps those that a mover might touch. Only
// lanes.cpp includes this.

namespace skerry::enemy::motion::HWY_NAMESPACE {

/// The sum of `Separation::push` for the lower and the upper half of the lanes.
struct Pushes {
    std::array<Wide, 2> x;
    std::array<Wide, 2> y;
};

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

/// Moves to the front of `candidates`, and gives, those whose reach meets the reach of another that moves.
/// `batch` pushes can be summed in 16 bits.
HWY_INLINE std::span<const Rank> sweep(const Job& job, const Block& block, std::span<Rank> candidates,
                                       std::size_t batch, Pushes& pushes) {
    constexpr std::int32_t rounding = Separation::coarse / 2;
    const Pusher pusher(job.tick.setting.separation);
    const Pair at{hn::Add(block.at.x, every(rounding)), hn::Add(block.at.y, every(rounding))};
    const Lanes reach = either(block.movers, hn::Add(block.reach, every(rounding)), every(INT16_MIN));
    const std::int16_t* const xs = job.ranks.x.data();
    const std::int16_t* const ys = job.ranks.y.data();
    const std::int16_t* const reaches = job.ranks.reach.data();
    pushes = {{hn::Zero(d32), hn::Zero(d32)}, {hn::Zero(d32), hn::Zero(d32)}};
    std::size_t kept = 0;
    for (std::size_t begin = 0; begin < candidates.size(); begin += batch) {
        Pair sum{zero(), zero()};
        for (const Rank other : candidates.subspan(begin, std::min(batch, candidates.size() - begin))) {
            const Pair offset{hn::Sub(at.x, hn::Set(d16, xs[other])), hn::Sub(at.y, hn::Set(d16, ys[other]))};
            pusher.add(sum, offset);
            const Mask touching =
                hn::Lt(larger_part(offset.x, offset.y), hn::Add(reach, hn::Set(d16, reaches[other])));
            candidates[kept] = other;
            kept += static_cast<std::size_t>(
                any(hn::And(touching, hn::MaskFromVec(all_but(block.lane_of(other))))));
        }
        pushes = {{hn::Add(pushes.x[0], lower(sum.x)), hn::Add(pushes.x[1], upper(sum.x))},
                  {hn::Add(pushes.y[0], lower(sum.y)), hn::Add(pushes.y[1], upper(sum.y))}};
    }
    return candidates.first(kept);
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
