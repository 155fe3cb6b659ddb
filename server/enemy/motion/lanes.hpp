#pragma once

#include <array>
#include <bit>
#include <cstdint>

// Eight integers worked on at once. These are the compilers' own vector types: they become SSE2, NEON or
// plain loops, and give the same whole numbers on each. Two jobs have an x86 instruction that g++ does not
// find by itself; a test holds those equal to their portable forms.

namespace skerry::enemy::motion {

constexpr std::size_t lane_count = 8;

/// A comparison gives -1 in the lanes where it holds, and 0 in the rest.
using Lanes [[gnu::vector_size(2 * lane_count)]] = std::int16_t;
/// Arithmetic on these wraps round.
using WrappingLanes [[gnu::vector_size(2 * lane_count)]] = std::uint16_t;

inline Lanes in_every_lane(std::int32_t value) {
    return Lanes{} + static_cast<std::int16_t>(value);
}

inline Lanes lesser(Lanes a, Lanes b) {
    return a < b ? a : b;
}

inline Lanes greater(Lanes a, Lanes b) {
    return a > b ? a : b;
}

/// `a - b` of two lengths of which only the low 16 bits were kept. It is exact for any within 32 u.
inline Lanes difference(Lanes a, Lanes b) {
    return std::bit_cast<Lanes>(std::bit_cast<WrappingLanes>(a) - std::bit_cast<WrappingLanes>(b));
}

inline Lanes magnitude(Lanes a) {
    return greater(a, difference(Lanes{}, a));
}

inline bool any_lane(Lanes held) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(held);
    return (halves[0] | halves[1]) != 0;
}

inline std::int32_t least_lane(Lanes a) {
    a = lesser(a, __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3));
    a = lesser(a, __builtin_shufflevector(a, a, 2, 3, 0, 1, 6, 7, 4, 5));
    return lesser(a, __builtin_shufflevector(a, a, 1, 0, 3, 2, 4, 5, 6, 7))[0];
}

using WideLanes [[gnu::vector_size(2 * lane_count)]] = std::int32_t;

/// Multiplies lane by lane, and adds the products in pairs. Each product fits 16 bits.
inline WideLanes portable_pair_products(Lanes a, Lanes b) {
    const auto pairs = std::bit_cast<WideLanes>(a * b);
    return (pairs << 16 >> 16) + (pairs >> 16);
}

inline WideLanes pair_products(Lanes a, Lanes b) {
#ifdef __SSE2__
    return __builtin_ia32_pmaddwd128(a, b);
#else
    return portable_pair_products(a, b);
#endif
}

/// A running total of products of lanes, wide enough not to overflow.
class LaneSum {
public:
    void add_products(Lanes a, Lanes b) { sums_ += pair_products(a, b); }
    std::int32_t total() const {
        const WideLanes halves = sums_ + __builtin_shufflevector(sums_, sums_, 2, 3, 0, 1);
        return halves[0] + halves[1];
    }

private:
    WideLanes sums_{};
};

/// Bit n is set if a comparison held in lane n.
inline std::uint64_t portable_lane_bits(Lanes held) {
    static_assert(std::endian::native == std::endian::little);
    using Bytes [[gnu::vector_size(lane_count)]] = std::int8_t;
    const auto bytes = std::bit_cast<std::uint64_t>(__builtin_convertvector(held & 1, Bytes));
    // The product has the low bit of byte n at bit 56 + n, and no two of its terms meet.
    return bytes * 0x0102040810204080U >> 56U;
}

inline std::uint64_t lane_bits(Lanes held) {
#ifdef __SSE2__
    return static_cast<unsigned>(__builtin_ia32_pmovmskb128(__builtin_ia32_packsswb128(held, Lanes{})));
#else
    return portable_lane_bits(held);
#endif
}

} // namespace skerry::enemy::motion
