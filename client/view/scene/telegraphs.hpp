#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"
#include "client/view/scene/footprint.hpp"

namespace skerry::view {

/// Returns how much of a telegraph's warning time has passed at that tick, from 0 to 1.
float telegraph_progress(const replica::Telegraph& telegraph, double tick);

/// The telegraphs on screen, each as its true hit shape, cut by walls as it is in combat. Danger, and nothing
/// else in the world, has a bright edge in a black casing. What cannot be interrupted has stripes and teeth.
class Telegraphs {
public:
    void update(const link::View& view, const Camera& camera);
    /// Heals, friends' areas and the like, which are faint and lie under everything else.
    void draw_harmless(const Pen& pen, double tick) const;
    /// The insides, which fill as time runs out.
    void draw_fills(const Pen& pen, double tick) const;
    /// The edges of one kind, which are drawn after bodies and effects, so that none can hide them.
    void draw_edges(const Pen& pen, double tick, bool interruptible) const;
    /// Draws once more what a body at that place would hide of the next interruptible attack to hit it: its
    /// edge, and the front of its filling.
    void draw_over_body(const Pen& pen, double tick, Vec2 at, Length half_size) const;

private:
    struct Shown {
        replica::Telegraph telegraph;
        Footprint footprint;
        bool by_player = false;
        std::vector<world::Shape> joined; ///< The others that it may run into, and is one danger with.
    };

    std::vector<world::Shape> shapes_joining(std::size_t index, double tick) const;
    void draw_edge(const Pen& pen, const Shown& shown, double tick) const;

    std::shared_ptr<const world::TileMap> map_;
    float thinnest_edge_ = 0;         ///< In u.
    std::vector<Shown> shown_;        ///< By id. A footprint is kept for as long as its shape stays the same.
    std::vector<std::size_t> danger_; ///< Indexes of the harmful ones, with the most urgent last.
};

} // namespace skerry::view
