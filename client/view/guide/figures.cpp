#include "client/view/guide/figures.hpp"

#include "client/view/draw/geometry.hpp"
#include "client/view/guide/shop.hpp"
#include "shared/world/slots.hpp"

#include <fmt/core.h>

namespace skerry::view::guide {
namespace {

Figure compared(const char* name, double value, double now, const char* unit = "") {
    const auto text = [unit](double figure) {
        return fmt::format("{:g}{}", std::round(figure * 10) / 10, unit);
    };
    const bool same = text(value) == text(now);
    return {name, text(value), same ? "" : text(now), !same && value > now};
}

Figure compared_wait(Ticks wait, Ticks now) {
    Figure figure = compared("Cooldown", wait.seconds(), now.seconds(), " s");
    figure.better = !figure.now.empty() && wait < now;
    return figure;
}

double swings_a_second(const world::PlayerRules& rules) {
    return 1 / std::max(rules.strike_interval, one_tick).seconds();
}

double dodge_length(const world::PlayerRules& rules) {
    return in_u(rules.dodge_speed.per_second) * rules.dodge_time.seconds();
}

std::vector<Figure> form_figures(const link::View& view, const world::PurchaseEntry& purchase) {
    const auto& techniques = view.catalogue->techniques;
    const std::optional<std::size_t> plain = technique_for(*view.catalogue, purchase);
    // A form is listed among the techniques under the id and the name of its purchase.
    const auto form = std::ranges::find_if(techniques, [&](const world::TechniqueEntry& entry) {
        return entry.id == purchase.id && entry.name == purchase.name;
    });
    if (!plain || !view.seat || form == techniques.end()) {
        return {};
    }
    return {compared_wait(form->cooldown, view.technique_of(*view.seat, *plain).cooldown)};
}

} // namespace

std::vector<Figure> figures_of(const link::View& view, const world::PurchaseEntry& purchase) {
    if (!purchase.rules) {
        return form_figures(view, purchase);
    }
    // The party's bonuses are left out on both sides.
    const world::PurchaseEntry* worn = equipped_in(view, purchase.slot);
    const world::PlayerRules& now = worn != nullptr && worn->rules ? *worn->rules : view.catalogue->player;
    const world::PlayerRules& rules = *purchase.rules;
    if (purchase.slot == world::dodge_slot) {
        return {compared("Distance", dodge_length(rules), dodge_length(now)),
                compared_wait(rules.dodge_cooldown, now.dodge_cooldown)};
    }
    return {compared("Damage", rules.strike_damage, now.strike_damage),
            compared("Speed", swings_a_second(rules), swings_a_second(now), "/s"),
            compared("Reach", in_u(rules.strike_reach), in_u(now.strike_reach))};
}

std::optional<std::size_t> technique_for(const world::Catalogue& catalogue,
                                         const world::PurchaseEntry& purchase) {
    for (std::size_t i = 0; i < catalogue.player_techniques && !purchase.slot.empty(); ++i) {
        if (catalogue.techniques[i].name == purchase.slot) {
            return i;
        }
    }
    return std::nullopt;
}

} // namespace skerry::view::guide
