#include "server/enemy/combat/attacks/traits.hpp"
#include "shared/world/body.hpp"
#include "tests/roster/bout.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <utility>

namespace skerry::test {
namespace {

using Events = std::span<const world::Event>;

bool any_overlap(const sim::Report& seen) {
    for (std::size_t a = 0; a < seen.enemies.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const sim::EnemyReport& one = seen.enemies[a];
            const sim::EnemyReport& other = seen.enemies[b];
            if (world::overlap(one.at, other.at, one.definition->half_size + other.definition->half_size)) {
                return true;
            }
        }
    }
    return false;
}

std::string seeded(int seed, const std::string& rest) {
    return "{\"seed\": " + std::to_string(seed) + ", " + rest + "}";
}

} // namespace

TEST_CASE("a pack of five rushers stays five separate bodies, and each of them gets to attack") {
    std::array<bool, 5> attacked{};
    play(seeded(1, R"("seconds": 30, "arena": {"size": [40, 30]},
        "players": [{"at": [20, 15], "invulnerable": true,
                     "script": [{"t": 8, "move_to": [16, 20]}, {"t": 16, "move_to": [24, 22]}]}],
        "enemies": [{"id": "rusher", "at": [24, 15]}, {"id": "rusher", "at": [25, 15]}, {"id": "rusher", "at": [24, 16]},
                    {"id": "rusher", "at": [25, 16]}, {"id": "rusher", "at": [24.5, 14]}])"),
         library_of(content::read_data()), [&](const sim::Report& seen, Events /*events*/) {
             REQUIRE(seen.enemies.size() == 5);
             REQUIRE_FALSE(any_overlap(seen));
             for (const sim::EnemyReport& enemy : seen.enemies) {
                 attacked[enemy.index] = attacked[enemy.index] || enemy.phase == world::Phase::active;
             }
         });
    CHECK(std::ranges::count(attacked, true) == 5);
}

TEST_CASE("among two bulwarks and two spacers one uninterruptible telegraph runs at a time, the others move, "
          "and none starves") {
    const content::Library data = library_of(content::read_data());
    for (int seed = 1; seed <= 8; ++seed) {
        CAPTURE(seed);
        std::array<Ticks, 4> last_attack{};
        std::array<Ticks, 4> last_free_or_moving{};
        std::array<Vec2, 4> was{};
        int ticks_held_back = 0;
        play(seeded(seed, R"("seconds": 90, "arena": {"size": [40, 30]},
            "players": [{"at": [20, 15], "invulnerable": true}],
            "enemies": [{"id": "bulwark", "at": [23, 15]}, {"id": "bulwark", "at": [17, 15]},
                        {"id": "spacer", "at": [20, 20]}, {"id": "spacer", "at": [20, 10]}])"),
             data, [&](const sim::Report& seen, Events /*events*/) {
                 int uninterruptible = 0;
                 for (const sim::EnemyReport& enemy : seen.enemies) {
                     const std::uint32_t i = enemy.index;
                     if (enemy.phase == world::Phase::telegraph && !enemy.attack->interruptible) {
                         ++uninterruptible;
                         last_attack[i] = seen.tick;
                     }
                     ticks_held_back += enemy.held_back ? 1 : 0;
                     if (!enemy.held_back || enemy.at != was[i]) {
                         last_free_or_moving[i] = seen.tick;
                     }
                     was[i] = enemy.at;
                     REQUIRE(seen.tick - last_free_or_moving[i] < Ticks::from_seconds(0.5));
                     REQUIRE(seen.tick - last_attack[i] < Ticks::from_seconds(10));
                 }
                 REQUIRE(uninterruptible <= 1);
             });
        CHECK(ticks_held_back > 300);
    }
}

TEST_CASE("on every bundled land a seed always gives the same guards, each cycle gives others, and every "
          "enemy is met") {
    const std::shared_ptr<const content::Content> content = content::load(content::read_data()).content;
    REQUIRE(content->lands.size() >= 3);
    std::set<std::string> met;
    for (const content::Land& land : content->lands) {
        const auto guards = [&](std::uint64_t seed, std::uint32_t cycle) {
            const sim::WorldPtr world =
                sim::make_world(content, {.seed = seed, .cycle = cycle, .land = land.id});
            CHECK(sim::broken_invariant(*world) == "");
            const sim::Report seen = sim::report(*world);
            CHECK_FALSE(any_overlap(seen));
            std::vector<std::tuple<std::string, Length, Length>> posts;
            for (const sim::EnemyReport& enemy : seen.enemies) {
                posts.emplace_back(enemy.definition->id, enemy.post.x, enemy.post.y);
                met.insert(enemy.definition->id);
            }
            return posts;
        };
        for (std::uint64_t seed = 0; seed < 6; ++seed) {
            const auto first = guards(seed, 0);
            CHECK(first == guards(seed, 0));
            CHECK(first != guards(seed, 1));
        }
        for (const content::LandEvent& event : land.events) {
            for (const content::GuardMember& member : event.enemies) {
                met.insert(content->enemy(member.enemy).id);
            }
        }
    }
    // Whoever meets an enemy also meets those that it spawns, and those that they spawn in turn.
    for (std::size_t before = 0; std::exchange(before, met.size()) != met.size();) {
        for (const enemy::defs::Enemy& maker : content->enemies) {
            for (const enemy::defs::Attack& attack : maker.attacks) {
                if (met.contains(maker.id) && enemy::combat::traits_of(attack.effect.kind).spawns) {
                    met.insert(content->enemy(attack.brood.enemy).id);
                }
            }
        }
    }
    for (const enemy::defs::Enemy& enemy : content->enemies) {
        CHECK_MESSAGE(met.contains(enemy.id), enemy.id, " is on no land");
    }
}

} // namespace skerry::test
