#include "server/scenario/overrides.hpp"

#include "server/enemy/defs/read/overlay.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace skerry::scenario {
namespace {

using document::Findings;
using document::Value;

/// Each different `set` has its enemy read again, so the work is summed before any of it is done.
void check_size_of_variants(const std::vector<ListedEnemy>& enemies, const content::Library& data,
                            Findings& findings) {
    constexpr std::size_t most = enemy::defs::most_values_in_all_enemies;
    std::set<std::string> seen;
    std::size_t values = 0;
    for (const ListedEnemy& listed : enemies) {
        if (listed.set == nullptr || listed.placement.id == nullptr ||
            !seen.insert(listed.placement.id->text + canonical(*listed.set)).second) {
            continue;
        }
        const auto plain = data.content.find_enemy(listed.placement.id->text);
        values += plain ? data.sources.enemy_files.size(index_of(*plain)) + size_of(*listed.set) : 0;
        if (std::optional<Value> whole =
                plain ? data.sources.enemy_files.whole(index_of(*plain)) : std::nullopt) {
            merge(*whole, *listed.set);
            values += enemy::defs::values_in_combinations(*whole);
        }
        if (values > most) {
            findings.give_up(
                listed.set->source(),
                fmt::format(R"(the enemies with a different "set" may have at most {} values in all, )"
                            "with those of their files",
                            most));
            return;
        }
    }
}

} // namespace

std::vector<std::optional<world::Archetype>> archetypes_of(const std::vector<ListedEnemy>& enemies,
                                                           const content::Library& data,
                                                           content::Content& content, Findings& findings) {
    std::vector<std::optional<world::Archetype>> archetypes;
    std::map<std::string, world::Archetype> variants;
    check_size_of_variants(enemies, data, findings);
    for (const ListedEnemy& listed : enemies) {
        const auto plain = resolve_enemy(listed.placement.id, data.content, findings);
        archetypes.push_back(plain);
        if (!plain || listed.set == nullptr || listed.set->items.empty() ||
            data.sources.enemy_files.size(index_of(*plain)) == 0 || findings.gave_up()) {
            continue;
        }
        const std::string& id = listed.placement.id->text;
        const auto [variant, is_new] = variants.try_emplace(
            id + canonical(*listed.set), static_cast<world::Archetype>(content.enemies.size()));
        if (is_new) {
            if (listed.set->has("extends")) {
                findings.error(listed.set->at("extends"),
                               R"(a scenario cannot change this; choose the enemy with "id")");
            }
            Value whole_enemy = *data.sources.enemy_files.whole(index_of(*plain));
            merge(whole_enemy, *listed.set);
            content.enemies.push_back(
                read_enemy(id, std::move(whole_enemy), data.content, data.sources, findings));
        }
        archetypes.back() = variant->second;
    }
    return archetypes;
}

} // namespace skerry::scenario
