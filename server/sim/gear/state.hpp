#pragma once

#include "server/content/gear.hpp"
#include "server/enemy/actors.hpp"
#include "shared/world/catalogue.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace skerry::sim::gear {

using content::PurchaseId;
using content::PurchaseSet;

/// One of a purchase's powers.
struct PowerId {
    PurchaseId purchase = 0;
    std::uint8_t index = 0;
};
SKERRY_FIELDS(PowerId, purchase, index)

/// What a player's loadout and the party's works make of them. It is derived, and so never hashed.
struct Kit {
    // These two are what it was derived from.
    PurchaseSet owned;
    PurchaseSet loadout;

    world::PlayerRules rules;
    Length strike_shove = 0;
    Ratio damage;
    Length pick_up_range = 0;
    std::int32_t harvest = 1; ///< How many hits a swing at a node counts as.
    std::array<std::optional<PurchaseId>, world::max_player_techniques> forms;
    std::vector<PowerId> powers;
};

/// How near a power is to going off.
struct Charge {
    std::int32_t occasions = 0;
    Ticks ready_at;
};
SKERRY_FIELDS(Charge, occasions, ready_at)

/// A player's part in the state of gear. None of it outlasts the land's enemies.
struct Hand {
    std::vector<Charge> charges; ///< For each of the kit's powers.
    /// For each technique, when a cast that is waiting its turn was pressed.
    std::array<std::optional<Ticks>, world::max_player_techniques> casts;
    world::TechniqueId held = world::TechniqueId::none; ///< What the latest input cast.
};
SKERRY_FIELDS(Hand, charges, casts, held)

/// A power that has been set off, and has a pulse to come.
struct Pulse {
    PowerId power;
    ActorId owner{};
    Vec2 at;
    Angle facing;
    bool from_home = false;
    Ticks due;
    std::int32_t number = 0; ///< From 0.
};
SKERRY_FIELDS(Pulse, power, owner, at, facing, from_home, due, number)

/// These two bound the work of a tick, however many enemies die in it. Past the first, a power is lost. Past
/// the second, it waits.
constexpr std::size_t max_pulses = 512;
constexpr std::size_t max_pulses_a_tick = 48;

struct State {
    std::array<Kit, core::max_seats> kits;
    std::vector<Pulse> pulses;         ///< In the order in which they were set off.
    std::vector<enemy::Index> victims; ///< Working storage.
};

} // namespace skerry::sim::gear
