#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

/// A friend's shot that is at least this wide is drawn as a wave across its width.
constexpr float least_wave_radius = 0.6F;

void draw_wave_front(const Pen& pen, float radius, Colour colour) {
    constexpr int steps = 10;
    const auto at = [radius](int step, float depth) {
        const Point round = polar(pi * (real(step) / steps - 0.5F), radius);
        return Point{round.x * (1 - depth), round.y};
    };
    for (int i = 0; i < steps; ++i) {
        pen.blend(at(i, 0.25F), at(i + 1, 0.25F), colour, at(i + 1, 1.6F), at(i, 1.6F), faded(colour, 0));
        pen.quad(at(i, 0), at(i + 1, 0), at(i + 1, 0.25F), at(i, 0.25F), paint::paper);
    }
}

} // namespace

void draw_model_prop(const DrawContext& context, std::uint16_t model, Point at, float sway) {
    if (model < context.sprites.size()) {
        const Sprite& sprite = context.sprites[model];
        // A tall crystal stands on far less ground than its height.
        draw_shadow(context.pen, at, std::min(sprite.radius() * 0.75F, 0.7F));
        sprite.draw(context.pen.moved(at), {.seconds = context.seconds(), .facing = sway});
    }
}

void draw_scenery(const DrawContext& context) {
    for (const world::SceneryEntry& entry : context.catalogue().scenery) {
        const Point at = in_u(entry.at);
        if (entry.model < context.sprites.size() &&
            context.camera->sees(at, context.sprites[entry.model].reach() + 0.5F)) {
            context.sprites[entry.model].draw(
                context.pen.moved(at),
                {.seconds = context.seconds() + 0.37 * at.x + 0.23 * at.y, .facing = radians(entry.facing)});
        }
    }
}

void draw_prop(const DrawContext& context, std::size_t index) {
    const world::PropEntry& prop = context.catalogue().props[index];
    const Point at = in_u(prop.at);
    if (prop.kind == world::PropKind::node && prop.band == world::Band::deep) {
        const float radius = 1.7F + 0.15F * wave(context.seconds() / 2 + at.x);
        context.pen.glow(at - Point{0, 0.2F}, {radius, radius}, faded(lighter(paint::gold, 0.5F), 0.75F));
    }
    draw_model_prop(context, prop.model, at, context.effects->prop_sway(index));
    if (prop.kind != world::PropKind::node) {
        return;
    }
    // A richer band's node has more glints about it.
    const auto glints = static_cast<int>(1 + 2 * index_of(prop.band));
    for (int i = 0; i < glints; ++i) {
        const float size = 0.2F * std::max(wave(context.seconds() / 2 + 0.37 * i + at.x), 0.0F);
        context.pen.star(at + polar(2.4F * real(i) - 1, 0.45F + 0.1F * real(glints)), size, paint::paper);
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
    const Pen pen = context.pen.moved(at).turned(bearing(in_u(projectile.velocity)));
    const float tail = -radius - 2.5F * length(in_u(projectile.velocity));
    if (projectile.harmless && radius >= least_wave_radius) {
        draw_wave_front(pen, radius, colour);
        return;
    }
    draw_shadow(context.pen, in_u(projectile.at), std::min(radius * 0.8F, 0.3F));
    if (projectile.harmless) {
        // A friend's shot is a slim dart of light, with no dark edge.
        pen.quad({1.5F * radius, 0}, {0, 0.8F * radius}, {2 * tail, 0}, {0, -0.8F * radius},
                 faded(colour, 0.8F));
        pen.quad({1.1F * radius, 0}, {0, 0.4F * radius}, {tail, 0}, {0, -0.4F * radius}, paint::paper);
        return;
    }
    // An enemy's has the black casing and the teeth of all that must be dodged.
    pen.triangle({0, radius}, {0, -radius}, {tail, 0}, faded(colour, 0.55F));
    const Pen spinning = pen.turned(full_turn * cycle_part(1.5 * context.seconds()));
    for (int i = 0; i < 8; ++i) {
        spinning.turned(real(i) * pi / 4)
            .triangle({radius, -0.11F}, {radius + 0.22F, 0}, {radius, 0.11F}, paint::ink);
    }
    pen.disc({}, radius + 0.1F, paint::ink);
    pen.disc({}, radius + 0.03F, rgb(0xffa09c));
    pen.disc({}, radius - 0.04F, colour);
    pen.disc({radius / 6, 0}, radius / 2, lighter(colour, 0.85F));
}

void draw_ping(const DrawContext& context, const Ping& ping) {
    if (!context.camera->sees(ping.at, 3)) {
        return;
    }
    const Colour colour = lighter(colour_of(ping.by), 0.2F);
    const Pen pen = context.pen.moved(ping.at).scaled(fraction(Ping::seconds - ping.age, 0.25F));
    const float closing = 1 - eased(cycle_part(ping.age * 1.2));
    for (int i = 0; i < 4; ++i) {
        const Pen arrow = pen.turned(pi / 4 + real(i) * pi / 2).moved({0.35F + 0.9F * closing, 0});
        arrow.triangle({-0.09F, 0}, {0.3F, -0.24F}, {0.3F, 0.24F}, paint::paper);
        arrow.triangle({}, {0.25F, -0.15F}, {0.25F, 0.15F}, colour);
    }
    const Pen pin =
        pen.moved({0, -1.5F * (1 - eased(fraction(ping.age, 0.2F))) - 0.06F * (1 + wave(ping.age))});
    for (const float grow : {0.07F, 0.0F}) {
        pin.triangle({0, 2 * grow}, {-0.28F - grow, -0.62F}, {0.28F + grow, -0.62F},
                     grow > 0 ? paint::paper : colour);
        pin.disc({0, -0.78F}, 0.32F + grow, grow > 0 ? paint::paper : colour);
    }
    pin.disc({0, -0.78F}, 0.12F, paint::paper);
    context.write(ping.at - Point{0, 1.55F}, context.view->player_name(ping.by),
                  {.colour = lighter(colour, 0.4F), .max_width = 5}, LabelRank::friend_name);
}

void draw_gem(const Pen& pen, Point at, float radius) {
    const Pen gem = pen.moved(at).scaled(radius);
    gem.diamond({}, {1.05F, 1.3F}, paint::ink);
    gem.diamond({}, {0.8F, 1}, darker(paint::gold, 0.18F));
    gem.triangle({0, -1}, {0, 1}, {-0.8F, 0}, paint::gold);
    gem.triangle({0, -1}, {}, {-0.8F, 0}, lighter(paint::gold, 0.6F));
}

} // namespace skerry::view
