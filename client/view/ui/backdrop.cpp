#include "client/view/ui/backdrop.hpp"

#include "client/view/draw/pen.hpp"
#include "client/view/ui/hud.hpp"
#include "shared/core/random.hpp"

// The picture is laid out in panel units about the middle of the window. It is mostly opaque boxes, which a
// software renderer fills quickly.

namespace skerry::view {
namespace seascape {
namespace {

constexpr float horizon = 70;
constexpr Colour zenith = rgb(0x141c40);
constexpr Colour twilight = rgb(0x6a4478);
constexpr Colour afterglow = rgb(0xf7a56a);
constexpr Colour far_sea = rgb(0x4d5486);
constexpr Colour near_sea = rgb(0x0f2238);
constexpr Colour lamplight = rgb(0xffe3a0);
constexpr Colour rock = rgb(0x1a1d33);

/// Returns a fixed number from 0 to 1 for each pair.
float scattered(int item, int property) {
    return real(core::mix(core::mix(0, item), property) % 1000) / 1000;
}

Colour sky_at(float y) {
    const float down = 1 - fraction(horizon - y, 430);
    return down < 0.6F ? mix(zenith, twilight, down / 0.6F) : mix(twilight, afterglow, (down - 0.6F) / 0.4F);
}

Colour sea_at(float y) {
    return mix(far_sea, near_sea, std::sqrt(fraction(y - horizon, 290)));
}

/// Returns a place across the window that moves at that speed, and comes in again after it has left.
float drifted(float start, double distance, float half_width) {
    const double span = 2 * (half_width + 200);
    return real(std::fmod(start * span + distance, span) - span / 2);
}

void fill_shape(const Pen& pen, Polygon outline, Colour colour) {
    const std::vector<Point> corners = triangulate(std::move(outline));
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
        pen.triangle(corners[i], corners[i + 1], corners[i + 2], colour);
    }
}

void draw_bands(const Pen& pen, Point half, Range<float> span, Colour (*colour_at)(float)) {
    constexpr int bands = 72;
    for (int i = 0; i < bands; ++i) {
        const float y = std::lerp(span.min, span.max, real(i) / bands);
        pen.box({{-half.x, y}, {half.x, y + (span.max - span.min) / bands + 2}}, colour_at(y));
    }
}

void draw_sky(const Pen& pen, Point half, double seconds) {
    draw_bands(pen, half, {-half.y, horizon}, sky_at);
    for (int i = 0; i < 90; ++i) {
        const Point at{(2 * scattered(i, 0) - 1) * half.x,
                       std::lerp(-half.y, -110.0F, scattered(i, 1) * scattered(i, 2))};
        const float twinkle = 0.45F + 0.3F * wave(seconds * 0.3 * (1 + scattered(i, 3)) + scattered(i, 4));
        pen.box(Box::sized(at, Point{1.4F, 1.4F} * (1 + scattered(i, 5))),
                mix(sky_at(at.y), paint::paper, twinkle));
    }
    pen.disc({395, horizon - 45}, 150, faded(lamplight, 0.1F));
    pen.disc({395, horizon - 45}, 118, rgb(0xffd58a));
    for (int i = 0; i < 9; ++i) {
        const Point at{drifted(scattered(i, 6), seconds * (3 + 4 * scattered(i, 7)), half.x),
                       -170 + 24 * real(i)};
        const float reach = 70 + 90 * scattered(i, 8);
        const Colour colour = mix(sky_at(at.y), rgb(0xffb890), 0.25F);
        pen.rounded_box(Box::about(at, {reach, 6}), 6, colour);
        pen.rounded_box(Box::about(at + Point{reach * 0.3F, -9}, {reach * 0.45F, 6}), 6, colour);
    }
}

void draw_sea(const Pen& pen, Point half, double seconds) {
    draw_bands(pen, half, {horizon, half.y}, sea_at);
    for (int i = 0; i < 26; ++i) {
        const float y = horizon + 4 + real(i * i) * 0.3F + real(i) * 3;
        const float reach = (105 - 2.6F * real(i)) * (0.65F + 0.3F * wave(seconds * 0.25 + scattered(i, 0)));
        pen.box(Box::about({395 + 16 * wave(seconds * 0.17 + scattered(i, 1)), y}, {reach, 1.3F}),
                mix(sea_at(y), afterglow, 0.75F - real(i) / 42));
    }
    for (int i = 0; i < 110; ++i) {
        const float depth = scattered(i, 2) * scattered(i, 2);
        const Point at{drifted(scattered(i, 3), seconds * (3 + 14 * depth), half.x),
                       horizon + 6 + depth * (half.y - horizon)};
        const float swell = 0.5F + 0.5F * wave(seconds * 0.2 + scattered(i, 4));
        pen.box(Box::about(at, {(8 + 34 * depth) * swell, 0.7F + depth}),
                mix(sea_at(at.y), paint::sea_glass, 0.2F));
    }
}

void draw_keep(const Pen& pen, double seconds) {
    const Colour stone = rgb(0x2e2a50);
    fill_shape(pen,
               {{-190, 0},
                {-150, -16},
                {-110, -22},
                {-80, -52},
                {10, -62},
                {90, -54},
                {130, -26},
                {175, -14},
                {215, 0}},
               stone);
    pen.box({{-58, -98}, {74, -50}}, stone);
    for (const Point tower : {Point{-58, -132}, Point{6, -184}, Point{70, -120}}) {
        pen.box({{tower.x - 16, tower.y}, {tower.x + 16, -50}}, stone);
        for (const float merlon : {-16.0F, 0.0F, 16.0F}) {
            pen.box(Box::about(tower + Point{merlon, -2}, {4.5F, 8}), stone);
        }
        pen.box(Box::about(tower + Point{0, 26}, {2.5F, 6}),
                mix(stone, paint::harm, 0.75F + 0.25F * wave(seconds * 0.4 + tower.x / 50)));
    }
    pen.line({6, -184}, {6, -224}, 2, stone);
    pen.triangle({6, -224}, {6, -210}, {34, -217 + 3 * wave(seconds * 0.7)}, stone);
}

/// The last boss swims off the shore.
void draw_serpent(const Pen& pen, double seconds) {
    const Colour hide = rgb(0x2a5560);
    const Pen neck = pen.moved({-62, 0}).turned(0.05F * wave(seconds * 0.16));
    neck.quad({-9, 0}, {10, 0}, {2, -62}, {-12, -54}, hide);
    fill_shape(neck,
               {{3, -60}, {14, -82}, {-4, -72}, {-20, -73}, {-46, -62}, {-24, -59}, {-40, -49}, {-12, -51}},
               hide);
    neck.disc({-18, -66}, 2.4F, lamplight);
    for (int coil = 0; coil < 3; ++coil) {
        const float risen = 0.8F + 0.2F * wave(seconds * 0.16 - coil * 0.2);
        const Pen arch = pen.moved({real(coil) * 88, 0}).scaled({1, risen * (1.15F - 0.2F * real(coil))});
        arch.ring({}, 28, 17, hide, {pi, full_turn});
        for (int spine = 1; spine < 6; ++spine) {
            const float angle = pi + real(spine) * pi / 6;
            arch.triangle(polar(angle - 0.17F, 34), polar(angle + 0.17F, 34), polar(angle + 0.2F, 49), hide);
        }
        pen.box(Box::about({real(coil) * 88, 1}, {43 + 3 * wave(seconds * 0.5 + coil * 0.3), 1.3F}),
                mix(near_sea, paint::paper, 0.4F));
    }
}

void draw_lighthouse(const Pen& pen, double seconds) {
    constexpr Point lamp{0, -226};
    const float sweep = wave(seconds / 11);
    // Beams of several lengths, one over another, make the light fade with distance.
    for (int beam = 1; beam <= 6; ++beam) {
        const Point end = Point{70 * sweep, 7} * real(beam);
        pen.triangle(lamp, lamp + end, lamp + Point{end.x, -end.y}, faded(lamplight, 0.04F));
    }
    constexpr int stripes = 5;
    for (int i = 0; i < stripes; ++i) {
        const auto edge = [](int level, float side) {
            return Point{side * (31 - 2.6F * real(level)), -41 * real(level)};
        };
        const Colour colour = i % 2 == 0 ? rgb(0xd9c3b8) : rgb(0xa8434c);
        pen.quad(edge(i, -1), edge(i, 1), edge(i + 1, 1), edge(i + 1, -1), darker(colour, 0.4F));
        pen.quad(edge(i, 0.2F), edge(i, 1), edge(i + 1, 1), edge(i + 1, 0.2F), colour);
    }
    pen.box({{-8, -30}, {6, 0}}, rock);
    pen.disc(lamp, 30 + 14 * (1 - std::abs(sweep)), faded(lamplight, 0.2F));
    pen.box(Box::about(lamp, {13, 15}), lamplight);
    pen.box({{-27, -212}, {27, -204}}, rock);
    pen.triangle({-22, -240}, {22, -240}, {0, -262}, rock);
}

void draw_sailor(const Pen& pen, Colour coat, float bob) {
    pen.box({{-6, -10}, {-1, 0}}, rock);
    pen.box({{1, -10}, {6, 0}}, rock);
    const Pen body = pen.moved({0, bob});
    body.line({8, -20}, {22, -38}, 2.5F, paint::paper);
    body.quad({-11, -8}, {11, -8}, {7, -32}, {-7, -32}, darker(coat, 0.2F));
    body.disc({0, -37}, 6.5F, rgb(0xe8b48a));
    body.ellipse({0, -42}, {13, 2.6F}, rgb(0xf6e2a8));
    body.disc({0, -42}, 6.5F, rgb(0xf6e2a8), {pi, full_turn});
}

void draw_home(const Pen& pen, double seconds) {
    pen.ellipse({10, 72}, {222 + 5 * wave(seconds * 0.3), 11}, mix(near_sea, paint::paper, 0.3F));
    draw_lighthouse(pen.moved({-70, -22}), seconds);
    fill_shape(pen,
               {{-200, 72},
                {-172, 22},
                {-140, 8},
                {-118, -24},
                {-30, -26},
                {-8, 2},
                {150, 6},
                {172, 34},
                {196, 44},
                {218, 72},
                {20, 80}},
               rock);
    fill_shape(pen,
               {{-118, -24}, {-30, -26}, {-8, 2}, {150, 6}, {158, 17}, {-14, 13}, {-36, -15}, {-123, -15}},
               rgb(0x4a5a48));
    constexpr Point fire{74, 6};
    pen.disc(fire - Point{0, 12}, 40 + 2 * wave(seconds * 1.7), faded(afterglow, 0.14F));
    pen.triangle(fire - Point{11, 0}, fire + Point{11, 0},
                 fire + Point{3 * wave(seconds * 1.9), -30 - 4 * wave(seconds * 2.7)}, rgb(0xff8a3c));
    pen.triangle(fire - Point{6, 0}, fire + Point{6, 0}, fire + Point{2 * wave(seconds * 2.3), -17},
                 lamplight);
    constexpr std::array<float, 4> places{6, 38, 106, 138};
    for (std::size_t seat = 0; seat < places.size(); ++seat) {
        draw_sailor(pen.moved({places[seat], 7}), colour_of(static_cast<Seat>(seat)),
                    wave(seconds * 0.5 + places[seat] / 70));
    }
}

void draw_gulls(const Pen& pen, Point half, double seconds) {
    for (int i = 0; i < 6; ++i) {
        const Point at{drifted(scattered(i, 9), seconds * (18 + 2 * i), half.x),
                       -150 + 120 * scattered(i, 10) + 8 * wave(seconds * 0.1 + i * 0.3)};
        const float beat = 5 * wave(seconds * 0.9 + scattered(i, 11));
        for (const float side : {-1.0F, 1.0F}) {
            pen.line(at, at + Point{6 * side, -4}, 2, rock);
            pen.line(at + Point{6 * side, -4}, at + Point{14 * side, beat - 3}, 1.6F, rock);
        }
    }
}

} // namespace
} // namespace seascape

void draw_backdrop(Canvas& canvas, Point size, double seconds, bool with_title) {
    canvas.clear(size, seascape::near_sea);
    const float scale = panel_scale(size);
    const Pen pen = Pen(canvas).moved(size * 0.5F).scaled(scale);
    const Point half = size * (0.5F / scale);
    seascape::draw_sky(pen, half, seconds);
    seascape::draw_sea(pen, half, seconds);
    seascape::draw_keep(pen.moved({462, seascape::horizon + 5}), seconds);
    seascape::draw_gulls(pen, half, seconds);
    seascape::draw_serpent(pen.moved({385, 262}), seconds);
    seascape::draw_home(pen.moved({-440, 160}), seconds);
    if (with_title) {
        pen.text({0, -262}, "SKERRY", {Font::title, seascape::lamplight});
        for (const float side : {-1.0F, 1.0F}) {
            pen.triangle({side * 180, -262}, {side * 180, -257}, {side * 290, -259.5F}, paint::gold);
            pen.diamond({side * 178, -259.5F}, {7, 9}, paint::gold);
        }
        pen.text({0, -204}, "Cross over together. Bring it all home.", {Font::strong, paint::paper});
    }
}

} // namespace skerry::view
