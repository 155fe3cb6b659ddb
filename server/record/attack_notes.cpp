#include "server/enemy/combat/attacker.hpp"
#include "server/record/attacks.hpp"

#include <fmt/core.h>

namespace skerry::record {
namespace {

/// An enemy may have hundreds of areas, and an inspection has to fit a message and a panel.
constexpr std::size_t most_listed = 4;

void note_family(const enemy::Battle& battle, enemy::Index i, std::vector<std::string>& notes) {
    const ActorId id = battle.enemies.bodies.id[i];
    const enemy::combat::Origin& origin = battle.enemies.fighters[i].origin;
    const std::span<const enemy::combat::Minion> minions = battle.fight.minions;
    if (origin.revived) {
        notes.emplace_back("it has been revived, so its death drops nothing and spawns nothing");
    }
    for (const enemy::combat::Minion& minion : family_of(minions, id, origin.founder)) {
        if (minion.id == id && minion.alive) {
            notes.push_back(fmt::format(
                "a minion of enemy {}, generation {}{}{}", index_of(minion.maker()),
                enemy::combat::generation_of(minion.makers), origin.drops ? "" : "; drops nothing",
                minion.dies_at ? fmt::format("; dies in {:.2f} s", (*minion.dies_at - battle.now).seconds())
                               : ""));
        }
    }
    for (const enemy::defs::Attack& attack : battle.enemies.kinds[i]->attacks) {
        if (enemy::combat::traits_of(attack.effect.kind).spawns) {
            notes.push_back(
                fmt::format("{}: {} {} alive of max {}", attack.name,
                            count_brood(minions, id, makers_of(minions, id, origin), attack.brood).alive,
                            battle.definitions->enemy(attack.brood.enemy).id, attack.brood.max_alive));
        }
    }
}

void note_pattern(const enemy::Battle& battle, enemy::Index i, std::vector<std::string>& notes) {
    if (!battle.enemies.fighters[i].attacking()) {
        return;
    }
    const enemy::combat::AimedAttack aimed = enemy::combat::aim_of(battle, i);
    const std::int32_t shots = aimed.attack.pattern.shots();
    std::int32_t gone = 0;
    for (std::int32_t shot = 0; shot < shots; ++shot) {
        gone += aimed.leaves(shot) <= battle.now ? 1 : 0;
    }
    if (shots > 1) {
        notes.push_back(fmt::format("{}: {} of {} shots have left", aimed.attack.name, gone, shots));
    }
}

std::string area_in_words(const enemy::combat::Area& area, Ticks now) {
    const enemy::defs::Attack& attack = area.definition();
    const bool live = now >= area.opens;
    return fmt::format("{}: a {} {} {} in {:.2f} s", attack.name, area.held() ? "held" : "fixed",
                       name_of(attack.effect.area.shape), live ? "ends" : "begins",
                       ((live ? area.ends : area.opens) - now).seconds());
}

std::string detached_in_words(const enemy::combat::DetachedAttack& detached, Ticks now) {
    const std::string_view stage = now < detached.opens ? "is telegraphed" : "is firing";
    return fmt::format("{}: {} at ({}, {})", detached.definition().name,
                       detached.begun ? stage : "waits for the target's slot", core::to_u(detached.site.at.x),
                       core::to_u(detached.site.at.y));
}

template <typename Item, typename Words>
void note_own(const std::vector<Item>& items, ActorId id, Ticks now, Words in_words,
              std::vector<std::string>& notes) {
    std::size_t count = 0;
    for (const Item& item : items) {
        if (item.by.id == id && ++count <= most_listed) {
            notes.push_back(in_words(item, now));
        }
    }
    if (count > most_listed) {
        notes.push_back(fmt::format("and {} more", count - most_listed));
    }
}

} // namespace

void add_attack_notes(const enemy::Battle& battle, enemy::Index i, std::vector<std::string>& notes) {
    const ActorId id = battle.enemies.bodies.id[i];
    note_family(battle, i, notes);
    note_pattern(battle, i, notes);
    note_own(battle.fight.areas, id, battle.now, area_in_words, notes);
    note_own(battle.fight.detached, id, battle.now, detached_in_words, notes);
}

} // namespace skerry::record
