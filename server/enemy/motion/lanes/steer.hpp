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

/// The gain has more bits than a float holds, so this much is done in doubles, half of the lanes at a time.
HWY_INLINE WidePair shares_of(WidePair products, Wide stride, std::int64_t gain) {
    const auto whole_gain = hn::Set(doubles, static_cast<double>(gain));
    const auto unit = hn::Set(doubles, 1.0 / (1 << Separation::gain_shift));
    const auto low =
        hn::Mul(hn::Trunc(hn::Div(whole_gain, hn::PromoteTo(doubles, hn::LowerHalf(half32, stride)))), unit);
    const auto high =
        hn::Mul(hn::Trunc(hn::Div(whole_gain, hn::PromoteTo(doubles, hn::UpperHalf(half32, stride)))), unit);
    for (Wide* product : {&products.x, &products.y}) {
        *product = hn::Combine(
            d32, hn::DemoteTo(half32, hn::Mul(hn::PromoteTo(doubles, hn::UpperHalf(half32, *product)), high)),
            hn::DemoteTo(half32, hn::Mul(hn::PromoteTo(doubles, hn::LowerHalf(half32, *product)), low)));
    }
    return products;
}

HWY_INLINE WidePair steered(WidePair step, WidePair push, std::int64_t gain) {
    const Wide whole = wide(Separation::whole);
    const WidePair products{hn::Add(hn::Mul(step.x, push.x), hn::Mul(step.y, push.y)),
                            hn::Sub(hn::Mul(step.x, push.y), hn::Mul(step.y, push.x))};
    const WidePair shares = shares_of(products, hn::Max(length_of(step.x, step.y), wide(1)), gain);
    const Wide ahead = hn::Add(whole, hn::Min(hn::Max(shares.x, wide(-Separation::whole / 2)), whole));
    const Wide aside = hn::Min(hn::Max(shares.y, wide(-Separation::whole)), whole);
    const Wide size = hn::Max(length_of(ahead, aside), whole);

    const auto x = hn::ConvertTo(floats, step.x);
    const auto y = hn::ConvertTo(floats, step.y);
    const auto along = hn::ConvertTo(floats, ahead);
    const auto across = hn::ConvertTo(floats, aside);
    return {divide_rounded(hn::NegMulAdd(y, across, hn::Mul(x, along)), size),
            divide_rounded(hn::MulAdd(x, across, hn::Mul(y, along)), size)};
}

HWY_INLINE Pair steered(Pair step, const Pushes& pushes, const Separation& separation) {
    const WidePair low =
        steered({lower(step.x), lower(step.y)}, {pushes.x[0], pushes.y[0]}, separation.gain());
    const WidePair high =
        steered({upper(step.x), upper(step.y)}, {pushes.x[1], pushes.y[1]}, separation.gain());
    return {joined(low.x, high.x), joined(low.y, high.y)};
}

} // namespace skerry::enemy::motion::HWY_NAMESPACE
