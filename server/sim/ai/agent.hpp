#pragma once

#include "server/sim/ai/ai.hpp"

namespace skerry::sim::ai {

/// One enemy, with the controls that are its own.
struct Agent {
    Agent(const Senses& senses, Controls& all, Index i)
        : self(senses, i, all.minds[i], all.facings[i]), controls(all), mind(all.minds[i]),
          facing(all.facings[i]), intent(all.intents[i]) {}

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
    Length stride(Ratio pace) const {
        constexpr std::int64_t divisor = std::int64_t{1000} * 1000 * core::ticks_per_second;
        return core::divide_rounded(std::int64_t{self.kind.speed.per_second} * pace.permille *
                                        self.ability().speed.permille,
                                    divisor);
    }
};

} // namespace skerry::sim::ai
