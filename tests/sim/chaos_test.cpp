#include "server/enemy/combat/attacks/traits.hpp"
#include "shared/core/random.hpp"
#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

#include <ranges>

// Enemies that nobody designed, against players who press anything. The arena checks the world's invariants
// on every tick, so these find the combinations of options that no other test thought of.

namespace skerry::test {
namespace {

template <typename Enum>
Enum any_of_enum(Random& random) {
    return static_cast<Enum>(random.below(count_of<Enum>));
}

void add_any_shots(enemy::defs::Attack& attack, Random& random) {
    const enemy::combat::AttackTraits& traits = enemy::combat::traits_of(attack.effect.kind);
    if (traits.fire == nullptr) {
        return;
    }
    attack.pattern = {.count = random.between(1, 4),
                      .spread = {random.between(-70000, 70000)},
                      .interval = {random.below(4)},
                      .repeats = random.between(1, 2),
                      .repeat_interval = {random.between(1, 8)},
                      .distance = random.coin() ? std::optional(std::pair(0, 3000)) : std::nullopt,
                      .scatter = random.below(2) * one_u};
    attack.active += attack.pattern.length();
    attack.effect.place = static_cast<enemy::defs::Anchor>(random.below(traits.lasting ? 3 : 2));
    attack.effect.homing = degrees(traits.missile == enemy::combat::Missile::shot ? random.below(2) * 5 : 0);
    attack.brood = {.enemy = static_cast<world::Archetype>(random.below(10)),
                    .lasts = secs(random.between(1, 4)),
                    .leads = random.coin(),
                    .dies_with_maker = random.coin()};
    if (traits.lasting) {
        attack.effect.area = {.shape = any_of_enum<enemy::defs::AreaShape>(random),
                              .lasts = {random.between(1, 60)},
                              .sweep = random.between(-1, 1) * 40000};
    }
}

/// The codecs need this of every state.
bool is_fit_to_send(const replica::State& state) {
    return std::ranges::adjacent_find(state.telegraphs, {}, &replica::Telegraph::id) ==
               state.telegraphs.end() &&
           std::ranges::all_of(state.telegraphs, [](const replica::Telegraph& telegraph) {
               return telegraph.starts + secs(0.4) <= telegraph.hits && telegraph.hits <= telegraph.ends;
           });
}

enemy::defs::Attack any_attack(Random& random) {
    enemy::defs::Attack attack = attack_of_kind(any_of_enum<AttackKind>(random));
    attack.effect.element = any_of_enum<Element>(random);
    attack.effect.level = random.below(10);
    attack.effect.speed = {random.between(1000, 40000)};
    attack.range = {random.coin() ? 0 : 2000, random.between(2000, 12000)};
    attack.cooldown = {random.below(60)};
    attack.charges = random.between(1, 3);
    attack.active = {random.between(1, 30)};
    attack.recovery = {random.below(20)};
    attack.lunge = random.below(3) * one_u;
    attack.knockdown = {random.below(2) * 10};
    attack.push = random.between(-2, 2) * 2 * one_u;
    for (bool* option : {&attack.end_on_miss, &attack.interruptible, &attack.mobile, &attack.tracking,
                         &attack.stop_on_hit, &attack.equipment}) {
        *option = random.coin();
    }
    add_any_shots(attack, random);
    return attack;
}

enemy::defs::Behavior any_behavior(Random& random) {
    return {.when = {.ready = random.below(4) == 0 ? std::optional(false) : std::nullopt,
                     .no_repeat = random.coin()},
            .move = any_of_enum<Move>(random),
            .path = any_of_enum<enemy::defs::Path>(random),
            .target = random.below(3) == 0 ? any_of_enum<enemy::defs::TargetKind>(random)
                                           : enemy::defs::TargetKind::enemy,
            .aim = any_of_enum<enemy::defs::Aim>(random),
            .attack = random.coin() ? static_cast<enemy::defs::AttackId>(random.below(2))
                                    : enemy::defs::AttackId::none,
            .fire_equipment = random.coin(),
            .sprint = random.coin(),
            .timer = {random.between(-1, 20)},
            .next = random.coin() ? static_cast<enemy::defs::BehaviorId>(random.below(3))
                                  : enemy::defs::BehaviorId::none,
            .reset_target = random.coin()};
}

enemy::defs::Enemy any_enemy(Random& random) {
    constexpr std::array habits{Phase::guard, Phase::patrol, Phase::wander, Phase::disguised, Phase::asleep};
    enemy::defs::Enemy kind = bystander();
    kind.hp = 300;
    kind.half_size = random.below(8) == 0 ? 1500 : random.between(200, 700);
    kind.speed = {random.below(6) * 1500};
    kind.hover = random.below(5) == 0 ? 500 : 0;
    kind.fly_height = random.below(4) == 0 ? 1300 : 0;
    kind.idle = habits[random.below(habits.size())];
    kind.loaf = {{}, {random.below(30)}};
    kind.detection_range = 10000;
    kind.attacks = {any_attack(random), any_attack(random)};
    kind.behaviors = {any_behavior(random), any_behavior(random), any_behavior(random),
                      chaser().behaviors[0]};
    return kind;
}

Vec2 anywhere(Random& random) {
    return {random.between(5000, 27000), random.between(1000, 19000)};
}

void set_up(Arena& arena, Random& random) {
    for (const Tile tile : {Tile::wall, Tile::wall, Tile::water, Tile::water}) {
        const world::TileAt corner = world::tile_of(anywhere(random));
        arena.lay(tile,
                  {corner.x, corner.y, corner.x + random.between(1, 4), corner.y + random.between(1, 4)});
    }
    arena.lay(Tile::home, {0, 0, 4, 20});
    for (std::size_t i = 0; i < 10; ++i) {
        const enemy::defs::Enemy kind = any_enemy(random);
        arena.place(kind, anywhere(random), 0, i % 3 == 2 ? std::optional(i - 1) : std::nullopt);
    }
    arena.join(anywhere(random), true);
    arena.join(anywhere(random), false);
}

void meddle(Arena& arena, Random& random) {
    for (const Seat seat : {first_seat, second_seat}) {
        if (random.below(40) == 0) {
            arena.walk_to(seat, anywhere(random));
        }
        for (int inputs = random.below(8) == 0 ? random.between(1, 3) : 0; inputs > 0; --inputs) {
            arena.press(seat, {.view_tick = arena.now() - Ticks{random.between(-2, 20)},
                               .aim = random.angle(),
                               .strike = random.coin(),
                               .dodge = random.coin()});
        }
    }
    const std::vector<sim::EnemyReport>& enemies = arena.seen().enemies;
    if (!enemies.empty() && random.below(6) == 0) {
        arena.command(sim::Damage{.enemy = enemies[random.below(std::ssize(enemies))].id,
                                  .amount = 5,
                                  .inflicts = random.coin() ? std::optional(any_of_enum<Status>(random))
                                                            : std::nullopt});
    }
    if (random.below(150) == 0) {
        arena.command(sim::Leave{second_seat, true});
    } else if (random.below(20) == 0) {
        arena.command(sim::Join{second_seat});
    }
}

} // namespace

TEST_CASE("no mix of options and no player's antics break an invariant or cut a telegraph short of its hit") {
    std::size_t hits = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random{core::scramble(seed)};
        Arena arena(28, 20);
        set_up(arena, random);
        bool fit = true;
        REQUIRE_NOTHROW(arena.run(secs(20), [&] {
            meddle(arena, random);
            fit = fit && is_fit_to_send(arena.replicated());
        }));
        CHECK(fit);
        hits += arena.count(EventType::hit);

        const std::vector<TimedEvent> telegraphs = arena.events(EventType::telegraph);
        for (const TimedEvent& opened : arena.events(EventType::attack)) {
            const auto began =
                std::ranges::find_if(std::views::reverse(telegraphs), [&](const TimedEvent& event) {
                    return event.source == opened.source && event.tick <= opened.tick;
                });
            REQUIRE(opened.tick - began->tick >= secs(0.5));
        }
    }
    CHECK(hits > 200);
}

} // namespace skerry::test
