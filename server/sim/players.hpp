#pragma once

#include "server/sim/combat/vitals.hpp"
#include "server/sim/tick_input.hpp"
#include "shared/core/random.hpp"
#include "shared/world/catalogue.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace skerry::sim {

/// A swing at a node, which finishes whatever befalls the player meanwhile.
struct Harvest {
    std::uint16_t node = 0;
    Ticks lands;
};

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
    Ticks wakes_at;    ///< While down.
    Ticks revived_for; ///< While down.

    Ticks view_tick;                ///< The last tick whose hazards it has faced.
    Range<Ticks> dodges{{0}, {-1}}; ///< The view ticks that its latest dodge covers.
    Ticks may_cast_at;
    std::array<Ticks, world::max_player_techniques> technique_ready_at{};

    std::optional<Harvest> harvest;
    std::int32_t haul = 0;
    bool ready = false;

    bool down() const { return vitals.hp == 0; }
    bool standing() const { return present && !down(); }
};

struct World;

/// The character of a seat, present or kept; null if it has none.
Player* find_player(World& world, Seat seat);
Player* find_player(World& world, ActorId id);

bool at_home(const World& world, Vec2 at);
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

/// Reviving, waking, and healing at home.
void tend_players(World& world);

} // namespace skerry::sim
