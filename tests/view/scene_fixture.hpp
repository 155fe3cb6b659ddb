#pragma once

#include "client/view/scene/scene.hpp"
#include "client/view/ui/hud.hpp"
#include "client/view/window.hpp"

namespace skerry::test {

/// A window on SDL's dummy driver, with no sound.
view::Window headless_window(view::Point size);

constexpr Vec2 at_u(double x, double y) {
    return {core::from_u(x), core::from_u(y)};
}

/// The largest difference in any channel.
int difference(view::Colour a, view::Colour b);
int pixels_that_differ(const view::Image& a, const view::Image& b);
int pixels_of(const view::Image& image, view::Colour colour);

/// Draws a hand-made view in a real window. The player stands at (20, 15) on a floor of 40 by 30 tiles.
struct SceneFixture {
    static constexpr view::Colour body_colour = view::rgb(0x2040f0);
    static constexpr view::Colour box_colour = view::rgb(0x905020);
    static constexpr world::Archetype common{0};
    static constexpr world::Archetype boss{1};

    SceneFixture();

    link::Enemy& add_enemy(Vec2 at, world::Archetype archetype = common);
    /// Draws the next frame, a thirtieth of a second on, and reads it back.
    view::Image render();
    view::Colour colour_at(const view::Image& image, Vec2 place) const;
    /// Whether the last frame had a label that holds this text.
    bool has_label(std::string_view text) const;

    view::Window window = headless_window({640, 400});
    world::Catalogue catalogue;
    link::View view;
    bool with_hud = false;
    float zoom = 1;
    view::Scene scene;
    view::Settings settings{.seen_hint = true};
    view::AnalogInput analog;
    view::Controls controls{settings.bindings};
    view::guide::Panels panels{settings};
    view::Hud hud;
    view::Canvas canvas;
};

} // namespace skerry::test
