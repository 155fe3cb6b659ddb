#include "server/record/gear.hpp"
#include "server/record/replicate.hpp"
#include "server/sim/world.hpp"

namespace skerry::record {
namespace {

world::TechniqueEntry entry_for(const enemy::defs::Technique& technique, Length half_size,
                                const world::TileMap& map) {
    const enemy::defs::Effect& effect = technique.effect;
    using enemy::combat::Missile;
    const enemy::combat::AttackTraits& traits = enemy::combat::traits_of(effect.kind);
    world::Shape shape;
    if (traits.missile == Missile::shot) {
        shape = {.reach = effect.radius, .travel = half_size + effect.travel};
    } else if (traits.missile == Missile::lob) {
        shape = {.origin = {effect.travel, 0}, .reach = effect.reach};
    } else {
        shape = traits.shape(effect, {.from = {.half_size = half_size}}, map);
    }
    return {technique.id,
            technique.name,
            effect.element,
            technique.colour,
            technique.cooldown,
            shape,
            traits.missile != Missile::none,
            technique.description};
}

/// Titles pile up and scales multiply. The last overlay that has a tint or an aura decides it.
world::ArchetypeEntry entry_for(const content::Content& content, const enemy::defs::Enemy& kind,
                                enemy::defs::OverlaySet set) {
    constexpr Ratio largest_scale{4000};
    world::ArchetypeEntry entry{kind.id,   kind.name,    kind.model, kind.half_size,
                                kind.tier, kind.element, kind.fauna};
    set.for_each([&](enemy::defs::OverlayId id) {
        const enemy::defs::Overlay& overlay = overlay_of(content, kind, id);
        if (!overlay.title.empty()) {
            entry.name = overlay.title + " " + entry.name;
            entry.titled = true;
        }
        entry.tint = overlay.tint ? overlay.tint : entry.tint;
        entry.aura = overlay.aura ? overlay.aura : entry.aura;
        entry.scale = std::min(entry.scale * overlay.scale, largest_scale);
    });
    return entry;
}

} // namespace

world::Catalogue catalogue_of(const sim::World& world) {
    const content::Content& content = *world.content;
    const content::Land& land = *world.docking.land;
    world::Catalogue catalogue{.epoch = world.epoch,
                               .land_id = land.id,
                               .land_name = land.name,
                               .difficulty = world.docking.difficulty,
                               .palette = land.palette,
                               .map = land.map,
                               .home = land.home,
                               .props = land.props,
                               .player = content.tuning.player.rules,
                               .departure_warning = content.tuning.docking.warning,
                               .models = content.models,
                               .box_model = land.box_model,
                               .player_techniques = content.player_techniques,
                               .status_tints = content.rules.statuses.tints,
                               .sheets = content.sheets};
    catalogue.ground = land.ground;
    catalogue.weather = land.weather;
    catalogue.scenery = land.scenery;
    for (const content::Room& room : land.rooms) {
        catalogue.rooms.push_back({room.area, room.gates});
    }
    for_each_variant(content, [&](const enemy::defs::Enemy& plain, enemy::defs::OverlaySet set) {
        catalogue.archetypes.push_back(entry_for(content, combination(plain, set.own), set));
    });
    for (const enemy::defs::Technique& technique : content.techniques) {
        catalogue.techniques.push_back(entry_for(technique, catalogue.player.half_size, land.map));
    }
    list_gear(content, catalogue);
    return catalogue;
}

} // namespace skerry::record
