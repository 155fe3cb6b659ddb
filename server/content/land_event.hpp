#pragma once

#include "server/enemy/defs/definitions.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// A land's twist is made of events. Each has a cue, and then telegraphs an attack, sends enemies, or both.

namespace skerry::content {

/// An event that sends at least this many enemies is a horde.
constexpr std::int32_t smallest_horde = 100;

enum class LandCue : std::uint8_t { time, enter, harvest, end };
constexpr auto names_of(LandCue /*tag*/) {
    return core::names("time", "enter", "harvest", "end");
}

/// Where an event happens if it lists no places.
enum class LandAim : std::uint8_t { cue, player, players };
constexpr auto names_of(LandAim /*tag*/) {
    return core::names("cue", "player", "players");
}

struct GuardMember {
    world::Archetype enemy{};
    Range<std::int32_t> count{1, 1};
};

struct LandEvent {
    std::string name;
    std::string objective;
    std::optional<Ticks> objective_lasts; ///< Absent: until the event ends.

    LandCue on{};
    /// With a radius, only the players and the nodes within it count.
    std::optional<Vec2> at;
    std::optional<Length> radius;
    bool outside = false; ///< Those beyond the radius count instead.
    Ticks after;
    std::optional<Ticks> every;
    Range<world::Band> bands{world::Band::shore, world::Band::deep};
    // These three are indexes into the land's events.
    std::optional<std::size_t> of;
    std::optional<std::size_t> during;
    std::optional<std::size_t> until;
    std::int32_t times = INT32_MAX;

    Ticks delay;
    bool hold = false; ///< The delay runs only while a player is within the radius.

    LandAim aim{};
    std::vector<Vec2> places;
    Range<Length> distance{0, 0};
    std::optional<Angle> facing;

    /// An enemy that is never spawned, and whose one attack and `attack` stat are the event's.
    std::shared_ptr<const enemy::defs::Enemy> attacker;
    std::int32_t strikes = 1;
    std::vector<GuardMember> enemies;
    std::vector<enemy::defs::DropChance> drops;

    std::int32_t most_enemies() const {
        std::int32_t total = 0;
        for (const GuardMember& member : enemies) {
            total += member.count.max;
        }
        return total;
    }
    bool is_horde() const { return most_enemies() >= smallest_horde; }
};

} // namespace skerry::content
