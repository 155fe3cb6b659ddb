#pragma once

#include "server/enemy/combat/combatant.hpp"
#include "server/sim/gear/state.hpp"
#include "server/sim/tick_input.hpp"
#include "shared/core/random.hpp"
#include "shared/world/catalogue.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace skerry::sim {

// The game is built on the enemy library, and uses its terms throughout.
using namespace enemy;

/// A swing at a node. It lands whatever happens to the player meanwhile.
struct Harvest {
    std::uint16_t node = 0;
    Ticks lands;
};
SKERRY_FIELDS(Harvest, node, lands)

/// A seat's character.
struct Player {
    Seat seat{};
    ActorId id{};
    bool present = true; ///< False while it is kept for a player who has dropped out.
    bool invulnerable = false;
    bool bodiless = false;

    world::PlayerMotion motion;
    combat::Vitals vitals;
    Random luck;
    Ticks knocked_down_until;
    Ticks floored_since;
    Ticks wakes_at;    ///< While down.
    Ticks revived_for; ///< While down.

    Ticks view_tick;                ///< The last tick whose hazards it has faced.
    Range<Ticks> dodges{{0}, {-1}}; ///< The view ticks that its latest dodge covers.
    Ticks may_cast_at;
    std::array<Ticks, world::max_player_techniques> technique_ready_at{};
    gear::PurchaseSet loadout;
    gear::Hand hand;

    std::optional<Harvest> harvest;
    std::int32_t haul = 0;
    bool ready = false;

    bool down() const { return vitals.hp == 0; }
    bool standing() const { return present && !down(); }
};
SKERRY_FIELDS(Player, seat, id, present, invulnerable, bodiless, motion, vitals, luck, knocked_down_until,
              floored_since, wakes_at, revived_for, view_tick, dodges, may_cast_at, technique_ready_at,
              loadout, hand, harvest, haul, ready)

/// Where one input left a player, and what it set off. Combat judges it later in the tick.
struct Moment {
    Seat seat{};
    world::Input input;
    Vec2 at;
    world::Began began;
    bool dodging = false;
};

/// A strike that met no enemy, and so may hit a node or a box.
struct Swing {
    Seat seat{};
    world::Shape shape;
};

struct World;

/// The character of a seat, present or kept; null if it has none.
Player* find_player(World& world, Seat seat);
Player* find_player(World& world, ActorId id);

/// What it will be able to do on the given tick.
world::Ability ability_of(const World& world, const Player& player, Ticks tick);
world::Stance stance_of(const World& world, const Player& player);

/// Moves it onto open ground, if it is not there already; and out of enemies, if `gap` is given.
void find_footing(const World& world, Player& player, std::optional<Length> gap);

void join(World& world, const Join& command);
void leave(World& world, const Leave& command);

/// Stands it up at home, in full health and without its haul.
void put_home(World& world, Player& player);

/// Walks each player by their inputs, and leaves the moments for combat to judge.
void move_players(World& world, std::span<const SeatInput> inputs);

combat::PlayerCombatant combatant_of(const World& world, const Player& player);
/// The players who are present, as combat knows them. The list lasts until the next call.
std::span<const combat::PlayerCombatant> combatants(World& world);

void wear_player_statuses(World& world);

/// Lands the commanded hits, judges this tick's inputs in order, and brings forward whoever lags too far.
void judge_players(World& world);

/// Reviving, waking, and healing at home.
void tend_players(World& world);

/// Cuts short the wait of those who are down, if nobody is left to revive them.
void hasten_waking(World& world);

} // namespace skerry::sim
