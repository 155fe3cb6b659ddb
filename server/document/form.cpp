#include "server/document/form.hpp"
#include "server/document/keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace skerry::document {
namespace {

ValueKind written_as(const Form& form) {
    switch (form.kind) {
    case FormKind::flag: return ValueKind::flag;
    case FormKind::number:
    case FormKind::whole: return ValueKind::number;
    case FormKind::text:
    case FormKind::word:
    case FormKind::colour: return ValueKind::text;
    case FormKind::list: return ValueKind::list;
    default: return ValueKind::object;
    }
}

/// Gives the form, or the one of its alternatives, that is written as that kind of JSON value.
const Form* alternative_for(ValueKind kind, const Form& form) {
    if (form.kind != FormKind::either) {
        return written_as(form) == kind ? &form : nullptr;
    }
    const auto found = std::ranges::find(form.parts, kind, written_as);
    return found == form.parts.end() ? nullptr : &*found;
}

std::string as_seen(const Value& value) {
    switch (value.kind) {
    case ValueKind::text: return "the text \"" + excerpt(value.text) + "\"";
    case ValueKind::list: return fmt::format("a list of {}", value.items.size());
    case ValueKind::object: return "an object";
    default: return excerpt(value.text);
    }
}

std::string_view fix_for_type(const Value& value, const Form& form) {
    if (value.kind == ValueKind::text && !value.text.empty()) {
        const bool numeric = value.text.find_first_not_of("-0123456789.") == std::string::npos;
        const bool boolean = value.text == "true" || value.text == "false";
        if ((numeric && alternative_for(ValueKind::number, form) != nullptr) ||
            (boolean && alternative_for(ValueKind::flag, form) != nullptr)) {
            return "; remove the quotes";
        }
    }
    if (form.kind == FormKind::list && form.min <= 1 &&
        alternative_for(value.kind, form.parts[0]) != nullptr) {
        return "; put it in [ ]";
    }
    return value.kind == ValueKind::null ? "; give it a value, or leave the key out" : "";
}

bool holds_count(const Form& form, std::size_t count) {
    return form.min <= static_cast<double>(count) && static_cast<double>(count) <= form.max;
}

bool has_control_character(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7F; });
}

bool is_colour(std::string_view text) {
    return (text.size() == 7 || text.size() == 9) && text.starts_with('#') &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

std::string expected(const Value& value, const Form& form) {
    return fmt::format("expected {}, but found {}", in_words(form), as_seen(value));
}

/// What is wrong with the value itself, whatever its items hold; empty if nothing is.
std::string fault_of(const Value& value, const Form& form) {
    bool fine = true;
    switch (form.kind) {
    case FormKind::number:
    case FormKind::whole:
        if (value.number < form.min || value.number > form.max) {
            return fmt::format("{} is out of range; use {}{}{}", excerpt(value.text), in_words(form),
                               form.reason.empty() ? "" : ": ", form.reason);
        }
        fine = form.kind == FormKind::number || value.number == std::floor(value.number);
        break;
    case FormKind::word:
        if (std::ranges::find(form.words, value.text) == form.words.end()) {
            return fmt::format("unknown word \"{}\"; {}", excerpt(value.text),
                               suggestion(value.text, form.words));
        }
        break;
    case FormKind::text:
        if (has_control_character(value.text)) {
            return "text may not hold a tab, a line break or another control character";
        }
        return holds_count(form, value.text.size()) ? ""
                                                    : fmt::format("this text is {} bytes long; use {} to {}",
                                                                  value.text.size(), form.min, form.max);
    case FormKind::colour: fine = is_colour(value.text); break;
    case FormKind::list:
    case FormKind::table:
        fine = holds_count(form, value.items.size());
        if (!fine && form.label.empty()) {
            return fmt::format("this has {} entries; use {} to {}", value.items.size(), form.min, form.max);
        }
        break;
    default: break;
    }
    return fine ? "" : expected(value, form);
}

void refuse(Value& value, std::string message, Findings& findings) {
    findings.error(value, std::move(message));
    value.kind = ValueKind::refused;
}

void check_items(Value& value, const Form& form, Findings& findings) {
    for (Value& item : value.items) {
        if (form.kind == FormKind::table && !is_name(item.key)) {
            refuse(item, fmt::format("a name is 1 to {} bytes of plain text", max_name_bytes), findings);
        }
        check(item, form.parts[0], findings);
    }
    // A list that must have so many items is no use with one of them gone.
    if (form.min > 0 && std::ranges::any_of(value.items, &Value::refused) &&
        form.parts[0].kind != FormKind::object) {
        value.kind = ValueKind::refused;
    } else if (form.ascending && !std::ranges::is_sorted(value.items, {}, &Value::number)) {
        refuse(value, "the smaller number comes first; swap them", findings);
    }
}

/// The key of this object under which `name` would have been right; empty if there is none.
std::string_view proper_parent(std::string_view name, const Form& form) {
    for (const KeyForm& key : form.keys) {
        if (std::ranges::find(key.form.keys, name, &KeyForm::name) != key.form.keys.end()) {
            return key.name;
        }
    }
    return {};
}

/// A key that begins as `typed` does, for at least 5 letters and half of each; empty if there is none.
std::string_view key_with_same_stem(std::string_view typed, std::span<const std::string_view> names) {
    std::string_view best;
    std::size_t longest = 4;
    for (const std::string_view name : names) {
        const auto stem = static_cast<std::size_t>(std::ranges::mismatch(typed, name).in1 - typed.begin());
        if (stem > longest && 2 * stem >= std::max(typed.size(), name.size())) {
            longest = stem;
            best = name;
        }
    }
    return best;
}

std::string advice_on_key(std::string_view typed, std::span<const std::string_view> names) {
    constexpr std::size_t most_keys_listed = 30;
    if (likeliest(typed, names).empty()) {
        if (const std::string_view kin = key_with_same_stem(typed, names); !kin.empty()) {
            return fmt::format("did you mean \"{}\"?", kin);
        }
        if (names.size() > most_keys_listed) {
            return fmt::format("see the {} that may go here in docs/designers/data-reference.md, or run "
                               "\"skerry-lab reference\"",
                               names.size());
        }
    }
    return suggestion(typed, names);
}

/// Gives the key that was probably meant.
std::string_view refuse_unknown(Value& member, const Form& form, Findings& findings) {
    if (!findings.has_room(Severity::error, member)) {
        refuse(member, "unknown key", findings);
        return {};
    }
    std::vector<std::string_view> names(form.keys.size());
    std::ranges::transform(form.keys, names.begin(), &KeyForm::name);
    const std::string_view meant = likeliest(member.key, names);
    const std::string_view parent = proper_parent(member.key, form);
    refuse(member,
           meant.empty() && !parent.empty() ? fmt::format("unknown key here; it goes inside \"{}\"", parent)
                                            : "unknown key; " + advice_on_key(member.key, names),
           findings);
    return meant;
}

void check_members(Value& object, const Form& form, Findings& findings) {
    std::vector<std::string_view> misspelt;
    for (Value& member : object.items) {
        if (const auto key = std::ranges::find(form.keys, member.key, &KeyForm::name);
            key != form.keys.end()) {
            check(member, key->form, findings);
        } else if (!member.refused()) {
            misspelt.push_back(refuse_unknown(member, form, findings));
        }
    }
    for (const KeyForm& key : form.keys) {
        if (!key.required || object.find(key.name) != nullptr) {
            continue;
        }
        if (!object.has(key.name) && std::ranges::find(misspelt, key.name) == misspelt.end()) {
            findings.error(object, fmt::format("\"{}\" is missing; add {}", key.name, in_words(key.form)));
        }
        object.kind = ValueKind::refused;
    }
}

std::string number_in_words(const Form& form) {
    const std::string unit = form.label.empty() ? "" : fmt::format(" ({})", form.label);
    if (form.min <= -no_limit) {
        return "a number";
    }
    if (form.min == form.max) {
        return fmt::format("only {}{}", form.min, unit);
    }
    return fmt::format("a {}number from {} to {}{}", form.kind == FormKind::whole ? "whole " : "", form.min,
                       form.max, unit);
}

std::string list_in_words(const Form& form) {
    return form.label.empty() ? "a list [ ]"
                              : fmt::format("{}, each {}", form.label, in_words(form.parts[0]));
}

} // namespace

