#pragma once

#include "server/document/findings.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace skerry::document {

/// An object in a file that another program wrote. Each release of such a program adds keys, so those that
/// nobody asks for are passed over. A value of the wrong type is reported, and a harmless one is given.
class Foreign {
public:
    Foreign(const Value& object, Findings& findings);

    const Value& value() const { return *value_; }
    bool has(std::string_view key) const { return is_object_ && value_->has(key); }

    /// With no `fallback`, the key is required.
    std::int32_t whole(std::string_view key, std::int32_t min, std::int32_t max,
                       std::optional<std::int32_t> fallback = {}) const;
    double number(std::string_view key) const;
    bool flag(std::string_view key, bool fallback = false) const;
    std::string_view text(std::string_view key) const;
    std::span<const Value> list(std::string_view key) const;
    /// The key is required.
    Foreign object(std::string_view key) const;

private:
    const Value* find(std::string_view key, ValueKind kind, bool required = false) const;

    const Value* value_;
    Findings* findings_;
    bool is_object_;
};

/// The last part of a path that was written on any system. Such a file is looked up among the data files by
/// this name, so that no file can make the loader open another outside the data.
std::string_view file_name_in(std::string_view path);

} // namespace skerry::document
