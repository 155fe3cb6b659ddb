#pragma once

#include "shared/replica/state.hpp"
#include "shared/world/board.hpp"
#include "shared/world/catalogue.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace skerry::replica {

/// An enemy as it is shown: its replicated fields, and its interpolated position.
struct ShownEnemy {
    EnemyNet net;
    Vec2 at;
    Length height = 0;
    Angle facing;
    Vec2 velocity;          ///< The distance moved in a tick.
    std::uint32_t slot = 0; ///< Its slot in snapshots, which it keeps for life.
    Ticks age;              ///< How long before the tick shown its last update was.
};

/// A player as they are shown: `motion.at` and `motion.facing` are interpolated or predicted.
struct ShownPlayer : Player {
    Vec2 velocity; ///< The distance moved in a tick.
};

/// The game's world as one player is shown it, whether by a connection, a capture or a simulation.
struct WorldView {
    std::optional<Seat> seat;

    /// Null only until the first snapshot is shown. A new docking or a reload replaces the catalogue and the
    /// state together, so every index below is valid for this catalogue.
    std::shared_ptr<const world::Catalogue> catalogue;
    /// The catalogue's map, with the gates open or shut as they now are. A changed map is a new pointer.
    std::shared_ptr<const world::TileMap> map;

    /// The moment shown, in ticks. The local player is predicted ahead of it, with their newest health.
    double tick = 0;
    Docking docking;
    world::Board board;               ///< Of the catalogue's epoch, or else empty.
    std::vector<ShownPlayer> players; ///< Sorted by seat.
    /// Sorted by slot. Of a horde, this may list only the part that is being looked at, and every boss.
    std::vector<ShownEnemy> enemies;
    std::size_t enemies_left_out = 0;
    std::vector<Telegraph> telegraphs; ///< Sorted by id. Moving shapes are interpolated.
    std::vector<Projectile> projectiles;
    std::vector<Drop> drops;
    std::vector<std::uint8_t> prop_hits_left; ///< For each of the catalogue's props; 0 when it is gone.
    std::vector<RoomState> rooms;

    /// The events of the ticks that the view reached in this update.
    std::vector<world::Event> events;

    /// Returns the whole tick on screen, which each input reports to the server.
    Ticks whole_tick() const { return {static_cast<std::int32_t>(tick)}; }
    std::size_t enemy_count() const { return enemies.size() + enemies_left_out; }
    /// Each of these returns null if the view does not list that actor.
    const ShownPlayer* me() const;
    const ShownPlayer* player(ActorId id) const;
    const ShownEnemy* enemy(ActorId id) const;
    /// Returns a player's rules with their loadout on, or the plain ones if the board does not list them.
    const world::PlayerRules& rules_of(Seat whose) const;
    /// Returns the form that one of the players' techniques takes for that player.
    const world::TechniqueEntry& technique_of(Seat whose, std::size_t index) const;
    const world::ArchetypeEntry& archetype(const ShownEnemy& enemy) const {
        return catalogue->archetypes[index_of(enemy.net.archetype)];
    }
};

/// Makes the view show exactly this state, with no interpolation and no velocities. The first leaves the
/// view's enemies as they are.
void show_all_but_enemies(WorldView& view, const std::shared_ptr<const world::Catalogue>& catalogue,
                          const State& state);
void show(WorldView& view, const std::shared_ptr<const world::Catalogue>& catalogue, const State& state);

} // namespace skerry::replica
