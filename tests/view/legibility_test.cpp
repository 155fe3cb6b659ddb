#include "client/view/ui/gui.hpp"
#include "server/content/load.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

int grey_of(view::Colour colour) {
    return (3 * colour.r + 6 * colour.g + colour.b) / 10;
}

/// A telegraph of radius 3 round `middle`, a third of the way to its hit.
struct LegibilityFixture : SceneFixture {
    static constexpr Vec2 middle = at_u(14, 15);

    replica::Telegraph& warn() {
        return view.telegraphs.emplace_back(replica::Telegraph{
            .shape = {.origin = middle, .reach = 3000}, .starts = {990}, .hits = {1020}, .ends = {1025}});
    }

    /// The range of greys across the telegraph's edge, at each of 24 bearings.
    Range<int> edge_contrast(const view::Image& image) const {
        Range<int> contrast{255, 0};
        for (int degrees = 0; degrees < 360; degrees += 15) {
            Range<int> greys{255, 0};
            for (Length radius = 2800; radius <= 3200; radius += 20) {
                const int grey =
                    grey_of(colour_at(image, middle + along(Angle::from_degrees(degrees), radius)));
                greys = {std::min(greys.min, grey), std::max(greys.max, grey)};
            }
            contrast = {std::min(contrast.min, greys.max - greys.min),
                        std::max(contrast.max, greys.max - greys.min)};
        }
        return contrast;
    }

    void add_horde() {
        for (int i = 0; i < 400; ++i) {
            add_enemy(middle + Vec2{i % 20 * 450 - 4300, i / 20 * 450 - 4300}).net.phase =
                world::Phase::approach;
        }
    }

    /// The local player casts a technique all round them.
    void cast(world::Element element, view::Colour colour) {
        catalogue.techniques = {{.element = element, .colour = colour, .shape = {.reach = 4000}}};
        view.events.push_back(
            {.type = world::EventType::cast, .source = ActorId{1}, .at = view.players[0].motion.at});
    }

    bool labels_touch() const {
        const auto labels = canvas.labels();
        for (std::size_t i = 0; i < labels.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (bounds_of(labels[i], canvas.size()).overlaps(bounds_of(labels[j], canvas.size()))) {
                    return true;
                }
            }
        }
        return false;
    }
};

TEST_CASE_FIXTURE(LegibilityFixture,
                  "in greyscale a telegraph's edge stands out on any ground, weather and palette") {
    constexpr std::array floors{view::rgb(0xffffff), view::rgb(0x101820), view::paint::interruptible,
                                view::paint::uninterruptible};
    replica::Telegraph& telegraph = warn();
    for (std::size_t i = 0; i < count_of<world::Ground>; ++i) {
        catalogue.ground = static_cast<world::Ground>(i);
        catalogue.weather = static_cast<world::Weather>(i);
        catalogue.palette.floor = floors[i % floors.size()];
        telegraph.interruptible = i < floors.size();
        INFO(std::string(name_of(catalogue.ground)));
        CHECK(edge_contrast(render()).min > 110);
    }
}

TEST_CASE_FIXTURE(LegibilityFixture,
                  "no horde, technique or death hides a telegraph's edge, and its inside shows") {
    warn();
    const view::Image alone = render();
    add_horde();
    view.players[0].motion.at = at_u(20, 15);
    cast(world::Element::fire, view::paint::interruptible);
    catalogue.techniques[0].shape.reach = 9000;
    for (const link::Enemy& enemy : view.enemies) {
        view.events.push_back({.type = world::EventType::died, .target = enemy.net.actor_id, .at = enemy.at});
    }
    render();
    render();
    const view::Image buried = render();
    int hidden = 0;
    for (std::size_t i = 0; i < alone.pixels.size(); ++i) {
        hidden +=
            static_cast<int>(alone.pixels[i] == view::paint::ink && buried.pixels[i] != view::paint::ink);
    }
    CHECK(pixels_of(alone, view::paint::ink) > 500);
    CHECK(hidden == 0);
    CHECK(edge_contrast(buried).min > 110);

    scene.update(view, window.pixels(), 1, 2);
    CHECK(colour_at(render(), middle + Vec2{2000, 0}).r > body_colour.r + 50);
}

TEST_CASE_FIXTURE(LegibilityFixture,
                  "in greyscale danger differs from a harmless shape, and its two kinds differ") {
    const auto dark_pixels = [](const view::Image& image) {
        return std::ranges::count_if(image.pixels, [](view::Colour colour) { return grey_of(colour) < 85; });
    };
    const auto bare = dark_pixels(render());
    replica::Telegraph& telegraph = warn();
    telegraph.harmless = true;
    CHECK(dark_pixels(render()) == bare);
    telegraph.harmless = false;
    const auto edged = dark_pixels(render()) - bare;
    CHECK(edged > 500);
    telegraph.interruptible = false;
    CHECK(dark_pixels(render()) - bare > 3 * edged);
}

