#include "server/scenario/crowds.hpp"

#include "server/enemy/defs/read/overlay.hpp"
#include "shared/core/random.hpp"
#include "shared/world/body.hpp"

#include <fmt/format.h>

namespace skerry::scenario {
namespace {

constexpr std::size_t most_kinds_in_crowd = 256;
/// An area in which this many tries in a row find no room counts as full.
constexpr int scatter_tries = 1000;

document::Form overrides_form() {
    return {.kind = document::FormKind::patch, .parts = {enemy::defs::enemy_file().form}};
}

void list_overrides_key(document::Keys& keys, ListedEnemy& listed) {
    keys.optional("set", listed.set, document::written(document::Described{overrides_form}),
                  "Keys laid over its file, as by `extends`.");
}

void list_crowd_kind_keys(document::Keys& keys, ListedEnemy& kind) {
    keys.required("id", kind.placement.id, document::reference, "The enemy.");
    keys.optional("facing", kind.placement.facing, document::direction(), "0 is +x and 90 is +y.");
    keys.optional("overlays", kind.placement.overlays,
                  document::list_of(document::reference,
                                    enemy::defs::max_own_overlays + enemy::defs::shared_overlays_worn),
                  "Overlays that it is made with, such as an affix.");
    list_overrides_key(keys, kind);
}

/// Seeded places, clear of terrain and of each other. A body is listed in every tile that it touches, so a
/// test costs the same however many have been placed, and whatever their sizes.
class Scatter {
public:
    Scatter(const world::TileMap& map, std::uint64_t seed)
        : map_(&map), random_{seed}, latest_(static_cast<std::size_t>(map.width()) * map.height()) {}

    void occupy(const world::Body& body) {
        for_each_tile(body, [&](std::size_t tile) {
            entries_.push_back({body.at, body.half_size, latest_[tile]});
            latest_[tile] = static_cast<std::uint32_t>(entries_.size() - 1);
        });
    }

    std::optional<Vec2> take_place(world::TileRect area, Length half_size) {
        for (int tries = 0; tries < scatter_tries; ++tries) {
            const Length x = area.x0 * one_u + random_.below(std::int64_t{area.x1 - area.x0} * one_u);
            const Length y = area.y0 * one_u + random_.below(std::int64_t{area.y1 - area.y0} * one_u);
            if (const world::Body body{{x, y}, half_size};
                map_->fits(body.at, half_size, world::blocks_walker) && is_clear(body)) {
                occupy(body);
                return body.at;
            }
        }
        return std::nullopt;
    }

private:
    struct Entry {
        Vec2 at;
        Length half_size = 0;
        std::uint32_t earlier = 0; ///< In the same tile. Entry 0 ends the list.
    };

    template <typename Visit>
    void for_each_tile(const world::Body& body, Visit visit) const {
        const Vec2 half{body.half_size, body.half_size};
        const world::TileAt first = world::tile_of(body.at - half);
        const world::TileAt last = world::tile_of(body.at + half);
        for (std::int32_t y = std::max(first.y, 0); y <= std::min(last.y, map_->height() - 1); ++y) {
            for (std::int32_t x = std::max(first.x, 0); x <= std::min(last.x, map_->width() - 1); ++x) {
                visit(static_cast<std::size_t>(y) * map_->width() + x);
            }
        }
    }

    bool is_clear(const world::Body& body) const {
        bool clear = true;
        for_each_tile(body, [&](std::size_t tile) {
            for (std::uint32_t k = latest_[tile]; k != 0 && clear; k = entries_[k].earlier) {
                clear = !world::overlap(body.at, entries_[k].at, body.half_size + entries_[k].half_size);
            }
        });
        return clear;
    }

