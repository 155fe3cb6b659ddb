#include "server/content/read/library.hpp"

#include "server/content/read/land_parts.hpp"
#include "server/content/read/layout.hpp"
#include "server/enemy/defs/read/readers.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

constexpr std::size_t longest_hazard_name = 32;
using world::Band;

// With every post taken by the largest group, a land still starts within the limit on living enemies.
constexpr std::size_t most_spawn_points = 256;
constexpr std::size_t most_member_kinds = 4;
constexpr double most_of_a_member = 12;
constexpr std::size_t most_placements = 2048;

struct SpawnDraft {
    SpawnPoint point;
    const Value* at = nullptr;
    std::vector<const Value*> patrols;
};

void list_spawn_keys(Keys& keys, SpawnDraft& draft) {
    keys.required("at", draft.at, written(Point{}), "The post.");
    keys.required("approach", draft.point.approach, Text{},
                  "The way inland that it guards. Density is counted for each approach.");
    keys.required("band", draft.point.band, Word<Band>{}, "How far inland it is.");
    keys.optional("facing", draft.point.facing, direction(), "Absent: the variation seed picks it.");
    keys.optional("patrols", draft.patrols, list_of(reference, 16),
                  "Its guard may be given one of these paths.");
}

struct GuardDraft {
    Guard guard;
    const Value* written = nullptr;
    const Value* leader = nullptr;
    std::vector<const Value*> members;
    const Value* bands = nullptr;
    std::vector<const Value*> approaches;
};

Between<std::int32_t> member_count() {
    return between(whole(0, most_of_a_member));
}

constexpr Between<Band, Word<Band>> band_span{};

void list_guard_keys(Keys& keys, GuardDraft& draft) {
    draft.written = keys.object();
    keys.optional("leader", draft.leader, reference, "An enemy that the members follow.");
    keys.optional("members", draft.members, table_of(member_count(), most_member_kinds),
                  "How many of each enemy, by id.");
    keys.optional("bands", draft.bands, written(band_span), "The bands that it may guard. Absent: all.");
    keys.optional("approaches", draft.approaches, list_of(reference, 64),
                  "The approaches that it may guard. Absent: all.");
    keys.optional("weight", draft.guard.weight, weight(0.001), "Its share of the picks for a post.");
    keys.optional("most", draft.guard.most, whole(0, most_spawn_points), "The most of it in one docking.");
    keys.optional("patrol_chance", draft.guard.patrol_chance, fraction(),
                  "The chance that it patrols, where its post has a path.");
}

struct LandDraft {
    LandFile file;
    std::vector<const Value*> rows;
    std::int32_t dock = 0;
    PropModels models;
    LayoutDraft layout;
    std::vector<SpawnDraft> spawn_points;
    std::vector<GuardDraft> guards;
    std::vector<PlacementDraft> placements;
    std::vector<const Value*> scenery;
    std::vector<const Value*> events;
};

void list_offer_keys(Keys& keys, Land& land) {
    keys.optional("chapters", land.chapters, between(whole(1, 100)),
                  "The chapters of the campaign in which it is offered, from 1. Absent: all.");
    keys.optional("prosperity", land.prosperity, whole(0, 1'000'000),
                  "The least prosperity at which it is offered.");
    keys.optional("risk", land.risk, whole(1, 5), "How dangerous its offer says that it is.");
    keys.optional("twist", land.twist, Text{longest_land_sentence},
                  "One sentence that tells players what is different here.");
    keys.optional("hazard", land.hazard, Text{longest_hazard_name},
                  "What a downed player is told that its events' attacks were, such as `The tide`.");
    keys.optional("lasts", land.lasts, seconds(10, 3600),
                  "How long it stays docked. Absent: `lasts` of docking.json.");
    keys.optional("yield", land.yield, factor(0, 10), "Multiplies what its nodes yield.");
}

