#include "server/lab/diff/differences.hpp"

#include "shared/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace skerry::lab {
namespace {

constexpr std::size_t longest_value = 100;

/// A list whose items are paired by a key, so that one that is missing does not shift the rest.
struct KeyedList {
    std::string_view list;
    std::string_view key;
    std::string_view label;
};
constexpr std::array<KeyedList, 8> keyed_lists{{{"players", "index", "player"},
                                                {"players", "seat", "player"},
                                                {"inputs", "seat", "input of player"},
                                                {"enemies", "index", "enemy"},
                                                {"enemies", "actor_id", "enemy with actor id"},
                                                {"telegraphs", "id", "telegraph"},
                                                {"projectiles", "id", "projectile"},
                                                {"drops", "id", "drop"}}};

/// A trace is anybody's file, so its words are cleaned before they reach a terminal.
std::string shown_value(const Json& value) {
    return text::plain_text(value.is_string() ? value.get<std::string>()
                                              : value.dump(-1, ' ', false, Json::error_handler_t::replace),
                            longest_value);
}

/// The items of a list in their order, each with the name by which it is paired and reported.
std::vector<std::pair<std::string, const Json*>> named_items(std::string_view list, const Json& items) {
    std::vector<std::pair<std::string, const Json*>> named;
    std::map<std::string, std::size_t> times_used;
    const std::span<const KeyedList> known = keyed_lists;
    for (const Json& item : items) {
        const auto keyed = std::ranges::find_if(
            known, [&](const KeyedList& each) { return each.list == list && item.contains(each.key); });
        std::string name = fmt::format("{}[{}]", shown_value(list), named.size());
        if (keyed != known.end()) {
            name = fmt::format("{} {}", keyed->label, shown_value(item[keyed->key]));
        } else if (item.contains("type")) {
            name = fmt::format("{} {}", list == "events" ? "event" : "command", shown_value(item["type"]));
        }
        const std::size_t use = ++times_used[name];
        named.emplace_back(use == 1 ? name : fmt::format("{} #{}", name, use), &item);
    }
    return named;
}

class Differ {
public:
    explicit Differ(std::span<const std::string> ignored) : ignored_(ignored) {}

    void compare_values(const std::string& who, const std::string& field, const Json& first,
                        const Json& second) {
        if (first == second) {
            return;
        }
        if (first.is_object() && second.is_object()) {
            for (auto member = first.begin(); member != first.end(); ++member) {
                const std::string& key = member.key();
                if (second.contains(key) && key != "hash" && std::ranges::count(ignored_, key) == 0) {
                    compare_values(who, key, *member, second[key]);
                }
            }
        } else if (who.empty() && first.is_array() && second.is_array()) {
            compare_lists(field, first, second);
        } else {
            rows.push_back({who, shown_value(field), shown_value(first), shown_value(second)});
        }
    }

    std::vector<Row> rows;

private:
    void compare_lists(const std::string& list, const Json& first, const Json& second) {
        const auto in_full = [&](const std::string& name, const Json& item) {
            const bool has_kind = list == "enemies" && item.contains("id");
            return has_kind ? fmt::format("{} ({})", name, shown_value(item["id"])) : name;
        };
        const auto others = named_items(list, second);
        std::map<std::string, const Json*> unpaired(others.begin(), others.end());
        for (const auto& [name, item] : named_items(list, first)) {
            if (const auto twin = unpaired.extract(name)) {
                compare_values(in_full(name, *item), "", *item, *twin.mapped());
            } else {
                rows.push_back({in_full(name, *item), "", "present", "absent"});
            }
        }
        for (const auto& [name, item] : others) {
            if (unpaired.contains(name)) {
                rows.push_back({in_full(name, *item), "", "absent", "present"});
            }
        }
    }

    std::span<const std::string> ignored_;
};

} // namespace

std::vector<Row> differences_between(const Json& first, const Json& second,
                                     std::span<const std::string> ignored) {
    Differ differ(ignored);
    differ.compare_values("", "", first, second);
    return std::move(differ.rows);
}

} // namespace skerry::lab