bool is_name(std::string_view text) {
    return !text.empty() && text.size() <= max_name_bytes && !has_control_character(text);
}

bool is_id(std::string_view text) {
    return is_name(text) && std::ranges::all_of(text, [](unsigned char c) {
               return (c < 0x80 && std::isalnum(c) != 0) || c == '_' || c == '-';
           });
}

std::string in_words(const Form& form) {
    switch (form.kind) {
    case FormKind::flag: return "true or false";
    case FormKind::number:
    case FormKind::whole: return number_in_words(form);
    case FormKind::text: return "text in quotes";
    case FormKind::word: return fmt::format("one of \"{}\"", fmt::join(form.words, "\", \""));
    case FormKind::colour: return R"(a colour, "#rrggbb" or "#rrggbbaa")";
    case FormKind::list: return list_in_words(form);
    case FormKind::table: return R"(entries by name, { "NAME": ... })";
    case FormKind::either: return in_words(form.parts[0]) + ", or " + in_words(form.parts[1]);
    case FormKind::object:
        if (form.keys.size() == 2) {
            return fmt::format(R"(an object {{ "{}": ..., "{}": ... }})", form.keys[0].name,
                               form.keys[1].name);
        }
        break;
    case FormKind::patch: break;
    }
    return "an object { }";
}

void check(Value& value, const Form& form, Findings& findings) {
    if (value.refused()) {
        return;
    }
    const Form* chosen = alternative_for(value.kind, form);
    if (chosen == nullptr) {
        refuse(value, expected(value, form).append(fix_for_type(value, form)), findings);
    } else if (std::string fault = fault_of(value, *chosen); !fault.empty()) {
        refuse(value, std::move(fault), findings);
    } else if (chosen->kind == FormKind::object) {
        check_members(value, *chosen, findings);
    } else if (chosen->kind == FormKind::list || chosen->kind == FormKind::table) {
        check_items(value, *chosen, findings);
    }
}

KeyForm& Keys::declare(std::string_view name, Form form, std::string_view meaning) {
    form_->keys.push_back({name, meaning, std::move(form)});
    return form_->keys.back();
}

Form file_form(Form form) {
    form.keys.push_back(
        {"format", "The version of the data format.", {FormKind::whole, 1, format_version}, false, "1"});
    form.keys.push_back({"$schema", "Where an editor finds the file's schema.", {FormKind::text, 0, 1024}});
    return form;
}

} // namespace skerry::document
