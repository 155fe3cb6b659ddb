#include "tests/view/scene_fixture.hpp"

#include <SDL.h>
#include <doctest/doctest.h>

#include <numeric>

namespace skerry::test {

view::Window headless_window(view::Point size) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    SDL_setenv("SDL_NO_SIGNAL_HANDLERS", "1", 1);
    Result<view::Window> window = view::Window::open(size, true);
    REQUIRE(static_cast<bool>(window));
    return std::move(*window);
}

int difference(view::Colour a, view::Colour b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

int pixels_that_differ(const view::Image& a, const view::Image& b) {
    return std::inner_product(a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0, std::plus{},
                              std::not_equal_to{});
}

int pixels_of(const view::Image& image, view::Colour colour) {
    return static_cast<int>(std::ranges::count(image.pixels, colour));
}

SceneFixture::SceneFixture() {
    catalogue.map = world::TileMap(40, 30, world::Tile::floor);
    catalogue.models = {{.look = {{.radii = {500, 500}, .colour = body_colour, .outlined = false}},
                         .clips = {{"rest", one_second}, {"stir", one_second}}},
                        {.look = {{.radii = {450, 300}, .colour = box_colour}}}};
    catalogue.box_model = 1;
    catalogue.archetypes = {{.name = "Small", .half_size = 400},
                            {.name = "Large", .half_size = 400, .tier = world::Tier::boss}};
    view.status = link::Status::playing;
    view.seat = Seat{0};
    view.tick = 1000;
    view.roster = {{Seat{0}, "Ada", true}};
    view.players = {{{.actor_id = ActorId{1}, .motion = {.at = at_u(20, 15)}, .hp = 100}}};
}

link::Enemy& SceneFixture::add_enemy(Vec2 at, world::Archetype archetype) {
    const auto id = static_cast<ActorId>(100 + view.enemies.size());
    return view.enemies.emplace_back(link::Enemy{.net = {.actor_id = id, .archetype = archetype}, .at = at});
}

view::Image SceneFixture::render() {
    view.catalogue = std::make_shared<world::Catalogue>(catalogue);
    view.map = std::make_shared<world::TileMap>(catalogue.map);
    scene.update(view, window.pixels(), zoom, 1.0F / 30);
    scene.draw(canvas, view);
    if (with_hud) {
        panels.update(view, analog, true, 1.0F / 30);
        hud.update(view, 1.0F / 30);
        hud.draw(canvas, view, scene.camera(), {&controls, &panels});
        panels.lay_out(hud.hotspots());
    }
    view.events.clear();
    view.began = {};
    window.draw(canvas, false);
    return window.read_back();
}

view::Colour SceneFixture::colour_at(const view::Image& image, Vec2 place) const {
    return image.at(scene.camera().to_pixels(view::in_u(place)));
}

bool SceneFixture::has_label(std::string_view text) const {
    return std::ranges::any_of(canvas.labels(), [text](const view::Label& label) {
        return label.text.find(text) != std::string::npos;
    });
}

} // namespace skerry::test
