#pragma once

#include "shared/core/errors.hpp"
#include "shared/net/protocol.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Bits fill each byte from its lowest, and a value's lowest bit comes first.
//
//   bits(n)     n bits
//   number(k)   Exp-Golomb of order k. With v = value + 2^k having w bits: w - 1 - k zeros, a one, and the
//               w - 1 bits of v below its highest
//   rice(k)     with q = value >> k: if q < 3, q zeros, a one and the k lowest bits of the value; otherwise
//               three zeros and value - 3 * 2^k as number(k + 1)
//   wide        a value above 0 that has w bits: w - 1 as bits(5), then the w - 1 bits below its highest
//   word        a flag for whether the value is above 0, and if so the value as wide
//   set         of places from 0 to 31: how many as number(0), then for each in order, how many places were
//               passed over as number(3)
//
// A signed value is folded first: 0, -1, 1, -2, 2 become 0, 1, 2, 3, 4.
//
// The writer and the reader have the same functions, each of which takes a value and gives one. The writer
// gives back what it wrote; the reader ignores what it is given. So one function describes a layout to both,
// and they cannot disagree.

namespace skerry::replica::packed {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t lowest_bits(std::uint64_t value, int count) {
    return value & ((std::uint64_t{1} << count) - 1);
}

constexpr int highest_bit(std::uint32_t value) {
    return 31 - std::countl_zero(value);
}

constexpr std::uint32_t folded(std::int32_t value) {
    return static_cast<std::uint32_t>(value) << 1U ^ static_cast<std::uint32_t>(value >> 31);
}

constexpr std::int32_t unfolded(std::uint32_t value) {
    return static_cast<std::int32_t>(value >> 1U ^ (0 - (value & 1U)));
}

/// No number(k) is larger, so that one fits in a machine word with its zeros.
constexpr std::uint32_t largest_number = 1U << 24U;

/// With this many zeros, rice(k) gives way to Exp-Golomb, which spends far fewer on a surprise.
constexpr int rice_zeros = 3;

/// Writes the bits of one parcel, which is a block of enemies, a span of a list or a run of events.
class BitWriter {
public:
    std::uint32_t bits(std::uint32_t value, int count) {
        put(value, count);
        return value;
    }

    std::uint32_t number(std::uint32_t value, int order) {
        const std::uint32_t raised = value + (1U << order);
        const int rest = highest_bit(raised);
        const int zeros = rest - order;
        put((lowest_bits(raised, rest) << 1U | 1U) << zeros, zeros + 1 + rest);
        return value;
    }

    std::uint32_t rice(std::uint32_t value, int order) {
        if (const auto zeros = static_cast<int>(value >> order); zeros < rice_zeros) {
            put((lowest_bits(value, order) << 1U | 1U) << zeros, zeros + 1 + order);
        } else {
            put(0, rice_zeros);
            number(value - (rice_zeros << order), order + 1);
        }
        return value;
    }

    std::uint32_t wide(std::uint32_t value) {
        const int rest = highest_bit(value);
        put(lowest_bits(value, rest) << 5U | static_cast<std::uint32_t>(rest), 5 + rest);
        return value;
    }

    std::size_t size() const { return (at_ + 7) / 8; }
    /// Gives what has been written, padded with zeros to a whole byte.
    ByteView bytes() const { return {bytes_.data(), size()}; }

    /// A writer can go back to a mark, provided that it then writes at least one more bit.
    struct Mark {
        std::size_t at = 0;
        std::uint64_t waiting = 0;
    };
    Mark mark() const { return {at_, waiting_}; }
    void rewind(Mark mark) {
        at_ = mark.at;
        waiting_ = mark.waiting;
    }

private:
    void put(std::uint64_t value, int count) {
        SKERRY_ASSERT(at_ / 8 + sizeof waiting_ <= bytes_.size());
        const std::size_t begun = at_ % 8;
        const std::uint64_t word = waiting_ | value << begun;
        std::memcpy(bytes_.data() + at_ / 8, &word, sizeof word);
        waiting_ = word >> ((begun + count) & ~std::size_t{7});
        at_ += count;
    }

