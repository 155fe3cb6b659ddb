#include "client/view/scene/footprint.hpp"

namespace skerry::view {
namespace {

/// Near walls the edge is sampled this finely, up to a limit for each side.
constexpr Length shadow_precision = 350;
constexpr std::int32_t most_steps_a_side = 64;
/// How often a step is halved to find the corner of a wall that lies within it.
constexpr int corner_halvings = 4;
/// An edge stops this short of a wall, so that its line does not lie on the wall.
constexpr float wall_clearance = 0.08F;
/// Points of a curve that are nearer together than this add nothing that can be seen.
constexpr Length finest_step = 140;

struct Sighting {
    Vec2 toward; ///< The point of the whole shape's edge.
    Spoke spoke;
    float hidden = 0; ///< How much of the spoke a wall cuts off.
};

class ShadowTracer {
public:
    ShadowTracer(const world::Shape& shape, const world::TileMap& map) : shape_(&shape), map_(&map) {}

    Sighting look(Vec2 toward) const {
        const Vec2 root = nearest_origin(*shape_, toward);
        const Vec2 tip = map_->furthest(root, toward, 0, world::blocks_sight);
        Spoke spoke{in_u(root - shape_->origin), in_u(tip - shape_->origin)};
        if (tip != toward) {
            spoke.tip =
                between(spoke.tip, spoke.root, fraction(wall_clearance, length(spoke.tip - spoke.root)));
        }
        return {toward, spoke, length(in_u(toward - tip))};
    }

    /// Adds the spokes that lie between these two, where a shadow begins or ends.
    void refine(const Sighting& from, const Sighting& to, int halvings, Footprint& spokes) const {
        if (halvings > 0 && std::abs(from.hidden - to.hidden) > 0.25F) {
            const Sighting middle = look(from.toward + scaled(to.toward - from.toward, 1, 2));
            refine(from, middle, halvings - 1, spokes);
            spokes.push_back(middle.spoke);
            refine(middle, to, halvings - 1, spokes);
        }
    }

private:
    const world::Shape* shape_;
    const world::TileMap* map_;
};

/// A curve's points are thinned, but a point with a long side next to it is a corner, and stays.
std::vector<Vec2> thinned(const std::vector<Vec2>& whole) {
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        if (kept.empty() || i + 1 == whole.size() || !within(kept.back(), whole[i], finest_step) ||
            !within(whole[i], whole[i + 1], finest_step)) {
            kept.push_back(whole[i]);
        }
    }
    if (kept.size() > 1 && within(kept.front(), kept.back(), 20)) {
        kept.pop_back();
    }
    return kept;
}

} // namespace

Footprint footprint_of(const world::Shape& shape, const world::TileMap& map) {
    const std::vector<Vec2> whole = thinned(world::outline(shape));
    Footprint spokes;
    if (map.fits(shape.origin, bounding_radius(shape), world::blocks_sight)) {
        for (const Vec2 point : whole) {
            spokes.push_back({in_u(nearest_origin(shape, point) - shape.origin), in_u(point - shape.origin)});
        }
        return spokes;
    }
    const ShadowTracer tracer(shape, map);
    Sighting last = tracer.look(whole.front());
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const Vec2 side = whole[(i + 1) % whole.size()] - whole[i];
        const std::int32_t steps = std::min(length(side) / shadow_precision + 1, most_steps_a_side);
        for (std::int32_t step = 1; step <= steps; ++step) {
            const Sighting next = tracer.look(whole[i] + scaled(side, step, steps));
            // The points in the middle of a side matter only beside a shadow.
            if (step == 1 || last.hidden > 0 || next.hidden > 0) {
                spokes.push_back(last.spoke);
            }
            tracer.refine(last, next, corner_halvings, spokes);
            if (step < steps && last.hidden > 0 && next.hidden == 0) {
                spokes.push_back(next.spoke);
            }
            last = next;
        }
    }
    return spokes;
}

float sight_along(const world::TileMap& map, Point from, Point direction, float limit) {
    const auto exact = [](Point at) { return Vec2{core::from_u(at.x), core::from_u(at.y)}; };
    return length(in_u(map.furthest(exact(from), exact(from + direction * limit), 0, world::blocks_sight) -
                       exact(from)));
}

} // namespace skerry::view