    const world::TileMap* map_;
    Random random_;
    std::vector<std::uint32_t> latest_;
    std::vector<Entry> entries_{1};
};

/// A placement for each of the crowd's kinds, with its place if that is given.
std::vector<content::Placement> patterns_of(const CrowdDraft& crowd,
                                            std::span<const std::optional<world::Archetype>> archetypes,
                                            content::Land& land, const content::Content& content,
                                            document::Findings& findings) {
    if (crowd.written->has("area") && crowd.written->has("at")) {
        findings.error(crowd.written->at("at"), R"(a crowd has an "area" or an "at", and not both)");
    }
    if (crowd.area && (crowd.area->x0 == crowd.area->x1 || crowd.area->y0 == crowd.area->y1)) {
        findings.error(crowd.written->at("area"),
                       R"(this has no floor in it; give two opposite corners, or use "at" for one point)");
    }
    content::Layout layout(land, {}, content, findings);
    std::vector<content::Placement> patterns;
    for (std::size_t k = 0; k < crowd.kinds.size(); ++k) {
        if (!archetypes[k]) {
            continue; // Reported.
        }
        const content::PlacementDraft& draft = crowd.kinds[k].placement;
        const enemy::defs::Enemy& kind = content.enemy(*archetypes[k]);
        layout.check_markers(kind, *draft.id);
        patterns.push_back({.enemy = *archetypes[k],
                            .at = crowd.at != nullptr ? layout.post(*crowd.at, &kind) : Vec2{},
                            .facing = draft.facing,
                            .overlays = resolve_overlays(draft.overlays, kind, content, findings)});
    }
    return patterns;
}

} // namespace

void list_listed_enemy_keys(document::Keys& keys, ListedEnemy& listed) {
    list_placement_keys(keys, listed.placement);
    list_overrides_key(keys, listed);
}

void list_crowd_keys(document::Keys& keys, CrowdDraft& draft) {
    draft.written = keys.object();
    keys.required("count", draft.count, document::whole(1, core::max_living_enemies), "How many there are.");
    keys.required("of", draft.kinds,
                  document::list_of(document::Object<ListedEnemy>{"Crowd enemy", list_crowd_kind_keys},
                                    most_kinds_in_crowd, 1),
                  "Its kinds, which are taken in turn.");
    keys.optional(
        "area", draft.area, document::Rectangle{},
        "They are scattered over the floor of this rectangle, clear of each other. Absent: the whole map.");
    keys.optional("at", draft.at, document::written(document::Point{}),
                  "In place of an area: they all start on this point, and then come apart.");
}

void place_crowds(std::span<const CrowdDraft> crowds,
                  std::span<const std::optional<world::Archetype>> archetypes, std::uint64_t seed,
                  content::Land& land, const content::Content& content, document::Findings& findings) {
    if (crowds.empty()) {
        return;
    }
    Scatter scatter(land.map, seed);
    for (const content::Placement& placed : land.placements) {
        scatter.occupy({placed.at, content.enemy(placed.enemy).half_size});
    }
    for (const CrowdDraft& crowd : crowds) {
        const std::vector<content::Placement> patterns =
            patterns_of(crowd, archetypes.first(crowd.kinds.size()), land, content, findings);
        archetypes = archetypes.subspan(crowd.kinds.size());
        if (const std::size_t total = land.placements.size() + crowd.count;
            total > core::max_living_enemies) {
            findings.error(crowd.written->at("count"), fmt::format("this makes {} enemies in all; keep to {}",
                                                                   total, core::max_living_enemies));
            return;
        }
        const world::TileRect area =
            crowd.area.value_or(world::TileRect{0, 0, land.map.width(), land.map.height()});
        for (std::int32_t made = 0; made < crowd.count && findings.errors() == 0; ++made) {
            content::Placement placement = patterns[made % patterns.size()];
            const std::optional<Vec2> at =
                crowd.at != nullptr ? placement.at
                                    : scatter.take_place(area, content.enemy(placement.enemy).half_size);
            if (!at) {
                findings.error(crowd.written->at("count"),
                               fmt::format("there is room for only {} of these; give them more floor", made));
                return;
            }
            placement.at = *at;
            land.placements.push_back(placement);
        }
    }
}

} // namespace skerry::scenario
