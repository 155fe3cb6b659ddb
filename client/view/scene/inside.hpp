#pragma once

#include "client/view/draw/pen.hpp"
#include "client/view/scene/footprint.hpp"

namespace skerry::view {

template <typename Draw>
void each_slice(const Footprint& spokes, const Draw& draw) {
    for (std::size_t i = 0; i < spokes.size(); ++i) {
        draw(spokes[i], spokes[(i + 1) % spokes.size()]);
    }
}

void fill_convex(const Pen& pen, const Polygon& polygon, Colour colour);
void fill_footprint(const Pen& pen, const Footprint& spokes, Colour colour);
/// Joins neighbouring slices for as long as they make a convex polygon, so that there are few to clip.
std::vector<Polygon> convex_parts(const Footprint& spokes);

/// The ground that one telegraph paints. Equal circles that are one danger share out the ground that they
/// both cover, so that none of it is painted twice.
class Inside {
public:
    /// The footprint must outlast this.
    Inside(const Footprint& spokes, const world::Shape& own, std::span<const world::Shape> joined,
           const world::TileMap& map);

    const Footprint& spokes() const { return *spokes_; }
    bool shared() const { return !borders_.empty(); }
    /// Convex polygons that cover its share of the footprint, once that is scaled about its origin.
    std::vector<Polygon> parts(float scale = 1) const;
    void fill(const Pen& pen, Colour colour, float scale = 1) const;

private:
    /// The line half way to a neighbour.
    struct Border {
        Point toward;
        float distance = 0;
    };

    const Footprint* spokes_;
    std::vector<Border> borders_;
};

} // namespace skerry::view
