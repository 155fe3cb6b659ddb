#include "shared/replica/catalogue_codec.hpp"
#include "shared/replica/model_codec.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

constexpr std::size_t piece_bytes = 8192;

Offset<proto::Archetype> write_entry(Builder& builder, const world::ArchetypeEntry& archetype) {
    return proto::CreateArchetypeDirect(
        builder, archetype.id.c_str(), archetype.name.c_str(), archetype.model, archetype.half_size,
        to_wire<proto::Tier>(archetype.tier), to_wire<proto::Element>(archetype.element), archetype.fauna);
}

Offset<proto::Technique> write_entry(Builder& builder, const world::TechniqueEntry& technique) {
    const auto shape = write(builder, technique.shape);
    const proto::Colour colour = to_wire(technique.colour);
    return proto::CreateTechniqueDirect(builder, technique.id.c_str(), technique.name.c_str(),
                                        to_wire<proto::Element>(technique.element), &colour,
                                        technique.cooldown.count, shape, technique.projectile);
}

Offset<proto::Prop> write_entry(Builder& builder, const world::PropEntry& prop) {
    const proto::Vec2 at = to_wire(prop.at);
    return proto::CreateProp(builder, to_wire<proto::PropKind>(prop.kind), &at,
                             to_wire<proto::Band>(prop.band), prop.model);
}

Offset<proto::Room> write_entry(Builder& builder, const world::RoomEntry& room) {
    const proto::TileAt from(room.area.x0, room.area.y0);
    const proto::TileAt to(room.area.x1, room.area.y1);
    const auto gates =
        write_all(builder, room.gates, [](world::TileAt gate) { return proto::TileAt(gate.x, gate.y); });
    return proto::CreateRoom(builder, &from, &to, gates);
}

Offset<proto::Palette> write_palette(Builder& builder, const world::Palette& palette) {
    const proto::Colour floor = to_wire(palette.floor);
    const proto::Colour wall = to_wire(palette.wall);
    const proto::Colour water = to_wire(palette.water);
    const proto::Colour home = to_wire(palette.home);
    return proto::CreatePalette(builder, &floor, &wall, &water, &home);
}

Offset<proto::TileMap> write_map(Builder& builder, const world::TileMap& map) {
    const auto tiles = write_all(builder, map.tiles(), to_wire<proto::Tile, world::Tile>);
    return proto::CreateTileMap(builder, map.width(), map.height(), tiles);
}

Offset<proto::PlayerRules> write_rules(Builder& builder, const world::PlayerRules& rules) {
    return proto::CreatePlayerRules(
        builder, rules.hp, rules.half_size, rules.speed.per_second, rules.strike_reach,
        rules.strike_half_angle.turns, rules.strike_damage, rules.strike_interval.count,
        rules.dodge_speed.per_second, rules.dodge_time.count, rules.dodge_invulnerable.count,
        rules.dodge_cooldown.count, rules.revive_radius, rules.revive_time.count, rules.wake_time.count);
}

} // namespace

Bytes encode(const world::Catalogue& catalogue) {
    Builder builder;
    const auto entry = [&](const auto& item) { return write_entry(builder, item); };
    const auto land_id = builder.CreateString(catalogue.land_id);
    const auto land_name = builder.CreateString(catalogue.land_name);
    const auto palette = write_palette(builder, catalogue.palette);
    const auto map = write_map(builder, catalogue.map);
    const proto::Vec2 home = to_wire(catalogue.home);
    const auto props = write_all(builder, catalogue.props, entry);
    const auto rooms = write_all(builder, catalogue.rooms, entry);
    const auto rules = write_rules(builder, catalogue.player);
    const auto models = write_all(builder, catalogue.models,
                                  [&](const world::Model& model) { return write(builder, model); });
    const auto archetypes = write_all(builder, catalogue.archetypes, entry);
    const auto techniques = write_all(builder, catalogue.techniques, entry);
    const auto tints =
        write_all(builder, catalogue.status_tints, [](world::Colour tint) { return to_wire(tint); });
    return finish(builder, proto::CreateCatalogue(
                               builder, catalogue.epoch, land_id, land_name,
                               to_wire<proto::Difficulty>(catalogue.difficulty), palette, map, &home, props,
                               rooms, rules, catalogue.departure_warning.count, models, catalogue.box_model,
                               archetypes, techniques, catalogue.player_techniques, tints));
}

std::vector<Bytes> catalogue_messages(const world::Catalogue& catalogue) {
    const Bytes whole = encode(catalogue);
    std::vector<Bytes> messages;
    for (std::size_t offset = 0; offset < whole.size(); offset += piece_bytes) {
        const ByteView piece = ByteView(whole).subspan(offset, std::min(piece_bytes, whole.size() - offset));
        messages.push_back(encode(CataloguePiece{static_cast<std::uint32_t>(offset),
                                                 static_cast<std::uint32_t>(whole.size()),
                                                 {piece.begin(), piece.end()}}));
    }
    return messages;
}

} // namespace skerry::replica
