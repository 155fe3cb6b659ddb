#include "server/record/gear.hpp"

#include "server/sim/gear/kit.hpp"

namespace skerry::record {
namespace {

world::TechniqueEntry look_of(const content::Purchase& purchase, const content::Power& power) {
    const bool is_form = purchase.form && &power == purchase.powers.data();
    return {.id = purchase.id,
            .name = purchase.name,
            .element = power.element,
            .colour = power.colour,
            .cooldown = is_form ? purchase.form->cooldown : power.cooldown,
            .shape = power.shape({power.ahead, 0}, {}),
            .projectile = !power.instant(),
            .description = is_form ? purchase.description : ""};
}

} // namespace

void list_gear(const content::Content& content, world::Catalogue& catalogue) {
    const auto sites = building_sites(content.buildings, catalogue.map, catalogue.home);
    for (std::size_t i = 0; i < sites.size(); ++i) {
        const content::Building& building = content.buildings[i];
        catalogue.buildings.push_back({building.id, building.name, building.description,
                                       sites[i].value_or(catalogue.home),
                                       sites[i] ? building.stages : std::vector<std::uint16_t>{}});
    }
    for (const content::Purchase& purchase : content.purchases) {
        catalogue.purchases.push_back({purchase.id, purchase.name, purchase.description, purchase.building,
                                       purchase.cost, purchase.slot, purchase.needs, purchase.chapter});
        if (purchase.weapon || purchase.dodge) {
            catalogue.purchases.back().rules = sim::gear::rules_with(
                content, static_cast<world::PurchaseId>(catalogue.purchases.size() - 1));
        }
        for (const content::Power& power : purchase.powers) {
            if (power.look != world::TechniqueId::none) {
                catalogue.techniques.push_back(look_of(purchase, power));
            }
        }
    }
}

} // namespace skerry::record
