#pragma once

#include "tests/replica/samples.hpp"

// What version_1/residual_pages.bin holds: a few ticks in which each kind of change happens. Each was
// acknowledged in time for the third after it.

namespace skerry::replica::sample {

constexpr std::int32_t moving_ticks = 12;

inline Enemy moving_enemy(std::uint16_t slot, std::int32_t t) {
    const auto narrow = [](std::int32_t value) { return static_cast<std::uint8_t>(value); };
    Enemy enemy{slot,
                {1000, 2000, 0, narrow(40 * slot)},
                {ActorId{slot + 20U}, world::Archetype{1}, world::Phase::run, world::ClipId{0},
                 narrow((t + slot) % 20)}};
    EnemyTransform& at = enemy.transform;
    switch (slot % 6) {
    case 0:
        at = {static_cast<std::uint16_t>(500 + 8 * t), static_cast<std::uint16_t>(900 + t * t / 6), 0,
              narrow(2 * t)};
        break;
    case 1:
        at = {static_cast<std::uint16_t>(65500 + 7 * t), static_cast<std::uint16_t>(t * t * t * slot),
              narrow(t / 5), narrow(11 * t)};
        break;
    case 2: enemy.net.anim_frame = 3; break;
    case 3:
        enemy.net.phase = static_cast<world::Phase>(9 + t / 3);
        enemy.net.clip = t < 3 ? world::ClipId::none : world::ClipId{1};
        at.x = static_cast<std::uint16_t>(at.x + 13 * std::clamp(t - 5, 0, 3));
        break;
    case 4: enemy.net = t < 8 ? enemy.net : state().enemies[0].net; break;
    default:
        enemy.net.health = narrow(255 - t / 4 * 30);
        enemy.net.statuses = {static_cast<std::uint16_t>(t < 9 ? 0 : 0x204)};
    }
    return enemy;
}

inline State moving_state(std::int32_t t) {
    State moving = state();
    moving.tick += Ticks{t};
    moving.enemies.clear();
    for (std::uint16_t slot = 24; slot < 38; ++slot) {
        if (slot != 20 + 2 * t) {
            moving.enemies.push_back(moving_enemy(slot, t));
        }
    }
    moving.players[0].motion.at += {170 * t, -t * t};
    moving.players[0].technique_cooldowns[1] -= Ticks{t};
    moving.projectiles[0].at += {-300 * t, 121 * t};
    Telegraph& lunge = moving.telegraphs.emplace_back(moving.telegraphs[0]);
    lunge.id = 70000;
    lunge.hits = {1005};
    lunge.shape.origin += {100 * std::max(t - 4, 0), 250 * std::max(t - 4, 0)};
    lunge.shape.travel -= 277 * std::max(t - 4, 0);
    moving.drops.resize(t < 7 ? 1 : 0);
    return moving;
}

inline std::vector<world::Event> moving_events(std::int32_t t) {
    return t % 4 == 0 ? std::vector{event(), {world::EventType::departing, {}, {}, {}, 900 + t}}
                      : std::vector<world::Event>{};
}

} // namespace skerry::replica::sample
