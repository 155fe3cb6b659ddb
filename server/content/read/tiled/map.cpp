#include "server/content/read/tiled/map.hpp"

#include "server/content/read/tiled/ground.hpp"
#include "server/content/read/tiled/properties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace skerry::content::tiled {
namespace {

/// Writes a drawing's objects into a land file.
class ObjectWriter {
public:
    ObjectWriter(Value& land, const Form& form, world::TileRect area, Kit& kit)
        : land_(&land), form_(&form), area_(area), kit_(&kit) {}

    void write(const std::vector<DrawnObject>& objects) {
        // A land file knows a placement by its place in the list, and all else by name.
        auto placed =
            static_cast<double>(land_->has("placements") ? land_->at("placements").items.size() : 0);
        for (const DrawnObject& object : objects) {
            links_[object.id] = object.kind == "placement" ? number_value(placed++, object.blame)
                                                           : text_value(object.name, object.blame);
        }
        for (const DrawnObject& object : objects) {
            write(object);
        }
    }

private:
    struct Class {
        std::string_view name;
        std::string_view key; ///< Of the land's list or table that its objects go in.
        Value (ObjectWriter::*entry)(const DrawnObject&, Value) const;
    };

    void write(const DrawnObject& object) {
        static constexpr auto classes = std::to_array<Class>({
            {"spawn_point", "spawn_points", &ObjectWriter::post},
            {"placement", "placements", &ObjectWriter::placement},
            {"guard", "guards", nullptr},
            {"patrol", "patrols", &ObjectWriter::patrol},
            {"marker", "markers", &ObjectWriter::marker},
            {"room", "rooms", &ObjectWriter::room},
            {"scenery", "scenery", &ObjectWriter::scenery},
            {"event", "events", &ObjectWriter::event},
        });
        std::vector<std::string_view> names(tile_classes.begin(), tile_classes.end());
        for (const Class& each : classes) {
            if (each.name == object.kind) {
                add(object, each);
                return;
            }
            names.push_back(each.name);
        }
        if (object.kind.empty()) {
            findings().warn(object.blame, "it has no class (or type), so it is left out of the land; " +
                                              suggestion("", std::span(names).subspan(tile_classes.size())));
        } else if (glyph_of(object.kind) == no_glyph) {
            findings().no_such(text_value(excerpt(object.kind), object.blame), "class of object", names);
        }
    }

    void add(const DrawnObject& object, const Class& its_class) {
        const Form& all = *form_of_key(form_, its_class.key);
        Value entry = read_properties(object.holders, object.blame, all.parts.data(), links_, *kit_);
        if (all.parts[0].kind != FormKind::object) {
            for (const Value& property : entry.items) {
                findings().warn(property, fmt::format("a {} has no properties", its_class.name));
            }
        }
        if (its_class.entry != nullptr) {
            entry = (this->*its_class.entry)(object, std::move(entry));
        }
        const bool by_name = all.kind == FormKind::table;
        if (by_name && (object.name.empty() || !names_.emplace(its_class.key, object.name).second)) {
            findings().error(object.blame,
                             fmt::format("give it a name that no other {} has", its_class.name));
            return;
        }
        entry.key = by_name ? object.name : "";
        member_of(*land_, its_class.key, by_name ? ValueKind::object : ValueKind::list)
            .items.push_back(std::move(entry));
    }

    Value post(const DrawnObject& object, Value entry) const {
        set_member(entry, "at", point(object.centre, object.blame));
        if (object.heading && !entry.has("facing")) {
            set_member(entry, "facing", number_value(*object.heading, object.blame));
        }
        return entry;
    }

    /// The object's name stands for a key that it lacks. `what` is the kind of thing that the key names.
    void take_name(const DrawnObject& object, std::string_view key, std::string_view what,
                   Value& entry) const {
        if (!entry.has(key)) {
            Value id = text_value(object.name, object.blame);
            if (object.name.empty()) {
                findings().error(object.blame, fmt::format("give it the id of its {} as its name", what));
                id.kind = ValueKind::refused;
            }
            set_member(entry, key, std::move(id));
        }
    }

    Value placement(const DrawnObject& object, Value entry) const {
        take_name(object, "id", "enemy", entry);
        return post(object, std::move(entry));
    }

    /// Scenery that has a count is scattered, so it does not matter where its object lies.
    Value scenery(const DrawnObject& object, Value entry) const {
        take_name(object, "model", "model", entry);
        return entry.has("count") ? entry : post(object, std::move(entry));
    }

