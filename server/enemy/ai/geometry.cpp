// The lanes hold whole numbers as doubles, because no instruction set divides integers in lanes. That is
// exact. Every sum and product here is below 2^53, so none is rounded. A quotient of two such numbers that is
// not whole is further from a whole number than rounding can move it, so its whole part is right.

#include "server/enemy/ai/geometry.hpp"

#include "server/enemy/motion/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/enemy/ai/geometry.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace skerry::enemy::ai::HWY_NAMESPACE { // NOLINT(readability-identifier-naming): Highway names it
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 4> doubles;
constexpr hn::Rebind<std::int32_t, decltype(doubles)> integers;
using Doubles = hn::Vec<decltype(doubles)>;

HWY_INLINE Doubles all(double value) {
    return hn::Set(doubles, value);
}
HWY_INLINE Doubles load(const VectorBatch::Numbers& numbers, std::size_t first) {
    return hn::PromoteTo(doubles, hn::LoadU(integers, &numbers[first]));
}
/// It drops any fraction.
HWY_INLINE void store(Doubles values, VectorBatch::Numbers& numbers, std::size_t first) {
    hn::StoreU(hn::DemoteTo(integers, values), integers, &numbers[first]);
}

void clear_spare_lanes(VectorBatch& batch) {
    for (std::size_t lane = 0; lane < hn::Lanes(doubles); ++lane) {
        batch.set(batch.size + lane, {}, 0);
    }
}

template <bool OnlyShorten>
void resize(VectorBatch& batch) {
    clear_spare_lanes(batch);
    for (std::size_t i = 0; i < batch.size; i += hn::Lanes(doubles)) {
        const Doubles x = load(batch.x, i);
        const Doubles y = load(batch.y, i);
        const Doubles wanted = load(batch.number, i);
        const Doubles square = x * x + y * y;
        const Doubles scale = hn::IfThenElse(hn::Abs(x) + hn::Abs(y) < all(one_u), all(one_u), all(1));
        const Doubles length = hn::Max(hn::Floor(hn::Sqrt(square * scale * scale)), all(1));
        const Doubles half = hn::Floor(length * all(0.5));
        const Doubles new_x = (x * scale * wanted + hn::CopySignToAbs(half, x)) / length;
        const Doubles new_y = (y * scale * wanted + hn::CopySignToAbs(half, y)) / length;
        const auto changes = square > (OnlyShorten ? wanted * wanted : all(0));
        store(hn::IfThenElse(changes, new_x, x), batch.x, i);
        store(hn::IfThenElse(changes, new_y, y), batch.y, i);
    }
}

void with_length_in_lanes(VectorBatch& batch) {
    resize<false>(batch);
}

void clamped_in_lanes(VectorBatch& batch) {
    resize<true>(batch);
}

/// `angle_of` tells this many slopes apart in an eighth of a turn.
constexpr std::int32_t slope_steps = 16384;

const std::array<std::uint16_t, slope_steps + 1>& angles_of_slopes() {
    static const auto angles = [] {
        std::array<std::uint16_t, slope_steps + 1> table{};
        for (std::int32_t rise = 0; rise <= slope_steps; ++rise) {
            table[rise] = core::angle_of({slope_steps, rise}).turns;
        }
        return table;
    }();
    return angles;
}

/// Each vector is mirrored into the first eighth of a turn. Its angle is then a base, plus or minus the angle
/// of its slope there.
void angle_of_in_lanes(VectorBatch& batch) {
    clear_spare_lanes(batch);
    for (std::size_t i = 0; i < batch.size; i += hn::Lanes(doubles)) {
        const Doubles x = load(batch.x, i);
        const Doubles y = load(batch.y, i);
        const Doubles run = hn::Abs(x);
        const Doubles rise = hn::Abs(y);
        Doubles base = hn::IfThenElseZero(rise > run, all(core::quarter_turn.turns));
        Doubles sign = hn::IfThenElse(rise > run, all(-1), all(1));
        base = hn::IfThenElse(x < all(0), all(core::half_turn.turns) - base, base);
        base = hn::IfThenElse(y < all(0), hn::Neg(base), base);
        sign = hn::IfThenElse(hn::Xor(x < all(0), y < all(0)), hn::Neg(sign), sign);
        store(hn::Min(run, rise) * all(slope_steps) / hn::Max(hn::Max(run, rise), all(1)), batch.x, i);
        store(sign, batch.y, i);
        store(base, batch.number, i);
    }
    const auto& angles = angles_of_slopes();
    for (std::size_t i = 0; i < batch.size; ++i) {
        batch.number[i] = static_cast<std::uint16_t>(batch.number[i] + batch.y[i] * angles[batch.x[i]]);
    }
}

} // namespace
} // namespace skerry::enemy::ai::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace skerry::enemy::ai {
namespace {

template <Vec2 (*Resize)(Vec2, Length)>
void resize_plainly(VectorBatch& batch) {
    for (std::size_t i = 0; i < batch.size; ++i) {
        batch.set(i, Resize(batch[i], batch.number[i]), batch.number[i]);
    }
}

void angle_of_plainly(VectorBatch& batch) {
    for (std::size_t i = 0; i < batch.size; ++i) {
        batch.number[i] = core::angle_of(batch[i]).turns;
    }
}

} // namespace

std::vector<Geometry> geometries() {
    std::vector<Geometry> found;
    const auto offer = [&](std::int64_t target, Geometry geometry) {
        if (motion::processor_has(target) && geometry.clamped != nullptr) {
            found.push_back(geometry);
        }
    };
    offer(HWY_AVX2, {"avx2", HWY_CHOOSE_AVX2(with_length_in_lanes), HWY_CHOOSE_AVX2(clamped_in_lanes),
                     HWY_CHOOSE_AVX2(angle_of_in_lanes)});
    offer(HWY_SSE4, {"sse4", HWY_CHOOSE_SSE4(with_length_in_lanes), HWY_CHOOSE_SSE4(clamped_in_lanes),
                     HWY_CHOOSE_SSE4(angle_of_in_lanes)});
    offer(HWY_NEON, {"neon", HWY_CHOOSE_NEON(with_length_in_lanes), HWY_CHOOSE_NEON(clamped_in_lanes),
                     HWY_CHOOSE_NEON(angle_of_in_lanes)});
    found.push_back(
        {"plain", resize_plainly<core::with_length>, resize_plainly<core::clamped>, angle_of_plainly});
    return found;
}

const Geometry& quickest_geometry() {
    static const Geometry quickest = geometries().front();
    return quickest;
}

} // namespace skerry::enemy::ai
#endif
