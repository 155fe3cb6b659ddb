#include "server/sim/gear/kit.hpp"

#include <algorithm>
#include <utility>

namespace skerry::sim::land {
namespace {

/// Translates the indexes that one content's land holds into those of another, by id.
class Translator {
public:
    Translator(const content::Content& from, const content::Content& to) : from_(from), to_(to) {}

    /// The land as it stands, manned from the new content, less whoever that no longer has.
    content::Land carry_over(content::Land land) const {
        model(land.box_model);
        std::ranges::for_each(land.props, [&](world::PropEntry& prop) { model(prop.model); });
        for (std::vector<world::Archetype>& pool : land.wave_pool) {
            pool = translated(std::move(pool), [&](world::Archetype& archetype) { return enemy(archetype); });
        }
        land.guards = translated(std::move(land.guards), [&](content::Guard& guard) {
            guard.members = translated(std::move(guard.members),
                                       [&](content::GuardMember& member) { return enemy(member.enemy); });
            return !guard.leader || enemy(*guard.leader);
        });
        std::ranges::for_each(land.scenery, [&](world::SceneryEntry& thing) { model(thing.model); });
        for (content::LandEvent& event : land.events) {
            event.enemies = translated(std::move(event.enemies),
                                       [&](content::GuardMember& member) { return enemy(member.enemy); });
        }
        const std::size_t before = land.placements.size();
        land.placements = translated(std::move(land.placements),
                                     [&](content::Placement& placed) { return placement(placed); });
        if (land.placements.size() != before) {
            std::ranges::for_each(land.placements, [](content::Placement& placed) { placed.leader.reset(); });
        }
        return land;
    }

private:
    template <typename T, typename Translate>
    static std::vector<T> translated(std::vector<T> items, Translate translate) {
        std::vector<T> kept;
        for (T& item : items) {
            if (translate(item)) {
                kept.push_back(std::move(item));
            }
        }
        return kept;
    }

    bool enemy(world::Archetype& archetype) const {
        const std::optional<world::Archetype> found = to_.find_enemy(from_.enemy(archetype).id);
        archetype = found.value_or(archetype);
        return found.has_value();
    }

    bool placement(content::Placement& placed) const {
        const std::vector<std::string_view> names =
            overlay_names(from_, from_.enemy(placed.enemy), placed.overlays);
        if (!enemy(placed.enemy)) {
            return false;
        }
        placed.overlays = {};
        for (const std::string_view name : names) {
            if (const auto id = find_overlay(to_, to_.enemy(placed.enemy), name)) {
                defs::put_on(placed.overlays, *id, to_);
            }
        }
        return true;
    }

    void model(std::uint16_t& index) const {
        const auto found = std::ranges::find(to_.models, from_.models[index].id, &world::Model::id);
        index = found == to_.models.end() ? 0 : static_cast<std::uint16_t>(found - to_.models.begin());
    }

    const content::Content& from_;
    const content::Content& to_;
};

bool same_ground(const content::Land& a, const content::Land& b) {
    const auto same_prop = [](const world::PropEntry& p, const world::PropEntry& q) {
        return p.kind == q.kind && p.at == q.at;
    };
    return a.map == b.map && a.home == b.home && std::ranges::equal(a.props, b.props, same_prop);
}

} // namespace

void reload(World& world, std::shared_ptr<const content::Content> content) {
    Docking& docking = world.docking;
    const content::Land* edited = content->find_land(docking.land->id);
    if (edited != nullptr && same_ground(*edited, *docking.land)) {
        docking.land = {content, edited};
    } else {
        docking.land =
            std::make_shared<content::Land>(Translator(*world.content, *content).carry_over(*docking.land));
    }
    world.content = std::move(content);
    campaign::reload(world);
    derive_enemies(world);
    for (Player& player : world.players) {
        find_footing(world, player, 0);
    }
}

} // namespace skerry::sim::land
