#pragma once

#include "client/view/draw/scale.hpp"
#include "client/view/hud/abilities.hpp"
#include "client/view/hud/parts.hpp"
#include "client/view/ui/minimap.hpp"

namespace skerry::view {

/// Lays out and draws everything that lies over the world during play. What to say is decided in `guide/`,
/// and each part is drawn in `hud/`.
class Hud {
public:
    /// Call this once for each view, which must have a catalogue.
    void update(const link::View& view, float seconds);
    /// A replay passes no `pilot`, and keeps the bottom `reserved` panel units clear for its timeline.
    void draw(Canvas& canvas, const link::View& view, const Camera& camera, hud::Pilot pilot,
              float reserved = 0);

    /// Returns what the mouse can work in the last frame drawn.
    std::span<const guide::Hotspot> hotspots() const { return hotspots_; }

private:
    void draw_in_play(hud::Frame& frame, const guide::Advice& advice);
    /// Draws the panels along the top of the screen.
    void draw_head(hud::Frame& frame);
    void draw_page(hud::Frame& frame);

    guide::Danger danger_;
    guide::News news_;
    guide::BlowLog blows_;
    guide::Voyage voyage_;
    Minimap minimap_;
    hud::AbilityBar abilities_;
    std::vector<guide::Hotspot> hotspots_;
    double clock_ = 0;
    float thinned_ = 0; ///< It eases to 1 during a fight, as the next does while a boss has a bar.
    float lowered_ = 0;
};

} // namespace skerry::view
