#pragma once

#include "client/view/scene/stage.hpp"

namespace skerry::view {

std::string name_at(const link::View& view, Seat seat);

void draw_player(const Stage& stage, const link::Player& player);
/// A friend's name and health, and anyone's revival.
void draw_player_marks(const Stage& stage, const link::Player& player);

} // namespace skerry::view
