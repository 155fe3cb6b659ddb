#pragma once

#include "shared/replica/packed/bits.hpp"
#include "shared/replica/snapshot/page.hpp"

// An item is coded as its `changes` from a predicted item. First comes a flag for whether any field differs.
// While one does, each field has a flag, in the order of the item's table in state.hpp. A set flag is
// followed by the field, and then by a flag for whether any later field differs. Each number of a Vec2 or an
// array counts as a field.
//
//   a field of one byte, or a StatusSet    its value, as number(2)
//   any other                              its difference from the prediction, folded, as wide
//
// Enumerators go by value, so that a reader which took an unknown one for the first is not led further
// astray. Nothing follows the last field that differs, which is why old bytes still decode after a row is
// appended.

namespace skerry::replica::packed {

template <typename Field>
constexpr std::uint32_t number_of(Field field) {
    return static_cast<std::uint32_t>(field);
}

template <bool ByValue, typename Bits, typename Number>
void code_number(Bits& bits, Number actual, Number& predicted) {
    static_assert(sizeof(Number) <= 4 && !std::is_floating_point_v<Number>, "only integers of up to 32 bits");
    using Unsigned =
        std::conditional_t<sizeof(Number) == 1, std::uint8_t,
                           std::conditional_t<sizeof(Number) == 2, std::uint16_t, std::uint32_t>>;
    if constexpr (ByValue) {
        predicted = static_cast<Number>(static_cast<Unsigned>(bits.number(static_cast<Unsigned>(actual), 2)));
    } else {
        // The difference wraps at the field's width, so an angle goes the short way round.
        const auto difference =
            static_cast<std::make_signed_t<Unsigned>>(number_of(actual) - number_of(predicted));
        const std::uint32_t sum = number_of(predicted) + number_of(unfolded(bits.wide(folded(difference))));
        predicted = static_cast<Number>(static_cast<Unsigned>(sum));
    }
}

/// Gives the actual item, except that its key is the predicted item's.
template <typename Bits, typename Item>
Item code_changes(Bits& bits, const Item& actual, Item predicted) {
    const auto for_each_field = [&](auto visit) {
        fields<Item>.for_each([&]<typename Row>(const Row& /*row*/) {
            if constexpr (Row(fields<Item>).use != key_field) {
                visit(Row::in(actual), Row::in(predicted));
            }
        });
    };
    int differing = 0;
    for_each_field([&](const auto& to, const auto& from) {
        for_each_number([&](auto wanted, auto number) { differing += wanted != number ? 1 : 0; }, to, from);
    });
    bool more = code_flag(bits, differing > 0);
    for_each_field([&]<typename Value>(const Value& to, Value& from) {
        const auto code_next = [&](auto wanted, auto& number) {
            if (more && code_flag(bits, wanted != number)) {
                code_number<sizeof number == 1 || std::is_same_v<Value, world::StatusSet>>(bits, wanted,
                                                                                           number);
                more = code_flag(bits, --differing > 0);
            }
        };
        for_each_number(code_next, to, from);
    });
    require(bits, !more);
    return predicted;
}

} // namespace skerry::replica::packed
