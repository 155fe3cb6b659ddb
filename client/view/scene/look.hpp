#pragma once

#include "client/view/draw/pen.hpp"

#include <vector>

namespace skerry::view {

/// What a body is doing, as far as its parts' motions care.
struct Pose {
    world::ClipId clip = world::ClipId::none;
    float clip_played = 1; ///< From 0 to 1.
    double seconds = 0;    ///< Any clock; giving each body its own keeps a pack out of step.
    float pace = 0;        ///< From 0, standing, to 1, walking.
    float blow = 0;        ///< Falls to -1 through a telegraph, and is 1 in the window.
    float facing = 0;
};

/// A colour laid over a whole body.
struct Tint {
    Colour colour;
    float strength = 0;
};

/// A model's parts, made ready to draw.
class Look {
public:
    explicit Look(const world::Model& model);

    /// The pen is in u, with its origin at the body's centre.
    void draw(const Pen& pen, const Pose& pose, Tint tint = {}) const;
    /// Whether any part is shown only in that clip, and those parts alone.
    bool has_parts_for(world::ClipId clip) const;
    void draw_parts_for(const Pen& pen, const Pose& pose) const;
    /// Of a circle that holds every part at rest.
    float radius() const { return radius_; }

private:
    /// A part in u, about its pivot.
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
