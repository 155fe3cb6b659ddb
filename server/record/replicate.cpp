#include "server/record/replicate.hpp"

#include "server/record/attacks.hpp"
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
         .archetype = enemies.tags[i].variant,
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
    for (const std::uint32_t slot : enemies.free_slots) {
        state.enemies[slot].net.actor_id = ActorId::none;
    }
    std::erase_if(state.enemies,
                  [](const replica::Enemy& enemy) { return enemy.net.actor_id == ActorId::none; });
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

    replicate_attacks(world, state);
}

} // namespace skerry::record
