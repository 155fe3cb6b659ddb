#pragma once

#include "shared/world/model.hpp"
#include "shared/world/player.hpp"
#include "shared/world/shape.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::world {

/// The most techniques that a player can choose among.
constexpr std::size_t max_player_techniques = 8;

struct ArchetypeEntry {
    std::string id;
    std::string name;
    std::uint16_t model = 0;
    Length half_size = 0;
    Tier tier{};
    Element element{};
    bool fauna = false; ///< Leaves no carcass.
    // These are the work of its overlays. An enemy has an entry for each set of them that it can wear.
    bool titled = false; ///< Its name has a title, which players should see.
    std::optional<Colour> tint;
    std::optional<Colour> aura;
    Ratio scale; ///< Of its look.

    bool operator==(const ArchetypeEntry&) const = default;
};

struct TechniqueEntry {
    std::string id;
    std::string name;
    Element element{};
    Colour colour;
    Ticks cooldown;
    Shape shape; ///< What it covers when cast at (0, 0) facing +x.
    bool projectile = false;
    std::string description;

    bool operator==(const TechniqueEntry&) const = default;
};

/// A node or a box. Whether it still stands is replicated state.
struct PropEntry {
    PropKind kind{};
    Vec2 at;
    Band band{};
    std::uint16_t model = 0;

    bool operator==(const PropEntry&) const = default;
};

/// Whether its gates are shut is replicated state.
struct RoomEntry {
    TileRect area;
    std::vector<TileAt> gates;

    bool operator==(const RoomEntry&) const = default;
};

struct Palette {
    Colour floor{112, 140, 88};
    Colour wall{84, 88, 98};
    Colour water{36, 84, 112};
    Colour home{206, 186, 134};

    bool operator==(const Palette&) const = default;
};

/// How a land's floor is patterned.
enum class Ground : std::uint8_t { grass, marsh, flagstones, sand, ash, snow, planks, coral };
constexpr auto names_of(Ground /*tag*/) {
    return core::names("grass", "marsh", "flagstones", "sand", "ash", "snow", "planks", "coral");
}

/// What drifts through a land's air, and what is heard there.
enum class Weather : std::uint8_t { clear, mist, rain, embers, snow, spores, gale, gloom };
constexpr auto names_of(Weather /*tag*/) {
    return core::names("clear", "mist", "rain", "embers", "snow", "spores", "gale", "gloom");
}

/// Something that stands on a land only to be looked at.
struct SceneryEntry {
    Vec2 at;
    Angle facing;
    std::uint16_t model = 0;

    bool operator==(const SceneryEntry&) const = default;
};

/// A place at home where purchases are made. It blocks nobody.
struct BuildingEntry {
    std::string id;
    std::string name;
    std::string description;
    Vec2 at;
    /// Its model when none of its purchases is owned, when one is, and so on. The last serves for any more.
    std::vector<std::uint16_t> stages;

    bool operator==(const BuildingEntry&) const = default;
};

struct PurchaseEntry {
    std::string id;
    std::string name;
    std::string description;
    std::uint16_t building = 0;
    std::int32_t cost = 0;
    /// A player equips one purchase in each slot, which is named for players. With none, it works for
    /// everyone.
    std::string slot;
    std::vector<std::uint16_t> needs; ///< The purchases that must be owned first.
    std::int32_t chapter = 0;         ///< The first in which it is sold.
    /// Of a weapon or a dodge: the rules of a player who has nothing else, for the shop to compare.
    std::optional<PlayerRules> rules;

    bool operator==(const PurchaseEntry&) const = default;
};

/// Everything that a client needs to know and that does not change within an epoch. The server sends it on
/// joining, because a client has no data files.
struct Catalogue {
    std::uint32_t epoch = 0;
    std::string land_id;
    std::string land_name;
    Difficulty difficulty{};
    Palette palette;
    TileMap map; ///< With every gate open.
    Vec2 home;   ///< Where newcomers start.
    std::vector<PropEntry> props;
    std::vector<RoomEntry> rooms;

    PlayerRules player;
    Ticks departure_warning;
    std::vector<Model> models;
    std::uint16_t box_model = 0; ///< The land's boxes, and so every disguised enemy.
    std::vector<ArchetypeEntry> archetypes;
    /// Players choose among the first `player_techniques` of these; only enemies use the rest.
    std::vector<TechniqueEntry> techniques;
    std::uint8_t player_techniques = 0;
    std::array<Colour, count_of<Status>> status_tints;
    std::vector<Sheet> sheets;

    Ground ground{};
    Weather weather{};
    std::vector<SceneryEntry> scenery;
    std::vector<BuildingEntry> buildings;
    std::vector<PurchaseEntry> purchases;

    bool operator==(const Catalogue&) const = default;
};

} // namespace skerry::world
