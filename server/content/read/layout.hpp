#pragma once

#include "server/content/read/library.hpp"

// What a land and a scenario's arena have in common: paths, markers, rooms and placed enemies.

namespace skerry::content {

struct LayoutDraft {
    std::string area;
    std::vector<const Value*> patrols;
    std::vector<const Value*> markers;
    std::vector<const Value*> rooms;
};

void list_layout_keys(Keys& keys, LayoutDraft& draft);

struct PlacementDraft {
    const Value* id = nullptr;
    const Value* at = nullptr;
    Angle facing;
    const Value* leader = nullptr;
    const Value* patrol = nullptr;
    std::vector<const Value*> overlays;
};

void list_placement_keys(Keys& keys, PlacementDraft& draft);

/// Adds things to a land whose map is ready, checking that each lies where it can.
class Layout {
public:
    /// `corner` is where the file's (0, 0) lies on the land's map.
    Layout(Land& land, world::TileAt corner, const Content& content, Findings& findings)
        : land_(&land), corner_(corner), content_(&content), findings_(&findings) {}

    void add(const LayoutDraft& draft);
    /// Adds one list of placements. `archetypes` has the enemy of each, where that is known.
    void add(const std::vector<PlacementDraft>& drafts,
             const std::vector<std::optional<world::Archetype>>& archetypes);

    /// A point of the file on the map. It is an error if no enemy could be there, and a warning if `enemy`
    /// would not fit.
    Vec2 post(const Value& point, const Enemy* enemy);
    std::optional<std::size_t> patrol_named(const Value* name);
    /// Warns if one of the enemy's behaviors names a marker that the land lacks.
    void check_markers(const Enemy& enemy, const Value& where);

private:
    Vec2 on_map(const Value& point) const;
    void add_patrol(const Value& points);
    void add_room(const Value& written);
    void fill_wave_pool(const Value& rooms);
    std::optional<std::size_t> leader_of(std::size_t index, const std::vector<PlacementDraft>& drafts);

    Land* land_;
    world::TileAt corner_;
    const Content* content_;
    Findings* findings_;
};

} // namespace skerry::content
