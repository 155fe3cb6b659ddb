#pragma once

#include "shared/core/program.hpp"
#include "shared/replica/messages/messages.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace skerry::link {

/// Seconds since any moment that the caller chooses. It must never go backwards.
using Time = std::chrono::duration<double>;

constexpr double ticks_in(Time time) {
    return time.count() * core::ticks_per_second;
}

/// Returns the real time, for callers that have no clock of their own.
inline Time steady_now() {
    return Clock::now().time_since_epoch();
}

enum class Status : std::uint8_t {
    connecting,
    loading, ///< The client has a seat, and waits for the catalogue and the first snapshot.
    playing,
    reconnecting, ///< The view stands still meanwhile.
    ended,        ///< The game is over for this client, and View::error says why.
};
constexpr auto names_of(Status /*tag*/) {
    return core::names("connecting", "loading", "playing", "reconnecting", "ended");
}

/// An enemy as it is shown: its replicated fields, and its interpolated position.
struct Enemy {
    replica::EnemyNet net;
    Vec2 at;
    Length height = 0;
    Angle facing;
    Vec2 velocity;          ///< The distance moved in a tick.
    std::uint16_t slot = 0; ///< Its slot in snapshots, which it keeps for life.
};

/// A player as they are shown: `motion.at` and `motion.facing` are interpolated or predicted.
struct Player : replica::Player {
    Vec2 velocity; ///< The distance moved in a tick.
};

/// Measurements of the connection, for the network panel and the bot's report.
struct NetStats {
    Time round_trip{};
    Time delay{};    ///< How far the view trails the snapshot pages as they arrive.
    Ticks view_lag;  ///< From showing a tick until the server applies the input made in response.
    double loss = 0; ///< The share of recent pages that never arrived.
    double pace = 1; ///< The server's speed: below 1 when it is overloaded.
    double bytes_in_per_second = 0;
    double bytes_out_per_second = 0;
    std::uint64_t snapshots = 0;    ///< How many different ticks have been received.
    std::uint64_t bad_messages = 0; ///< How many messages failed verification.
};

/// Everything that a player can see. The window draws from it and a bot decides from it, and neither knows
/// anything else about the game.
struct View {
    Status status{};
    std::string error;                         ///< Why the link is reconnecting or has ended.
    int exit_status = core::exit_status::fine; ///< What a program that stops now should exit with.
    std::optional<Seat> seat;
    std::int32_t resumes = 0; ///< How often the server has given back a held seat.

    /// Null only until the first snapshot is shown. A new docking or a reload replaces the catalogue and the
    /// state together, so every index below is valid for this catalogue.
    std::shared_ptr<const world::Catalogue> catalogue;
    /// The catalogue's map, with the gates open or shut as they now are. A changed map is a new pointer.
    std::shared_ptr<const world::TileMap> map;

    /// The moment shown, in ticks. The local player is predicted ahead of it, with their newest health.
    double tick = 0;
    replica::Docking docking;
    std::vector<Player> players; ///< Sorted by seat.
    std::vector<Enemy> enemies;
    std::vector<replica::Telegraph> telegraphs; ///< Sorted by id. Moving shapes are interpolated.
    std::vector<replica::Projectile> projectiles;
    std::vector<replica::Drop> drops;
    std::vector<std::uint8_t> prop_hits_left; ///< For each of the catalogue's props; 0 when it is gone.
    std::vector<replica::RoomState> rooms;

    /// The events of the ticks that the view reached in this update.
    std::vector<world::Event> events;
    /// The actions that the local player began in this update. The server's events come a round trip later.
    world::Began began;

    std::vector<replica::Member> roster;
    std::vector<replica::Chat> chat; ///< The latest lines, oldest first.
    std::uint64_t chat_count = 0;    ///< How many lines there have ever been.
    std::optional<replica::Inspection> inspection;
    NetStats net_stats;

    /// Returns the whole tick on screen, which each input reports to the server.
    Ticks whole_tick() const { return {static_cast<std::int32_t>(tick)}; }
    /// Each of these returns null if that actor is not in the world.
    const Player* me() const;
    const Player* player(ActorId id) const;
    const Enemy* enemy(ActorId id) const;
    std::string player_name(Seat whose) const;
    const world::ArchetypeEntry& archetype(const Enemy& enemy) const {
        return catalogue->archetypes[index_of(enemy.net.archetype)];
    }
};

/// Makes the view show exactly this state, with no interpolation and no velocities.
void show(View& view, const std::shared_ptr<const world::Catalogue>& catalogue, const replica::State& state);

/// Returns this frame's events for effects and sounds. The local player's strikes and dodges are taken from
/// the prediction, so that they show at once and not a round trip later.
std::vector<world::Event> frame_events(const View& view);

} // namespace skerry::link
