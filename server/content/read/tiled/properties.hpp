#pragma once

#include "server/content/read/tiled/kit.hpp"

// Turns Tiled's custom properties into the keys of a land file. The land's own form guides this, so a key
// that is added to land files can be set in Tiled with no change here.

namespace skerry::content::tiled {

// Each of these values is reported as lying where `where` does.
Value number_value(double number, const Value& where);
Value text_value(std::string_view text, const Value& where);
Value list_value(std::vector<Value> items, const Value& where);
Value object_value(const Value& where);

/// Adds the member, or replaces the one that has its key.
void set_member(Value& object, std::string_view key, Value member);
/// The member of that key, which is added as an empty list or object if there is none.
Value& member_of(Value& object, std::string_view key, ValueKind kind);

/// The form of an object's key or a table's entry; null if `form` is null or has no such key.
const Form* form_of_key(const Form* form, std::string_view key);

/// What a reference to an object stands for in a land file, by the object's id.
using Links = std::map<std::int32_t, Value>;

/// An object whose members are the properties of the holders, of which later ones replace earlier ones. A dot
/// in a name leads into an inner object, and a property that is empty is left out.
Value read_properties(std::span<const Foreign> holders, const Value& where, const Form* form,
                      const Links& links, Kit& kit);

} // namespace skerry::content::tiled