void list_land_keys(Keys& keys, LandDraft& draft) {
    Land& land = draft.file.land;
    keys.optional("name", land.name, Text{}, "What players see. Absent: its id.");
    keys.optional("order", draft.file.order, whole(0, 10'000),
                  "Of the lands that have never docked, the lowest is offered first. Equals go by id.");
    list_offer_keys(keys, land);
    keys.required("map", draft.rows, map_rows(),
                  "Rows of tiles from y = 0: `.` floor, `#` wall, `~` water, `+` gate, `1` `2` `3` a node of "
                  "the shore, mid or deep band, `B` box.");
    keys.required("dock", draft.dock, whole(0, world::max_map_size - 1),
                  "The row of the west edge that meets home's dock.");
    keys.group("palette", "Its colours.", [&](Keys& palette) {
        palette.optional("floor", land.palette.floor, HexColour{}, "Of floor.");
        palette.optional("wall", land.palette.wall, HexColour{}, "Of walls.");
        palette.optional("water", land.palette.water, HexColour{}, "Of water.");
        palette.optional("home", land.palette.home, HexColour{}, "Of home while this land is docked.");
    });
    keys.optional("ground", land.ground, Word<world::Ground>{}, "How its floor is patterned.");
    keys.optional("weather", land.weather, Word<world::Weather>{},
                  "What drifts through its air, and what is heard there.");
    keys.optional("scenery", draft.scenery, list_of(written(Described{scenery_form}), most_scenery),
                  "Things that are only looked at.");
    keys.optional("node_model", draft.models.node, reference,
                  "What its nodes look like. Absent: `node`. A model of this name with `_mid` or `_deep` "
                  "added is used in that band.");
    keys.optional("box_model", draft.models.box, reference,
                  "What its boxes, and enemies in disguise, look like. Absent: `box`.");
    keys.optional("box_drops", land.box_drops, drop_table(), "What a broken box may leave.");
    list_layout_keys(keys, draft.layout);
    keys.optional("spawn_points", draft.spawn_points,
                  list_of(Object<SpawnDraft>{"Spawn point", list_spawn_keys}, most_spawn_points),
                  "The posts that guards may take.");
    keys.optional("guards", draft.guards, list_of(Object<GuardDraft>{"Guard", list_guard_keys}, 256),
                  "Who may take a post. A group is one guard.");
    keys.optional("placements", draft.placements,
                  indexed_list_of(Object<PlacementDraft>{"Placement", list_placement_keys}, most_placements),
                  "Enemies that are there in every docking.");
    keys.optional("events", draft.events, table_of(Described{land_event_form}, most_land_events),
                  "What the land itself does, by name: tides, eruptions, ambushes and hordes.");
}

constexpr Object<LandDraft> land_notation{"Land", list_land_keys};

std::vector<std::string_view> approaches_of(const std::vector<SpawnDraft>& points) {
    std::vector<std::string_view> names;
    for (const SpawnDraft& draft : points) {
        if (std::ranges::find(names, draft.point.approach) == names.end()) {
            names.emplace_back(draft.point.approach);
        }
    }
    return names;
}

Guard finish_guard(const GuardDraft& draft, std::span<const std::string_view> approaches,
                   const Content& content, Findings& findings) {
    Guard guard = draft.guard;
    guard.source = draft.written->source();
    guard.leader = resolve_enemy(draft.leader, content, findings);
    for (const Value* count : draft.members) {
        const Value id{.kind = ValueKind::text, .text = count->key, .place = count->place};
        if (const auto enemy = resolve_enemy(&id, content, findings)) {
            guard.members.push_back({*enemy, member_count().read(*count)});
        }
    }
    if (!draft.written->has("leader") && draft.written->at("members").items.empty()) {
        findings.error(*draft.written, R"(a guard needs "members", a "leader" or both)");
    }
    if (draft.bands != nullptr) {
        const Range<Band> bands = band_span.read(*draft.bands);
        guard.bands = {std::min(bands.min, bands.max), std::max(bands.min, bands.max)};
    }
    for (const Value* approach : draft.approaches) {
        if (std::ranges::find(approaches, approach->text) == approaches.end()) {
            findings.no_such(*approach, "spawn point on the approach", approaches);
        }
        guard.approaches.push_back(approach->text);
    }
    return guard;
}

/// The largest enemy that may take the post; null if none may.
const Enemy* largest_guard(const SpawnPoint& point, const Land& land, const Content& content) {
    const Enemy* largest = nullptr;
    const auto consider = [&](world::Archetype archetype) {
        const Enemy& enemy = content.enemy(archetype);
        largest = largest == nullptr || enemy.half_size > largest->half_size ? &enemy : largest;
    };
    for (const Guard& guard : land.guards) {
        if (!guard.bands.holds(point.band) ||
            (!guard.approaches.empty() &&
             std::ranges::find(guard.approaches, point.approach) == guard.approaches.end())) {
            continue;
        }
        if (guard.leader) {
            consider(*guard.leader);
        }
        for (const GuardMember& member : guard.members) {
            consider(member.enemy);
        }
    }
    return largest;
}

void add_spawn_points(const LandDraft& draft, Land& land, Layout& layout, const Content& content,
                      Findings& findings) {
    for (const SpawnDraft& spawn : draft.spawn_points) {
        SpawnPoint point = spawn.point;
        const Enemy* largest = largest_guard(point, land, content);
        if (largest == nullptr && findings.errors() == 0) {
            findings.warn(*spawn.at,
                          R"(no guard may take this post; widen the "bands" or "approaches" of one)");
        }
        // Whoever takes the post must be able to stand on it, even if the largest hovers.
        layout.post(*spawn.at, nullptr);
        point.at = layout.post(*spawn.at, largest);
        for (const Value* name : spawn.patrols) {
            if (const auto path = layout.patrol_named(name)) {
                point.patrols.push_back(*path);
            }
        }
        land.spawn_points.push_back(std::move(point));
    }
}

void warn_of_shallow_guard(const LandDraft& draft, const Value& checked, Findings& findings) {
    const auto in_band = [&](Band band) {
        return std::ranges::count_if(draft.spawn_points,
                                     [&](const SpawnDraft& spawn) { return spawn.point.band == band; });
    };
    if (in_band(Band::deep) <= in_band(Band::shore)) {
        findings.warn(
            checked.at("spawn_points"),
            fmt::format(
                "TOO FEW DEEP SPAWN POINTS: {} deep against {} at the shore, so the richest nodes may be the "
                "least guarded; add deep ones",
                in_band(Band::deep), in_band(Band::shore)));
    }
}

/// An approach exists once something names it, so a misspelt name would quietly make a new one and change the
/// guards.
void warn_of_lone_posts(const LandDraft& draft, const Value& checked, Findings& findings) {
    const auto posts_on = [&](std::string_view approach) {
        return std::ranges::count_if(
            draft.spawn_points, [&](const SpawnDraft& spawn) { return spawn.point.approach == approach; });
    };
    std::vector<std::string_view> established = approaches_of(draft.spawn_points);
    std::erase_if(established, [&](std::string_view approach) { return posts_on(approach) == 1; });
    for (const Value& point : checked.at("spawn_points").items) {
        const Value* approach = point.find("approach");
        if (approach != nullptr && !established.empty() && posts_on(approach->text) == 1) {
            findings.warn(*approach,
                          fmt::format("no other spawn point is on the approach \"{}\"; {}",
                                      excerpt(approach->text), suggestion(approach->text, established)));
        }
    }
}

void warn_of_stranded_props(const Land& land, const std::vector<const Value*>& rows, world::TileAt corner,
                            Findings& findings) {
    const WalkableFrom walkable(land.map, land.home);
    for (const world::PropEntry& prop : land.props) {
        if (const world::TileAt tile = world::tile_of(prop.at); !walkable.reaches(tile)) {
            findings.warn(*rows[tile.y - corner.y], fmt::format("players cannot walk to the {} at x = {}",
                                                                name_of(prop.kind), tile.x - corner.x));
        }
    }
}

/// A node has its band's own look, if there is one.
std::uint16_t model_in_band(std::uint16_t model, world::Band band, const Content& content) {
    if (model >= content.models.size() || band == world::Band::shore) {
        return model;
    }
    const auto found = std::ranges::find(
        content.models, fmt::format("{}_{}", content.models[model].id, name_of(band)), &world::Model::id);
    return found != content.models.end() ? static_cast<std::uint16_t>(found - content.models.begin()) : model;
}

} // namespace

