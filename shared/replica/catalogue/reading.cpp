#include "proto/catalogue_generated.h"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/catalogue/sheets.hpp"
#include "shared/replica/flatbuffer_io.hpp"

#include <algorithm>

namespace skerry::replica {
namespace {

constexpr std::int32_t highest_hz = 100'000;
/// Sounds are limited in length because a client synthesises each one whole.
constexpr std::int32_t longest_sound_milliseconds = 10'000;

world::Colour from_wire(const proto::Colour* wire) {
    return {wire->r(), wire->g(), wire->b(), wire->a()};
}

world::Part read_part(CheckedReader& reader, const proto::Part& wire, std::size_t clip_count) {
    const auto clip = [&](std::uint8_t index) {
        reader.require(index < clip_count, "a part names a clip that its model lacks");
        return world::ClipId{index};
    };
    return {.shape = known<world::PartShape>(wire.shape()),
            .at = reader.vec(*wire.at()),
            .radii = reader.vec(*wire.radii()),
            .points = reader.all(wire.points(), [&](const proto::Vec2* point) { return reader.vec(*point); }),
            .width = reader.length(wire.width()),
            .colour = from_wire(wire.colour()),
            .outlined = wire.outlined(),
            .mirrored = wire.mirrored(),
            .motion = known<world::PartMotion>(wire.motion()),
            .amount = reader.ratio(wire.amount()),
            .rate = reader.ratio(wire.rate()),
            .only_in = reader.all(wire.only_in(), clip),
            .hidden_in = reader.all(wire.hidden_in(), clip)};
}

world::Sound read_sound(CheckedReader& reader, const proto::Sound& wire) {
    return {.wave = known<world::Wave>(wire.wave()),
            .from_hz = reader.in(wire.from_hz(), {1, highest_hz}, "pitch"),
            .to_hz = reader.in(wire.to_hz(), {1, highest_hz}, "pitch"),
            .milliseconds = reader.in(wire.milliseconds(), {1, longest_sound_milliseconds}, "sound length"),
            .volume = {reader.in(wire.volume(), {0, 1000}, "volume")},
            .noise = {reader.in(wire.noise(), {0, 1000}, "noise")},
            .via_hz = wire.via_hz(),
            .delay_milliseconds =
                reader.in(wire.delay_milliseconds(), {0, longest_sound_milliseconds}, "sound delay"),
            .rise = {reader.in(wire.rise(), {0, 1000}, "rise")},
            .hold = {reader.in(wire.hold(), {0, 1000}, "hold")},
            .filter = known<world::Filter>(wire.filter()),
            .filter_from_hz = wire.filter_from_hz(),
            .filter_to_hz = wire.filter_to_hz(),
            .resonance = {reader.in(wire.resonance(), {0, 1000}, "resonance")},
            .vibrato = {wire.vibrato()},
            .vibrato_hz = wire.vibrato_hz(),
            .pulses = {reader.in(wire.pulses(), {0, 1000}, "pulses")},
            .pulse_hz = wire.pulse_hz(),
            .ring = {wire.ring()},
            .ring_ratio = {wire.ring_ratio()},
            .variation = {wire.variation()}};
}

world::Model read_entry(CheckedReader& reader, const proto::Model& wire) {
    world::Model model{.id = reader.text(wire.id()), .scale = reader.ratio(wire.scale())};
    model.clips = reader.all(wire.clips(), [&](const proto::Clip* clip) {
        reader.require(clip->length() > 0, "a clip has no length");
        return world::Clip{reader.text(clip->name()), reader.duration(clip->length())};
    });
    model.look = reader.all(
        wire.look(), [&](const proto::Part* part) { return read_part(reader, *part, model.clips.size()); });
    for (const proto::Sound* sound : reader.all(wire.sounds(), std::identity{})) {
        if (index_of(sound->cue()) < model.sounds.size()) {
            std::vector<world::Sound>& layers = model.sounds[index_of(sound->cue())];
            layers.insert(layers.begin(), read_sound(reader, *sound));
            layers.resize(std::min(layers.size(), world::max_sound_layers));
        }
    }
    model.sheet = read_sheet_use(reader, wire.sheet());
    return model;
}

world::TileAt read_tile(CheckedReader& reader, const proto::TileAt& wire) {
    return {reader.in(wire.x(), {0, world::max_map_size}, "column"),
            reader.in(wire.y(), {0, world::max_map_size}, "row")};
}

world::ArchetypeEntry read_entry(CheckedReader& reader, const proto::Archetype& wire) {
    return {.id = reader.text(wire.id()),
            .name = reader.text(wire.name()),
            .model = wire.model(),
            .half_size = reader.half_size(wire.half_size()),
            .tier = known<world::Tier>(wire.tier()),
            .element = known<world::Element>(wire.element()),
            .fauna = wire.fauna(),
            .titled = wire.titled(),
            .tint = wire.tint() != nullptr ? std::optional(from_wire(wire.tint())) : std::nullopt,
            .aura = wire.aura() != nullptr ? std::optional(from_wire(wire.aura())) : std::nullopt,
            .scale = reader.ratio(wire.scale())};
}

world::TechniqueEntry read_entry(CheckedReader& reader, const proto::Technique& wire) {
    return {.id = reader.text(wire.id()),
            .name = reader.text(wire.name()),
            .element = known<world::Element>(wire.element()),
            .colour = from_wire(wire.colour()),
            .cooldown = reader.duration(wire.cooldown()),
            .shape = reader.shape(*wire.shape()),
            .projectile = wire.projectile(),
            .description = reader.text(wire.description())};
}

world::PropEntry read_entry(CheckedReader& reader, const proto::Prop& wire) {
    return {known<world::PropKind>(wire.kind()), reader.vec(*wire.at()), known<world::Band>(wire.band()),
            wire.model()};
}

world::RoomEntry read_entry(CheckedReader& reader, const proto::Room& wire) {
    const world::TileAt from = read_tile(reader, *wire.from());
    const world::TileAt to = read_tile(reader, *wire.to());
    return {{from.x, from.y, to.x, to.y},
            reader.all(wire.gates(), [&](const proto::TileAt* gate) { return read_tile(reader, *gate); })};
}

world::SceneryEntry read_entry(CheckedReader& reader, const proto::Scenery& wire) {
    return {reader.vec(*wire.at()), {wire.facing()}, wire.model()};
}

world::BuildingEntry read_entry(CheckedReader& reader, const proto::Building& wire) {
    return {.id = reader.text(wire.id()),
            .name = reader.text(wire.name()),
            .description = reader.text(wire.description()),
            .at = reader.vec(*wire.at()),
            .stages = reader.all(wire.stages(), [](std::uint16_t model) { return model; })};
}

world::PurchaseEntry read_entry(CheckedReader& reader, const proto::Purchase& wire) {
    return {.id = reader.text(wire.id()),
            .name = reader.text(wire.name()),
            .description = reader.text(wire.description()),
            .building = wire.building(),
            .cost = reader.amount(wire.cost()),
            .slot = reader.text(wire.slot()),
            .needs = reader.all(wire.needs(), [](world::PurchaseId id) { return id; }),
            .chapter = reader.amount(wire.chapter()),
            .rules = wire.rules() != nullptr ? std::optional(reader.rules(*wire.rules())) : std::nullopt};
}

world::TileMap read_map(CheckedReader& reader, const proto::TileMap& wire) {
    const std::int32_t width = reader.in(wire.width(), {1, world::max_map_size}, "map width");
    const std::int32_t height = reader.in(wire.height(), {1, world::max_map_size}, "map height");
    if (!reader.require(std::cmp_equal(wire.tiles()->size(), width * height),
                        "its tiles do not fill the map")) {
        return {};
    }
    // Most of a large map is floor, and setting any other tile is costly.
    world::TileMap map(width, height, world::Tile::floor);
    for (std::int32_t i = 0; i < width * height; ++i) {
        if (const world::Tile tile = known(wire.tiles()->Get(i), world::Tile::wall);
            tile != world::Tile::floor) {
            map.set({i % width, i / width}, tile);
        }
    }
    return map;
}

void check_shop(CheckedReader& reader, const world::Catalogue& catalogue) {
    for (const world::BuildingEntry& building : catalogue.buildings) {
        const auto is_model = [&](std::uint16_t model) { return model < catalogue.models.size(); };
        reader.require(std::ranges::all_of(building.stages, is_model), "a building lacks a model");
    }
    for (const world::PurchaseEntry& purchase : catalogue.purchases) {
        const auto is_sold = [&](world::PurchaseId id) { return id < catalogue.purchases.size(); };
        reader.require(purchase.building < catalogue.buildings.size(), "a purchase has no building");
        reader.require(std::ranges::all_of(purchase.needs, is_sold), "a purchase needs one that is not sold");
        reader.require(!purchase.rules || purchase.rules->weapon_model < catalogue.models.size(),
                       "a weapon has no model");
    }
}

void check_indexes(CheckedReader& reader, const world::Catalogue& catalogue) {
    const auto has_model = [&](const auto& entry) { return entry.model < catalogue.models.size(); };
    reader.require(std::ranges::all_of(catalogue.archetypes, has_model) &&
                       std::ranges::all_of(catalogue.props, has_model) &&
                       std::ranges::all_of(catalogue.scenery, has_model) &&
                       catalogue.box_model < catalogue.models.size() &&
                       catalogue.player.weapon_model < catalogue.models.size(),
                   "it names a model that it lacks");
    reader.require(catalogue.player_techniques <=
                       std::min(catalogue.techniques.size(), world::max_player_techniques),
                   "players have too many techniques");
    for (const world::RoomEntry& room : catalogue.rooms) {
        const auto on_map = [&](world::TileAt gate) { return catalogue.map.holds(gate); };
        reader.require(std::ranges::all_of(room.gates, on_map), "a gate is off the map");
    }
}

world::Catalogue read_catalogue(CheckedReader& reader, const proto::Catalogue& wire) {
    const auto entry = [&](const auto* item) { return read_entry(reader, *item); };
    const proto::Palette& palette = *wire.palette();
    world::Catalogue catalogue{.epoch = wire.epoch(),
                               .land_id = reader.text(wire.land_id()),
                               .land_name = reader.text(wire.land_name()),
                               .difficulty = known<world::Difficulty>(wire.difficulty()),
                               .palette = {from_wire(palette.floor()), from_wire(palette.wall()),
                                           from_wire(palette.water()), from_wire(palette.home())},
                               .map = read_map(reader, *wire.map()),
                               .home = reader.vec(*wire.home()),
                               .props = reader.all(wire.props(), entry),
                               .rooms = reader.all(wire.rooms(), entry),
                               .player = reader.rules(*wire.player()),
                               .departure_warning = reader.duration(wire.departure_warning()),
                               .models = reader.all(wire.models(), entry),
                               .box_model = wire.box_model(),
                               .archetypes = reader.all(wire.archetypes(), entry),
                               .techniques = reader.all(wire.techniques(), entry),
                               .player_techniques = wire.player_techniques()};
    auto tints = reader.all(wire.status_tints(), from_wire);
    tints.resize(catalogue.status_tints.size());
    std::ranges::copy(tints, catalogue.status_tints.begin());
    catalogue.sheets =
        reader.all(wire.sheets(), [&](const proto::Sheet* sheet) { return read_sheet(reader, *sheet); });
    catalogue.ground = known<world::Ground>(wire.ground());
    catalogue.weather = known<world::Weather>(wire.weather());
    catalogue.scenery = reader.all(wire.scenery(), entry);
    catalogue.buildings = reader.all(wire.buildings(), entry);
    catalogue.purchases = reader.all(wire.purchases(), entry);
    check_indexes(reader, catalogue);
    check_shop(reader, catalogue);
    check_sheets(reader, catalogue);
    return catalogue;
}

} // namespace

Result<world::Catalogue> decode_catalogue(ByteView bytes) {
    CheckedReader reader("catalogue", bytes, max_catalogue_bytes);
    const auto* wire = reader.root<proto::Catalogue>();
    return reader.result(wire == nullptr ? world::Catalogue{} : read_catalogue(reader, *wire));
}

} // namespace skerry::replica
