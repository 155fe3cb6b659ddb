#pragma once

#include "client/view/scene/stage.hpp"

namespace skerry::view {

/// The world as one view shows it. It draws from the catalogue and knows no enemy.
class Scene {
public:
    /// Call once for each view, which must have a catalogue. `seconds` have passed since the last. With no
    /// `focus` the camera is on the view's own character.
    void update(const link::View& view, Point window_pixels, float zoom, float seconds,
                std::optional<Point> focus = {});
    /// Clears the canvas first.
    void draw(Canvas& canvas, const link::View& view) const;

    const Camera& camera() const { return camera_; }
    const Effects& effects() const { return effects_; }

private:
    std::shared_ptr<const world::Catalogue> catalogue_;
    std::vector<Look> looks_;
    Effects effects_;
    Point focus_;
    Point size_;
    Camera camera_;
};

} // namespace skerry::view
