#pragma once

#include "server/enemy/defs/overlay.hpp"
#include "shared/world/board.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace skerry::content {
struct Content;
}

namespace skerry::sim {

/// Brings a seat's character into the world: the one that it left, or else a new one at home.
struct Join {
    Seat seat{};
    std::optional<Vec2> at; ///< Where a new character starts instead.
    bool invulnerable = false;
    bool bodiless = false; ///< Neither blocks enemies nor is blocked by them.
    // A new character takes these from its player, whom the simulation does not know.
    std::vector<std::string> loadout; ///< The ids of purchases.
    world::Score score;               ///< So far in this docking.
};

/// Takes a seat's character out of the world.
struct Leave {
    Seat seat{};
    /// A kept character has its place, health and haul when the seat next joins. Otherwise they are forfeit.
    bool keep = false;
};

/// Places an enemy on the nearest spot where the terrain has room for it.
struct Spawn {
    world::Archetype enemy{};
    Vec2 at;
    Angle facing;
    skerry::enemy::defs::OverlaySet overlays;
};

/// A hit by a player, which goes through combat like any other.
struct Damage {
    ActorId enemy{};
    Seat by{};
    std::int32_t amount = 0;
    world::Element element{};
    std::int32_t level = 0;
    std::optional<world::Status> inflicts;
};

/// Replaces the content and derives the land's enemies afresh. A changed map waits for the next docking.
struct Reload {
    std::shared_ptr<const content::Content> content;
};

/// Ends the docking now.
struct Depart {};

/// A player's request. One that is refused leaves a notice that says why.
struct Ask {
    Seat seat{};
    world::Request request;
};

/// Says how much of the bank is kept for friends who are away, until it is said again.
struct KeepBack {
    std::int64_t amount = 0;
};

using Command = std::variant<Join, Leave, Spawn, Damage, Reload, Depart, Ask, KeepBack>;

struct SeatInput {
    Seat seat{};
    world::Input input;
};

/// All that reaches the simulation on one tick. A command that names nothing in the world does nothing.
struct TickInput {
    std::vector<Command> commands;
    /// Applied in order. A seat with none stands still, and one with several catches up: holding a seat
    /// to one a tick on average is the host's job.
    std::vector<SeatInput> inputs;
};

/// The view tick of a player who has no lag.
constexpr Ticks no_lag{INT32_MAX};

} // namespace skerry::sim