TEST_CASE_FIXTURE(LegibilityFixture,
                  "a player's technique has neither the fill nor the dark edge of a telegraph") {
    scene.set_feel({.particles = 0});
    const view::Image bare = render();
    const double area = view::pi * std::pow(4 * scene.camera().pixels_per_u(), 2);
    for (std::size_t element = 0; element < count_of<world::Element>; ++element) {
        INFO(std::string(name_of(static_cast<world::Element>(element))));
        scene.update(view, window.pixels(), 1, 1);
        cast(static_cast<world::Element>(element), view::paint::interruptible);
        render();
        scene.update(view, window.pixels(), 1, 0.15F);
        const view::Image image = render();
        CHECK(pixels_that_differ(image, bare) > 0.02 * area);
        CHECK(pixels_that_differ(image, bare) < 0.35 * area);
        CHECK(pixels_of(image, view::paint::ink) <= pixels_of(bare, view::paint::ink));
    }
}

TEST_CASE_FIXTURE(LegibilityFixture, "nothing that hits is drawn on a wall or behind it") {
    scene.set_feel({.shake = 0, .particles = 0});
    catalogue.map.fill({0, 16, 40, 17}, world::Tile::wall);
    view.players[0].motion = {.at = at_u(20, 15), .facing = core::quarter_turn};
    const view::Image bare = render();
    SUBCASE("a circle") {
        warn().interruptible = false;
    }
    SUBCASE("a lane along the wall") {
        warn().shape = {.origin = middle, .reach = 2500, .travel = 9000};
    }
    SUBCASE("a blast") {
        view.events = {{.type = world::EventType::impact, .at = middle, .amount = 5000}};
    }
    SUBCASE("a technique") {
        cast(world::Element::light, view::paint::paper);
    }
    SUBCASE("a strike") {
        catalogue.player.strike_reach = 3000;
        view.began.strike = true;
    }
    render();
    scene.update(view, window.pixels(), 1, 0.08F);
    const view::Image image = render();
    const auto first_row = static_cast<std::ptrdiff_t>(scene.camera().to_pixels({0, 16.5F}).y);
    CHECK(pixels_that_differ(image, bare) > 30);
    CHECK(std::equal(image.pixels.begin() + first_row * image.width, image.pixels.end(),
                     bare.pixels.begin() + first_row * image.width));
}

TEST_CASE_FIXTURE(LegibilityFixture, "lasting areas that run together have one edge") {
    for (const Vec2 offset : {Vec2{}, Vec2{-3000, 0}}) {
        replica::Telegraph& area = warn();
        area.shape.origin += offset;
        area.hits = {995};
        area.ends = {1100};
    }
    const view::Image image = render();
    const auto darkest_about = [&](Vec2 place) {
        int darkest = 255;
        for (Length x = -300; x <= 300; x += 20) {
            darkest = std::min(darkest, grey_of(colour_at(image, place + Vec2{x, 0})));
        }
        return darkest;
    };
    CHECK(darkest_about(middle + Vec2{3000, 0}) < 40);
    CHECK(darkest_about(middle) > 80);
}

TEST_CASE_FIXTURE(LegibilityFixture, "a horde is shaded, but for those in it who are attacking") {
    add_horde();
    view.enemies.back().net.phase = world::Phase::telegraph;
    const view::Image image = render();
    CHECK(colour_at(image, view.enemies.front().at).b < body_colour.b - 50);
    CHECK(difference(colour_at(image, view.enemies.back().at), body_colour) < 20);
}

TEST_CASE_FIXTURE(LegibilityFixture, "a boss that is hit on every frame keeps its colour") {
    scene.set_feel({.particles = 0});
    const ActorId id = add_enemy(middle, boss).net.actor_id;
    for (int frame = 0; frame < 4; ++frame) {
        view.events = {{.type = world::EventType::damaged, .target = id, .at = middle, .amount = 9}};
        CHECK(difference(colour_at(render(), middle), body_colour) < 50);
    }
}

