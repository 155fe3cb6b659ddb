#include "server/sim/gear/kit.hpp"

#include <algorithm>

namespace skerry::sim::gear {
namespace {

// However many bonuses add up, the figures stay where combat's sums and a client's checks hold.
constexpr Ratio greatest_damage_bonus{10'000};
constexpr std::int32_t greatest_hp = 30'000;
constexpr Length greatest_range = 32 * one_u;
constexpr Ticks longest_revival = Ticks::from_seconds(600);

void take_weapon(Kit& kit, const content::Weapon& weapon) {
    world::PlayerRules& rules = kit.rules;
    rules.strike_reach = weapon.reach.value_or(rules.strike_reach);
    rules.strike_half_angle = weapon.half_angle.value_or(rules.strike_half_angle);
    rules.strike_damage = weapon.damage.value_or(rules.strike_damage);
    rules.strike_interval = weapon.interval.value_or(rules.strike_interval);
    rules.strike_width = weapon.width;
    rules.weapon_model = weapon.model;
    kit.strike_shove = weapon.shove;
}

void take_dodge(world::PlayerRules& rules, const content::Dodge& dodge) {
    rules.dodge_speed = dodge.speed.value_or(rules.dodge_speed);
    rules.dodge_time = dodge.time.value_or(rules.dodge_time);
    rules.dodge_invulnerable = dodge.invulnerable.value_or(rules.dodge_invulnerable);
    rules.dodge_cooldown = dodge.cooldown.value_or(rules.dodge_cooldown);
    rules.dodge_passes = dodge.passes;
}

void take_bonus(Kit& kit, const content::Bonus& bonus) {
    world::PlayerRules& rules = kit.rules;
    rules.hp = std::min(rules.hp + bonus.hp, std::max(greatest_hp, rules.hp));
    rules.revive_radius = std::min(rules.revive_radius + bonus.revive_radius, greatest_range);
    rules.revive_time =
        std::clamp(Ticks{bonus.revive_time.of(rules.revive_time.count)}, one_tick, longest_revival);
    kit.damage = std::min(kit.damage * bonus.damage, greatest_damage_bonus);
    kit.pick_up_range = std::min(kit.pick_up_range + bonus.pick_up_range, greatest_range);
    kit.harvest += bonus.harvest;
}

void take_purchase(Kit& kit, PurchaseId id, const content::Purchase& purchase) {
    if (purchase.weapon) {
        take_weapon(kit, *purchase.weapon);
    }
    if (purchase.dodge) {
        take_dodge(kit.rules, *purchase.dodge);
    }
    if (purchase.form) {
        kit.forms.at(purchase.form->replaces) = id;
    }
    take_bonus(kit, purchase.bonus);
    for (std::size_t i = 0; i < purchase.powers.size(); ++i) {
        kit.powers.push_back({id, static_cast<std::uint8_t>(i)});
    }
}

Kit derive_kit(const content::Content& content, const PurchaseSet& owned, const PurchaseSet& loadout) {
    const content::PlayerTuning& plain = content.tuning.player;
    Kit kit{.owned = owned, .loadout = loadout, .rules = plain.rules, .pick_up_range = plain.pick_up_range};
    for (std::size_t i = 0; i < content.purchases.size(); ++i) {
        const auto id = static_cast<PurchaseId>(i);
        if (owned.has(id) && (content.purchases[i].slot.empty() || loadout.has(id))) {
            take_purchase(kit, id, content.purchases[i]);
        }
    }
    kit.rules.strike_damage = kit.damage.of(kit.rules.strike_damage);
    return kit;
}

bool can_be_worn(const World& world, PurchaseId id) {
    const std::vector<content::Purchase>& purchases = world.content->purchases;
    return id < purchases.size() && world.owned.has(id) && !purchases[id].slot.empty();
}

void put_in_slot(const World& world, PurchaseSet& loadout, PurchaseId id) {
    const std::vector<content::Purchase>& purchases = world.content->purchases;
    for (std::size_t other = 0; other < purchases.size(); ++other) {
        if (purchases[other].slot == purchases[id].slot) {
            loadout.remove(static_cast<PurchaseId>(other));
        }
    }
    loadout.add(id);
}

} // namespace

world::PlayerRules rules_with(const content::Content& content, PurchaseId id) {
    PurchaseSet only;
    only.add(id);
    return derive_kit(content, only, only).rules;
}

world::TechniqueId form_of(const World& world, const Player& player, std::size_t technique) {
    const std::optional<PurchaseId> form = kit_of(world, player).forms.at(technique);
    const world::TechniqueId look =
        form ? world.content->purchases[*form].powers.front().look : world::TechniqueId::none;
    return look != world::TechniqueId::none ? look : static_cast<world::TechniqueId>(technique);
}

std::vector<world::TechniqueId> forms_of(const World& world, const Player& player) {
    std::vector<world::TechniqueId> forms(world.content->player_techniques);
    for (std::size_t i = 0; i < forms.size(); ++i) {
        forms[i] = form_of(world, player, i);
    }
    return forms;
}

bool equip(World& world, Player& player, PurchaseId id) {
    if (!at_home(world, player.motion.at) || !can_be_worn(world, id)) {
        return false;
    }
    put_in_slot(world, player.loadout, id);
    fit(world, player);
    return true;
}

bool unequip(World& world, Player& player, PurchaseId id) {
    if (!at_home(world, player.motion.at) || !player.loadout.has(id)) {
        return false;
    }
    player.loadout.remove(id);
    fit(world, player);
    return true;
}

void wear(World& world, Player& player, std::span<const PurchaseId> ids) {
    for (const PurchaseId id : ids) {
        if (can_be_worn(world, id)) {
            put_in_slot(world, player.loadout, id);
        }
    }
    fit(world, player);
}

void fit(World& world, Player& player) {
    Kit& kit = world.gear.kits[index_of(player.seat)];
    kit = derive_kit(*world.content, world.owned, player.loadout);
    player.hand.charges.assign(kit.powers.size(), {});
    combat::Vitals& vitals = player.vitals;
    // Whoever was unhurt stays so.
    vitals.hp = vitals.hp == vitals.max_hp ? kit.rules.hp : std::min(vitals.hp, kit.rules.hp);
    vitals.max_hp = kit.rules.hp;
}

void refit(World& world) {
    for (Player& player : world.players) {
        if (const Kit& kit = kit_of(world, player);
            kit.owned != world.owned || kit.loadout != player.loadout) {
            fit(world, player);
        }
    }
}

void reset(World& world) {
    world.gear.pulses.clear();
    world.gear.pulses.reserve(max_pulses);
    for (Player& player : world.players) {
        player.hand = {};
        fit(world, player);
    }
}

std::string_view fault_of(const World& world, const Player& player) {
    for (std::size_t i = 0; i < world.owned.words.size(); ++i) {
        if ((player.loadout.words[i] & ~world.owned.words[i]) != 0) {
            return "wears what the party does not own";
        }
    }
    const Kit& kit = kit_of(world, player);
    const bool current = kit.owned == world.owned && kit.loadout == player.loadout &&
                         kit.powers.size() == player.hand.charges.size();
    return current ? "" : "has a kit that is out of date";
}

} // namespace skerry::sim::gear
