#include "server/content/read/tiled/properties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace skerry::content::tiled {
namespace {

constexpr std::size_t most_properties = 256;
constexpr std::size_t most_dots = 8;
constexpr std::size_t cost_of_a_value = 64;
/// Text may hold a value for every two of its bytes.
constexpr std::size_t cost_of_a_byte = cost_of_a_value / 2;

std::size_t cost_of(const Value& value) {
    std::size_t cost = cost_of_a_value + value.key.size() + value.text.size() * cost_of_a_byte;
    for (const Value& item : value.items) {
        cost += cost_of(item);
    }
    return cost;
}

Value moved_to(Value value, const Value& where) {
    value.place = where.place;
    for (Value& item : value.items) {
        item = moved_to(std::move(item), where);
    }
    return value;
}

std::string_view without_spaces(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::vector<std::string_view> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        // A piece is never empty, so a leading "-" stays a minus sign.
        const std::size_t end = std::min(text.find_first_of(separators, 1), text.size());
        pieces.push_back(without_spaces(text.substr(0, end)));
        text = without_spaces(text.substr(std::min(end + 1, text.size())));
    }
    return pieces;
}

std::string_view separators_of(const Form& list) {
    return list.ascending ? ",-" : ",";
}

Result<Value> from_json(std::string_view text, const Value& where) {
    Findings faults;
    const std::optional<Value> wrapped = parse("", fmt::format("{{\"\": {}\n}}", text), faults);
    if (!wrapped || faults.errors() > 0) {
        const std::string message = faults.problems().front().message;
        return Error{message.substr(0, message.find(". The line is"))};
    }
    Value value = moved_to(wrapped->items.front(), where);
    value.key.clear();
    return value;
}

/// Of a form's alternatives, the one that this text is meant as.
const Form& meant_by(std::string_view text, const Form* wanted) {
    if (wanted->kind != FormKind::either) {
        return *wanted;
    }
    const Form& form = *wanted;
    const auto list = std::ranges::find(form.parts, FormKind::list, &Form::kind);
    if (list == form.parts.end()) {
        return form.parts.front();
    }
    const bool several = text.starts_with('[') || pieces_of(text, separators_of(*list)).size() > 1;
    return several ? *list : form.parts[list == form.parts.begin() ? 1 : 0];
}

/// Tiled has no lists or ranges, so text stands for them: "2-3", "north, south", "rusher: 2-3, mender", or
/// JSON.
Value from_text(std::string_view text, const Form& wanted, const Value& where, Findings& findings) {
    const Form& form = meant_by(text, &wanted);
    if (form.kind == FormKind::text || form.kind == FormKind::word || form.kind == FormKind::colour) {
        return text_value(text, where);
    }
    const bool is_json = text.starts_with('[') || text.starts_with('{');
    if (!is_json && form.kind == FormKind::list) {
        Value list = list_value({}, where);
        for (const std::string_view piece : pieces_of(text, separators_of(form))) {
            list.items.push_back(from_text(piece, form.parts[0], where, findings));
        }
        return list;
    }
    if (!is_json && form.kind == FormKind::table) {
        Value table = object_value(where);
        for (const std::string_view piece : pieces_of(text, ",")) {
            const std::size_t colon = piece.find(':');
            const std::string_view entry = colon == std::string_view::npos ? "1" : piece.substr(colon + 1);
            table.items.push_back(from_text(without_spaces(entry), form.parts[0], where, findings));
            table.items.back().key = without_spaces(piece.substr(0, colon));
        }
        return table;
    }
    Result<Value> parsed = from_json(text, where);
    if (!parsed && is_json) {
        findings.error(where, "this is not JSON: " + parsed.error().message);
        return {.kind = ValueKind::refused, .place = where.place};
    }
    // Text that is no number is left for the check, which says what was expected.
    return parsed ? std::move(*parsed) : text_value(text, where);
}

/// A value that is not of the type string. It may be of a custom class, whose members have no stated types.
Value from_plain(const Value& written, const Form* form, const Value& where, Findings& findings) {
    if (written.kind == ValueKind::object) {
        Value object = object_value(where);
        for (const Value& member : written.items) {
            if (member.kind != ValueKind::text || !member.text.empty()) {
                object.items.push_back(from_plain(member, form_of_key(form, member.key), where, findings));
                object.items.back().key = member.key;
            }
        }
        return object;
    }
    if (written.kind != ValueKind::text || form == nullptr) {
        return moved_to(written, where);
    }
    const std::string& text = written.text;
    // Tiled writes a colour's opacity first, and the data files write it last.
    return form->kind == FormKind::colour && text.size() == 9
               ? text_value("#" + text.substr(3) + text.substr(1, 2), where)
               : from_text(text, *form, where, findings);
}

