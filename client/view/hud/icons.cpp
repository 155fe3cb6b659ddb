#include "client/view/hud/icons.hpp"

namespace skerry::view::hud {

void draw_sword(const Pen& pen, Colour colour) {
    const Pen blade = pen.turned(-pi / 4);
    blade.line({-0.4F, 0}, {0.7F, 0}, 0.3F, colour);
    blade.triangle({0.7F, -0.15F}, {1.05F, 0}, {0.7F, 0.15F}, colour);
    blade.line({-0.45F, -0.42F}, {-0.45F, 0.42F}, 0.18F, colour);
    blade.line({-1, 0}, {-0.45F, 0}, 0.2F, colour);
}

void draw_chevrons(const Pen& pen, Colour colour) {
    for (const float x : {-0.75F, 0.0F}) {
        for (const float y : {-0.65F, 0.65F}) {
            pen.quad({x, y}, {x + 0.36F, y}, {x + 0.9F, 0}, {x + 0.54F, 0}, colour);
        }
    }
}

void draw_element(const Pen& pen, world::Element element, Colour colour, Colour background) {
    switch (element) {
    case world::Element::fire:
        pen.disc({0, 0.3F}, 0.62F, colour);
        pen.triangle({-0.4F, 0}, {0.15F, -1}, {0.6F, 0.15F}, colour);
        pen.triangle({-0.62F, 0.3F}, {-0.55F, -0.5F}, {0, 0.1F}, colour);
        pen.ellipse({0, 0.5F}, {0.24F, 0.32F}, background);
        break;
    case world::Element::ice:
        for (int arm = 0; arm < 6; ++arm) {
            const Pen spoke = pen.turned(pi / 2 + real(arm) * pi / 3);
            spoke.line({}, {0.7F, 0}, 0.16F, colour);
            spoke.diamond({0.7F, 0}, {0.3F, 0.2F}, colour);
        }
        break;
    case world::Element::lightning:
        pen.triangle({0.35F, -1}, {-0.62F, 0.18F}, {0.12F, 0.18F}, colour);
        pen.triangle({-0.35F, 1}, {0.62F, -0.18F}, {-0.12F, -0.18F}, colour);
        break;
    case world::Element::dark:
        pen.disc({}, 0.85F, colour);
        pen.disc({0.36F, -0.24F}, 0.66F, background);
        break;
    case world::Element::light:
        pen.disc({}, 0.42F, colour);
        for (int ray = 0; ray < 8; ++ray) {
            pen.turned(real(ray) * pi / 4).triangle({0.54F, -0.17F}, {1, 0}, {0.54F, 0.17F}, colour);
        }
        break;
    default:
        pen.disc({-0.38F, -0.28F}, 0.46F, colour);
        pen.disc({0.38F, -0.28F}, 0.46F, colour);
        pen.triangle({-0.76F, -0.02F}, {0.76F, -0.02F}, {0, 0.85F}, colour);
    }
}

void draw_tick(const Pen& pen, Colour colour) {
    pen.line({-0.8F, 0}, {-0.15F, 0.65F}, 0.36F, colour);
    pen.line({-0.35F, 0.65F}, {0.85F, -0.65F}, 0.36F, colour);
}

void draw_cross(const Pen& pen, Colour colour) {
    pen.line({-0.85F, 0}, {0.85F, 0}, 0.55F, colour);
    pen.line({0, -0.85F}, {0, 0.85F}, 0.55F, colour);
}

void draw_lock(const Pen& pen, Colour colour) {
    pen.ring({0, -0.3F}, 0.42F, 0.22F, colour);
    pen.rounded_box({{-0.72F, -0.15F}, {0.72F, 0.85F}}, 0.15F, colour);
}

void draw_skull(const Pen& pen, Colour colour) {
    pen.disc({0, -0.18F}, 0.8F, colour);
    pen.line({0, 0.3F}, {0, 0.92F}, 0.9F, colour);
    for (const float side : {-1.0F, 1.0F}) {
        pen.disc({0.33F * side, -0.1F}, 0.23F, paint::ink);
        pen.line({0.16F * side, 0.6F}, {0.16F * side, 0.92F}, 0.1F, paint::ink);
    }
}

void draw_chest(const Pen& pen) {
    pen.rounded_box({{-1, -0.75F}, {1, 0.75F}}, 0.25F, paint::timber);
    pen.box({{-1, -0.2F}, {1, -0.05F}}, darker(paint::timber, 0.5F));
    pen.box(Box::about({0, -0.1F}, {0.25F, 0.28F}), paint::gold);
}

void draw_house(const Pen& pen, Colour colour) {
    pen.triangle({-1, 0}, {0, -0.95F}, {1, 0}, colour);
    pen.line({0, 0}, {0, 0.85F}, 1.35F, colour);
}

void draw_arrow(const Pen& pen, Colour colour) {
    constexpr std::array<Point, 4> arrow{{{1.2F, 0}, {-0.8F, 0.85F}, {-0.35F, 0}, {-0.8F, -0.85F}}};
    pen.scaled(1.5F).fan({}, arrow, paint::ink);
    pen.fan({}, arrow, colour);
}

void draw_ping_mark(const Pen& pen, Colour colour, float age) {
    const float spread = age - std::floor(age);
    pen.ring({}, 1 + 1.6F * spread, 0.3F, faded(colour, 1 - spread));
    pen.disc({}, 1.15F, paint::ink);
    pen.ring({}, 0.8F, 0.3F, colour);
    pen.disc({}, 0.35F, paint::paper);
}

} // namespace skerry::view::hud
