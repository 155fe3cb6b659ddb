#include "client/view/scene/draw_context.hpp"

namespace skerry::view {

void draw_model_prop(const DrawContext& context, std::uint16_t model, Point at, float sway) {
    if (model < context.sprites.size()) {
        const Sprite& sprite = context.sprites[model];
        draw_shadow(context.pen, at, sprite.radius() * 0.75F);
        sprite.draw(context.pen.moved(at), {.seconds = context.seconds(), .facing = sway});
    }
}

void draw_prop(const DrawContext& context, const world::PropEntry& prop) {
    const Point at = in_u(prop.at);
    draw_model_prop(context, prop.model, at, 0);
    if (prop.kind != world::PropKind::node) {
        return;
    }
    // A richer band's node has more glints about it.
    const auto glints = static_cast<int>(1 + 2 * index_of(prop.band));
    for (int i = 0; i < glints; ++i) {
        const float size = 0.2F * std::max(wave(context.seconds() / 2 + 0.37 * i + at.x), 0.0F);
        const Point glint = at + polar(2.4F * real(i) - 1, 0.65F);
        context.pen.diamond(glint, {size, size / 4}, paint::paper);
        context.pen.diamond(glint, {size / 4, size}, paint::paper);
    }
}

void draw_drop(const DrawContext& context, const replica::Drop& drop) {
    draw_shadow(context.pen, in_u(drop.at), 0.16F);
    const Pen pen =
        context.pen.moved(in_u(drop.at) - Point{0, 0.2F + 0.07F * wave(context.seconds() + 0.3 * drop.id)});
    if (drop.kind == world::DropKind::health) {
        pen.disc({}, 0.25F, paint::ink);
        pen.disc({}, 0.21F, darker(paint::health, 0.2F));
        pen.box(Box::about({}, {0.14F, 0.045F}), paint::paper);
        pen.box(Box::about({}, {0.045F, 0.14F}), paint::paper);
    } else {
        draw_gem(pen, {}, 0.22F);
    }
}

void draw_projectile(const DrawContext& context, const replica::Projectile& projectile) {
    const auto& techniques = context.catalogue().techniques;
    const Colour colour = index_of(projectile.technique) < techniques.size()
                              ? techniques[index_of(projectile.technique)].colour
                              : colour_of(projectile.element, rgb(0xff9a5c));
    const float radius = projectile.lobbed ? 0.25F : std::max(in_u(projectile.radius), 0.1F);
    const Point at = in_u(projectile.at) - Point{0, in_u(projectile.height) * lift_per_height};
    draw_shadow(context.pen, in_u(projectile.at), radius * 0.8F);

    const Pen pen = context.pen.moved(at).turned(bearing(in_u(projectile.velocity)));
    pen.triangle({0, radius}, {0, -radius}, {-radius - 2.5F * length(in_u(projectile.velocity)), 0},
                 faded(colour, 0.55F));
    pen.disc({}, radius + 0.05F, projectile.harmless ? paint::paper : darker(paint::uninterruptible, 0.4F));
    pen.disc({}, radius, colour);
    pen.disc({radius / 4, 0}, radius / 2, lighter(colour, 0.75F));
}

void draw_gem(const Pen& pen, Point at, float radius) {
    const Pen gem = pen.moved(at).scaled(radius);
    gem.diamond({}, {1.05F, 1.3F}, paint::ink);
    gem.diamond({}, {0.8F, 1}, darker(paint::gold, 0.18F));
    gem.triangle({0, -1}, {0, 1}, {-0.8F, 0}, paint::gold);
    gem.triangle({0, -1}, {}, {-0.8F, 0}, lighter(paint::gold, 0.6F));
}

} // namespace skerry::view
