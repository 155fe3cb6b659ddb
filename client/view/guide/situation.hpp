#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/geometry.hpp"

// Questions about the player's situation, which prompts and panels ask of a view that has a catalogue.

namespace skerry::view::guide {

/// An older server sends no board, and a new land's may come a frame after its catalogue.
inline bool has_board(const link::View& view) {
    return !view.board.seats.empty();
}
/// Returns null without a board or a seat.
const world::SeatEntry* my_entry(const link::View& view);
/// Returns null if nobody in that seat is in the world.
const link::Player* player_in(const link::View& view, Seat seat);
/// Returns how many others have a seat.
std::size_t friends_in(const link::View& view);

bool is_home(const link::View& view);
bool is_down(const link::View& view);
double seconds_until(const link::View& view, Ticks tick);

// These measure from the player, and return nothing if there is no player.

/// Returns the nearest living enemy within `range` u that shows itself, and is in a fight if `roused`.
const link::Enemy* nearest_enemy(const link::View& view, float range, bool roused);
/// Returns the place of the nearest living enemy that is no mere wildlife, however far off.
std::optional<Point> nearest_guard(const link::View& view);
/// Returns the place of the nearest crystal that still stands, in that band or a deeper one.
std::optional<Point> nearest_node(const link::View& view, world::Band from = world::Band::shore);
std::optional<Point> nearest_home_tile(const link::View& view);
/// Returns the index of the building whose shop the player is near enough to open.
std::optional<std::size_t> building_in_reach(const link::View& view);

/// Tells whether the player is in a fight, which no panel may cover.
class Danger {
public:
    void update(const link::View& view, float seconds);

    bool fighting() const { return fight_left_ > 0; }
    /// Whether an attack on the player began or landed in the last update.
    bool just_attacked() const { return just_attacked_; }
    /// Whether an attack has been aimed at the player in the last few seconds.
    bool under_attack() const { return attack_left_ > 0; }

private:
    float fight_left_ = 0; ///< In seconds, as is the next.
    float attack_left_ = 0;
    bool just_attacked_ = false;
};

} // namespace skerry::view::guide