    /// An event has a place only if it has a radius, so that one for the whole land can lie anywhere.
    Value event(const DrawnObject& object, Value entry) const {
        return entry.has("radius") ? post(object, std::move(entry)) : entry;
    }

    Value patrol(const DrawnObject& object, Value entry) const {
        if (object.points.empty()) {
            return refused(object.blame, "a patrol is drawn as a polygon, a polyline or a rectangle");
        }
        entry = list_value({}, object.blame);
        for (const Spot spot : object.points) {
            const std::string name = fmt::format("point {}", entry.items.size() + 1);
            entry.items.push_back(point(spot, named(object.blame, object.blame, name)));
        }
        return entry;
    }

    Value marker(const DrawnObject& object, Value entry) const {
        entry = point(object.centre, object.blame);
        return entry;
    }

    Value room(const DrawnObject& object, Value entry) const {
        const Result<world::TileRect> tiles = tiles_under(object);
        if (!tiles) {
            return refused(object.blame, tiles.error().message);
        }
        if (tiles->x0 < area_.x0 || tiles->y0 < area_.y0 || tiles->x1 > area_.x1 || tiles->y1 > area_.y1) {
            return refused(object.blame, "it reaches outside the map");
        }
        Value inside = list_value({}, object.blame);
        for (const std::int32_t edge :
             {tiles->x0 - area_.x0, tiles->y0 - area_.y0, tiles->x1 - area_.x0, tiles->y1 - area_.y0}) {
            inside.items.push_back(number_value(edge, object.blame));
        }
        set_member(entry, "inside", std::move(inside));
        return entry;
    }

    Value point(Spot spot, const Value& where) const {
        if (spot.x < area_.x0 || spot.y < area_.y0 || spot.x > area_.x1 || spot.y > area_.y1) {
            return refused(where, "it is outside the map");
        }
        return list_value({number_value(spot.x - area_.x0, where), number_value(spot.y - area_.y0, where)},
                          where);
    }

    Value refused(const Value& where, std::string message) const {
        findings().error(where, std::move(message));
        return {.kind = ValueKind::refused, .place = where.place};
    }

    Findings& findings() const { return kit_->findings(); }

    Value* land_;
    const Form* form_;
    world::TileRect area_;
    Kit* kit_;
    Links links_;
    std::set<std::pair<std::string_view, std::string_view>> names_;
};

void write_ground(const Ground& ground, Value& land, Findings& findings) {
    Value rows = list_value({}, named(land, land, "the map"));
    for (const std::string& row : ground.rows) {
        const std::int32_t y = ground.area.y0 + static_cast<std::int32_t>(rows.items.size());
        rows.items.push_back(text_value(row, named(land, land, fmt::format("row {}", y))));
    }
    set_member(land, "map", std::move(rows));
    if (ground.dock) {
        set_member(land, "dock", number_value(*ground.dock, named(land, land, "the dock")));
    } else if (!land.has("dock")) {
        findings.error(land, "the map has no dock; paint the dock tile in the leftmost column, where players "
                             "cross from home");
        member_of(land, "dock", ValueKind::refused);
    }
}

} // namespace

bool is_map(const Value& file) {
    return file.at("type").text == "map" || file.has("tilesets") || file.has("tiledversion");
}

bool is_accessory(const Value& file) {
    return file.at("type").text == "tileset" || file.at("type").text == "template";
}

std::optional<Value> as_land_file(const Value& map, const Form& land_form, Kit& kit) {
    Findings& findings = kit.findings();
    const std::size_t errors = findings.errors();
    const Foreign written(map, findings);
    if (const std::string_view orientation = written.text("orientation"); orientation != "orthogonal") {
        findings.error(
            map.at("orientation"),
            fmt::format("the map's orientation is \"{}\", and a land is a square grid; in Map > Map "
                        "Properties set Orientation to Orthogonal",
                        excerpt(orientation)));
        return std::nullopt;
    }
    Drawing drawing = read_drawing(written, kit);
    const std::optional<Ground> ground =
        findings.errors() == errors ? paint_ground(written, drawing, kit) : std::nullopt;
    if (!ground) {
        return std::nullopt;
    }
    Value land = read_properties(std::span(&written, 1), map, &land_form, {}, kit);
    write_ground(*ground, land, findings);
    ObjectWriter(land, land_form, ground->area, kit).write(drawing.objects);
    return land;
}

} // namespace skerry::content::tiled
