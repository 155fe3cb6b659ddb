#pragma once

#include "server/document/keys.hpp"
#include "shared/core/angle.hpp"
#include "shared/world/model.hpp"
#include "shared/world/tile_map.hpp"

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

// The ways in which values are written, and their conversion to the simulation's integers.

namespace skerry::document {

/// To two decimal places, which hides the rounding to whole ticks and to 65,536ths of a turn.
std::string shown_number(double number);

template <typename T>
struct Quantity {
    double min;
    double max;
    std::string_view unit;
    T (*convert)(double);
    double (*revert)(T);
    FormKind kind = FormKind::number;
    std::string_view reason;

    Quantity because(std::string_view why) const { return {min, max, unit, convert, revert, kind, why}; }
    Form form() const { return {kind, min, max, unit, reason}; }
    T read(const Value& value) const { return convert(value.number); }
    std::string show(T field) const { return shown_number(revert(field)); }
};

/// Far enough to span the largest map from corner to corner.
constexpr double farthest = 2.0 * world::max_map_size;

Quantity<double> plain_number(double min, double max, std::string_view unit = {});
Quantity<std::int32_t> whole(double min, double max);
Quantity<Length> distance(double min = 0, double max = farthest);
Quantity<Speed> speed(double min = 0);
Quantity<Ticks> seconds(double min = 0, double max = 3600);
/// At least one tick.
Quantity<Ticks> duration(double max = 3600);
Quantity<Ratio> factor(double min, double max);
Quantity<Ratio> fraction();
/// A share of some picks. Only 0 is never picked, however small the others are.
Quantity<Ratio> weight(double min = 0);
Quantity<Angle> degrees(double min, double max);
Quantity<Angle> direction();

struct Flag {
    static Form form() { return {FormKind::flag}; }
    static bool read(const Value& value) { return value.text == "true"; }
    static std::string show(std::same_as<bool> auto field) { return field ? "true" : "false"; }
};

struct Text {
    std::size_t most_bytes = max_name_bytes;

    Form form() const { return {FormKind::text, 1, static_cast<double>(most_bytes)}; }
    static std::string read(const Value& value) { return value.text; }
    static std::string show(const std::string& field) { return field.empty() ? "" : in_quotes(field); }
};

/// A value kept as it was written, to be resolved and, if need be, blamed once its context is known.
template <typename Notation>
struct Written {
    Notation notation;

    Form form() const { return notation.form(); }
    static const Value* read(const Value& value) { return &value; }
};

template <typename Notation>
Written<Notation> written(Notation notation) {
    return {notation};
}

/// A form whose reader is in another file.
struct Described {
    Form (*form)();
};

/// The name of something defined elsewhere.
constexpr Written<Text> reference{};

template <typename Enum>
struct Word {
    std::span<const Enum> only; ///< Empty: every value.

    Form form() const {
        Form form{FormKind::word};
        for (std::size_t i = 0; i < (only.empty() ? count_of<Enum> : only.size()); ++i) {
            form.words.push_back(name_of(only.empty() ? static_cast<Enum>(i) : only[i]));
        }
        return form;
    }
    static Enum read(const Value& value) { return *core::from_name<Enum>(value.text); }
    static std::string show(Enum field) { return in_quotes(name_of(field)); }
};

struct HexColour {
    static Form form() { return {FormKind::colour}; }
    static world::Colour read(const Value& value);
    static std::string show(world::Colour field);
};

/// A list of a fixed length, such as "[x, y]".
Form tuple_form(std::string_view label, std::size_t count, Form each);

struct Point {
    double min = 0;
    double max = world::max_map_size;

    Form form() const { return tuple_form("[x, y]", 2, distance(min, max).form()); }
    static Vec2 read(const Value& value);
};

struct Rectangle {
    static Form form() { return tuple_form("[x0, y0, x1, y1]", 4, whole(0, world::max_map_size).form()); }
    /// From any two opposite corners.
    static world::TileRect read(const Value& value);
};

/// "[min, max]", or one value for both.
template <typename T, typename Notation = Quantity<T>>
struct Between {
    Notation each;
    bool pair_only = false;

    Form form() const {
        Form pair = tuple_form("[min, max]", 2, each.form());
        pair.ascending = true;
        return pair_only ? pair : Form{.kind = FormKind::either, .parts = {pair, each.form()}};
    }
    Range<T> read(const Value& value) const {
        const bool pair = value.kind == ValueKind::list;
        return {each.read(pair ? value.items[0] : value), each.read(pair ? value.items[1] : value)};
    }
    std::string show(Range<T> field) const {
        return "[" + each.show(field.min) + ", " + each.show(field.max) + "]";
    }
};

template <typename T>
Between<T> between(Quantity<T> each) {
    return {each};
}

template <typename T>
Between<T> pair_of(Quantity<T> each) {
    return {each, true};
}

/// A list, or a table: an object whose keys are names. Refused items are left out.
template <typename Notation>
struct Several {
    using Item = decltype(std::declval<Notation>().read(Value{}));

    FormKind kind;
    Notation each;
    std::size_t fewest;
    std::size_t most;

    Form form() const {
        Form form{kind, static_cast<double>(fewest), static_cast<double>(most)};
        form.parts.push_back(each.form());
        return form;
    }
    std::vector<Item> read(const Value& value) const {
        std::vector<Item> items;
        for (const Value& item : value.items) {
            if (!item.refused()) {
                items.push_back(each.read(item));
            }
        }
        return items;
    }
};

template <typename Notation>
Several<Notation> list_of(Notation each, std::size_t most, std::size_t fewest = 0) {
    return {FormKind::list, each, fewest, most};
}

/// A list whose items are referred to by index. A refused item keeps its place, as a blank.
template <typename Notation>
struct Indexed : Several<Notation> {
    auto read(const Value& value) const {
        std::vector<typename Several<Notation>::Item> items(value.items.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (!value.items[i].refused()) {
                items[i] = this->each.read(value.items[i]);
            }
        }
        return items;
    }
};

template <typename Notation>
Indexed<Notation> indexed_list_of(Notation each, std::size_t most) {
    return {list_of(each, most)};
}

/// Gives its entries as written: each one's `key` is its name.
template <typename Notation>
Several<Written<Notation>> table_of(Notation each, std::size_t most) {
    return {FormKind::table, {each}, 0, most};
}

/// Either of two notations that are of different JSON types, kept as written.
template <typename First, typename Second>
struct Either {
    First first;
    Second second;

    Form form() const { return {.kind = FormKind::either, .parts = {first.form(), second.form()}}; }
    static const Value* read(const Value& value) { return &value; }
};

template <typename First, typename Second>
Either<First, Second> either(First first, Second second) {
    return {first, second};
}

/// A list's items, or the value itself if it is no list. Refused items are left out.
std::vector<const Value*> one_or_more(const Value& value);

} // namespace skerry::document
