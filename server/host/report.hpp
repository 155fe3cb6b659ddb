#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// What a command prints, for people and for scripts alike.

namespace skerry::host {

struct Field {
    Field(std::string_view name, std::string_view value);
    /// A list in JSON. For people, its items are quoted, and an empty one is "-".
    Field(std::string_view name, const std::vector<std::string>& items);
    /// No value: null in JSON.
    explicit Field(std::string_view name) : key(name), text("-"), json("null") {}
    template <typename Number>
        requires std::is_arithmetic_v<Number>
    Field(std::string_view name, Number value) : key(name), text(fmt::format("{}", value)), json(text) {}

    std::string_view key;
    std::string text;
    std::string json;
};

using Fields = std::vector<Field>;

struct Report {
    std::string text;
    std::string json; ///< On one line.

    /// A line of "key: value" for each field, or an object.
    static Report of(const Fields& fields);
    /// Aligned columns under their keys, or a list of objects. Every row has the same keys.
    static Report table(const std::vector<Fields>& rows, std::string_view if_empty);
};

} // namespace skerry::host
