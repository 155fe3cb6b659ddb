#pragma once

#include "shared/core/exit_status.hpp"
#include "shared/replica/messages.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// All that a player sees. The window draws it and a bot decides from it; neither knows anything else.

namespace skerry::link {

/// Since any moment that the caller likes. It never goes backwards.
using Time = std::chrono::duration<double>;

constexpr double ticks_in(Time time) {
    return time.count() * core::ticks_per_second;
}

/// The real time, for callers that have no clock of their own.
inline Time steady_now() {
    return net::Clock::now().time_since_epoch();
}

enum class Status : std::uint8_t {
    connecting,
    loading, ///< Has a seat, and waits for the catalogue and the first snapshot.
    playing,
    reconnecting, ///< The picture stands still meanwhile.
    ended,        ///< For good: `error` says why.
};
constexpr auto names_of(Status /*tag*/) {
    return core::names("connecting", "loading", "playing", "reconnecting", "ended");
}

struct Enemy {
    replica::EnemyNet net;
    Vec2 at;
    Length height = 0;
    Angle facing;
    Vec2 velocity;          ///< Per tick.
    std::uint16_t slot = 0; ///< Its own for life.
};

/// `motion.at` and `motion.facing` are where to draw it.
struct Player : replica::Player {
    Vec2 velocity; ///< Per tick.
};

struct Figures {
    Time round_trip{};
    Time delay{};    ///< How far the view trails the pages as they arrive.
    Ticks view_lag;  ///< From a tick being shown to the server acting on the answer.
    double loss = 0; ///< The share of recent pages that never arrived.
    double pace = 1; ///< The server's speed: below 1 when it is overloaded.
    double bytes_in_per_second = 0;
    double bytes_out_per_second = 0;
    std::uint64_t snapshots = 0;    ///< Ticks heard of.
    std::uint64_t bad_messages = 0; ///< Those that failed verification.
};

struct View {
    Status status{};
    std::string error;                         ///< Why it is reconnecting or has ended.
    int exit_status = core::exit_status::fine; ///< What a program that stops now should exit with.
    std::optional<Seat> seat;
    std::int32_t resumes = 0; ///< How often the server has given back a held seat.

    /// Null until the first picture, and never again. A new docking or a reload brings a new one, together
    /// with its state: every index below is in range of this catalogue.
    std::shared_ptr<const world::Catalogue> catalogue;
    /// The catalogue's map with the gates as they are. The pointer changes whenever the map does.
    std::shared_ptr<const world::TileMap> map;

    /// The moment shown, in ticks. One's own character is ahead of it: predicted, with its newest health.
    double tick = 0;
    replica::Docking docking;
    std::vector<Player> players; ///< By seat.
    std::vector<Enemy> enemies;
    std::vector<replica::Telegraph> telegraphs; ///< By id. A shape that moves is interpolated.
    std::vector<replica::Projectile> projectiles;
    std::vector<replica::Drop> drops;
    std::vector<std::uint8_t> prop_hits_left; ///< For each of the catalogue's props; 0 when it is gone.
    std::vector<replica::RoomState> rooms;

    /// Those whose tick the view reached in this update.
    std::vector<world::Event> events;
    /// What one's own character began in this update. The server's event for it comes a round trip later.
    world::Began began;

    std::vector<replica::Member> roster;
    std::vector<replica::Chat> chat; ///< The latest lines, oldest first.
    std::uint64_t chat_count = 0;    ///< Of all lines so far.
    std::optional<replica::Inspection> inspection;
    Figures figures;

    /// The whole tick on screen, which is what an input names.
    Ticks whole_tick() const { return {static_cast<std::int32_t>(tick)}; }
    /// Each of these is null if there is no such one in the world.
    const Player* me() const;
    const Player* player(ActorId id) const;
    const Enemy* enemy(ActorId id) const;
    const world::ArchetypeEntry& archetype(const Enemy& enemy) const {
        return catalogue->archetypes[index_of(enemy.net.archetype)];
    }
};

/// Makes the view show exactly this state, with nothing in motion.
void show(View& view, const std::shared_ptr<const world::Catalogue>& catalogue, const replica::State& state);

} // namespace skerry::link
