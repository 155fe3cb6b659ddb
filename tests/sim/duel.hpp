#pragma once

#include "tests/sim/arena.hpp"

#include <doctest/doctest.h>

namespace skerry::test {

/// One enemy and one mortal player 5 u to its west, up to the start of the first telegraph.
struct Duel : Arena {
    enemy::defs::Attack attack;
    enemy::defs::Enemy kind = bystander();

    explicit Duel(AttackKind of = AttackKind::arc) : attack(attack_of_kind(of)) {
        attack.cooldown = secs(60);
    }

    void begin(double player_x = 15) {
        const enemy::defs::Enemy armed = fighter_with(attack);
        kind.attacks = armed.attacks;
        kind.behaviors = kind.behaviors.empty() ? armed.behaviors : kind.behaviors;
        place(kind, at(20, 15));
        join(at(player_x, 15), false);
        REQUIRE(until_phase(0, Phase::telegraph));
    }

    /// Dodges on the given tick. A `DuelOf` has dodges that go nowhere, so that only their timing counts.
    void dodge_in_place_at(Ticks tick) {
        run(tick - now() - one_tick);
        press(first_seat, {.view_tick = sim::no_lag, .dodge = true});
        step();
    }
};

template <AttackKind Kind>
struct DuelOf : Duel {
    DuelOf() : Duel(Kind) { content.tuning.player.rules.dodge_speed = {}; }
};
using Arc = DuelOf<AttackKind::arc>;
using Shot = DuelOf<AttackKind::projectile>;
using Lob = DuelOf<AttackKind::lob>;
using Charge = DuelOf<AttackKind::charge>;
using Leap = DuelOf<AttackKind::leap>;
using Blast = DuelOf<AttackKind::blast>;

} // namespace skerry::test
