#include "server/document/value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace skerry::document {

Source Place::source() const {
    const Place* root = this;
    while (root->parent != nullptr) {
        root = root->parent.get();
    }
    return {root->step, line};
}

std::string Place::path() const {
    std::string path;
    for (const Place* place = this; place->parent != nullptr; place = place->parent.get()) {
        path.insert(0, place->step);
    }
    return path.starts_with('.') ? path.substr(1) : path;
}

const Value& Value::at(std::string_view member) const {
    for (const Value& item : items) {
        if (item.key == member) {
            return item;
        }
    }
    return *this;
}

bool Value::has(std::string_view member) const {
    return &at(member) != this;
}

const Value* Value::find(std::string_view member) const {
    const Value& found = at(member);
    return &found == this || found.refused() ? nullptr : &found;
}

void merge(Value& base, const Value& patch) {
    if (base.kind != ValueKind::object || patch.kind != ValueKind::object) {
        base = patch;
        return;
    }
    base.place = patch.place;
    for (const Value& member : patch.items) {
        const auto found = std::ranges::find(base.items, member.key, &Value::key);
        if (found == base.items.end()) {
            base.items.push_back(member);
        } else if (member.kind == ValueKind::null) {
            base.items.erase(found);
        } else {
            merge(*found, member);
        }
    }
}

std::size_t size_of(const Value& value) {
    std::size_t size = 1 + (value.text.size() + value.key.size()) / 128;
    for (const Value& item : value.items) {
        size += size_of(item);
    }
    return size;
}

std::string canonical(const Value& value) {
    std::vector<std::string> items;
    items.reserve(value.items.size());
    for (const Value& item : value.items) {
        items.push_back(in_quotes(item.key) + canonical(item));
    }
    switch (value.kind) {
    case ValueKind::number: return fmt::format("{}", value.number);
    case ValueKind::text: return in_quotes(value.text);
    case ValueKind::list: return fmt::format("[{}]", fmt::join(items, ","));
    case ValueKind::object: std::ranges::sort(items); return fmt::format("{{{}}}", fmt::join(items, ","));
    default: return value.text;
    }
}

std::string in_quotes(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string excerpt(std::string_view text) {
    std::size_t kept = std::min<std::size_t>(text.size(), 48);
    while (kept > 0 && kept < text.size() && (static_cast<unsigned char>(text[kept]) & 0xC0U) == 0x80U) {
        --kept; // Never cut a UTF-8 character in two.
    }
    std::string start(text.substr(0, kept));
    std::ranges::replace_if(start, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return kept < text.size() ? start + "..." : start;
}

} // namespace skerry::document
