#pragma once

#include "client/link/focus.hpp"
#include "shared/core/program.hpp"
#include "shared/replica/messages/messages.hpp"
#include "shared/replica/world_view.hpp"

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

using Enemy = replica::ShownEnemy;
using Player = replica::ShownPlayer;
using replica::show;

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
struct View : replica::WorldView {
    Status status{};
    std::string error;                         ///< Why the link is reconnecting or has ended.
    int exit_status = core::exit_status::fine; ///< What a program that stops now should exit with.
    bool server_stopped = false;               ///< It has ended because the host stopped the server.
    std::int32_t resumes = 0;                  ///< How often the server has given back a held seat.

    /// The actions that the local player began in this update. The server's events come a round trip later.
    world::Began began;

    /// Whoever looks at the view sets this. Without it, every enemy is listed however many there are.
    std::optional<Focus> focus;
    EnemyChart chart;              ///< It is empty unless the focus asks for it, and there is a horde.
    std::vector<Arrival> arrivals; ///< The enemies that became known in this update, listed or not.

    std::vector<replica::Member> roster;
    std::vector<replica::Chat> chat; ///< The latest lines, oldest first.
    std::uint64_t chat_count = 0;    ///< How many lines there have ever been.
    std::optional<replica::Inspection> inspection;
    NetStats net_stats;

    std::string player_name(Seat whose) const;
};

/// Returns this frame's events for effects and sounds. The local player's strikes and dodges are taken from
/// the prediction, so that they show at once and not a round trip later.
std::vector<world::Event> frame_events(const View& view);

} // namespace skerry::link
