#include "proto/catalogue_generated.h"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/catalogue/sheets.hpp"
#include "shared/replica/flatbuffer_io.hpp"

#include <algorithm>
#include <ranges>

namespace skerry::replica {
namespace {

proto::Colour stored_colour(world::Colour colour) {
    return {colour.r, colour.g, colour.b, colour.a};
}

StructArgument<proto::Colour> colour_argument(world::Colour colour) {
    return {stored_colour(colour)};
}

Offset<proto::Part> write_part(Builder& builder, const world::Part& part) {
    const auto points = write_all(builder, part.points, [](Vec2 point) { return to_wire(point); });
    const auto only_in = write_all(builder, part.only_in, raw<world::ClipId>);
    const auto hidden_in = write_all(builder, part.hidden_in, raw<world::ClipId>);
    return proto::CreatePart(builder, to_wire<proto::PartShape>(part.shape), argument(part.at),
                             argument(part.radii), points, part.width, colour_argument(part.colour),
                             part.outlined, part.mirrored, to_wire<proto::PartMotion>(part.motion),
                             part.amount.permille, part.rate.permille, only_in, hidden_in);
}

Offset<proto::Sound> write_sound(Builder& builder, world::SoundCue cue, const world::Sound& sound) {
    const auto narrow = [](std::int32_t value) { return static_cast<std::uint16_t>(value); };
    return proto::CreateSound(
        builder, to_wire<proto::SoundCue>(cue), to_wire<proto::Wave>(sound.wave), sound.from_hz, sound.to_hz,
        sound.milliseconds, sound.volume.permille, sound.noise.permille, narrow(sound.via_hz),
        narrow(sound.delay_milliseconds), narrow(sound.rise.permille), narrow(sound.hold.permille),
        to_wire<proto::Filter>(sound.filter), narrow(sound.filter_from_hz), narrow(sound.filter_to_hz),
        narrow(sound.resonance.permille), narrow(sound.vibrato.permille), narrow(sound.vibrato_hz),
        narrow(sound.pulses.permille), narrow(sound.pulse_hz), narrow(sound.ring.permille),
        narrow(sound.ring_ratio.permille), narrow(sound.variation.permille));
}

Offset<proto::Model> write_entry(Builder& builder, const world::Model& model) {
    const auto id = builder.CreateString(model.id);
    const auto look =
        write_all(builder, model.look, [&](const world::Part& part) { return write_part(builder, part); });
    const auto clips = write_all(builder, model.clips, [&](const world::Clip& clip) {
        return proto::CreateClipDirect(builder, clip.name.c_str(), clip.length.count);
    });
    std::vector<Offset<proto::Sound>> sounds;
    for (std::size_t cue = 0; cue < model.sounds.size(); ++cue) {
        for (const world::Sound& layer : std::views::reverse(model.sounds[cue])) {
            sounds.push_back(write_sound(builder, static_cast<world::SoundCue>(cue), layer));
        }
    }
    const auto sheet = write_sheet_use(builder, model.sheet);
    return proto::CreateModel(builder, id, model.scale.permille, look, clips, builder.CreateVector(sounds),
                              sheet);
}

Offset<proto::Archetype> write_entry(Builder& builder, const world::ArchetypeEntry& archetype) {
    const proto::Colour tint = stored_colour(archetype.tint.value_or(world::Colour{}));
    const proto::Colour aura = stored_colour(archetype.aura.value_or(world::Colour{}));
    return proto::CreateArchetypeDirect(
        builder, archetype.id.c_str(), archetype.name.c_str(), archetype.model, archetype.half_size,
        to_wire<proto::Tier>(archetype.tier), to_wire<proto::Element>(archetype.element), archetype.fauna,
        archetype.titled, archetype.tint ? &tint : nullptr, archetype.aura ? &aura : nullptr,
        archetype.scale.permille);
}

Offset<proto::Technique> write_entry(Builder& builder, const world::TechniqueEntry& technique) {
    const auto shape = write(builder, technique.shape);
    return proto::CreateTechniqueDirect(builder, technique.id.c_str(), technique.name.c_str(),
                                        to_wire<proto::Element>(technique.element),
                                        colour_argument(technique.colour), technique.cooldown.count, shape,
                                        technique.projectile, technique.description.c_str());
}

Offset<proto::Prop> write_entry(Builder& builder, const world::PropEntry& prop) {
    return proto::CreateProp(builder, to_wire<proto::PropKind>(prop.kind), argument(prop.at),
                             to_wire<proto::Band>(prop.band), prop.model);
}

Offset<proto::Room> write_entry(Builder& builder, const world::RoomEntry& room) {
    const proto::TileAt from(room.area.x0, room.area.y0);
    const proto::TileAt to(room.area.x1, room.area.y1);
    const auto gates =
        write_all(builder, room.gates, [](world::TileAt gate) { return proto::TileAt(gate.x, gate.y); });
    return proto::CreateRoom(builder, &from, &to, gates);
}

Offset<proto::Scenery> write_entry(Builder& builder, const world::SceneryEntry& scenery) {
    return proto::CreateScenery(builder, argument(scenery.at), scenery.facing.turns, scenery.model);
}

Offset<proto::Building> write_entry(Builder& builder, const world::BuildingEntry& building) {
    return proto::CreateBuildingDirect(builder, building.id.c_str(), building.name.c_str(),
                                       building.description.c_str(), argument(building.at), &building.stages);
}

Offset<proto::Purchase> write_entry(Builder& builder, const world::PurchaseEntry& purchase) {
    const auto rules = purchase.rules ? write(builder, *purchase.rules) : Offset<proto::PlayerRules>{};
    return proto::CreatePurchaseDirect(builder, purchase.id.c_str(), purchase.name.c_str(),
                                       purchase.description.c_str(), purchase.building, purchase.cost,
                                       purchase.slot.c_str(), &purchase.needs, purchase.chapter, rules);
}

Offset<proto::Palette> write_palette(Builder& builder, const world::Palette& palette) {
    return proto::CreatePalette(builder, colour_argument(palette.floor), colour_argument(palette.wall),
                                colour_argument(palette.water), colour_argument(palette.home));
}

Offset<proto::TileMap> write_map(Builder& builder, const world::TileMap& map) {
    const auto tiles = write_all(builder, map.tiles(), to_wire<proto::Tile, world::Tile>);
    return proto::CreateTileMap(builder, map.width(), map.height(), tiles);
}

} // namespace

Bytes encode(const world::Catalogue& catalogue) {
    Builder builder;
    const auto entry = [&](const auto& item) { return write_entry(builder, item); };
    const auto land_id = builder.CreateString(catalogue.land_id);
    const auto land_name = builder.CreateString(catalogue.land_name);
    const auto palette = write_palette(builder, catalogue.palette);
    const auto map = write_map(builder, catalogue.map);
    const auto props = write_all(builder, catalogue.props, entry);
    const auto rooms = write_all(builder, catalogue.rooms, entry);
    const auto rules = write(builder, catalogue.player);
    const auto models = write_all(builder, catalogue.models, entry);
    const auto archetypes = write_all(builder, catalogue.archetypes, entry);
    const auto techniques = write_all(builder, catalogue.techniques, entry);
    const auto tints = write_all(builder, catalogue.status_tints, stored_colour);
    const auto sheets = write_all(builder, catalogue.sheets,
                                  [&](const world::Sheet& sheet) { return write_sheet(builder, sheet); });
    const auto scenery = write_all(builder, catalogue.scenery, entry);
    const auto buildings = write_all(builder, catalogue.buildings, entry);
    const auto purchases = write_all(builder, catalogue.purchases, entry);
    return finish(builder,
                  proto::CreateCatalogue(
                      builder, catalogue.epoch, land_id, land_name,
                      to_wire<proto::Difficulty>(catalogue.difficulty), palette, map,
                      argument(catalogue.home), props, rooms, rules, catalogue.departure_warning.count,
                      models, catalogue.box_model, archetypes, techniques, catalogue.player_techniques, tints,
                      sheets, to_wire<proto::Ground>(catalogue.ground),
                      to_wire<proto::Weather>(catalogue.weather), scenery, buildings, purchases));
}

} // namespace skerry::replica
