#include "server/content/read/tiled/drawing.hpp"

#include "shared/core/angle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace skerry::content::tiled {
namespace {

constexpr std::size_t cost_of_an_object = 256;
constexpr std::size_t cost_of_a_point = 64;
constexpr std::size_t cost_of_a_key = 16;

/// An object and its template's, if it has one. An instance holds only what it changes.
struct Instance {
    Foreign own;
    std::optional<Foreign> inherited;
    const Value* template_tileset = nullptr;

    const Foreign& with(std::string_view key) const { return inherited && !own.has(key) ? *inherited : own; }
    double number(std::string_view key) const { return with(key).number(key); }
};

Result<Instance> instance_of(const Foreign& written, Kit& kit) {
    if (!written.has("template")) {
        return Instance{written};
    }
    const Result<const Value*> file = kit.file(written.text("template"), ".tj");
    if (!file) {
        return Error{"its template cannot be used: " + file.error().message};
    }
    return Instance{written, Foreign(**file, kit.findings()).object("object"), (*file)->find("tileset")};
}

/// A tile object's tile, and where its picture lies about the object's position.
struct Picture {
    const Value* tile = nullptr;
    Spot anchor;
    Spot offset;
    bool flipped = false;
};

Result<Picture> picture_of(const Instance& instance, const Setting& setting) {
    const Value* written = instance.with("gid").value().find("gid");
    if (written == nullptr) {
        return Picture{};
    }
    const std::uint32_t gid = gid_in(*written).value_or(0);
    // A template numbers tiles by its own tileset, not by the map's.
    const Value* entry = instance.template_tileset;
    Tilesets of_template(std::span(entry, entry != nullptr ? 1 : 0), *setting.kit);
    const Result<Tile> tile = (instance.own.has("gid") ? *setting.tilesets : of_template).find(gid);
    if (!tile) {
        return tile.error();
    }
    return Picture{tile->written, tile->tileset->anchor, tile->tileset->offset, (gid & flipped_across) != 0};
}

/// The game's own sine is used, because a land must be the same on every system.
Spot turned_by(Spot spot, double degrees) {
    constexpr Length unit = 1 << 16;
    const Vec2 way = along(Angle::from_degrees(degrees), unit);
    const Spot ahead{static_cast<double>(way.x) / unit, static_cast<double>(way.y) / unit};
    return {spot.x * ahead.x - spot.y * ahead.y, spot.x * ahead.y + spot.y * ahead.x};
}

/// Sets the outline, with its centre and points in pixels from the object's position, before it is turned.
void trace_outline(const Instance& instance, const Picture& picture, const Setting& setting,
                   DrawnObject& object) {
    for (const std::string_view key : {"polygon", "polyline"}) {
        const std::span<const Value> points = instance.with(key).list(key);
        if (!points.empty() && setting.kit->spend(points.size() * cost_of_a_point, object.blame)) {
            for (const Value& written : points) {
                const Foreign point(written, setting.kit->findings());
                object.points.push_back({point.number("x"), point.number("y")});
            }
            object.outline = Outline::path;
            object.centre = object.points.front();
            return;
        }
    }
    const Spot size{instance.number("width"), instance.number("height")};
    const Spot from{picture.offset.x - picture.anchor.x * size.x,
                    picture.offset.y - picture.anchor.y * size.y};
    const Spot to{from.x + size.x, from.y + size.y};
    object.centre = {from.x + size.x / 2, from.y + size.y / 2};
    if (instance.with("ellipse").flag("ellipse") || instance.with("capsule").flag("capsule")) {
        object.outline = Outline::round;
    } else if (size.x != 0 || size.y != 0) {
        object.outline = Outline::rectangle;
        object.points = {from, {to.x, from.y}, to, {from.x, to.y}};
    }
}

/// Tiled turns an object clockwise about its position.
void put_on_map(const Instance& instance, const Picture& picture, const Setting& setting,
                DrawnObject& object) {
    const double rotation = std::fmod(instance.number("rotation"), 360);
    const Spot position{instance.own.number("x") + setting.offset.x,
                        instance.own.number("y") + setting.offset.y};
    const auto in_tiles = [&](Spot spot) {
        const Spot turned = turned_by(spot, rotation);
        return Spot{(position.x + turned.x) / setting.tile_size.x,
                    (position.y + turned.y) / setting.tile_size.y};
    };
    object.centre = in_tiles(object.centre);
    std::ranges::transform(object.points, object.points.begin(), in_tiles);
    if (rotation != 0 || picture.flipped) {
        object.heading = std::fmod(rotation + (picture.flipped ? 180 : 0), 360);
    }
}

} // namespace

std::optional<DrawnObject> read_object(const Foreign& written, const Setting& setting) {
    Findings& findings = setting.kit->findings();
    DrawnObject object{.id = written.whole("id", 0, INT32_MAX, 0)};
    const Result<Instance> instance = instance_of(written, *setting.kit);
    object.name = (instance ? instance->with("name") : written).text("name");
    object.blame =
        named(written.value(), setting.blame,
              object.name.empty() ? fmt::format("object {}", object.id)
                                  : fmt::format("object {} \"{}\"", object.id, excerpt(object.name)));
    if (!setting.kit->spend(cost_of_an_object + object.name.size(), object.blame) ||
        (instance && instance->with("text").has("text"))) {
        return std::nullopt;
    }
    const Result<Picture> picture = instance ? picture_of(*instance, setting) : instance.error();
    if (!picture) {
        findings.error(object.blame, picture.error().message);
        return std::nullopt;
    }
    if (!instance->with("visible").flag("visible", true)) {
        findings.warn(object.blame, "it is hidden, so it is left out of the land; show it or delete it");
        return std::nullopt;
    }
    if (picture->tile != nullptr) {
        object.holders.emplace_back(*picture->tile, findings);
    }
    if (instance->inherited) {
        object.holders.push_back(*instance->inherited);
    }
    object.holders.push_back(written);
    for (const Foreign& holder : object.holders) {
        object.kind = class_of(holder).empty() ? object.kind : class_of(holder);
        setting.kit->spend(holder.value().items.size() * cost_of_a_key, object.blame);
    }
    trace_outline(*instance, *picture, setting, object);
    put_on_map(*instance, *picture, setting, object);
    return object;
}

Result<world::TileRect> tiles_under(const DrawnObject& object) {
    const auto edge = [](double tiles) { return static_cast<std::int32_t>(std::clamp(tiles, -1e6, 1e6)); };
    const world::TileAt middle{edge(std::floor(object.centre.x)), edge(std::floor(object.centre.y))};
    const world::TileRect one_tile{middle.x, middle.y, middle.x + 1, middle.y + 1};
    if (object.outline == Outline::point) {
        return one_tile;
    }
    if (object.outline != Outline::rectangle) {
        return Error{fmt::format("a {} is drawn as a rectangle", excerpt(object.kind))};
    }
    if (std::fmod(object.heading.value_or(0), 90) != 0) {
        return Error{fmt::format("a {} lies along the grid; set its rotation to 0", excerpt(object.kind))};
    }
    const auto [x0, x1] = std::minmax(object.points[0].x, object.points[2].x);
    const auto [y0, y1] = std::minmax(object.points[0].y, object.points[2].y);
    const world::TileRect area{edge(std::round(x0)), edge(std::round(y0)), edge(std::round(x1)),
                               edge(std::round(y1))};
    return area.x0 < area.x1 && area.y0 < area.y1 ? area : one_tile;
}

} // namespace skerry::content::tiled
