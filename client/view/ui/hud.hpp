#pragma once

#include "client/view/input/controls.hpp"
#include "client/view/scene/effects.hpp"
#include "client/view/ui/minimap.hpp"

namespace skerry::view {

/// Panels are laid out for 1280 by 720, and this is their size in a window of any other.
float panel_scale(Point window_pixels);

/// What is always on screen during play: the party, abilities, haul, timer, minimap and warnings.
class Hud {
public:
    void draw(Canvas& canvas, const link::View& view, const Effects& effects, const Controls& controls);
    /// With no keys and no advice, and clear of the bottom `reserved` panel units.
    void draw_for_onlooker(Canvas& canvas, const link::View& view, const Effects& effects, float reserved);

private:
    void draw_all(Canvas& canvas, const link::View& view, const Effects& effects, const Controls* controls,
                  float reserved);

    Minimap minimap_;
};

} // namespace skerry::view
