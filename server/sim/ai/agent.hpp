#pragma once

#include "server/sim/ai/ai.hpp"

namespace skerry::sim::ai {

/// One enemy, with the controls that are its own.
struct Agent {
    Agent(const Senses& senses, Controls& all, Index i)
        : self{senses, i, *senses.kinds[i], senses.fighters[i], all.minds[i], all.facings[i]}, controls(all),
          mind(all.minds[i]), facing(all.facings[i]), intent(all.intents[i]) {}

    Self self;
    Controls& controls;
    Mind& mind;
    Angle& facing;
    motion::Intent& intent;

    void turn_to(Angle direction) { facing = turned_toward(facing, direction, self.kind.turn); }
    void turn_along(Vec2 way) {
        if (way != Vec2{}) {
            turn_to(angle_of(way));
        }
    }

    /// How far it goes in a tick at that share of its speed.
    Length stride(Ratio pace) const { return (self.kind.speed * pace * self.ability().speed).per_tick(); }
};

} // namespace skerry::sim::ai
