#pragma once

#include "server/content/read/library.hpp"

namespace skerry::content {

FileKind home_file();
std::optional<Home> read_home(const Value& checked, Findings& findings);

/// A map as rows of characters.
Several<Written<Text>> map_rows();

/// A land's own map joined to home's.
struct Terrain {
    world::TileMap map;
    Vec2 home;                           ///< Where newcomers start.
    world::TileAt corner;                ///< Where the land's own (0, 0) lies.
    std::vector<world::PropEntry> props; ///< Without their models.
};

/// Puts the land east of home, with their docks side by side. `land` is its file.
std::optional<Terrain> join_to_home(const Home& home, const std::vector<const Value*>& rows,
                                    std::int32_t dock, const Value& land, Findings& findings);

/// The tiles that a player can walk to.
class WalkableFrom {
public:
    WalkableFrom(const world::TileMap& map, Vec2 start);
    bool reaches(world::TileAt tile) const;

private:
    const world::TileMap* map_;
    std::vector<bool> reached_;
};

} // namespace skerry::content
