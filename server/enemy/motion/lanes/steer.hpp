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

/// Half of a block's steps. All that does not depend on the push is worked out first, so that the processor
/// can wait for those roots and divisions while it does the sweep.
class HalfSteering {
public:
    HWY_INLINE HalfSteering(Wide x, Wide y, const Separation& separation) : step_{x, y} {
        const Wide stride = hn::Max(length_of(x, y), wide(1));
        gains_ = {gain_for(hn::LowerHalf(half32, stride), separation),
                  gain_for(hn::UpperHalf(half32, stride), separation)};
    }

    HWY_INLINE WidePair steered(Wide push_x, Wide push_y) const {
        const Wide whole = wide(Separation::whole);
        const Wide dot = hn::Add(hn::Mul(step_.x, push_x), hn::Mul(step_.y, push_y));
        const Wide cross = hn::Sub(hn::Mul(step_.x, push_y), hn::Mul(step_.y, push_x));
        const Wide ahead = hn::Add(whole, share(dot, -Separation::whole / 2));
        const Wide aside = share(cross, -Separation::whole);
        const Wide size = hn::Max(length_of(ahead, aside), whole);

        const auto x = hn::ConvertTo(floats, step_.x);
        const auto y = hn::ConvertTo(floats, step_.y);
        const auto along = hn::ConvertTo(floats, ahead);
        const auto across = hn::ConvertTo(floats, aside);
        return {divide_rounded(hn::NegMulAdd(y, across, hn::Mul(x, along)), size),
                divide_rounded(hn::MulAdd(x, across, hn::Mul(y, along)), size)};
    }

private:
    /// A gain has more bits than a float holds.
    using Gains = hn::Vec<decltype(doubles)>;

    HWY_INLINE static Gains gain_for(hn::Vec<decltype(half32)> stride, const Separation& separation) {
        const Gains gain = hn::Set(doubles, static_cast<double>(separation.gain()));
        return hn::Mul(hn::Trunc(hn::Div(gain, hn::PromoteTo(doubles, stride))),
                       hn::Set(doubles, 1.0 / (1 << Separation::gain_shift)));
    }

    HWY_INLINE Wide share(Wide product, std::int64_t least) const {
        const Gains low = hn::Mul(hn::PromoteTo(doubles, hn::LowerHalf(half32, product)), gains_[0]);
        const Gains high = hn::Mul(hn::PromoteTo(doubles, hn::UpperHalf(half32, product)), gains_[1]);
        const Wide both = hn::Combine(d32, hn::DemoteTo(half32, high), hn::DemoteTo(half32, low));
        return hn::Min(hn::Max(both, wide(least)), wide(Separation::whole));
    }

    WidePair step_;
    std::array<Gains, 2> gains_;
};

class Steering {
public:
    HWY_INLINE Steering(Pair step, const Separation& separation)
        : low_(lower(step.x), lower(step.y), separation), high_(upper(step.x), upper(step.y), separation) {}

    HWY_INLINE Pair steered(const Pushes& pushes) const {
        const WidePair low = low_.steered(pushes.x[0], pushes.y[0]);
        const WidePair high = high_.steered(pushes.x[1], pushes.y[1]);
        return {joined(low.x, high.x), joined(low.y, high.y)};
    }

private:
    HalfSteering low_;
    HalfSteering high_;
};

} // namespace skerry::enemy::motion::HWY_NAMESPACE
