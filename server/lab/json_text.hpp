#pragma once

#include "server/document/value.hpp"

#include <nlohmann/json.hpp>

// Traces and schemas are built as nlohmann values, but their released layout is one that `dump` cannot give:
// a space after each comma and colon, and numbers such as 20.000. Only the lab's own sources include this.

namespace skerry::lab {

using Json = nlohmann::ordered_json;

/// Gives the members of `first`, and then those of `second`.
inline Json joined(Json first, const Json& second) {
    first.update(second);
    return first;
}

/// Wraps text that is already JSON, for `append_spaced` to print as it is.
inline Json verbatim(std::string_view text) {
    return Json::binary({text.begin(), text.end()});
}

inline std::string scalar_text(const Json& json) {
    switch (json.type()) {
    case Json::value_t::binary: return {json.get_binary().begin(), json.get_binary().end()};
    case Json::value_t::string: return document::in_quotes(json.get_ref<const std::string&>());
    // Most of a trace is whole numbers, and `dump` would set up a serialiser for each.
    case Json::value_t::number_integer: return std::to_string(json.get<std::int64_t>());
    case Json::value_t::number_unsigned: return std::to_string(json.get<std::uint64_t>());
    default: return json.dump();
    }
}

/// Appends `json` on one line, except that each member of a schema's "properties" or "definitions" starts a
/// line of its own, one step deeper than `depth`. Keys are the lab's own words, and need no escaping.
inline void append_spaced(std::string& text, const Json& json, std::size_t depth = 0,
                          bool line_each = false) {
    if (!json.is_structured()) {
        text += scalar_text(json);
        return;
    }
    depth += line_each ? 1 : 0;
    std::string separator = line_each ? '\n' + std::string(2 * depth, ' ') : "";
    const std::string later_separator = line_each ? ',' + separator : ", ";
    text += json.is_object() ? '{' : '[';
    for (auto member = json.begin(); member != json.end(); ++member, separator = later_separator) {
        const std::string_view key = json.is_object() ? member.key() : std::string_view();
        text += separator;
        if (json.is_object()) {
            text.append("\"").append(key).append("\": ");
        }
        append_spaced(text, *member, depth, !line_each && (key == "properties" || key == "definitions"));
    }
    text += json.is_object() ? '}' : ']';
}

} // namespace skerry::lab
