#include "client/view/scene/draw_context.hpp"
#include "client/view/scene/noise.hpp"

// Weather is drawn before every body and telegraph, so it can hide none. It keeps no state: where a mote is
// follows from its number and the time.

namespace skerry::view {
namespace {

/// One drop, flake or wisp.
struct Mote {
    Point at;
    float size = 0;  ///< From 0 to 1, at random. A larger one is nearer, and so faster.
    double beat = 0; ///< The time in seconds, offset at random.
};

/// Calls `draw` for motes that drift at `wind`, in u a second, with `count` of them in each 32 u square.
template <typename Draw>
void each_mote(const DrawContext& context, int count, Point wind, float radius, const Draw& draw) {
    constexpr float span = 32;
    const Box seen = context.camera->visible().grown(radius);
    for (int i = 0; i < count; ++i) {
        Random random = random_at(i, count);
        const Point start = roll_in(random, {{}, {span, span}});
        const float size = roll(random, 0, 1);
        const double beat = context.seconds() + roll(random, 0, 100);
        const double blown = context.seconds() * (0.6 + 0.6 * size);
        const Point first = seen.min + Point{cycle_part((start.x + wind.x * blown - seen.min.x) / span),
                                             cycle_part((start.y + wind.y * blown - seen.min.y) / span)} *
                                           span;
        for (int row = 0; first.y + real(row) * span < seen.max.y; ++row) {
            for (int column = 0; first.x + real(column) * span < seen.max.x; ++column) {
                draw(Mote{first + Point{real(column), real(row)} * span, size, beat});
            }
        }
    }
}

void draw_mist(const DrawContext& context) {
    each_mote(context, 7, {0.45F, 0.06F}, 10, [&](const Mote& mote) {
        context.pen.glow(mote.at, Point{6.5F, 1.7F} * (1 + 0.5F * mote.size),
                         faded(rgb(0xe4f0f0), 0.15F + 0.05F * wave(mote.beat / 9)));
    });
}

void draw_rain(const DrawContext& context) {
    const Colour water = rgb(0xcfe4f4);
    each_mote(context, 170, {-3, 15}, 1, [&](const Mote& mote) {
        context.pen.line(mote.at, mote.at + Point{0.1F, -0.5F} * (0.7F + 0.6F * mote.size), 0.035F,
                         faded(water, 0.22F + 0.2F * mote.size));
    });
    each_mote(context, 60, {}, 2, [&](const Mote& mote) {
        const float spread = cycle_part(mote.beat * 1.5);
        Random random = random_at(static_cast<int>(mote.beat * 1.5), 0);
        context.pen.moved(mote.at + roll_in(random, Box::about({}, {2, 2})))
            .scaled({1, 0.5F})
            .ring({}, 0.2F * eased(spread), 0.04F, faded(water, 0.45F * (1 - spread)));
    });
}

void draw_embers(const DrawContext& context) {
    each_mote(context, 90, {0.7F, -1.1F}, 1, [&](const Mote& mote) {
        const Point at = mote.at + Point{0.3F * wave(mote.beat / 3), 0};
        const float size = (0.04F + 0.04F * mote.size) * (1 + 0.4F * wave(mote.beat * 1.3));
        context.pen.diamond(at, {size, size * 1.4F}, mote.size < 0.45F ? rgb(0xa8a0a0) : rgb(0xffa860));
    });
}

void draw_snowfall(const DrawContext& context) {
    each_mote(context, 220, {-0.6F, 1.7F}, 1, [&](const Mote& mote) {
        const Point at = mote.at + Point{0.3F * wave(mote.beat / 2.5), 0};
        const float size = 0.035F + 0.045F * mote.size;
        context.pen.diamond(at + Point{0.03F, 0.04F}, {size, size}, rgb(0x98b0d0));
        context.pen.disc(at, size, {});
    });
}

void draw_spores(const DrawContext& context) {
    each_mote(context, 70, {0.2F, -0.25F}, 1, [&](const Mote& mote) {
        const Point at = mote.at + Point{wave(mote.beat / 7), wave(mote.beat / 5)} * 0.5F;
        const float bright = 0.6F + 0.4F * wave(mote.beat / 2.5);
        context.pen.glow(at, Point{0.26F, 0.26F} * bright, faded(rgb(0xd0f8a8), 0.55F));
        context.pen.diamond(at, Point{0.05F, 0.05F} * bright, rgb(0xf0ffd8));
    });
}

void draw_gale(const DrawContext& context) {
    each_mote(context, 34, {15, 1.5F}, 3, [&](const Mote& mote) {
        const float bend = 0.12F * wave(mote.beat);
        context.pen.moved(mote.at)
            .scaled(0.7F + mote.size)
            .path({{-1.3F, -0.13F}, {-0.5F, bend - 0.05F}, {0.4F, 0.04F - bend}, {1.2F, 0.12F}}, 0.035F,
                  faded(paint::paper, 0.2F + 0.14F * wave(mote.beat / 1.5)));
    });
    each_mote(context, 40, {9, 1}, 1, [&](const Mote& mote) {
        context.pen.moved(mote.at + Point{0, 0.4F * wave(mote.beat)})
            .turned(full_turn * cycle_part(mote.beat * 1.7))
            .diamond({}, {0.12F, 0.055F}, lighter(context.catalogue().palette.floor, 0.3F));
    });
}

void draw_gloom(const DrawContext& context) {
    const Colour dusk = faded(rgb(0x0c0820), 0.55F);
    const Box outer = context.camera->visible();
    const Box inner = outer.grown(-0.24F * std::min(outer.size().x, outer.size().y));
    const auto corners_of = [](Box box) {
        return std::array<Point, 4>{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
    };
    const std::array edge = corners_of(outer);
    const std::array middle = corners_of(inner);
    for (std::size_t i = 0; i < 4; ++i) {
        context.pen.blend(edge[i], edge[(i + 1) % 4], dusk, middle[(i + 1) % 4], middle[i], faded(dusk, 0));
    }
    each_mote(context, 24, {-0.2F, -0.15F}, 1, [&](const Mote& mote) {
        const float bright = std::max(wave(mote.beat / 6), 0.0F);
        context.pen.glow(mote.at + Point{wave(mote.beat / 5), wave(mote.beat / 4)} * 0.4F, {0.3F, 0.3F},
                         faded(rgb(0xb0c0ff), 0.6F * bright));
    });
}

} // namespace

void draw_weather(const DrawContext& context) {
    switch (context.catalogue().weather) {
    case world::Weather::clear: break;
    case world::Weather::mist: draw_mist(context); break;
    case world::Weather::rain: draw_rain(context); break;
    case world::Weather::embers: draw_embers(context); break;
    case world::Weather::snow: draw_snowfall(context); break;
    case world::Weather::spores: draw_spores(context); break;
    case world::Weather::gale: draw_gale(context); break;
    case world::Weather::gloom: draw_gloom(context); break;
    }
}

} // namespace skerry::view
