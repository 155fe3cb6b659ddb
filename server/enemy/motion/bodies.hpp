#pragma once

#include "server/enemy/motion/grid.hpp"
#include "shared/core/fields.hpp"
#include "shared/world/body.hpp"

#include <cstdint>
#include <vector>

namespace skerry::enemy::motion {

enum class Solidity : std::uint8_t {
    solid,
    charging, ///< Passes through players.
    leaping,  ///< Passes over every body.
    corpse,
};

enum class Drive : std::uint8_t {
    pinned, ///< Stays put, even in an overlap.
    walk,   ///< Keeps apart from others, slides round them, and works its way out of overlaps.
    attack, ///< Keeps to the line that its telegraph showed, stopping where it is blocked.
};

/// What a body means to do this tick.
struct Intent {
    Vec2 step;
    Length height = 0; ///< The height to make for.
    Drive drive = Drive::pinned;
};

/// The result of a body's latest move.
struct Outcome {
    Vec2 wanted;
    Vec2 moved;
    ActorId first_body{};  ///< Before any sidestep.
    ActorId first_enemy{}; ///< Likewise.
    bool terrain = false;

    /// Whether it got less than a third of the way that it meant to go.
    bool thwarted() const { return dot(moved, wanted) * 3 < dot(wanted, wanted); }
};
SKERRY_FIELDS(Outcome, wanted, moved, first_body, first_enemy, terrain)

/// Which way a body is sliding round an enemy that blocks it.
struct Slide {
    ActorId blocker{};
    world::Axis blocked{};
    std::int8_t side = 0;
};
SKERRY_FIELDS(Slide, blocker, blocked, side)

/// The enemies' bodies, as one array for each field.
struct Bodies {
    std::vector<ActorId> id;
    std::vector<Vec2> at;
    std::vector<Length> half_size;
    std::vector<Length> height;
    std::vector<std::uint8_t> flying; ///< It crosses water. A leap leaves the ground, but is no flight.
    std::vector<Solidity> solidity;
    std::vector<Slide> slide;
    std::vector<Outcome> outcome;
    /// This is above 0 while a body overlaps another, or lately did. It is lower for bodies further from the
    /// overlap, so that a heap unpacks from the outside.
    std::vector<std::uint8_t> unsettled;
    Grid grid;

    Index size() const { return static_cast<Index>(id.size()); }
    bool blocks_enemies(Index i) const { return solidity[i] <= Solidity::charging; }
    world::Body body(Index i) const { return {at[i], half_size[i], id[i]}; }

    world::Barriers barriers(Index i) const {
        return flying[i] != 0 ? world::blocks_flyer : world::blocks_walker;
    }

    template <typename Visit>
    void for_each_field(Visit visit) {
        visit(id);
        visit(at);
        visit(half_size);
        visit(height);
        visit(flying);
        visit(solidity);
        visit(slide);
        visit(outcome);
        visit(unsettled);
    }

    /// Adds a solid body, and unsettles it and whatever it overlaps.
    Index add(const world::Body& body, Length start_height);
    /// Follow it with `note_overlaps`, unless the body has been kept clear of the others.
    void place(Index i, Vec2 to) {
        at[i] = to;
        grid.move(i, to, half_size[i]);
    }
    void set_solidity(Index i, Solidity to) { solidity[i] = to; }
    /// Unsettles a body and whatever it overlaps, if anything.
    void note_overlaps(Index i);
    /// Call after the fields have been reordered.
    void rebuild_grid();
};

/// This is the level of a body that is in an overlap.
constexpr std::uint8_t most_unsettled = 60;

} // namespace skerry::enemy::motion