Value from_link(const Value& id, const Form* form, const Value& where, const Links& links,
                Findings& findings) {
    const auto found = links.find(static_cast<std::int32_t>(gid_in(id).value_or(0)));
    if (found == links.end()) {
        findings.error(where,
                       fmt::format("it refers to object {}, which is not in the land", excerpt(id.text)));
        return {.kind = ValueKind::refused, .place = where.place};
    }
    Value target = moved_to(found->second, where);
    return form != nullptr && form->kind == FormKind::list ? list_value({std::move(target)}, where) : target;
}

/// `typed` is a property, or an item of one that is a list. Absent if it is empty.
std::optional<Value> from_typed(const Foreign& typed, const Form* form, const Value& where,
                                const Links& links, Findings& findings) {
    const std::string_view type = typed.text("type");
    const Value* value = typed.value().find("value");
    if (value == nullptr || (value->kind == ValueKind::text && without_spaces(value->text).empty()) ||
        (type == "object" && value->number == 0)) {
        return std::nullopt;
    }
    if (type == "object") {
        return from_link(*value, form, where, links, findings);
    }
    if (type == "list") {
        const Form* list = form != nullptr ? &meant_by("[", form) : nullptr;
        const Form* each = list != nullptr && list->kind == FormKind::list ? list->parts.data() : nullptr;
        Value items = list_value({}, where);
        for (const Value& item : typed.list("value")) {
            if (std::optional<Value> read =
                    from_typed(Foreign(item, findings), each, where, links, findings)) {
                items.items.push_back(std::move(*read));
            }
        }
        return items;
    }
    return value->kind == ValueKind::text && type != "color" && form != nullptr
               ? from_text(without_spaces(value->text), *form, where, findings)
               : from_plain(*value, form, where, findings);
}

} // namespace

Value number_value(double number, const Value& where) {
    return {
        .kind = ValueKind::number, .number = number, .text = fmt::format("{}", number), .place = where.place};
}

Value text_value(std::string_view text, const Value& where) {
    return {.kind = ValueKind::text, .text = std::string(text), .place = where.place};
}

Value list_value(std::vector<Value> items, const Value& where) {
    return {.kind = ValueKind::list, .items = std::move(items), .place = where.place};
}

Value object_value(const Value& where) {
    return {.kind = ValueKind::object, .place = where.place};
}

Value& member_of(Value& object, std::string_view key, ValueKind kind) {
    const auto found = std::ranges::find(object.items, key, &Value::key);
    if (found != object.items.end()) {
        return *found;
    }
    return object.items.emplace_back(
        Value{.kind = kind, .key = std::string(key), .place = named(object, object, excerpt(key)).place});
}

void set_member(Value& object, std::string_view key, Value member) {
    member.key = key;
    Value& slot = member_of(object, key, member.kind);
    slot = std::move(member);
}

const Form* form_of_key(const Form* form, std::string_view key) {
    if (form == nullptr || form->kind == FormKind::table) {
        return form != nullptr ? form->parts.data() : nullptr;
    }
    const auto found = std::ranges::find(form->keys, key, &KeyForm::name);
    return found != form->keys.end() ? &found->form : nullptr;
}

Value read_properties(std::span<const Foreign> holders, const Value& where, const Form* form,
                      const Links& links, Kit& kit) {
    Findings& findings = kit.findings();
    Value object = object_value(where);
    std::map<std::string_view, Foreign> by_name;
    for (const Foreign& holder : holders) {
        for (const Value& written : holder.list("properties")) {
            if (by_name.size() == most_properties) {
                findings.error(where, fmt::format("it must have fewer than {} properties", most_properties));
                return object;
            }
            if (!kit.spend(cost_of(written.at("value")) + written.at("name").text.size(), where)) {
                return object;
            }
            const Foreign property(written, findings);
            by_name.insert_or_assign(property.text("name"), property);
        }
    }
    for (const auto& [name, property] : by_name) {
        std::vector<std::string_view> keys = pieces_of(name, ".");
        if (keys.empty() || keys.size() > most_dots) {
            keys = {name};
        }
        const Form* wanted = form;
        for (const std::string_view key : keys) {
            wanted = form_of_key(wanted, key);
        }
        // An inherited property's line is in another file, so the line given is then the object's.
        const bool is_own = property.value().source().file == where.source().file;
        const Value blame = named(is_own ? property.value() : where, where, excerpt(name));
        if (std::optional<Value> value = from_typed(property, wanted, blame, links, findings)) {
            Value* inner = &object;
            for (const std::string_view key : std::span(keys).first(keys.size() - 1)) {
                inner = &member_of(*inner, key, ValueKind::object);
            }
            set_member(*inner, keys.back(), std::move(*value));
        }
    }
    return object;
}

} // namespace skerry::content::tiled
