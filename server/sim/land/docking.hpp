#pragma once

#include "server/content/content.hpp"
#include "server/sim/campaign/draw.hpp"
#include "server/sim/land/twists.hpp"
#include "server/sim/players.hpp"
#include "shared/core/random.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skerry::sim::land {

struct Drop {
    std::uint32_t id = 0;
    world::DropKind kind{};
    Vec2 at;
    std::int32_t amount = 0;
};
SKERRY_FIELDS(Drop, id, kind, at, amount)

struct RoomProgress {
    bool shut = false;
    bool cleared = false;
    std::int32_t waves_sent = 0;
    std::optional<Ticks> next_wave;
    Ticks knocked_for; ///< How long somebody has been standing outside a shut gate.
};
SKERRY_FIELDS(RoomProgress, shut, cleared, waves_sent, next_wave, knocked_for)

/// What each seat has banked.
using Shares = std::array<std::int32_t, core::max_seats>;

/// The state of the land that is docked, and the progress that carries over to the next one.
struct Docking {
    std::uint64_t seed = 0;
    std::uint32_t cycle = 0;
    world::Difficulty difficulty{};
    std::string only_land;
    std::int64_t bank = 0;
    std::optional<Shares> last_shares;

    std::shared_ptr<const content::Land> land; ///< Its indexes are those of the world's content.
    std::uint64_t variation = 0;
    Random random;
    Ticks docked_at;
    bool dismissed = false; ///< A command has ended it.
    Shares shares{};
    std::vector<std::uint8_t> prop_hits_left;
    std::vector<RoomProgress> rooms;
    std::vector<EventProgress> twists; ///< For each of the land's events.
    std::vector<Drop> drops;
    std::uint32_t next_drop_id = 1;
    campaign::Draw draw;

    std::optional<Ticks> set_out;   ///< When someone first left home, which starts the clock.
    Ticks overtime;                 ///< What boss fights have added to its stay.
    std::optional<Ticks> leaves_at; ///< The end of the countdown, while everyone is ready.
};

/// Docks the land that the world's progress names, less the nodes at those places.
void dock(World& world, std::span<const Vec2> harvested);

/// Starts a new epoch, with the land's gates open and its enemies as they were when it docked.
void derive_enemies(World& world);

/// Swaps the content under the docked land, and derives its enemies afresh.
void reload(World& world, std::shared_ptr<const content::Content> content);

/// This moves on with each tick for which the clock stands still. It takes no account of the countdown.
std::optional<Ticks> departs_at(const World& world);

/// Runs the clock and the countdown, and gives whether the land leaves now.
bool keep_time(World& world);

/// Whether no node, room or boss's reward is left.
bool cleared(const World& world);

/// Drops, gates, waves, harvest, banking and departure.
void run(World& world);

/// Spawns the docked land's guards and placements, from its template and its variation seed alone.
void post_guards(World& world);

/// Rolls each line of the table, and leaves what comes up about that place.
void roll_drops(World& world, const std::vector<defs::DropChance>& table, Vec2 at);

/// Makes drops from this tick's death events.
void drop_loot(World& world);

/// Turns swings that met no enemy on boxes and nodes, and lands the swings at nodes that are due.
void harvest(World& world);

void pick_up_drops(World& world);

/// Adds to the bank, and to what the seat has brought.
void credit(World& world, Seat seat, std::int32_t amount);

/// Banks the haul of whoever is home.
void bank_hauls(World& world);

/// Shuts and opens gates, sends waves, and draws in friends who are shut out.
void run_rooms(World& world);

} // namespace skerry::sim::land
