#pragma once

#include "server/content/document/notation.hpp"
#include "server/content/load.hpp"
#include "server/content/rig.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace skerry::content {

// Figures are multiplied together in 32 bits: a stat by difficulty, elite and host factors, and damage by the
// attack's multiplier, weakness, shattering and vulnerability. These limits keep every such product in range.
constexpr double max_hp = 10'000'000;
constexpr double max_attack_stat = 100'000;
constexpr double max_multiplier = 20;
constexpr double max_stat_factor = 4;
constexpr double max_large_factor = 10;

/// Not `venom`, which takes its strength from an attack's damage over time.
inline constexpr auto inflictable_statuses =
    std::to_array({world::Status::burn, world::Status::freeze, world::Status::slow, world::Status::stun,
                   world::Status::paralysis, world::Status::poison, world::Status::devil,
                   world::Status::sleep, world::Status::charm});
constexpr Word<world::Status> inflictable_status{inflictable_statuses};

/// The island that every land docks at.
struct Home {
    world::TileMap map;
    Vec2 start;
    std::int32_t dock = 0; ///< The row of its east edge that a land's own dock meets.
};

/// Content while it is being read, with what later files need to know of earlier ones. A file that cannot be
/// read leaves a blank entry, so that those that name it are not blamed too.
struct Library {
    Content content;
    std::vector<std::optional<Rig>> rigs; ///< For each model; absent if its file has errors.
    /// For each enemy file, all that it says and inherits; absent if that cannot be known.
    std::vector<std::optional<Value>> enemy_files;
    std::optional<Home> home;
};

Library read_library(const DataFiles& files, Findings& findings);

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

std::optional<world::Archetype> resolve_enemy(const Value* id, const Content& content, Findings& findings);
std::optional<std::uint16_t> resolve_model(const Value* id, const Content& content, Findings& findings);

/// A kind of data file.
struct FileKind {
    std::string_view name;  ///< Of its schema: "enemy".
    std::string_view where; ///< "enemies/ID.json"
    Form form;
};

std::vector<FileKind> file_kinds();

} // namespace skerry::content