FileKind land_file() {
    return {"land", "lands/ID.json", file_form(land_notation.form())};
}

void dress_props(Land& land, PropModels named, const Value& where, const Content& content,
                 Findings& findings) {
    const auto model = [&](const Value* name, world::PropKind kind) {
        const Value usual{.kind = ValueKind::text, .text = std::string(name_of(kind)), .place = where.place};
        return resolve_model(name != nullptr ? name : &usual, content, findings).value_or(0);
    };
    const std::uint16_t node_model = model(named.node, world::PropKind::node);
    land.box_model = model(named.box, world::PropKind::box);
    for (world::PropEntry& prop : land.props) {
        prop.model = prop.kind == world::PropKind::node ? model_in_band(node_model, prop.band, content)
                                                        : land.box_model;
    }
}

LandFile read_land(const Value& checked, const Library& library, Findings& findings) {
    const Content& content = library.content;
    const LandDraft draft = land_notation.read(checked);
    LandFile file = draft.file;
    Land& land = file.land;
    land.source = checked.source();
    if (land.chapters) {
        land.chapters = {land.chapters->min - 1, land.chapters->max - 1};
    }

    const std::vector<std::string_view> approaches = approaches_of(draft.spawn_points);
    for (const GuardDraft& guard : draft.guards) {
        land.guards.push_back(finish_guard(guard, approaches, content, findings));
    }
    std::vector<std::optional<world::Archetype>> placed;
    placed.reserve(draft.placements.size());
    for (const PlacementDraft& placement : draft.placements) {
        placed.push_back(resolve_enemy(placement.id, content, findings));
    }
    warn_of_shallow_guard(draft, checked, findings);
    warn_of_lone_posts(draft, checked, findings);

    std::optional<Terrain> terrain =
        library.home ? join_to_home(*library.home, draft.rows, draft.dock, checked, findings) : std::nullopt;
    if (terrain) {
        land.map = std::move(terrain->map);
        land.home = terrain->home;
        land.props = std::move(terrain->props);
        warn_of_stranded_props(land, draft.rows, terrain->corner, findings);
        Layout layout(land, terrain->corner, content, findings);
        layout.add(draft.layout);
        add_spawn_points(draft, land, layout, content, findings);
        layout.add(draft.placements, placed);
        add_scenery(draft.scenery, terrain->corner, content, land, findings);
        add_land_events(draft.events, terrain->corner, content, land, findings);
    }
    dress_props(land, draft.models, checked, content, findings);
    return file;
}

} // namespace skerry::content
