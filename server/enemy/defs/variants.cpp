#include "server/enemy/defs/variants.hpp"

#include "shared/core/errors.hpp"

namespace skerry::enemy::defs {
namespace {

/// No stack of overlays makes a body faster than this, in thousandths of a u a second.
constexpr std::int32_t top_speed = 100'000;
constexpr std::int32_t longest_cooldown = 3600 * core::ticks_per_second;

std::size_t shared_index(OverlayId id) {
    return index_of(id) - index_of(OverlayId::first_shared);
}

/// Counts through one enemy's sets of overlays. A set is a number of three digits: its own overlays, its
/// affix and its buff. The empty set is 0.
class SetNumbering {
public:
    explicit SetNumbering(const Definitions& definitions)
        : affixes_(static_cast<std::size_t>(std::ranges::count_if(definitions.overlays, &Overlay::affix))),
          buffs_(definitions.overlays.size() - affixes_) {}

    std::size_t count(const Enemy& plain) const {
        return (affixes_ + 1) * (buffs_ + 1) << plain.overlays.size();
    }
    std::size_t number(OverlaySet set) const {
        const std::size_t affix = set.affix == OverlayId::none ? 0 : shared_index(set.affix) + 1;
        const std::size_t buff = set.buff == OverlayId::none ? 0 : shared_index(set.buff) - affixes_ + 1;
        return (set.own * (affixes_ + 1) + affix) * (buffs_ + 1) + buff;
    }
    OverlaySet set(std::size_t number) const {
        const std::size_t buff = number % (buffs_ + 1);
        const std::size_t affix = number / (buffs_ + 1) % (affixes_ + 1);
        return {static_cast<std::uint8_t>(number / (buffs_ + 1) / (affixes_ + 1)),
                affix == 0 ? OverlayId::none : shared_overlay(affix - 1),
                buff == 0 ? OverlayId::none : shared_overlay(affixes_ + buff - 1)};
    }

private:
    std::size_t affixes_;
    std::size_t buffs_;
};

template <typename Id>
void shift(Id& id, std::size_t by) {
    id = id == Id::none ? id : static_cast<Id>(index_of(id) + by);
}

/// The overlay's attacks and triggers go after the enemy's, and its behaviors before.
void add_abilities(Enemy& enemy, const Overlay& overlay) {
    const std::size_t first_attack = enemy.attacks.size();
    enemy.attacks.insert(enemy.attacks.end(), overlay.attacks.begin(), overlay.attacks.end());
    for (Trigger trigger : overlay.triggers) {
        shift(trigger.attack, first_attack);
        shift(trigger.of_attack, first_attack);
        enemy.triggers.push_back(std::move(trigger));
    }
    for (Behavior& behavior : enemy.behaviors) {
        shift(behavior.next, overlay.first_behaviors.size());
        shift(behavior.when.current_behavior, overlay.first_behaviors.size());
    }
    enemy.behaviors.insert(enemy.behaviors.begin(), overlay.first_behaviors.begin(),
                           overlay.first_behaviors.end());
    for (std::size_t k = 0; k < overlay.first_behaviors.size(); ++k) {
        shift(enemy.behaviors[k].attack, first_attack);
    }
}

} // namespace

const Overlay& overlay_of(const Definitions& definitions, const Enemy& enemy, OverlayId id) {
    return is_shared(id) ? definitions.overlays[shared_index(id)] : enemy.overlays[index_of(id)];
}

std::optional<OverlayId> find_overlay(const Definitions& definitions, const Enemy& enemy,
                                      std::string_view name) {
    if (const auto own = std::ranges::find(enemy.overlays, name, &Overlay::name);
        own != enemy.overlays.end()) {
        return static_cast<OverlayId>(own - enemy.overlays.begin());
    }
    const auto shared = std::ranges::find(definitions.overlays, name, &Overlay::name);
    if (shared == definitions.overlays.end()) {
        return std::nullopt;
    }
    return shared_overlay(static_cast<std::size_t>(shared - definitions.overlays.begin()));
}

std::vector<std::string_view> overlay_names(const Definitions& definitions, const Enemy& enemy) {
    std::vector<std::string_view> names;
    for (const std::span<const Overlay> overlays : {enemy.overlays, std::span(definitions.overlays)}) {
        for (const Overlay& overlay : overlays) {
            names.emplace_back(overlay.name);
        }
    }
    return names;
}

std::vector<std::string_view> overlay_names(const Definitions& definitions, const Enemy& enemy,
                                            OverlaySet set) {
    std::vector<std::string_view> names;
    set.for_each([&](OverlayId id) { names.emplace_back(overlay_of(definitions, enemy, id).name); });
    return names;
}

void put_on(OverlaySet& set, OverlayId id, const Definitions& definitions) {
    if (is_shared(id)) {
        (definitions.overlays[shared_index(id)].affix ? set.affix : set.buff) = id;
    } else {
        set.own = static_cast<std::uint8_t>(set.own | 1U << index_of(id));
    }
}

bool can_wear(const Definitions& definitions, const Enemy& plain, OverlaySet set) {
    const auto fits = [&](OverlayId id, bool affix) {
        return id == OverlayId::none || (is_shared(id) && shared_index(id) < definitions.overlays.size() &&
                                         definitions.overlays[shared_index(id)].affix == affix);
    };
    return set.own >> plain.overlays.size() == 0 && fits(set.affix, true) && fits(set.buff, false);
}

const std::string& trigger_name(const Definitions& definitions, const Enemy& enemy, TriggerId id) {
    if (id < TriggerId::first_shared) {
        return enemy.trigger_names[index_of(id)];
    }
    const std::size_t shared = index_of(id) - index_of(TriggerId::first_shared);
    return definitions.overlays[shared / max_shared_triggers].triggers[shared % max_shared_triggers].name;
}

std::vector<std::string> attack_names(const Enemy& plain) {
    std::vector<std::string> names;
    for (std::size_t own = 0; own >> plain.overlays.size() == 0; ++own) {
        for (const Attack& attack : combination(plain, static_cast<std::uint8_t>(own)).attacks) {
            if (std::ranges::count(names, attack.name) == 0) {
                names.push_back(attack.name);
            }
        }
    }
    return names;
}

void lay_over(Enemy& enemy, const Overlay& overlay) {
    enemy.hp = std::clamp(overlay.hp_mult.of(enemy.hp), 1, static_cast<std::int32_t>(max_hp));
    enemy.attack = std::min(overlay.attack_mult.of(enemy.attack), static_cast<std::int32_t>(max_attack_stat));
    enemy.speed.per_second = std::min(overlay.speed_mult.of(enemy.speed.per_second), top_speed);
    const auto hasten = [&](Ticks& wait) {
        wait.count = std::min(overlay.cooldown_mult.of(wait.count), longest_cooldown);
    };
    for (Ticks* wait : {&enemy.shared_cooldown, &enemy.loaf.min, &enemy.loaf.max}) {
        hasten(*wait);
    }
    for (Attack& attack : enemy.attacks) {
        hasten(attack.cooldown);
    }
    enemy.immune_to_hurt = enemy.immune_to_hurt || overlay.immune_to_hurt;
    enemy.immune_to.bits |= overlay.immune_to.bits;
    enemy.alters_hits = enemy.alters_hits || overlay.alters_hits();
    add_abilities(enemy, overlay);
}

std::size_t variant_count(const Definitions& definitions) {
    const SetNumbering numbering(definitions);
    std::size_t count = 0;
    for (const Enemy& plain : definitions.enemies) {
        count += numbering.count(plain);
    }
    return count;
}

void for_each_variant(const Definitions& definitions,
                      const std::function<void(const Enemy& plain, OverlaySet set)>& visit) {
    const SetNumbering numbering(definitions);
    for (const Enemy& plain : definitions.enemies) {
        visit(plain, {});
    }
    for (const Enemy& plain : definitions.enemies) {
        for (std::size_t number = 1; number < numbering.count(plain); ++number) {
            visit(plain, numbering.set(number));
        }
    }
}

void Variants::use(const std::shared_ptr<const Definitions>& definitions) {
    if (definitions == definitions_) {
        return;
    }
    definitions_ = definitions;
    made_.clear();
    firsts_.clear();
    const SetNumbering numbering(*definitions);
    std::size_t next = definitions->enemies.size();
    for (const Enemy& plain : definitions->enemies) {
        firsts_.push_back(next);
        next += numbering.count(plain) - 1;
    }
    SKERRY_ASSERT(next <= UINT16_MAX);
}

world::Archetype Variants::archetype(world::Archetype plain, OverlaySet set) const {
    const std::size_t number = SetNumbering(*definitions_).number(set);
    return number == 0 ? plain : static_cast<world::Archetype>(firsts_[index_of(plain)] + number - 1);
}

const Enemy& Variants::enemy(world::Archetype plain, OverlaySet set) {
    const Enemy& own = combination(definitions_->enemy(plain), set.own);
    const OverlaySet shared{0, set.affix, set.buff};
    if (shared.empty()) {
        return own;
    }
    std::shared_ptr<const Enemy>& made = made_[archetype(plain, set)];
    if (!made) {
        Enemy variant = own;
        shared.for_each([&](OverlayId id) { lay_over(variant, overlay_of(*definitions_, own, id)); });
        made = std::make_shared<const Enemy>(std::move(variant));
    }
    return *made;
}

} // namespace skerry::enemy::defs