TEST_CASE("no seat has the colour of danger, of another seat or of a bundled enemy") {
    const auto bundled = content::load(content::read_data()).content;
    REQUIRE(bundled != nullptr);
    for (const view::Colour& seat : view::seat_colours) {
        for (const view::Colour danger : {view::paint::interruptible, view::paint::uninterruptible,
                                          view::paint::enemy_dot, view::paint::harm}) {
            CHECK(difference(seat, danger) >= 80);
        }
        for (const view::Colour& other : view::seat_colours) {
            CHECK((&other == &seat || difference(seat, other) >= 50));
        }
    }
    for (const enemy::defs::Enemy& enemy : bundled->enemies) {
        const view::Colour body = view::Sprite(bundled->models[enemy.model]).colour();
        INFO(enemy.id);
        CHECK(std::ranges::all_of(view::seat_colours,
                                  [&](view::Colour seat) { return difference(seat, body) >= 40; }));
    }
}

TEST_CASE_FIXTURE(LegibilityFixture, "friends who stand together are all named, and a horde's titles merge") {
    for (const Seat seat : {Seat{1}, Seat{2}, Seat{3}}) {
        view.players.push_back({{.seat = seat, .motion = {.at = middle}, .hp = 100}});
    }
    catalogue.archetypes[0].titled = true;
    add_horde();
    render();
    CHECK_FALSE(labels_touch());
    for (const char* words : {"Seat 2", "Seat 3", "Seat 4", "Small x400"}) {
        INFO(std::string(words));
        CHECK(has_label(words));
    }
}

TEST_CASE_FIXTURE(LegibilityFixture, "hundreds of hits at once show as a few sums, and a few bars") {
    add_horde();
    view.players[0].motion.at = at_u(22, 15);
    for (link::Enemy& enemy : view.enemies) {
        enemy.net.health = 100;
        view.events.push_back({world::EventType::damaged, ActorId{1}, enemy.net.actor_id, enemy.at, 5});
    }
    render();
    CHECK_FALSE(labels_touch());
    CHECK(canvas.labels().size() <= 16);
    int sum = 0;
    for (const view::Label& label : canvas.labels()) {
        sum += std::stoi(label.text);
    }
    CHECK(sum == 400 * 5);
    const auto bars = std::ranges::count(canvas.colours(), view::paint::harm) / 6;
    CHECK(bars > 0);
    CHECK(bars <= 12);
}

TEST_CASE_FIXTURE(LegibilityFixture,
                  "in a close fight only one's own numbers show, and no bar or number is on the player") {
    scene.set_feel({.shake = 0, .particles = 0});
    const Vec2 me = view.players[0].motion.at;
    link::Enemy& enemy = add_enemy(me + Vec2{0, 1000});
    enemy.net.health = 200;
    view.events = {{world::EventType::damaged, ActorId{1}, enemy.net.actor_id, enemy.at, 11},
                   {world::EventType::damaged, ActorId{2}, enemy.net.actor_id, enemy.at, 22},
                   {world::EventType::suffered, ActorId{1}, enemy.net.actor_id, enemy.at, 33}};
    CHECK(pixels_of(render(), view::paint::harm) > 10);
    REQUIRE(canvas.labels().size() == 1);
    CHECK(has_label("11"));
    const float feet = scene.camera().to_pixels(view::in_u(enemy.at)).y;
    CHECK(canvas.labels()[0].at.y > feet);
    for (std::size_t i = 0; i < canvas.corners().size(); ++i) {
        if (canvas.colours()[i] == view::paint::harm) {
            CHECK(canvas.corners()[i].y > feet);
        }
    }
}

TEST_CASE("the box in which a label is laid out holds its text") {
    view::Point size{1280, 720};
    SUBCASE("in the usual window") {}
    SUBCASE("in a small window, whose text does not shrink with it") {
        size = {960, 640};
    }
    view::Window window = headless_window(size);
    view::Gui gui(window);
    view::Canvas canvas;
    canvas.clear(window.pixels(), view::paint::ink);
    float y = 30;
    for (const view::Font font : {view::Font::small, view::Font::strong, view::Font::large}) {
        for (const char* words :
             {"WWMMWWMM mmww", "Elite Barnacled Cairnback x128", "0123456789", "OQDGHN"}) {
            canvas.label({{size.x / 2, y += 48}, words, {font}});
        }
    }
    gui.begin_frame(view::GuiInput::pointer);
    view::Gui::write(canvas.labels());
    view::Gui::end_frame();
    window.draw(canvas, false);
    gui.render();
    const view::Image image = window.read_back();
    int inside = 0;
    int outside = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
        if (image.pixels[i].g > 128) {
            const view::Point at{view::real(i % image.width),
                                 std::floor(view::real(i) / view::real(image.width))};
            const bool held = std::ranges::any_of(canvas.labels(), [&](const view::Label& label) {
                return bounds_of(label, canvas.size()).grown(1).holds(at);
            });
            ++(held ? inside : outside);
        }
    }
    CHECK(inside > 1000);
    CHECK(outside == 0);
}

} // namespace
} // namespace skerry::test
