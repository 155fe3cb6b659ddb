#pragma once

#include "client/view/draw/pen.hpp"

#include <vector>

namespace skerry::view {

/// The animation state of a body, which drives the motions of its model's parts.
struct Pose {
    world::ClipId clip = world::ClipId::none;
    float clip_played = 1; ///< From 0 to 1.
    double seconds = 0;    ///< The animation clock. Offsetting it for each body keeps a pack out of step.
    float pace = 0;        ///< From 0 when standing to 1 when walking.
    float attack = 0;      ///< Falls from 0 to -1 during a telegraph, and is 1 while the attack can hit.
    float facing = 0;
};

/// A colour laid over a whole body.
struct Tint {
    Colour colour;
    float strength = 0;
};

/// A model from the catalogue, with its parts scaled and triangulated ready for drawing.
class Sprite {
public:
    explicit Sprite(const world::Model& model);

    /// The pen must be in u, with its origin at the body's centre.
    void draw(const Pen& pen, const Pose& pose, Tint tint = {}) const;
    /// These concern the parts that are shown only in certain clips, such as a disguised enemy's giveaway.
    bool has_parts_for(world::ClipId clip) const;
    void draw_parts_for(const Pen& pen, const Pose& pose) const;
    /// Returns the radius of a circle that holds every part at rest.
    float radius() const { return radius_; }

private:
    /// One part of the model, in u and relative to its pivot.
    struct Piece {
        world::Part part;
        Point pivot;
        Point radii;
        float width = 0;
        std::vector<Point> points;
        std::vector<Point> triangles;
    };

    static void draw_posed(const Pen& pen, const Piece& piece, const Pose& pose, Tint tint);
    static void draw_piece(const Pen& pen, const Piece& piece, Colour colour, Point light);

    std::vector<Piece> pieces_;
    float radius_ = 0;
};

} // namespace skerry::view
