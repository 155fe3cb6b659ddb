#pragma once

#include "server/content/land_event.hpp"
#include "shared/world/catalogue.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skerry::content {

namespace defs = enemy::defs;

struct SpawnPoint {
    Vec2 at;
    std::string approach;
    world::Band band{};
    std::optional<Angle> facing;      ///< Absent: the variation seed picks it.
    std::vector<std::size_t> patrols; ///< Its guard may be given one of these paths of the land.
};

/// An enemy or a group that may be placed at a spawn point. A whole group counts as one guard.
struct Guard {
    document::Source source;
    std::optional<world::Archetype> leader;
    std::vector<GuardMember> members;
    Range<world::Band> bands{world::Band::shore, world::Band::deep};
    std::vector<std::string> approaches; ///< Empty: any.
    Ratio weight;
    std::optional<std::int32_t> most; ///< In one docking.
    Ratio patrol_chance{500};         ///< Where its post has a path and its idle phase is `guard`.
};

/// An enemy that is there in every docking: a boss, a mimic among the boxes, a scenario's enemy.
struct Placement {
    world::Archetype enemy{};
    Vec2 at;
    Angle facing;
    std::optional<std::size_t> leader; ///< An index into the same list.
    std::optional<std::size_t> patrol; ///< An index into the land's paths.
    defs::OverlaySet overlays;
};

struct Room {
    std::string name;
    world::TileRect area; ///< Its inside, without its walls and gates.
    std::vector<world::TileAt> gates;
    std::int32_t waves = 1;
};

/// A land as its file describes it, already joined to home, so that every position is on `map`.
struct Land {
    std::string id;
    std::string name;
    std::string area;
    document::Source source;
    world::Palette palette;
    world::TileMap map;  ///< With every gate open.
    Vec2 home;           ///< Where newcomers start. Home's tiles lie the same way about it on every land.
    bool departs = true; ///< An arena stays, and is left out of the cycle.

    world::Ground ground{};
    world::Weather weather{};
    std::vector<world::SceneryEntry> scenery;

    std::optional<Range<std::int32_t>> chapters; ///< In which it is offered, from 0. Absent: in all.
    std::int32_t prosperity = 0;                 ///< The least at which it is offered.
    std::int32_t risk = 2;                       ///< From 1 to 5.
    std::string twist;                           ///< One sentence on what is different here.
    std::string hazard;                          ///< What its events' attacks are called.
    std::optional<Ticks> lasts;                  ///< In place of the docking rules'.
    Ratio yield;                                 ///< Of its nodes.

    std::vector<world::PropEntry> props; ///< Nodes and boxes. The save knows a node by its position.
    std::uint16_t box_model = 0;
    std::vector<defs::DropChance> box_drops;
    std::vector<Room> rooms;
    /// What waves draw from: the area's pool, by the tier that is rolled (common, uncommon, rare).
    std::array<std::vector<world::Archetype>, 3> wave_pool;

    std::vector<defs::PatrolPath> patrols;
    std::vector<defs::Marker> markers;
    std::vector<SpawnPoint> spawn_points;
    std::vector<Guard> guards;
    std::vector<Placement> placements; ///< Spawned in order, after the guards.
    std::vector<LandEvent> events;

    bool has_horde() const { return std::ranges::any_of(events, &LandEvent::is_horde); }
};

} // namespace skerry::content
