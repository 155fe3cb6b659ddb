#pragma once

#include "shared/capture/ticks/sections.hpp"
#include "shared/replica/packed/bits.hpp"
#include "shared/replica/state.hpp"

// An item is stored as its `changes` from an expected item. Its columns are the numbers of its table in
// state.hpp, in order and without the key. First comes a number with a bit for each column that differs, and
// then a number for each of those:
//
//   a column of one byte    its value
//   any other               its difference from the expected value, wrapped at its width and folded
//
// Every value is a number, so a reader can pass over the columns that a later release has added.

namespace skerry::capture::ticks {

/// Calls `visit` with each column of an item, and with the same column of each of the `others`.
template <typename Item>
void for_each_column(auto visit, Item& item, auto&... others) {
    using Plain = std::remove_const_t<Item>;
    replica::fields<Plain>.for_each([&]<typename Row>(const Row& /*row*/) {
        if constexpr (Row(replica::fields<Plain>).use != replica::key_field) {
            replica::for_each_number(visit, Row::in(item), Row::in(others)...);
        }
    });
}

template <typename Number>
using WrappedAs = std::conditional_t<sizeof(Number) == 1, std::uint8_t,
                                     std::conditional_t<sizeof(Number) == 2, std::uint16_t, std::uint32_t>>;

template <typename Number>
std::uint32_t stored_form(Number actual, Number expected) {
    static_assert(sizeof(Number) <= 4 && !std::is_floating_point_v<Number>, "only integers of up to 32 bits");
    using Wrapped = WrappedAs<Number>;
    if constexpr (sizeof(Number) == 1) {
        return static_cast<Wrapped>(actual);
    } else {
        return replica::packed::folded(static_cast<std::make_signed_t<Wrapped>>(
            static_cast<Wrapped>(actual) - static_cast<Wrapped>(expected)));
    }
}

template <typename Number>
Number actual_form(std::uint64_t stored, Number expected) {
    using Wrapped = WrappedAs<Number>;
    if constexpr (sizeof(Number) == 1) {
        return static_cast<Number>(static_cast<Wrapped>(stored));
    } else {
        const auto difference =
            static_cast<Wrapped>(replica::packed::unfolded(static_cast<std::uint32_t>(stored)));
        return static_cast<Number>(static_cast<Wrapped>(static_cast<Wrapped>(expected) + difference));
    }
}

template <typename Item>
void write_changes(Bytes& bytes, const Item& actual, const Item& expected) {
    std::uint64_t differing = 0;
    unsigned column = 0;
    for_each_column([&](auto is, auto was) { differing |= std::uint64_t{is != was} << column++; }, actual,
                    expected);
    put_number(bytes, differing);
    for_each_column(
        [&](auto is, auto was) {
            if (is != was) {
                put_number(bytes, stored_form(is, was));
            }
        },
        actual, expected);
}

/// Turns the expected item into the actual one. Its numbers still have to be checked.
template <typename Item>
void read_changes(Numbers& numbers, Item& item) {
    std::uint64_t differing = numbers.next();
    for_each_column(
        [&](auto& number) {
            if (differing % 2 != 0) {
                number = actual_form(numbers.next(), number);
            }
            differing /= 2;
        },
        item);
    for (; differing != 0; differing &= differing - 1) {
        numbers.next();
    }
}

} // namespace skerry::capture::ticks
