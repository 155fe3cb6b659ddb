#include "server/record/replicate.hpp"

#include "server/sim/world.hpp"

#include <algorithm>

namespace skerry::record {
namespace {

void replicate_docking(const sim::World& world, replica::State& state) {
    const sim::land::Docking& docking = world.docking;
    replica::Docking& out = state.docking;
    out.cycle = docking.cycle;
    out.docked_at = docking.docked_at;
    out.departs_at = sim::land::departs_at(world);
    out.bank = docking.bank;
    if (docking.last_shares) {
        std::vector<replica::Share>& shares = out.last_shares ? *out.last_shares : out.last_shares.emplace();
        shares.clear();
        for (std::size_t seat = 0; seat < core::max_seats; ++seat) {
            if (const std::int32_t amount = (*docking.last_shares)[seat]; amount > 0) {
                shares.push_back({static_cast<Seat>(seat), amount});
            }
        }
    } else {
        out.last_shares.reset();
    }

    state.prop_hits_left = docking.prop_hits_left;
    state.drops.clear();
    for (const sim::land::Drop& drop : docking.drops) {
        state.drops.push_back({.id = drop.id, .kind = drop.kind, .at = drop.at, .amount = drop.amount});
    }
    state.rooms.clear();
    for (const sim::land::RoomProgress& room : docking.rooms) {
        const replica::RoomState open =
            room.cleared ? replica::RoomState::cleared : replica::RoomState::waiting;
        state.rooms.push_back(room.shut ? replica::RoomState::shut : open);
    }
}

replica::Player replica_of(const sim::World& world, const sim::Player& player) {
    replica::Player out{.seat = player.seat,
                        .actor_id = player.id,
                        .motion = player.motion,
                        .ability = ability_of(world, player, world.now + one_tick),
                        .stance = stance_of(world, player),
                        .hp = player.vitals.hp,
                        .statuses = player.vitals.statuses,
                        .tint = newest_status(player.vitals),
                        .haul = player.haul,
                        .ready = player.ready,
                        .revived_for = player.revived_for,
                        .wakes_at = player.down() ? player.wakes_at : Ticks{}};
    for (std::size_t i = 0; i < out.technique_cooldowns.size(); ++i) {
        out.technique_cooldowns[i] = std::max(player.technique_ready_at[i] - world.now, Ticks{});
    }
    return out;
}

std::uint8_t health_of(const enemy::combat::Vitals& vitals) {
    return vitals.hp == vitals.max_hp
               ? 255
               : static_cast<std::uint8_t>((std::int64_t{vitals.hp} * 255 + vitals.max_hp - 1) /
                                           vitals.max_hp);
}

replica::Enemy replica_of(const enemy::Enemies& enemies, enemy::Index i) {
    const enemy::combat::Vitals& vitals = enemies.fighters[i].vitals;
    return {
        enemies.tags[i].slot,
        replica::EnemyTransform::quantise(enemies.bodies.at[i], enemies.bodies.height[i], enemies.facings[i]),
        {.actor_id = enemies.bodies.id[i],
         .archetype = enemies.tags[i].archetype,
         .phase = enemies.minds[i].phase,
         .clip = enemies.animations[i].clip,
         .anim_frame = static_cast<std::uint8_t>(enemies.animations[i].frame),
         .health = health_of(vitals),
         .statuses = vitals.statuses,
         .tint = vitals.statuses.empty() ? world::Status{} : newest_status(vitals),
         .elite = enemies.tags[i].elite}};
}

/// Slots are dense but for those that are free, so each enemy is put straight in its place.
void replicate_enemies(const enemy::Enemies& enemies, replica::State& state) {
    state.enemies.resize(enemies.size() + enemies.free_slots.size());
    for (enemy::Index i = 0; i < enemies.size(); ++i) {
        state.enemies[enemies.tags[i].slot] = replica_of(enemies, i);
    }
    for (const std::uint16_t slot : enemies.free_slots) {
        state.enemies[slot].net.actor_id = ActorId::none;
    }
    std::erase_if(state.enemies,
                  [](const replica::Enemy& enemy) { return enemy.net.actor_id == ActorId::none; });
}

void replicate_attack(const sim::World& world, enemy::Index i, replica::State& state) {
    const enemy::combat::Fighter& fighter = world.enemies.fighters[i];
    const enemy::combat::ActiveAttack& run = fighter.run;
    const enemy::defs::Attack& attack = enemy::combat::attack_of(*world.enemies.kinds[i], run.attack);
    const enemy::combat::AttackTraits& traits = enemy::combat::traits_of(attack.effect.kind);
    const Range<Ticks> danger = traits.danger(run, attack.effect);
    const replica::Telegraph out{.id = run.id,
                                 .attacker = world.enemies.bodies.id[i],
                                 .target = run.target,
                                 .shape = run.shape,
                                 .starts = run.starts,
                                 .hits = danger.min,
                                 .ends = danger.max,
                                 .interruptible = attack.interruptible,
                                 .harmless = traits.heals || fighter.team() == enemy::Team::party,
                                 .shot = traits.missile == enemy::combat::Missile::shot,
                                 .element = attack.effect.element};
    // A missile that has left is replicated as a projectile instead.
    if (fighter.state == enemy::combat::FighterState::telegraph || traits.strike != nullptr) {
        state.telegraphs.push_back(out);
    }
}

void replicate_projectile(const sim::World& world, const enemy::combat::Projectile& projectile,
                          replica::State& state) {
    const enemy::combat::Delivery& delivery = world.fight.delivery(projectile.delivery);
    const enemy::defs::Effect& effect = projectile.effect;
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

void replicate(const sim::World& world, replica::State& state) {
    state.epoch = world.epoch;
    state.tick = world.now;
    replicate_docking(world, state);
    replicate_enemies(world.enemies, state);

    state.players.clear();
    for (const sim::Player& player : world.players) {
        if (player.present) {
            state.players.push_back(replica_of(world, player));
        }
    }

    state.telegraphs.clear();
    state.projectiles.clear();
    world.enemies.for_each_engaged([&](enemy::Index i) {
        const enemy::combat::FighterState doing = world.enemies.fighters[i].state;
        if (doing == enemy::combat::FighterState::telegraph || doing == enemy::combat::FighterState::active) {
            replicate_attack(world, i, state);
        }
    });
    for (const enemy::combat::Projectile& projectile : world.fight.projectiles) {
        replicate_projectile(world, projectile, state);
    }
    std::ranges::sort(state.telegraphs, {}, &replica::Telegraph::id);
    std::ranges::sort(state.projectiles, {}, &replica::Projectile::id);
}

} // namespace skerry::record