    std::array<std::uint8_t, 4096> bytes_;
    std::size_t at_ = 0;        ///< In bits.
    std::uint64_t waiting_ = 0; ///< The bits that are not yet a whole byte.
};

/// Reads untrusted bytes. Past their end it reads zeros and becomes `broken`.
class BitReader {
public:
    explicit BitReader(ByteView bytes) : bytes_(bytes) {}

    std::uint32_t bits(std::uint32_t /*unknown*/, int count) {
        const std::uint64_t value = lowest_bits(peek(), count);
        at_ += static_cast<std::size_t>(count);
        return static_cast<std::uint32_t>(value);
    }

    std::uint32_t number(std::uint32_t /*unknown*/, int order) {
        const std::uint64_t word = peek();
        const int zeros = zeros_in(word);
        const int rest = zeros + order;
        if (rest > highest_bit(largest_number)) {
            refuse();
            return 0;
        }
        at_ += static_cast<std::size_t>(zeros + 1 + rest);
        return static_cast<std::uint32_t>(lowest_bits(word >> (zeros + 1), rest)) + (1U << rest) -
               (1U << order);
    }

    std::uint32_t rice(std::uint32_t /*unknown*/, int order) {
        const std::uint64_t word = peek();
        const int zeros = zeros_in(word);
        if (zeros >= rice_zeros) {
            at_ += rice_zeros;
            return number(0, order + 1) + (rice_zeros << order);
        }
        at_ += static_cast<std::size_t>(zeros + 1 + order);
        return static_cast<std::uint32_t>(lowest_bits(word >> (zeros + 1), order)) + (zeros << order);
    }

    std::uint32_t wide(std::uint32_t /*unknown*/) {
        const auto rest = static_cast<int>(bits(0, 5));
        return bits(0, rest) | 1U << rest;
    }

    /// Gives how many bytes have been read, counting one that is partly read.
    std::size_t size() const { return (at_ + 7) / 8; }
    void skip_padding() { at_ = 8 * size(); }
    bool at_end() const { return size() >= bytes_.size(); }
    void refuse() { at_ = 8 * bytes_.size() + 1; }
    bool broken() const { return at_ > 8 * bytes_.size(); }

private:
    /// Counts the zeros before the first set bit. Bit 63 is beyond what `peek` promises, and saves a branch.
    static int zeros_in(std::uint64_t word) { return std::countr_zero(word | std::uint64_t{1} << 63U); }

    /// Gives at least the next 57 bits, without consuming them.
    std::uint64_t peek() const {
        const std::size_t byte = at_ / 8;
        std::uint64_t word = 0;
        if (byte + sizeof word <= bytes_.size()) {
            std::memcpy(&word, bytes_.data() + byte, sizeof word);
        } else if (byte < bytes_.size()) {
            std::memcpy(&word, bytes_.data() + byte, bytes_.size() - byte);
        }
        return word >> at_ % 8;
    }

    ByteView bytes_;
    std::size_t at_ = 0; ///< In bits.
};

/// Checks a condition that only damaged bytes can make false. A writer asserts it, and a reader refuses.
inline bool require(BitWriter& /*writer*/, bool condition) {
    SKERRY_ASSERT(condition);
    return true;
}
inline bool require(BitReader& reader, bool condition) {
    if (!condition) {
        reader.refuse();
    }
    return condition;
}

template <typename Bits>
bool code_flag(Bits& bits, bool flag) {
    return bits.bits(flag ? 1 : 0, 1) != 0;
}

template <typename Bits>
std::uint32_t code_word(Bits& bits, std::uint32_t value) {
    return code_flag(bits, value > 0) ? bits.wide(value) : 0;
}

/// Bit n of `set` stands for place n.
template <typename Bits>
std::uint32_t code_set(Bits& bits, std::uint32_t set) {
    std::uint32_t coded = 0;
    std::uint32_t place = 0;
    for (auto left = bits.number(static_cast<std::uint32_t>(std::popcount(set)), 0); left > 0; --left) {
        place += bits.number(static_cast<std::uint32_t>(std::countr_zero(set & ~coded)) - place, 3);
        if (!require(bits, place < 32)) {
            break;
        }
        coded |= 1U << place++;
    }
    return coded;
}

} // namespace skerry::replica::packed
