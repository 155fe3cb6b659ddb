#pragma once

#include "client/view/scene/stage.hpp"

namespace skerry::view {

/// Where its body is drawn: above its place, if it is in the air.
Point drawn_at(const link::Enemy& enemy);

void draw_enemy(const Stage& stage, const link::Enemy& enemy);
/// Its health and marks, which go above every body.
void draw_enemy_marks(const Stage& stage, const link::Enemy& enemy);

/// The living enemy drawn at or nearest that place, if one is close.
ActorId enemy_near(const link::View& view, Point place);

} // namespace skerry::view
