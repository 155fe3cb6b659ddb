#pragma once

#include "server/document/problem.hpp"
#include "server/document/value.hpp"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace skerry::document {

/// Gathers the problems of one load. Reading carries on past a problem, so that one run reports them all.
class Findings {
public:
    void add(Problem problem);
    void error(const Value& at, std::string message);
    void warn(const Value& at, std::string message);
    /// Reports that the text of `at` names no `what`, with the likeliest of the names that there are.
    void no_such(const Value& at, std::string_view what, std::span<const std::string_view> names);

    /// Reports that a limit on the whole load has been passed. Nothing more is reported after this.
    void give_up(Source source, std::string message);
    bool gave_up() const { return gave_up_; }
    /// Whether one more problem there would be listed. A caller can then save the work of wording it.
    bool has_room(Severity severity, const Value& at) const;

    /// Rises with every error, even one that has been reported before.
    std::size_t errors() const { return errors_; }
    /// By file and line. A fault that several enemies inherit is listed once.
    Problems problems() const;

private:
    Problems problems_;
    std::map<std::string, std::set<std::string>> said_by_file_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    bool gave_up_ = false;
};

/// Of the ASCII letters only.
std::string lower_case(std::string_view text);

/// The name that `typed` is most likely a slip for; empty if none is close.
std::string_view likeliest(std::string_view typed, std::span<const std::string_view> names);

/// "did you mean ...?", or else a list of the names.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

/// One text field of each item: the names that a reference may use.
template <typename Items, typename Item>
std::vector<std::string_view> names_in(const Items& items, std::string Item::* name) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Item& item : items) {
        names.emplace_back(item.*name);
    }
    return names;
}

/// The index of the item that `name` refers to. A name that is wrong is reported; a null one is not.
template <typename Item>
std::optional<std::size_t> resolve(const Value* name, std::string_view what, const std::vector<Item>& items,
                                   std::string Item::* field, Findings& findings) {
    if (name == nullptr) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i].*field == name->text) {
            return i;
        }
    }
    findings.no_such(*name, what, names_in(items, field));
    return std::nullopt;
}

/// Sorts by a key, and keeps the order of items with equal keys. The `stable_sort` of libstdc++ 12 calls a
/// function that it has itself deprecated, which clang reports.
template <typename Item, typename KeyOf>
void sort_stably(std::vector<Item>& items, const KeyOf& key_of) {
    std::multimap<std::remove_cvref_t<std::invoke_result_t<KeyOf, Item&>>, Item> sorted;
    for (Item& item : items) {
        const auto key = std::invoke(key_of, item);
        sorted.emplace(key, std::move(item));
    }
    items.clear();
    for (auto& [key, item] : sorted) {
        items.push_back(std::move(item));
    }
}

} // namespace skerry::document
