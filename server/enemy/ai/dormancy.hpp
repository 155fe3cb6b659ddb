#pragma once

#include "server/enemy/ai/repertoire.hpp"
#include "server/enemy/ai/self.hpp"
#include "server/enemy/ai/shortlist.hpp"

#include <cstdint>

// An enemy that stands idle with nobody near would decide the same on every tick until one of its timers runs
// out, so it is not asked. This only saves work: a world whose enemies are all kept awake has the same
// hashes.

namespace skerry::enemy::ai {

enum class Wakefulness : std::uint8_t {
    awake,
    drowsy,  ///< It has had nothing to do for one tick, in which its animation settles.
    dormant, ///< It does not think, and its clip only loops.
};

/// What the short cuts keep for each enemy. It is no part of the state, because no decision depends on it.
struct Attention {
    RepertoireId repertoire = RepertoireId::blank;
    Length leash_radius = 0; ///< As it was when it last thought in full, or 0 if it has yet to.
    Ticks wakes_at;          ///< If it is dormant.
};

/// Whether anything is near that might give an idle enemy something to do.
inline bool is_disturbed(const Senses& senses, const Repertoire& repertoire, Index i) {
    const Vec2 at = senses.bodies.at[i];
    return (senses.bodies.unsettled[i] | senses.engaged[i]) != 0 ||
           senses.player_index.near(at, repertoire.sight) != 0 ||
           senses.shortlists->charmed.may_have_near(at, repertoire.sight) ||
           senses.shortlists->may_have_patient_near(at, repertoire.tends_within);
}

/// The next tick on which an enemy that is in no fight may do anything new, unless it is disturbed, hit or
/// landed on first.
Ticks next_concern(const Self& self, const Repertoire& repertoire, const motion::Intent& intent);

} // namespace skerry::enemy::ai
