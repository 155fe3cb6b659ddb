#include "client/view/draw/raster.hpp"
#include "client/view/scene/noise.hpp"
#include "tests/view/scene_fixture.hpp"

#include <SDL.h>
#include <doctest/doctest.h>

namespace skerry::test {
namespace {

TEST_CASE("without a graphics card, triangles look as SDL would draw them") {
    view::Window window = headless_window({160, 120});
    Random random = view::random_at(1, 2);
    const auto place = [&] {
        return view::Point{view::real(random.between(-20, 180)), view::real(random.between(-20, 140))};
    };
    const auto colour = [&](bool opaque) {
        return view::faded(view::rgb(random.below(1 << 24)), opaque ? 1 : view::roll(random, 0.1F, 1));
    };
    for (int i = 0; i < 60; ++i) {
        const view::Colour first = colour(i % 2 == 0);
        const bool flat = i % 4 < 2;
        view::Canvas canvas;
        canvas.clear(window.pixels(), view::paint::timber);
        canvas.triangle({place(), place(), place()},
                        {first, flat ? first : colour(i % 2 == 0), flat ? first : colour(i % 2 == 0)});
        window.draw(canvas, false);
        const view::Image ours = window.read_back();

        std::vector<view::Point> rounded;
        canvas.copy_corners(1, {0.49F, 0.49F}, rounded);
        view::Canvas bare;
        bare.clear(window.pixels(), view::paint::timber);
        window.draw(bare, false);
        SDL_SetRenderDrawBlendMode(window.renderer(), SDL_BLENDMODE_BLEND);
        SDL_RenderGeometryRaw(
            window.renderer(), nullptr, reinterpret_cast<const float*>(rounded.data()), sizeof(view::Point),
            reinterpret_cast<const SDL_Color*>(canvas.colours().data()), sizeof(view::Colour), nullptr, 0,
            static_cast<int>(rounded.size()), nullptr, 0, 0);
        const view::Image theirs = window.read_back();
        int worst = 0;
        for (std::size_t pixel = 0; pixel < ours.pixels.size(); ++pixel) {
            worst = std::max(worst, difference(ours.pixels[pixel], theirs.pixels[pixel]));
        }
        CHECK_MESSAGE(worst <= 4, i);
    }
}

TEST_CASE("a triangle of any size is filled only within the picture") {
    constexpr float vast = std::numeric_limits<float>::infinity();
    constexpr std::array<view::Point, 6> corners{{{-1e30F, -1e30F},
                                                  {vast, -1e30F},
                                                  {0, vast},
                                                  {std::numeric_limits<float>::quiet_NaN(), 0},
                                                  {9, 9},
                                                  {0, 1e9F}}};
    constexpr view::Colour ink = view::paint::ink;
    constexpr std::array colours{ink, ink, ink, ink, view::paint::gold, view::paint::shadow};
    std::vector<std::uint32_t> pixels(30);
    view::Raster{pixels, 4, 5, 5}.fill(corners, colours);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        CHECK((pixels[i] != 0) == (i % 5 < 4 && i / 5 < 5));
    }
}

} // namespace
} // namespace skerry::test
