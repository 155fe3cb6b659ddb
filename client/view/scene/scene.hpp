#pragma once

#include "client/view/scene/draw_context.hpp"
#include "client/view/scene/terrain.hpp"

namespace skerry::view {

struct Settings;
Feel feel_of(const Settings& settings);

/// Returns the focus that takes in all that is seen or heard through a camera that follows the local player.
link::Focus focus_for(Point window_pixels, float zoom);

/// Draws the world of a View. All appearances come from the catalogue, so no code here names an enemy.
class Scene {
public:
    void set_feel(Feel feel) { effects_.set_feel(feel); }
    /// Call this once for each view, which must have a catalogue. `seconds` is the time since the last call.
    /// Without a `focus`, the camera follows the view's own character.
    void update(const link::View& view, Point window_pixels, float zoom, float seconds,
                std::optional<Point> focus = {});
    /// Clears the canvas, and then draws the world.
    void draw(Canvas& canvas, const link::View& view) const;

    /// This camera never shakes, so that a hit does not spoil the player's aim.
    const Camera& camera() const { return camera_; }
    const Effects& effects() const { return effects_; }

private:
    std::shared_ptr<const world::Catalogue> catalogue_;
    std::vector<Sprite> sprites_;
    Effects effects_;
    Telegraphs telegraphs_;
    mutable SwellCache swells_;
    Point focus_;
    Point size_;
    Camera camera_;
    Camera shaken_;
};

} // namespace skerry::view
