#include "server/enemy/combat/detached.hpp"
#include "server/sim/world.hpp"
#include "tests/sim/duel.hpp"

namespace skerry::test {
namespace {

/// An enemy that never attacks by itself, far from a player, and its attack run at a site next to the player.
struct Detaching : Arena {
    explicit Detaching(AttackKind of) {
        enemy::defs::Enemy kind = bystander();
        kind.attacks = {attack_of_kind(of)};
        kind.attacks[0].effect.area.lasts = secs(0.2);
        place(kind, at(35, 5));
    }

    void detach() {
        // This stands in for a trigger, which would do the same from inside the tick.
        auto& battle = const_cast<sim::World&>(world());
        detach_attack(battle, enemy::combat::instigator_of(battle, battle.table.find(enemy().id)),
                      first_attack, {at(16, 15), core::half_turn, 0, player().id});
    }
};

TEST_CASE("every kind that hurts can be detached: it is telegraphed, and hits after its maker has died") {
    for (std::size_t row = 0; row < count_of<AttackKind>; ++row) {
        const auto kind = static_cast<AttackKind>(row);
        if (!enemy::combat::traits_of(kind).hurts()) {
            continue;
        }
        INFO(name_of(kind));
        Detaching arena(kind);
        arena.join(at(15, 15), false);
        arena.step();
        arena.detach();
        arena.hit(0, 1000);
        arena.run(secs(0.5) - one_tick, [&] {
            const replica::Telegraph shown = arena.replicated().telegraphs.at(0);
            REQUIRE((!shown.interruptible && !shown.harmless && covers(shown.shape, at(15, 15), 400)));
        });
        CHECK(arena.player().hp == 100);
        arena.run(secs(2));
        CHECK(arena.player().hp == 90);
        CHECK(arena.world().fight.detached.empty());
    }
}

TEST_CASE("detached attacks at one player take the slot in turn, and those that wait too long are dropped") {
    Detaching arena(AttackKind::blast);
    arena.join(at(15, 15));
    arena.step();
    for (int i = 0; i < 2000; ++i) {
        arena.detach();
    }
    arena.run(secs(6), [&] { REQUIRE(arena.replicated().telegraphs.size() <= 1); });
    CHECK(arena.count(EventType::hit) == 10);
    CHECK(arena.world().fight.detached.empty());
}

TEST_CASE("a room stays shut for what a dead enemy is about to spawn, and then for the minion") {
    Detaching arena(AttackKind::spawn);
    arena.land().rooms = {{.area = {10, 2, 38, 20}, .gates = {{9, 10}}, .waves = 0}};
    arena.join(at(15, 15));
    REQUIRE(arena.until_event(EventType::room_shut));
    arena.detach();
    arena.hit(0, 1000);
    arena.run(secs(2));
    CHECK(arena.count(EventType::room_opened) == 0);
    arena.hit(1, 1000);
    CHECK(arena.count(EventType::room_opened) == 1);
}

} // namespace
} // namespace skerry::test
