#pragma once

#include "server/document/problem.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::document {

/// The file, line and key of a value. The value keeps them when one file is laid over another.
struct Place {
    std::shared_ptr<const Place> parent;
    std::string step; ///< ".key" or "[index]"; with no parent, the file's name.
    std::int32_t line = 0;

    Source source() const;
    /// "attacks.throw.range[0]"
    std::string path() const;
};

/// `refused` is a value whose fault has been reported: it is not read, and not reported again as missing.
enum class ValueKind : std::uint8_t { null, flag, number, text, list, object, refused };

/// A JSON value that remembers its file and line.
struct Value {
    ValueKind kind = ValueKind::null;
    double number = 0;
    std::string text;         ///< Of a flag or a number too, as it was written.
    std::string key;          ///< Of an object's member.
    std::vector<Value> items; ///< A list's items or an object's members, in the order written.
    std::shared_ptr<const Place> place;

    bool refused() const { return kind == ValueKind::refused; }
    /// Whether the member was written, even if it was refused.
    bool has(std::string_view member) const;
    /// Null if the member is absent or refused.
    const Value* find(std::string_view member) const;
    /// Where to report a fault of the member: the member itself, or this object if it is absent.
    const Value& at(std::string_view member) const;
    Source source() const { return place->source(); }
};

/// Lays `patch` over `base`: objects merge key by key, null removes a key, and all else replaces.
void merge(Value& base, const Value& patch);

/// How many values it is made of. A long text counts as several, so that this is a measure of memory.
std::size_t size_of(const Value& value);

/// The same text for any two values that say the same, whatever the order of their keys.
std::string canonical(const Value& value);

/// As a JSON string.
std::string in_quotes(std::string_view text);

/// The start of some text from a file, fit to stand in a one-line message.
std::string excerpt(std::string_view text);

} // namespace skerry::document
