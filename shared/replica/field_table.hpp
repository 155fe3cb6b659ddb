#pragma once

#include "shared/world/catalogue.hpp"

#include <algorithm>
#include <tuple>

// The parts from which state.hpp builds a table of fields for each replicated struct.

namespace skerry::replica {

/// Says what a number measures. A decoder refuses a message that has a number outside its unit's range.
struct Unit {
    std::string_view name; ///< Errors call the number by this name. It is empty if every value is safe.
    Range<std::int32_t> range;
    std::int32_t json_divisor = 0; ///< Unless this is 0, `skerry-lab dump` divides the number by it.
};

/// The ranges reach far beyond anything in a game, but are small enough that no sum of a few overflows.
namespace units {
constexpr Unit amount{"amount", {0, 2'000'000'000}};
constexpr Unit moment{"tick", {0, 2'000'000'000}};
constexpr Unit duration{"duration", {0, 100'000'000}};
constexpr Unit length{"length", {0, 4 * one_u* world::max_map_size}, one_u};
constexpr Unit body{"body", {0, world::max_half_size}, one_u};
constexpr Unit half_angle{"half-angle", {0, core::half_turn.turns}};
constexpr Unit ratio{"ratio", {-1'000'000, 1'000'000}, 1000};
constexpr Unit speed{"speed", {0, 10'000}, 1000}; ///< The limit keeps the cost of predicting a step small.
constexpr Unit fraction{"fraction", {0, 255}, 255};
} // namespace units

enum class FieldUse : std::uint8_t {
    everywhere,
    not_dumped, ///< `skerry-lab dump` leaves the field out.
    key_field,  ///< The field identifies its item, so packed pages code it apart from the item's changes.
};
using enum FieldUse;

/// One row of a table. `Path` is a pointer to the member, after pointers to any structs that it is nested in.
template <auto... Path>
struct Field {
    constexpr Field(std::string_view schema_name, Unit measures, FieldUse used = {})
        : name(schema_name), unit(measures), use(used) {}
    constexpr explicit Field(std::string_view schema_name, FieldUse used = {})
        : Field(schema_name, {}, used) {}

    static constexpr auto& in(auto& item) { return (item.*....*Path); }

    template <typename Struct>
    static constexpr bool is_inside = (... || requires(Struct whole) { whole.*Path; });

    std::string_view
        name; ///< This is the name in snapshot.fbs. "shape.reach" is a part of the field `shape`.
    Unit unit;
    FieldUse use;
};

/// The rows are base classes, so a table that lists a member twice does not compile.
template <typename... Rows>
struct FieldTable : Rows... { // NOLINT(misc-multiple-inheritance): the bases are plain data, as in a tuple
    template <std::size_t Index>
    using Row = std::tuple_element_t<Index, std::tuple<Rows...>>;

    constexpr void for_each(auto visit) const { (..., visit(static_cast<const Rows&>(*this))); }
    constexpr auto names() const { return std::array{Rows::name...}; }
};

/// Converts to any member's type, except for a struct whose own members the rows list. In a braced list it
/// therefore fills exactly one member of the kind that needs a row.
template <typename... Rows>
struct AnyMember {
    template <typename Value>
        requires(!(... || Rows::template is_inside<Value>))
    operator Value() const;
};

template <typename Item, typename... Members>
concept HasRoomFor = requires { Item{Members{}...}; };

template <typename Item, typename... Rows>
constexpr FieldTable<Rows...> field_table(Rows... rows) {
    using Any = AnyMember<Rows...>;
    static_assert(!HasRoomFor<Item, std::conditional_t<true, Any, Rows>..., Any>,
                  "the struct has a member that its table lacks: add a row at the end of the table");
    return {rows...};
}

/// The table of a replicated struct. state.hpp specialises this for each of them.
template <typename Item>
inline constexpr std::nullptr_t fields = nullptr;
template <typename Item>
constexpr std::size_t row_count = fields<Item>.names().size();

template <typename Value>
concept NamedEnum = std::is_enum_v<Value> && requires { names_of(Value{}); };

/// Gives the number inside a wrapper such as Ticks or Angle, or else the value itself.
constexpr auto& number_in(auto& value) {
    if constexpr (std::is_class_v<std::remove_cvref_t<decltype(value)>>) {
        auto& [number] = value;
        return number;
    } else {
        return value;
    }
}

/// Calls `visit` with each number that a field is made of, and with the same number of each of the `others`.
constexpr void for_each_number(auto visit, auto& value, auto&... others) {
    if constexpr (requires { value.size(); }) {
        for (std::size_t i = 0; i < value.size(); ++i) {
            for_each_number(visit, value[i], others[i]...);
        }
    } else if constexpr (requires { value.x; }) {
        visit(value.x, others.x...);
        visit(value.y, others.y...);
    } else {
        visit(number_in(value), number_in(others)...);
    }
}

} // namespace skerry::replica
