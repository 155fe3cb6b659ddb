#include "server/record/replicate.hpp"

#include "server/record/attacks.hpp"
#include "server/sim/world.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace skerry::record {
namespace {

constexpr std::size_t replicated_in_part = 1024;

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

[[gnu::always_inline]] inline void replicate_enemy(const enemy::Enemies& enemies, enemy::Index i,
                                                   replica::Enemy& out) {
    const enemy::Tag& tag = enemies.tags[i];
    const enemy::Animation& animation = enemies.animations[i];
    out = {
        tag.slot,
        replica::EnemyTransform::quantise(enemies.bodies.at[i], enemies.bodies.height[i], enemies.facings[i]),
        {.actor_id = enemies.bodies.id[i],
         .archetype = tag.variant,
         .phase = animation.phase,
         .clip = animation.clip,
         .anim_frame = static_cast<std::uint8_t>(animation.frame),
         .elite = tag.elite}};
    // Any other enemy has full health and no status, so its fighter need not be fetched.
    if (enemies.engaged[i] != 0 || enemies.wounded[i] != 0) {
        const enemy::combat::Vitals& vitals = enemies.fighters[i].vitals;
        out.net.health = health_of(vitals);
        out.net.statuses = vitals.statuses;
        out.net.tint = newest_status(vitals);
    }
}

/// Gives each slot's place among those that are in use, so that every enemy can be put straight there.
class SlotRanks {
public:
    explicit SlotRanks(const enemy::Enemies& enemies) {
        const std::size_t words = (enemies.size() + enemies.free_slots.size()) / 64 + 1;
        std::fill_n(free_.begin(), words, 0);
        for (const std::uint32_t slot : enemies.free_slots) {
            free_[slot / 64] |= std::uint64_t{1} << slot % 64;
        }
        for (std::uint32_t word = 0, count = 0; word < words; count += std::popcount(free_[word++])) {
            free_before_[word] = count;
        }
    }

    std::uint32_t operator()(std::uint32_t slot) const {
        const std::uint64_t below = free_[slot / 64] & ((std::uint64_t{1} << slot % 64) - 1);
        return slot - free_before_[slot / 64] - (free_[slot / 64] == 0 ? 0 : std::popcount(below));
    }

private:
    // Only as much of these is filled in as the horde needs.
    std::array<std::uint64_t, replica::max_slots / 64 + 1> free_;
    std::array<std::uint32_t, replica::max_slots / 64 + 1> free_before_;
};

void replicate_enemies(const enemy::Battle& battle, replica::State& state) {
    const enemy::Enemies& enemies = battle.enemies;
    const SlotRanks rank_of(enemies);
    state.enemies.resize(enemies.size());
    battle.crew->share_runs(
        enemies.size(), replicated_in_part, [&](std::size_t begin, std::size_t end, std::size_t /*hand*/) {
            // Slots are in no order, so each place is fetched well before it is written.
            std::array<replica::Enemy*, replicated_in_part> places;
            for (std::size_t i = begin; i < end; ++i) {
                __builtin_prefetch(&enemies.animations[i]);
                __builtin_prefetch(&enemies.bodies.at[i]);
                places[i - begin] = &state.enemies[rank_of(enemies.tags[i].slot)];
            }
            for (std::size_t i = begin; i < end; ++i) {
                __builtin_prefetch(places[std::min(i + 16, end - 1) - begin], 1);
                replicate_enemy(enemies, static_cast<enemy::Index>(i), *places[i - begin]);
            }
        });
}

} // namespace

void replicate(const sim::World& world, replica::State& state) {
    state.epoch = world.epoch;
    state.tick = world.now;
    replicate_docking(world, state);
    replicate_enemies(world, state);

    state.players.clear();
    for (const sim::Player& player : world.players) {
        if (player.present) {
            state.players.push_back(replica_of(world, player));
        }
    }

    replicate_attacks(world, state);
}

} // namespace skerry::record
