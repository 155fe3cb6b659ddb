#pragma once

#include "shared/core/random.hpp"
#include "tests/replica/samples.hpp"

namespace skerry::replica::sample {

/// Enemies that roam a square round the sample's player, for the sample catalogue.
class Swarm {
public:
    Swarm(std::uint32_t count, Length side, std::uint64_t seed = 1) : side_(side), random_{seed} {
        state.enemies.clear();
        state.players[0].motion.at = {side / 2, side / 2};
        resize(count);
    }

    /// Gives every slot below `count` an enemy, and empties the rest.
    void resize(std::uint32_t count) {
        std::vector<Enemy> all;
        all.reserve(count);
        auto next = state.enemies.begin();
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            all.push_back(next != state.enemies.end() && next->slot == slot ? *next++ : newborn(slot));
        }
        state.enemies = std::move(all);
    }

    void step() {
        state.tick += one_tick;
        for (Enemy& enemy : state.enemies) {
            roam(enemy);
        }
        for (int i = 0; i < churn && !state.enemies.empty(); ++i) {
            disturb();
        }
    }

    State state = sample::state();
    int churn = 0; ///< How many enemies die, appear, jump or change on each tick.

private:
    Enemy newborn(std::uint32_t slot) {
        const Vec2 at{random_.below(side_), random_.below(side_)};
        const auto facing = static_cast<std::uint16_t>(random_.below(65536));
        return {slot,
                EnemyTransform::quantise(at, 0, {facing}),
                {.actor_id = ActorId{next_id_++},
                 .archetype = world::Archetype{1},
                 .phase = world::Phase::run,
                 .clip = world::ClipId{0}}};
    }

    /// Three in four go round circles of their own, at up to 4 u a second.
    void roam(Enemy& enemy) const {
        enemy.net.anim_frame = static_cast<std::uint8_t>((enemy.net.anim_frame + 1) % 20);
        if (const auto pace = static_cast<Length>(enemy.slot % 4 * 44); pace > 0) {
            const Angle facing = enemy.transform.direction() +
                                 Angle{static_cast<std::uint16_t>(state.tick.count % 4 == 0 ? 256 : 0)};
            const Vec2 at = enemy.transform.position() + along(facing, pace);
            enemy.transform = EnemyTransform::quantise(at, enemy.transform.altitude(), facing);
        }
    }

    void disturb() {
        const auto enemy = state.enemies.begin() + random_.below(std::ssize(state.enemies));
        const std::uint32_t slot_before = enemy == state.enemies.begin() ? 0 : (enemy - 1)->slot + 1;
        if (slot_before < enemy->slot) {
            state.enemies.insert(enemy, newborn(slot_before));
            return;
        }
        switch (random_.below(6)) {
        case 0: state.enemies.erase(enemy); break;
        case 1: *enemy = newborn(enemy->slot); break;
        case 2: enemy->transform = newborn(0).transform; break;
        case 3: enemy->transform.height = static_cast<std::uint8_t>(random_.below(256)); break;
        case 4:
            enemy->net.archetype = world::Archetype{0};
            enemy->net.clip = world::ClipId::none;
            enemy->net.elite = !enemy->net.elite;
            break;
        default:
            enemy->net.phase = static_cast<world::Phase>(random_.below(count_of<world::Phase>));
            enemy->net.health = static_cast<std::uint8_t>(random_.below(256));
            enemy->net.statuses.bits = static_cast<std::uint16_t>(random_.below(4) * 257);
            enemy->net.tint = static_cast<world::Status>(random_.below(count_of<world::Status>));
        }
    }

    Length side_;
    Random random_;
    std::uint32_t next_id_ = 100;
};

} // namespace skerry::replica::sample
