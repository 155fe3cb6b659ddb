#pragma once

#include "client/view/hud/frame.hpp"

#include <bitset>

namespace skerry::view::hud {

/// The strike, the dodge or a technique, in the form that the player has equipped.
struct Ability {
    Action action{};
    std::string name;
    std::string description;
    world::Element element{};
    Colour colour;
    Ticks cooldown;
    Ticks left; ///< Of the cooldown.
};

std::vector<Ability> abilities_of(const link::View& view, const link::Player& player);
/// The pen's origin is the icon's centre, and its radius is 20.
void draw_ability_icon(const Pen& pen, const Ability& ability);
/// Returns such as "every 5 s".
std::string pace_text(const Ability& ability);

/// Draws the player's health and abilities at the foot of the screen, and their tooltips.
class AbilityBar {
public:
    /// The bar takes up this much of the screen's foot.
    static constexpr float height = 104;

    /// A tooltip shows for the icon under the pointer, or briefly for a technique that has just been chosen,
    /// but not in a fight. One that is first chosen in a fight has its tooltip after it. Returns the y above
    /// all that was drawn.
    float draw(Frame& frame, const link::Player& me);

private:
    std::optional<std::size_t> tip_for(const Frame& frame, std::optional<std::size_t> hovered);

    std::optional<world::TechniqueId> technique_;
    std::bitset<world::max_player_techniques> described_;
    bool tip_owed_ = false;
    double chosen_at_ = -1e3; ///< By the frame's clock, as is the next.
    double unpointed_at_ = 0;
};

} // namespace skerry::view::hud
