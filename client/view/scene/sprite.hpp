#pragma once

#include "client/view/draw/pen.hpp"
#include "client/view/scene/flipbook.hpp"
#include "shared/world/catalogue.hpp"

#include <map>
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
    /// As `clip_played`, but the same all through a tick, so that a body that is held still keeps to one
    /// frame.
    float clip_stepped = 1;
};

/// A model from the catalogue, with its parts scaled and triangulated ready for drawing.
class Sprite {
public:
    /// With a flipbook, which must be of the model's sheet, that is drawn in place of the look.
    explicit Sprite(const world::Model& model, std::shared_ptr<const Flipbook> flipbook = nullptr);

    /// The pen must be in u, with its origin at the body's centre.
    void draw(const Pen& pen, const Pose& pose, Tint tint = {}) const;
    /// Draws a walking body far more cheaply, for a crowd: with less detail, and from frames that are kept.
    void draw_coarse(const Pen& pen, const Pose& pose, Tint tint = {}) const;
    /// These concern the parts that are shown only in certain clips, such as a disguised enemy's giveaway.
    bool has_parts_for(world::ClipId clip) const;
    void draw_parts_for(const Pen& pen, const Pose& pose) const;
    /// Returns the radius of a circle that holds every part at rest.
    float radius() const { return radius_; }
    /// Returns how far from the body's centre anything of it may be seen.
    float reach() const;
    /// Returns how far up the screen a picture stands at rest, or 0 for a look, which lies flat.
    float stature() const;
    /// Returns the colour of the largest part.
    Colour colour() const { return colour_; }
    /// Returns a box that holds the body at rest, when it faces +x.
    Box bounds() const { return bounds_; }

private:
    /// One part of the model, in u and relative to its pivot.
    struct Piece {
        world::Part part;
        Point pivot;
        Point radii;
        float width = 0;
        std::vector<Point> points;
        std::vector<Point> triangles;
        float area = 0;
    };
    static constexpr std::size_t coarse_frames = 8;
    using CoarseCycle = std::array<Mesh, coarse_frames>;

    const CoarseCycle& coarse_cycle(world::ClipId clip) const;
    static void draw_coarse_piece(const Pen& pen, const Piece& piece);
    void draw_frame(const Pen& pen, const Pose& pose, Tint tint) const;
    static void draw_posed(const Pen& pen, const Piece& piece, const Pose& pose, Tint tint);
    static void draw_piece(const Pen& pen, const Piece& piece, Colour colour, Point light);

    std::vector<Piece> pieces_;
    float radius_ = 0;
    Colour colour_ = paint::paper;
    Box bounds_;
    std::vector<world::ClipId> special_clips_;                   ///< Those that show or hide a part.
    mutable std::map<world::ClipId, CoarseCycle> coarse_cycles_; ///< Each is made when it is first drawn.
    std::shared_ptr<const Flipbook> flipbook_;
    world::SheetUse use_;
    float u_per_pixel_ = 0;
};

/// One for each of the catalogue's models.
std::vector<Sprite> sprites_of(const world::Catalogue& catalogue);

} // namespace skerry::view
