#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/geometry.hpp"

namespace skerry::view {

/// Decides where a replay's camera looks. The camera follows a player or an enemy, or is moved freely.
class Spectator {
public:
    /// Moves the focus to the followed actor. It stays where it is while that actor is not in the world.
    void update(const link::View& view);
    Point focus() const { return focus_.value_or(Point{}); }
    float zoom() const { return zoom_; }
    /// Returns the enemy that it follows or last followed, if any.
    ActorId enemy() const { return enemy_; }
    bool free() const { return free_; }
    /// Returns "Free camera", or says who is being followed.
    std::string label(const link::View& view) const;

    /// Follows that enemy, or by default the player whose view this is.
    void follow(ActorId enemy = ActorId::none);
    /// Returns the next player to follow, or nothing if there are no players.
    std::optional<Seat> next_seat(const link::View& view) const;
    /// Stops following and moves the camera, keeping it over the map.
    void pan(Point by, const world::TileMap& map);
    void zoom_by(float factor);

private:
    std::optional<Point> focus_;
    ActorId enemy_{};
    bool free_ = false;
    float zoom_ = 1;
};

} // namespace skerry::view
