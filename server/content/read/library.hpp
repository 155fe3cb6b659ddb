#pragma once

#include "server/content/load.hpp"
#include "server/enemy/defs/read/readers.hpp"

namespace skerry::content {

// The readers of lands use the same notation as those of enemies, and some of their parts.
using namespace defs;

/// The island that every land docks at.
struct Home {
    world::TileMap map;
    Vec2 start;
    std::int32_t dock = 0; ///< The row of its east edge that a land's own dock meets.
};

/// Content while it is being read.
struct Library {
    Content content;
    Sources sources;
    std::optional<Home> home;
};

Library read_library(const DataFiles& files, Findings& findings);

extern const TuningFile<Tuning> player_file;
extern const TuningFile<Tuning> docking_file;
extern const TuningFile<Tuning> waves_file;

/// In the order of the data reference.
std::vector<FileKind> file_kinds();

// absence.cpp

/// Warns of each area and each guard that can put no enemy in the game. The lands must have no errors.
void warn_of_absent_enemies(const Library& library, Findings& findings);

// campaign.cpp

extern const TuningFile<CampaignRules> campaign_file;
/// The enemies and the lands must have been read.
void add_campaign(const DataFiles& files, Content& content, Findings& findings);

// land.cpp

struct LandFile {
    Land land;
    std::int32_t order = 100; ///< The content lists lands from the lowest to the highest.
};

FileKind land_file();
LandFile read_land(const Value& checked, const Library& library, Findings& findings);

/// The models that nodes and boxes are drawn with.
struct PropModels {
    const Value* node = nullptr;
    const Value* box = nullptr;
};

/// Gives the land's props their models: those named, or else `node` and `box`. `where` takes the blame if
/// there is no such model.
void dress_props(Land& land, PropModels named, const Value& where, const Content& content,
                 Findings& findings);

// terrain.cpp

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
