#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <vector>

namespace skerry::host {

/// A named value in a report.
struct Field {
    enum class Kind : std::uint8_t { null, literal, string, list };

    Field(std::string_view name, std::string_view value);
    /// In the text form, a list's items are quoted, and an empty list is "-".
    Field(std::string_view name, const std::vector<std::string>& values);
    Field(std::string_view name, const std::vector<std::int64_t>& values);
    /// A field with no value is "-" in the text form, and null in JSON.
    explicit Field(std::string_view name) : key(name), text("-") {}
    template <typename Number>
        requires std::is_arithmetic_v<Number>
    Field(std::string_view name, Number value)
        : key(name), text(fmt::format("{}", value)), kind(Kind::literal) {}
    static Field unless_empty(std::string_view name, std::string_view value) {
        return value.empty() ? Field(name) : Field(name, value);
    }

    std::string_view key;
    std::string text;
    Kind kind = Kind::null;
    std::vector<std::string> items;
};

using Fields = std::vector<Field>;

/// A command's output, both as text for people and as one line of JSON for scripts.
struct Report {
    std::string text;
    std::string json;

    /// Makes a "key: value" line of each field, and a JSON object of them all.
    static Report of(const Fields& fields);
    /// Makes aligned columns under their keys, and a JSON list of objects. Every row must have the same keys.
    static Report table(const std::vector<Fields>& rows, std::string_view if_empty);

    const std::string& printed(bool as_json) const { return as_json ? json : text; }
};

} // namespace skerry::host
