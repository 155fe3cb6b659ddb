#include "server/content/read/land_parts.hpp"

#include "shared/core/random.hpp"

#include <fmt/format.h>

#include <map>

namespace skerry::content {
namespace {

using world::Tile;
using world::TileAt;

/// The tiles over which scenery is scattered.
enum class Habitat : std::uint8_t { floor, shore, wall_foot, wall, shallows, water };
constexpr auto names_of(Habitat /*tag*/) {
    return core::names("floor", "shore", "wall_foot", "wall", "shallows", "water");
}

/// A scattered thing lies up to this far from the middle of its tile, so that the grid does not show.
constexpr Length scenery_jitter = 300;

struct SceneryDraft {
    const Value* model = nullptr;
    std::optional<Vec2> at;
    std::optional<Angle> facing;
    std::optional<std::int32_t> count;
    Habitat on{};
};

void list_scenery_keys(Keys& keys, SceneryDraft& draft) {
    keys.required("model", draft.model, reference, "What it looks like.");
    keys.optional("at", draft.at, Point{}, "Where one stands.");
    keys.optional("count", draft.count, whole(1, most_scenery),
                  "How many are scattered, in place of `at`. They lie the same way in every docking.");
    keys.optional(
        "on", draft.on, Word<Habitat>{},
        "Where they are scattered. `shore` is floor beside water, `wall_foot` is floor beside a wall, "
        "and `shallows` is water beside floor.");
    keys.optional("facing", draft.facing, direction(), "Absent: 0, or any way if it is scattered.");
}

constexpr Object<SceneryDraft> scenery_notation{"Scenery", list_scenery_keys};

std::optional<Habitat> habitat_of(const world::TileMap& map, TileAt at) {
    const auto beside = [&](Tile tile) {
        const std::array<TileAt, 4> round{
            {{at.x + 1, at.y}, {at.x - 1, at.y}, {at.x, at.y + 1}, {at.x, at.y - 1}}};
        return std::ranges::any_of(round,
                                   [&](TileAt other) { return map.holds(other) && map.at(other) == tile; });
    };
    switch (map.at(at)) {
    case Tile::wall: return Habitat::wall;
    case Tile::water: return beside(Tile::floor) ? Habitat::shallows : Habitat::water;
    case Tile::floor:
        if (beside(Tile::water)) {
            return Habitat::shore;
        }
        return beside(Tile::wall) ? Habitat::wall_foot : Habitat::floor;
    default: return std::nullopt;
    }
}

/// Hands out the land's tiles at random, each only once.
class Scatterer {
public:
    Scatterer(const Land& land, TileAt corner) : random_{core::mix(0, land.name)} {
        std::vector<bool> taken(land.map.tiles().size());
        const auto place_of = [&](TileAt tile) { return tile.y * land.map.width() + tile.x; };
        for (const world::PropEntry& prop : land.props) {
            taken[place_of(world::tile_of(prop.at))] = true;
        }
        for (std::int32_t y = 0; y < land.map.height(); ++y) {
            for (std::int32_t x = corner.x; x < land.map.width(); ++x) {
                if (const auto habitat = habitat_of(land.map, {x, y}); habitat && !taken[place_of({x, y})]) {
                    vacant_[*habitat].push_back({x, y});
                }
            }
        }
    }

    /// Absent once the habitat is full.
    std::optional<world::SceneryEntry> next(Habitat habitat) {
        std::vector<TileAt>& tiles = vacant_[habitat];
        if (tiles.empty()) {
            return std::nullopt;
        }
        std::swap(tiles[random_.below(std::ssize(tiles))], tiles.back());
        world::SceneryEntry thing{.at = world::centre_of(tiles.back()), .facing = random_.angle()};
        tiles.pop_back();
        thing.at.x += random_.between(-scenery_jitter, scenery_jitter);
        thing.at.y += random_.between(-scenery_jitter, scenery_jitter);
        return thing;
    }

private:
    Random random_;
    std::map<Habitat, std::vector<TileAt>> vacant_;
};

void scatter_scenery(const SceneryDraft& draft, std::uint16_t model, const Value& written,
                     Scatterer& scatterer, Land& land, Findings& findings) {
    for (std::int32_t placed = 0; placed < draft.count; ++placed) {
        const std::optional<world::SceneryEntry> thing = scatterer.next(draft.on);
        if (!thing) {
            findings.warn(written.at("count"),
                          fmt::format(R"(there is room for only {} on "{}", one to a tile)", placed,
                                      name_of(draft.on)));
            return;
        }
        land.scenery.push_back({thing->at, draft.facing.value_or(thing->facing), model});
    }
}

} // namespace

Form scenery_form() {
    return scenery_notation.form();
}

void add_scenery(const std::vector<const Value*>& entries, TileAt corner, const Content& content, Land& land,
                 Findings& findings) {
    if (entries.empty()) {
        return;
    }
    Scatterer scatterer(land, corner);
    for (const Value* written : entries) {
        const SceneryDraft draft = scenery_notation.read(*written);
        const std::uint16_t model = resolve_model(draft.model, content, findings).value_or(0);
        if (written->has("at") == written->has("count")) {
            findings.error(*written,
                           R"(scenery needs either "at", to place one, or "count", to scatter some)");
        } else if (land.scenery.size() + static_cast<std::size_t>(draft.count.value_or(1)) > most_scenery) {
            findings.error(*written,
                           fmt::format("a land may have at most {} pieces of scenery", most_scenery));
            return;
        } else if (draft.at) {
            const Vec2 at = *draft.at + Vec2{corner.x * one_u, corner.y * one_u};
            if (!land.map.holds(world::tile_of(at))) {
                findings.error(written->at("at"), "this is off the map");
            }
            if (written->has("on")) {
                findings.warn(written->at("on"), R"(has no effect without "count")");
            }
            land.scenery.push_back({at, draft.facing.value_or(Angle{}), model});
        } else {
            scatter_scenery(draft, model, *written, scatterer, land, findings);
        }
    }
}

} // namespace skerry::content
