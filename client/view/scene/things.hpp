#pragma once

#include "client/view/scene/stage.hpp"

// What is in the world besides its actors.

namespace skerry::view {

/// Boxes and disguises are both drawn by this, so that nothing can tell them apart.
void draw_model_prop(const Stage& stage, std::uint16_t model, Point at, float sway);
void draw_prop(const Stage& stage, const world::PropEntry& prop);
void draw_drop(const Stage& stage, const replica::Drop& drop);
void draw_projectile(const Stage& stage, const replica::Projectile& projectile);

/// The sign for haul, here and in the panels.
void draw_gem(const Pen& pen, Point at, float radius);

} // namespace skerry::view
