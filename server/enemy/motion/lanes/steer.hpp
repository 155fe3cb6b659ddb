// `Separation::steered`, for steps of at most a stride. Only lanes.cpp includes this.
//
// Vectors have no division or root of integers, so those pass through floating point. Every operand is a
// whole number that its type holds exactly, IEEE 754 fixes every bit of the result, and the operands are too
// small for its rounding to carry it to the next whole number. So its whole part is the integer answer.

namespace skerry::enemy::motion::HWY_NAMESPACE {

constexpr hn::RebindToFloat<decltype(d32)> floats;
constexpr hn::Repartition<double, decltype(d32)> doubles;
constexpr hn::Half<decltype(d32)> half32;

struct WidePair {
    Wide x;
    Wide y;
};

HWY_INLINE Wide wide(std::int64_t value) {
    return hn::Set(d32, static_cast<std::int32_t>(value));
}

/// The squares must sum to less than 2^23.
HWY_INLINE Wide length_of(Wide x, Wide y) {
    const auto real_x = hn::ConvertTo(floats, x);
    const auto real_y = hn::ConvertTo(floats, y);
    return hn::ConvertTo(d32, hn::Sqrt(hn::MulAdd(real_x, real_x, hn::Mul(real_y, real_y))));
}

HWY_INLINE Wide divide_rounded(hn::Vec<decltype(floats)> numerator, Wide denominator) {
    const auto half = hn::CopySignToAbs(hn::ConvertTo(floats, hn::ShiftRight<1>(denominator)), numerator);
    return hn::ConvertTo(d32, hn::Div(hn::Add(numerator, half), hn::ConvertTo(floats, denominator)));
}

/// The gain for each stride has more bits than a float holds.
class Gains {
public:
    HWY_INLINE Gains(Wide stride, const Separation& separation)
        : low_(gain_for(hn::LowerHalf(half32, stride), separation)),
          high_(gain_for(hn::UpperHalf(half32, stride), separation)) {}

    HWY_INLINE Wide share(Wide product, std::int64_t least) const {
        const Doubles low = hn::Mul(hn::PromoteTo(doubles, hn::LowerHalf(half32, product)), low_);
        const Doubles high = hn::Mul(hn::PromoteTo(doubles, hn::UpperHalf(half32, product)), high_);
        const Wide both = hn::Combine(d32, hn::DemoteTo(half32, high), hn::DemoteTo(half32, low));
        return hn::Min(hn::Max(both, wide(least)), wide(Separation::whole));
    }

private:
    using Doubles = hn::Vec<decltype(doubles)>;

    HWY_INLINE static Doubles gain_for(hn::Vec<decltype(half32)> stride, const Separation& separation) {
        const Doubles gain = hn::Set(doubles, static_cast<double>(separation.gain()));
        return hn::Mul(hn::Trunc(hn::Div(gain, hn::PromoteTo(doubles, stride))),
                       hn::Set(doubles, 1.0 / (1 << Separation::gain_shift)));
    }

    Doubles low_;
    Doubles high_;
};

HWY_INLINE WidePair steered(WidePair step, WidePair push, const Separation& separation) {
    const Wide whole = wide(Separation::whole);
    const Gains gains(hn::Max(length_of(step.x, step.y), wide(1)), separation);
    const Wide dot = hn::Add(hn::Mul(step.x, push.x), hn::Mul(step.y, push.y));
    const Wide cross = hn::Sub(hn::Mul(step.x, push.y), hn::Mul(step.y, push.x));
    const Wide ahead = hn::Add(whole, gains.share(dot, -Separation::whole / 2));
    const Wide aside = gains.share(cross, -Separation::whole);
    const Wide size = hn::Max(length_of(ahead, aside), whole);

    const auto x = hn::ConvertTo(floats, step.x);
    const auto y = hn::ConvertTo(floats, step.y);
    const auto along = hn::ConvertTo(floats, ahead);
    const auto across = hn::ConvertTo(floats, aside);
    return {divide_rounded(hn::NegMulAdd(y, across, hn::Mul(x, along)), size),
            divide_rounded(hn::MulAdd(x, across, hn::Mul(y, along)), size)};
}

HWY_INLINE Pair steered(Pair step, const Length* push_x, const Length* push_y, const Separation& separation) {
    constexpr std::size_t half = lane_count / 2;
    const WidePair low =
        steered({lower(step.x), lower(step.y)}, {hn::LoadU(d32, push_x), hn::LoadU(d32, push_y)}, separation);
    const WidePair high = steered({upper(step.x), upper(step.y)},
                                  {hn::LoadU(d32, push_x + half), hn::LoadU(d32, push_y + half)}, separation);
    return {joined(low.x, high.x), joined(low.y, high.y)};
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
