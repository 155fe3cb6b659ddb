#pragma once

#include "shared/replica/flatbuffer_io.hpp"

// Converts a replicated struct to and from its type in proto/snapshot.fbs. It pairs the rows of the struct's
// table with the schema's fields by name, through the reflection that flatc generates, and it does not
// compile if either has a field that the other lacks.

namespace skerry::replica {

template <typename Stored, typename Value>
auto write_value(Builder& builder, const Value& value) {
    if constexpr (std::is_same_v<Value, Vec2>) {
        return argument(value);
    } else if constexpr (requires { value.size(); }) {
        // A reader fills an array up with zeros, so those at its end are left out.
        std::span<const typename Value::value_type> used = value;
        while (!used.empty() && number_in(used.back()) == 0) {
            used = used.first(used.size() - 1);
        }
        return write_all(builder, used, [](const auto& element) { return number_in(element); });
    } else if constexpr (std::is_enum_v<Stored>) {
        return to_wire<Stored>(value);
    } else if constexpr (std::is_enum_v<Value>) {
        return write_value<Stored>(builder, raw(value));
    } else {
        static_assert(std::is_same_v<const Stored&, decltype(number_in(value))>,
                      "the member and the schema's field must have the same type of number");
        return number_in(value);
    }
}

template <typename Stored, typename Value>
void read_value(CheckedReader& reader, Stored stored, Value& value) {
    if constexpr (std::is_same_v<Value, Vec2>) {
        value = stored == nullptr ? Vec2{} : Vec2{stored->x(), stored->y()};
    } else if constexpr (requires { value.size(); }) {
        const auto numbers = reader.all(stored, std::identity{});
        for (std::size_t i = 0; i < std::min(numbers.size(), value.size()); ++i) {
            number_in(value[i]) = numbers[i];
        }
    } else {
        number_in(value) = static_cast<std::remove_reference_t<decltype(number_in(value))>>(stored);
    }
}

template <typename Item, typename Wire>
class ItemCodec {
public:
    /// Gives the generated struct, or the offset of the table that it has written.
    static auto write(Builder& builder, const Item& item) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...> /*fields*/) {
            if constexpr (requires { Schema::Create; }) {
                return Schema::Create(builder, write_field<Index>(builder, item)...);
            } else {
                return Wire(write_field<Index>(builder, item)...);
            }
        }(std::make_index_sequence<Schema::fields_number>{});
    }

    /// The item's numbers still have to go through `check_items`.
    static Item read(CheckedReader& reader, const Wire& wire) {
        Item item;
        [&]<std::size_t... Index>(std::index_sequence<Index...> /*fields*/) {
            (..., read_field<Index>(reader, wire.template get_field<Index>(), item));
        }(std::make_index_sequence<Schema::fields_number>{});
        return item;
    }

private:
    using Schema = Wire::Traits;
    using Table = std::remove_const_t<decltype(fields<Item>)>;
    static constexpr auto row_names = fields<Item>.names();
    template <std::size_t Index>
    static constexpr std::string_view schema_name = Schema::field_names[Index];

    static_assert(std::ranges::all_of(row_names,
                                      [](std::string_view name) {
                                          return std::ranges::count(Schema::field_names,
                                                                    name.substr(0, name.find('.'))) == 1;
                                      }),
                  "the table has a row that the schema lacks: add a field of that name to snapshot.fbs");

    template <std::size_t Index>
    static auto& member(auto& item) {
        constexpr auto row =
            static_cast<std::size_t>(std::ranges::find(row_names, schema_name<Index>) - row_names.begin());
        static_assert(row < row_names.size(),
                      "the schema has a field that the table lacks: add a row to state.hpp");
        return Table::template Row<row>::in(item);
    }

    /// Calls `visit(flag, bit)` for each bool that is stored in the schema's `flags`.
    static void for_each_flag(auto& item, auto visit) {
        static_assert(std::ranges::count_if(row_names, is_flag) <= 8, "`flags` has no spare bit left");
        unsigned bit = 0;
        fields<Item>.for_each([&]<typename Row>(const Row& /*row*/) {
            if constexpr (is_flag(Row(fields<Item>).name)) {
                static_assert(std::is_same_v<decltype(Row::in(std::declval<Item&>())), bool&>,
                              "a flag is a bool");
                visit(Row::in(item), bit++);
            }
        });
    }
    static constexpr bool is_flag(std::string_view name) { return name.starts_with("flags."); }

    template <std::size_t Index>
    static auto write_field(Builder& builder, const Item& item) {
        if constexpr (schema_name<Index> == "shape") {
            return replica::write(builder, item.shape);
        } else if constexpr (schema_name<Index> == "flags") {
            unsigned flags = 0;
            for_each_flag(item, [&](bool flag, unsigned bit) { flags |= (flag ? 1U : 0U) << bit; });
            return static_cast<std::uint8_t>(flags);
        } else {
            return write_value<typename Schema::template FieldType<Index>>(builder, member<Index>(item));
        }
    }

    template <std::size_t Index>
    static void read_field(CheckedReader& reader, auto stored, Item& item) {
        if constexpr (schema_name<Index> == "shape") {
            item.shape = reader.shape(*stored);
        } else if constexpr (schema_name<Index> == "flags") {
            for_each_flag(item, [&](bool& flag, unsigned bit) { flag = (stored >> bit & 1U) != 0; });
        } else {
            read_value(reader, stored, member<Index>(item));
        }
    }
};

} // namespace skerry::replica
