#pragma once

#include "server/document/findings.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::document {

enum class FormKind : std::uint8_t {
    flag,
    number,
    whole,
    text,
    word,   ///< One of `words`.
    colour, ///< "#rrggbb" or "#rrggbbaa".
    list,   ///< Of `parts[0]`.
    table,  ///< An object whose keys are names that the author chooses, each of `parts[0]`.
    object, ///< With `keys`.
    either, ///< One of `parts`, which are all of different JSON types.
    patch,  ///< Some keys of `parts[0]`. It is checked once it has been laid over something whole.
};

/// The format of data files that this release writes. It reads every earlier one too.
constexpr int format_version = 1;

/// The bound of a number that may, for all practical purposes, be anything.
constexpr double no_limit = 1e9;

struct KeyForm;

/// Describes what may be written for a value. The checks on a file, its JSON Schema and the key reference all
/// come from this.
struct Form {
    FormKind kind = FormKind::flag;
    /// Of a number's value, a text's bytes, or a list's or a table's items.
    double min = 0;
    double max = 0;
    /// A number's unit ("seconds"), the way to write a short list ("[x, y]") or an object's title.
    std::string_view label;
    std::string_view reason; ///< Why a number has the range that it has.
    bool ascending = false;  ///< Of a list of numbers.
    std::vector<std::string_view> words;
    std::vector<Form> parts;
    std::vector<KeyForm> keys;
};

struct KeyForm {
    std::string_view name;
    std::string_view meaning;
    Form form;
    bool required = false;
    std::string fallback; ///< Its default, as JSON; empty if it has no fixed one.
};

/// The longest id, or name of a clip, an attack, a behavior or the like, in bytes.
constexpr std::size_t max_name_bytes = 48;

bool is_name(std::string_view text);
/// An id is also a file's name and a word on a command line, so it has only letters, digits, "_" and "-".
bool is_id(std::string_view text);

/// "a number from 4 to 10 (u)"
std::string in_words(const Form& form);

/// Reports all that breaks the form, and marks it refused. What is left can be read without further checks.
void check(Value& value, const Form& form, Findings& findings);

} // namespace skerry::document
