#include "server/document/foreign.hpp"

#include "server/document/form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace skerry::document {
namespace {

std::string_view kind_in_words(ValueKind kind) {
    switch (kind) {
    case ValueKind::flag: return "true or false";
    case ValueKind::number: return "a number";
    case ValueKind::text: return "text in quotes";
    case ValueKind::list: return "a list [ ]";
    default: return "an object { }";
    }
}

} // namespace

Foreign::Foreign(const Value& object, Findings& findings)
    : value_(&object), findings_(&findings), is_object_(object.kind == ValueKind::object) {
    if (!is_object_) {
        findings.error(object, fmt::format("expected {}", kind_in_words(ValueKind::object)));
    }
}

const Value* Foreign::find(std::string_view key, ValueKind kind, bool required) const {
    const Value* member = is_object_ ? value_->find(key) : nullptr;
    if (member != nullptr && member->kind != kind) {
        findings_->error(*member, fmt::format("expected {}", kind_in_words(kind)));
        return nullptr;
    }
    if (member == nullptr && is_object_ && required) {
        findings_->error(*value_, fmt::format("\"{}\" is missing", key));
    }
    return member;
}

std::int32_t Foreign::whole(std::string_view key, std::int32_t min, std::int32_t max,
                            std::optional<std::int32_t> fallback) const {
    const Value* member = find(key, ValueKind::number, !fallback);
    if (member == nullptr) {
        return fallback.value_or(min);
    }
    if (member->number < min || member->number > max || member->number != std::floor(member->number)) {
        findings_->error(*member, fmt::format("{} is out of range; use a whole number from {} to {}",
                                              excerpt(member->text), min, max));
        return min;
    }
    return static_cast<std::int32_t>(member->number);
}

double Foreign::number(std::string_view key) const {
    const Value* member = find(key, ValueKind::number);
    return member != nullptr ? std::clamp(member->number, -no_limit, no_limit) : 0;
}

bool Foreign::flag(std::string_view key, bool fallback) const {
    const Value* member = find(key, ValueKind::flag);
    return member != nullptr ? member->text == "true" : fallback;
}

std::string_view Foreign::text(std::string_view key) const {
    const Value* member = find(key, ValueKind::text);
    return member != nullptr ? std::string_view(member->text) : std::string_view();
}

std::span<const Value> Foreign::list(std::string_view key) const {
    const Value* member = find(key, ValueKind::list);
    return member != nullptr ? std::span<const Value>(member->items) : std::span<const Value>();
}

Foreign Foreign::object(std::string_view key) const {
    const Value* member = find(key, ValueKind::object, true);
    Foreign inner = *this;
    inner.value_ = member != nullptr ? member : value_;
    inner.is_object_ = member != nullptr;
    return inner;
}

std::string_view file_name_in(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

} // namespace skerry::document
