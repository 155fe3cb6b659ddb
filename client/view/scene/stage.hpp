#pragma once

#include "client/view/scene/effects.hpp"
#include "client/view/scene/look.hpp"

namespace skerry::view {

/// How far up the screen a body is drawn for each u of height. Its shadow stays where it is.
constexpr float lift_per_height = 0.6F;

/// What drawing anything in the world needs.
struct Stage {
    Pen pen; ///< In u.
    const link::View* view;
    const Effects* effects;
    std::span<const Look> looks; ///< For each of the catalogue's models.

    const world::Catalogue& catalogue() const { return *view->catalogue; }
    double seconds() const { return view->tick / core::ticks_per_second; }

    /// A hit's flash, or else the colour of the newest status.
    Tint tint_of(ActorId actor, world::StatusSet statuses, world::Status newest) const {
        if (const float flash = effects->freshness(actor, Mark::hurt, 0.18F); flash > 0) {
            return {paint::paper, 0.4F + 0.6F * flash};
        }
        if (statuses.empty() || index_of(newest) >= catalogue().status_tints.size()) {
            return {};
        }
        return {catalogue().status_tints[index_of(newest)], 0.5F};
    }
};

inline void draw_shadow(const Pen& pen, Point at, float radius) {
    pen.ellipse(at + Point{0.05F, 0.3F * radius}, {radius * 1.15F, radius * 0.9F}, paint::shadow);
}

/// From 0 at rest to 1 at a brisk walk.
inline float pace_of(Vec2 velocity) {
    return share(length(in_u(velocity)) * core::ticks_per_second, 1.5F);
}

} // namespace skerry::view
