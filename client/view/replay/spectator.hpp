#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/point.hpp"

namespace skerry::view {

/// Where a replay is looked at: a player, an enemy, or wherever the camera was left.
class Spectator {
public:
    /// Stays put while whoever it follows is not there.
    void update(const link::View& view);
    Point focus() const { return focus_.value_or(Point{}); }
    float zoom() const { return zoom_; }
    bool free() const { return free_; }
    /// "Free camera", or whom it follows.
    std::string label(const link::View& view) const;

    /// Follows that enemy, or with none the view's own seat.
    void follow(ActorId enemy = ActorId::none);
    /// Whose turn it is to be followed; absent if there is no player.
    std::optional<Seat> next_seat(const link::View& view) const;
    /// Frees the camera, and keeps it over the map.
    void pan(Point by, const world::TileMap& map);
    void zoom_by(float factor);

private:
    std::optional<Point> focus_;
    ActorId enemy_{};
    bool free_ = false;
    float zoom_ = 1;
};

} // namespace skerry::view
