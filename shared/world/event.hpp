#pragma once

#include "shared/core/vec.hpp"
#include "shared/world/terms.hpp"

#include <cstdint>

namespace skerry::world {

/// What `source`, `target`, `amount` and `detail` hold is given for each. Add only at the end.
enum class EventType : std::uint8_t {
    telegraph,   ///< source enemy began an attack on target; amount: its ticks; detail: the attack's index
    attack,      ///< source enemy's window opened; detail: the attack's index
    hit,         ///< source enemy hit the target player for amount; detail: Element
    dodged,      ///< the target player's dodge used up source enemy's attack
    damaged,     ///< source hit the target enemy for amount; detail: Element
    suffered,    ///< target lost amount to a status, which is no hit; detail: Status
    healed,      ///< source restored amount to target
    status,      ///< source gave target a status; detail: Status
    fumbled,     ///< source's attempt to attack failed through paralysis
    interrupted, ///< source cancelled the target enemy's attack
    died,        ///< source killed the target enemy
    aggro,       ///< source enemy took target as its opponent
    leash_reset, ///< the target enemy de-aggroed and healed by amount; detail: Reason
    impact,      ///< source's lob, leap or blast landed; amount: its radius; detail: Element
    strike,      ///< source player swung
    cast,        ///< source player cast; detail: TechniqueId
    dodge,       ///< source player began a dodge
    downed,      ///< source put the target player down
    revived,     ///< source player revived the target player
    woke,        ///< the target player was put home, and lost a haul of amount
    wipe,        ///< the last player standing went down
    chipped,     ///< source player struck a node that still stands; detail: its index
    harvested,   ///< source player finished a node for amount; detail: its index
    box_broken,  ///< source player broke a box; detail: its index
    picked_up,   ///< the target player took a drop of amount; detail: DropKind
    banked,      ///< the target player banked amount; detail: Seat
    room_shut,   ///< detail: the room's index
    wave,        ///< amount enemies appeared; detail: the room's index
    room_opened, ///< amount: 1 if it was cleared; detail: the room's index
    departing,   ///< the land leaves in amount ticks
    docked,      ///< a new land docked; amount: the cycle
    deflected,   ///< the target enemy was spared amount of source's damage; detail: Reason
    triggered,   ///< a trigger of the source enemy fired; detail: its number
    overlay_on,  ///< source put an overlay on the target enemy; detail: its number
    overlay_off, ///< an overlay came off the target enemy; detail: its number
    blocked,     ///< the target enemy's overlays stopped the whole of source's hit of amount; detail: Element
    pinged,      ///< source player marked the place
    bought,      ///< source player's proposal went through for amount; detail: PurchaseId
    rewarded,    ///< the target player banked amount for fighting source, a boss; detail: Seat
    surge,       ///< amount enemies of a horde appeared
    flared,      ///< source player's gear covered a shape; amount: see flare.hpp; detail: TechniqueId
    lingered,    ///< likewise, for one pulse of something that stays on the ground
    chained,     ///< likewise, for one jump of a chain
    refused,     ///< source player's press of cast came to nothing; detail: the technique chosen
};
constexpr auto names_of(EventType /*tag*/) {
    return core::names("telegraph", "attack", "hit", "dodged", "damaged", "suffered", "healed", "status",
                       "fumbled", "interrupted", "died", "aggro", "leash_reset", "impact", "strike", "cast",
                       "dodge", "downed", "revived", "woke", "wipe", "chipped", "harvested", "box_broken",
                       "picked_up", "banked", "room_shut", "wave", "room_opened", "departing", "docked",
                       "deflected", "triggered", "overlay_on", "overlay_off", "blocked", "pinged", "bought",
                       "rewarded", "surge", "flared", "lingered", "chained", "refused");
}

/// Something that happened on one tick. Events are for flashes, sounds and counting: nothing that lasts
/// is known only from an event.
struct Event {
    EventType type{};
    ActorId source{};
    ActorId target{};
    Vec2 at;
    std::int32_t amount = 0;
    std::uint16_t detail = 0;

    bool operator==(const Event&) const = default;
};

template <typename Value>
constexpr std::uint16_t detail_of(Value value) {
    return static_cast<std::uint16_t>(value);
}

} // namespace skerry::world
