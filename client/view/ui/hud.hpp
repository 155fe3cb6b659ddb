#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"
#include "client/view/input/controls.hpp"
#include "client/view/scene/effects.hpp"

namespace skerry::view {

/// Draws the whole map, with a dot for each living enemy. Only terrain is cached, so no dot can go stale.
class Minimap {
public:
    /// Fits the map into the top right corner of `room`, and returns the area that it used.
    Box draw(const Pen& pen, Box room, const link::View& view);

private:
    struct Strip {
        Box tiles;
        world::Tile tile{};
    };

    void rebuild_strips();

    std::shared_ptr<const world::TileMap> map_;
    std::vector<Strip> strips_;
};

/// Returns the pixels in one "panel unit". Panels are laid out for 1280 by 720, and scale with the window.
float panel_scale(Point window_pixels);

/// Draws what is always on screen during play: the party, abilities, haul, timer, minimap and warnings.
class Hud {
public:
    /// A replay passes no `controls`, which leaves out keys and advice, and keeps the bottom `reserved` panel
    /// units clear for its timeline.
    void draw(Canvas& canvas, const link::View& view, const Effects& effects, const Controls* controls,
              float reserved = 0);

private:
    Minimap minimap_;
};

} // namespace skerry::view
