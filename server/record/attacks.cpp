#include "server/record/attacks.hpp"

#include "server/enemy/combat/areas.hpp"
#include "server/enemy/combat/attacker.hpp"
#include "server/enemy/combat/detached.hpp"

// Every danger is sent as telegraphs and projectiles. A shot keeps one id from its warning to its end,
// whether it becomes a missile or an area, so a client needs to know nothing of patterns.

namespace skerry::record {
namespace {

namespace combat = enemy::combat;
namespace defs = enemy::defs;

/// All that the telegraphs of one attack have in common.
replica::Telegraph telegraph_like(const defs::Attack& attack, const combat::Launch& launch,
                                  bool interruptible) {
    const combat::AttackTraits& traits = combat::traits_of(attack.effect.kind);
    return {.id = launch.id,
            .attacker = launch.from.id,
            .target = launch.target,
            .starts = launch.starts,
            .interruptible = interruptible,
            .harmless = !traits.hurts() || launch.team == enemy::Team::party,
            .shot = traits.missile == combat::Missile::shot,
            .element = attack.effect.element};
}

/// Marks the ground that a sweeping area comes to next. The mark stays ahead of it, and so never hits.
void warn_of_sweep(const defs::Attack& attack, const combat::Launch& launch, replica::Telegraph area,
                   Ticks sweep_starts, Ticks now, replica::State& state) {
    const auto ahead = combat::ground_ahead(attack.effect, launch, std::max(now - sweep_starts, Ticks{}),
                                            area.ends - sweep_starts);
    if (!ahead || area.harmless) {
        return;
    }
    area.id += static_cast<std::uint32_t>(attack.pattern.shots());
    area.shape = *ahead;
    area.starts = now < area.hits ? area.starts : now;
    area.hits = std::max(area.hits, now + defs::shortest_telegraph);
    area.ends = area.hits + one_tick;
    state.telegraphs.push_back(area);
}

/// `first` is the shape of the first shot, if combat has worked that out already.
void warn_of_shots(const enemy::Battle& battle, const combat::AimedAttack& aimed, Ticks closes,
                   bool interruptible, const world::Shape* first, replica::State& state) {
    const defs::Attack& attack = aimed.attack;
    const combat::AttackTraits& traits = combat::traits_of(attack.effect.kind);
    for (std::int32_t shot = 0; shot < attack.pattern.shots(); ++shot) {

        // A held area that stops on a hit closes the window early, and the later shots then never leave.
        if (aimed.leaves(shot) >= closes || battle.now < aimed.warned_from(shot) ||
            battle.now >= aimed.leaves(shot)) {
            continue;
        }
        const combat::Launch launch = aimed.launch_of(shot);
        const Range<Ticks> danger =
            traits.danger({.opens = aimed.leaves(shot), .closes = closes}, attack.effect);
        replica::Telegraph out = telegraph_like(attack, launch, interruptible);
        out.shape = shot == 0 && first != nullptr ? *first : traits.shape(attack.effect, launch, battle.map);
        out.hits = danger.min;
        out.ends = danger.max;
        state.telegraphs.push_back(out);
        if (attack.effect.area.sweep != 0) {
            warn_of_sweep(attack, launch, out, out.hits, battle.now, state);
        }
    }
}

void replicate_attacker(const enemy::Battle& battle, enemy::Index i, replica::State& state) {
    const combat::Fighter& fighter = battle.enemies.fighters[i];
    const combat::ActiveAttack& run = fighter.run;
    const combat::AimedAttack aimed = combat::aim_of(battle, i);
    const defs::Attack& attack = aimed.attack;
    const combat::AttackTraits& traits = combat::traits_of(attack.effect.kind);
    if (traits.fire != nullptr) {
        warn_of_shots(battle, aimed, run.closes, attack.interruptible, &run.shape, state);
    } else if (fighter.state == combat::FighterState::telegraph || traits.strike != nullptr) {
        const Range<Ticks> danger = traits.danger(run, attack.effect);
        replica::Telegraph& out =
            state.telegraphs.emplace_back(telegraph_like(attack, aimed.launch, attack.interruptible));
        out.shape = run.shape;
        out.hits = danger.min;
        out.ends = danger.max;
    }
}

void replicate_detached(const enemy::Battle& battle, const combat::DetachedAttack& detached,
                        replica::State& state) {
    const combat::AimedAttack aimed = combat::aim_of(detached);
    const defs::Attack& attack = aimed.attack;
    const combat::AttackTraits& traits = combat::traits_of(attack.effect.kind);
    if (traits.fire != nullptr) {
        warn_of_shots(battle, aimed, aimed.opens + attack.active, false, nullptr, state);
        return;
    }
    combat::Launch launch = aimed.launch;
    launch.aim = launch.from.at;
    replica::Telegraph& out = state.telegraphs.emplace_back(telegraph_like(attack, launch, false));
    out.shape = traits.shape(attack.effect, launch, battle.map);
    out.hits = aimed.opens;
    out.ends = aimed.opens + one_tick;
}

void replicate_area(const combat::Area& area, Ticks now, replica::State& state) {
    const defs::Attack& attack = area.definition();
    replica::Telegraph out = telegraph_like(attack, area.launch, area.held() && attack.interruptible);
    out.attacker = area.by.id;
    // An area on the ground is aimed at nobody, and a slow link should not favour it for its old target.
    out.target = area.held() ? area.launch.target : ActorId::none;
    out.shape = area.shape;
    out.hits = area.opens;
    out.ends = area.ends;
    state.telegraphs.push_back(out);
    if (attack.effect.area.sweep != 0) {
        warn_of_sweep(attack, area.launch, out, area.sweep_starts, now, state);
    }
}

void replicate_projectile(const enemy::Battle& battle, const combat::Projectile& projectile,
                          replica::State& state) {
    const combat::Delivery& delivery = battle.fight.delivery(projectile.delivery);
    const defs::Effect& effect = projectile.effect;
    const bool harmless = delivery.team == enemy::Team::party;
    state.projectiles.push_back({.id = projectile.id,
                                 .at = projectile.at,
                                 .velocity = projectile.velocity,
                                 .height = projectile.height,
                                 .radius = effect.radius,
                                 .harmless = harmless,
                                 .lobbed = projectile.lobbed(),
                                 .element = effect.element,
                                 .technique = effect.technique});
    if (projectile.lobbed()) {
        state.telegraphs.push_back({.id = projectile.id,
                                    .attacker = delivery.blow.source,
                                    .target = projectile.target,
                                    .shape = {.origin = projectile.to, .reach = effect.reach},
                                    .starts = projectile.starts,
                                    .hits = projectile.lands,
                                    .ends = projectile.lands + one_tick,
                                    .interruptible = false,
                                    .harmless = harmless,
                                    .element = effect.element});
    }
}

} // namespace

void replicate_attacks(const enemy::Battle& battle, replica::State& state) {
    state.telegraphs.clear();
    state.projectiles.clear();
    battle.enemies.for_each_engaged([&](enemy::Index i) {
        const combat::FighterState doing = battle.enemies.fighters[i].state;
        if (doing == combat::FighterState::telegraph || doing == combat::FighterState::active) {
            replicate_attacker(battle, i, state);
        }
    });
    for (const combat::DetachedAttack& detached : battle.fight.detached) {
        if (detached.begun) {
            replicate_detached(battle, detached, state);
        }
    }
    for (const combat::Area& area : battle.fight.areas) {
        if (battle.now < area.ends) {
            replicate_area(area, battle.now, state);
        }
    }
    for (const combat::Projectile& projectile : battle.fight.projectiles) {
        replicate_projectile(battle, projectile, state);
    }
    std::ranges::sort(state.telegraphs, {}, &replica::Telegraph::id);
    std::ranges::sort(state.projectiles, {}, &replica::Projectile::id);
}

} // namespace skerry::record
