#pragma once

#include "server/enemy/actors.hpp"
#include "server/enemy/defs/variants.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

// Overlays and triggers as they run. Only an enemy that has some is given a `Wearer`, and the passes here
// visit nobody else. They belong to combat's side of the boundary: they read minds, and the AI never calls
// them.

namespace skerry::enemy {

struct Battle;

/// One overlay on one enemy.
struct Worn {
    Ticks since;
    std::optional<Ticks> until;
    std::int32_t shield = 0; ///< The damage that it can still absorb.
    /// The trigger that put it on, and whose that was. There is none if the enemy was made with it, or wears
    /// it `during` something.
    defs::TriggerId trigger = defs::TriggerId::none;
    ActorId by{};
    bool started = false; ///< Its `overlay_start` triggers have had their turn.
};
SKERRY_FIELDS(Worn, since, until, shield, trigger, by, started)

/// What one trigger has done in this fight.
struct TriggerState {
    Ticks ready_at;
    Ticks fired_at;
    std::int32_t times = 0;
    std::int32_t hits = 0;
    bool awaits_health =
        false; ///< A `health` trigger has fired, and health has not been above its bound since.
};
SKERRY_FIELDS(TriggerState, ready_at, fired_at, times, hits, awaits_health)

/// An enemy that has overlays or triggers.
struct Wearer {
    ActorId id{};
    defs::OverlaySet innate; ///< It was made with these, and a leash reset brings it back to them.
    defs::OverlaySet on;
    /// These make up its definition now. Each follows `on` at the end of the tick, or of an attack that its
    /// change would alter.
    defs::OverlaySet in_effect;
    std::uint8_t occasions = 0; ///< A bit for each of its own overlays whose `during` holds.
    Team team{};                ///< As the last tick left it, because death ends a charm.
    std::optional<Ticks> fight_began;
    std::uint32_t last_window = 0; ///< The id of its latest attack whose window has opened.
    std::array<Worn, defs::max_own_overlays + defs::shared_overlays_worn> worn{};
    std::array<TriggerState, defs::max_own_triggers + defs::shared_overlays_worn * defs::max_shared_triggers>
        triggers{};

    /// The places in those two arrays. Those of a shared overlay go by whether it is worn as the affix.
    std::size_t place_of(defs::OverlayId overlay) const {
        return is_shared(overlay) ? defs::max_own_overlays + (overlay == on.affix ? 0 : 1)
                                  : index_of(overlay);
    }
    std::size_t place_of(defs::TriggerId trigger) const;
};
SKERRY_FIELDS(Wearer, id, innate, on, in_effect, occasions, team, fight_began, last_window, worn, triggers)

/// A trigger's work for the friends round a place, which waits until no wearer is being visited.
struct Broadcast {
    const defs::Trigger* trigger = nullptr;
    ActorId by{};
    Team team{};
    Vec2 at;
};

// wearers.cpp

/// Null if the enemy has no overlay or trigger.
const Wearer* find_wearer(const Battle& battle, ActorId id);
/// A wearer that may be changed is due for a visit from then on.
Wearer* find_wearer(Battle& battle, ActorId id);

/// The same, but it gives the enemy a `Wearer` if it has none, which may move the others.
Wearer& make_wearer(Battle& battle, Index i);
void remove_wearer(Battle& battle, Index i);

/// Starts this tick's list of those who are due.
void call_up_wearers(Battle& battle);
/// The living enemies whose overlays or triggers may have something to do on this tick, in order of id.
std::span<const Index> due_wearers(Battle& battle);
/// After the last visit of a tick, works out when the next is due.
void schedule_wearer(Battle& battle, Index i, const Wearer& wearer);

// overlays.cpp

/// Puts on a new enemy the overlays that were asked for, and those that it has from the start.
void dress(Battle& battle, Index i, defs::OverlaySet asked);

/// Putting on an overlay that is on already renews its time and its shield.
void put_on(Battle& battle, Wearer& wearer, defs::OverlayId id, const defs::Trigger* trigger, ActorId by);
void take_off(Battle& battle, Wearer& wearer, defs::OverlayId id);

/// Leaves the enemy with just the overlays that it was made with, and arms its triggers again.
void reset_overlays(Battle& battle, Wearer& wearer);

/// What is left of a hit's damage once the enemy's overlays have scaled and absorbed it.
std::int32_t damage_past_overlays(Battle& battle, Index i, std::int32_t amount, ActorId from);

/// Puts on and takes off the overlays that are due, and gives each wearer the definition that follows.
void settle_overlays(Battle& battle);

// triggers.cpp

/// Fires the triggers that this tick's fighting has set off.
void fire_triggers(Battle& battle);

/// The soonest that time alone could fire or rearm one of them.
Ticks next_firing(const Battle& battle, Index i, const Wearer& wearer);

/// Fires those that wait for an overlay to run out.
void fire_overlay_end(Battle& battle, Wearer& wearer, defs::OverlayId ended);

void deliver_broadcasts(Battle& battle);

} // namespace skerry::enemy
