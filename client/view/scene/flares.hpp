#pragma once

#include "client/view/draw/pen.hpp"
#include "client/view/scene/footprint.hpp"

namespace skerry::view {

/// The flames, bolts and shards of a technique or a blast. They fly out over the ground that was hit, and
/// stop at walls. A flare has no edge and no fill, so it cannot be taken for a telegraph.
class Flares {
public:
    /// A flare that `lingers` is one pulse of something that stays on the ground, and does not fly out.
    void add(const world::Shape& shape, world::Element element, Colour colour, const world::TileMap& map,
             bool lingers = false);
    void add_bolt(Point from, Point to, Colour colour);
    void update(float seconds);
    void draw(const Pen& pen) const;

private:
    struct Flare {
        std::vector<Spoke> rays; ///< In the world's coordinates.
        world::Element element{};
        Colour colour;
        int seed = 0;
        bool lingers = false;
        float age = 0;
    };

    Flare& make(world::Element element, Colour colour);

    std::vector<Flare> flares_;
    std::uint16_t made_ = 0;
};

} // namespace skerry::view
