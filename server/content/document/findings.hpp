#pragma once

#include "server/content/document/value.hpp"
#include "server/content/problem.hpp"

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skerry::content {

/// Gathers the problems of one load. Reading carries on past a problem, so that one run reports them all.
class Findings {
public:
    void add(Problem problem);
    void error(const Value& at, std::string message);
    void warn(const Value& at, std::string message);
    /// Reports that the text of `at` names no `what`, with the likeliest of the names that there are.
    void no_such(const Value& at, std::string_view what, std::span<const std::string_view> names);

    /// Rises with every error, even one that has been reported before.
    std::size_t errors() const { return errors_; }
    /// By file and line. A fault that several enemies inherit is listed once.
    Problems problems() const;

private:
    Problems problems_;
    std::map<std::string, std::set<std::string>> said_by_file_;
    std::size_t errors_ = 0;
};

/// The name that `typed` is most likely a slip for; empty if none is close.
std::string_view likeliest(std::string_view typed, std::span<const std::string_view> names);

/// "did you mean ...?", or else a list of the names.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

/// One text field of each item: the names that a reference may use.
template <typename Item>
std::vector<std::string_view> names_in(const std::vector<Item>& items, std::string Item::* name) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Item& item : items) {
        names.emplace_back(item.*name);
    }
    return names;
}

} // namespace skerry::content
