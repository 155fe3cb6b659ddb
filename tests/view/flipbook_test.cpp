#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>
#include <zstd.h>

namespace skerry::test {
namespace {

/// The enemy's model is a sheet of two frames of 2 by 2 pixels, each of which is half a u. The first frame
/// has its back and its nose in its top row, and nothing below. The second is all of one colour.
struct FlipbookFixture : SceneFixture {
    static constexpr view::Colour back = view::rgb(0x102080);
    static constexpr view::Colour nose = view::rgb(0x801020);
    static constexpr view::Colour later = view::rgb(0x108080);
    static constexpr Vec2 place = at_u(24, 15);

    FlipbookFixture() {
        constexpr view::Colour clear{0, 0, 0, 0};
        const std::array pixels{back, nose, later, later, clear, clear, later, later};
        Bytes packed(ZSTD_compressBound(sizeof pixels));
        packed.resize(ZSTD_compress(packed.data(), packed.size(), pixels.data(), sizeof pixels, 1));
        catalogue.sheets = {{.width = 4,
                             .height = 2,
                             .packed_pixels = packed,
                             .frames = {{0, 0, 2, 2, {2, 2}}, {2, 0, 2, 2, {2, 2}}},
                             .clips = {{{0, 100}}, {{0, 300}, {1, 100}}}}};
        catalogue.models[0].sheet = {.pixels_per_u = 2};
        add_enemy(place);
    }

    link::Enemy& enemy() { return view.enemies[0]; }
    view::Colour seen_at(double x, double y) { return colour_at(render(), place + at_u(x, y)); }
};

TEST_CASE_FIXTURE(FlipbookFixture,
                  "a sheet is drawn about its pivot in place of the look, in its exact colours") {
    const view::Image image = render();
    CHECK(colour_at(image, place + at_u(-0.25, -0.25)) == back);
    CHECK(colour_at(image, place + at_u(0.25, -0.25)) == nose);
    CHECK_EQ(pixels_of(image, body_colour), 0);
    // A u is 22 pixels here. Smoothing would leave fewer of each colour.
    CHECK_EQ(pixels_of(image, back), 11 * 11);
    CHECK_EQ(pixels_of(image, nose), 11 * 11);
}

TEST_CASE_FIXTURE(FlipbookFixture, "a sheet follows its body's facing as its model says") {
    world::SheetUse& use = *catalogue.models[0].sheet;
    enemy().facing = core::half_turn;
    CHECK(seen_at(-0.25, -0.25) == nose);
    use.faces = core::half_turn;
    CHECK(seen_at(0.25, -0.25) == nose);
    use = {.pixels_per_u = 2, .turning = world::Turning::none};
    CHECK(seen_at(0.25, -0.25) == nose);
    use.turning = world::Turning::rotate;
    enemy().facing = core::quarter_turn;
    CHECK(seen_at(0.25, 0.25) == nose);
    CHECK(seen_at(0.25, -0.25) == back);
}

TEST_CASE_FIXTURE(FlipbookFixture, "each frame is shown for its share of the clip") {
    enemy().net.clip = world::ClipId{1};
    enemy().net.anim_frame = 21;
    CHECK(seen_at(0.25, -0.25) == nose);
    enemy().net.anim_frame = 23;
    CHECK(seen_at(0.25, -0.25) == later);
    enemy().net.clip = world::ClipId::none;
    CHECK(seen_at(0.25, -0.25) == nose);
}

TEST_CASE_FIXTURE(FlipbookFixture,
                  "a status tints a sheet as it does a look, and leaves its clear pixels clear") {
    const view::Colour below = seen_at(0.25, 0.25);
    catalogue.status_tints[index_of(world::Status::slow)] = view::rgb(0xf0f0f0);
    enemy().net.statuses.add(world::Status::slow);
    enemy().net.tint = world::Status::slow;
    CHECK_LE(difference(seen_at(0.25, -0.25), view::mix(nose, view::rgb(0xf0f0f0), 0.5F)), 3);
    CHECK(seen_at(0.25, 0.25) == below);
}

TEST_CASE_FIXTURE(FlipbookFixture, "a sheet in the air is drawn above its place") {
    enemy().height = 2 * one_u;
    CHECK(seen_at(0.25, -0.25 - 2 * view::lift_per_height) == nose);
}

TEST_CASE_FIXTURE(FlipbookFixture,
                  "the look is drawn if a sheet's pixels are damaged, or are more or fewer than it says") {
    CHECK(seen_at(0.25, -0.25) == nose);
    world::Sheet& sheet = catalogue.sheets[0];
    SUBCASE("damaged") {
        sheet.packed_pixels.pop_back();
    }
    SUBCASE("fewer") {
        sheet.height = 3;
    }
    SUBCASE("more") {
        sheet.width = 2;
        sheet.frames[1].x = 0;
    }
    CHECK(seen_at(0.25, -0.25) == body_colour);
}

} // namespace
} // namespace skerry::test
