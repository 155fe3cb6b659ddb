#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

/// Builds a player's sprite: a sailor in an oilskin of the seat's colour, with a straw hat and a cutlass.
Sprite sailor(Colour coat) {
    using enum world::PartShape;
    using enum world::PartMotion;
    constexpr Colour leather = rgb(0x5a4032);
    constexpr Colour straw = rgb(0xf6e2a8);
    return Sprite(
        {.look = {
             {.at = {60, 190}, .radii = {170, 100}, .colour = leather, .mirrored = true, .motion = step},
             {.shape = polygon,
              .points =
                  {{0, 360}, {-480, 330}, {-400, 110}, {-580, 0}, {-400, -110}, {-480, -330}, {0, -360}},
              .colour = darker(coat, 0.25F),
              .motion = wag,
              .amount = {300}},
             {.shape = polygon,
              .points = {{200, 330}, {720, 360}, {930, 300}, {760, 480}, {200, 430}},
              .colour = rgb(0xe6eef5),
              .motion = swing,
              .amount = {1500}},
             {.at = {190, 340}, .radii = {100, 100}, .colour = rgb(0xe8b48a), .mirrored = true},
             {.radii = {280, 410}, .colour = coat},
             {.at = {50, 0}, .radii = {240, 230}, .colour = straw},
             {.at = {30, 0}, .radii = {145, 140}, .colour = darker(coat, 0.2F), .outlined = false},
             {.at = {30, 0}, .radii = {100, 95}, .colour = straw, .outlined = false},
         }});
}

const Sprite& sprite_of(Seat seat) {
    static const std::vector<Sprite> sprites = [] {
        std::vector<Sprite> made;
        made.reserve(seat_colours.size());
        for (const Colour coat : seat_colours) {
            made.push_back(sailor(coat));
        }
        return made;
    }();
    return sprites[index_of(seat) % sprites.size()];
}

/// Draws a crescent that crosses the strike's true arc as `fresh` falls to 0.
void draw_slash(const Pen& pen, const world::PlayerRules& rules, float fresh) {
    constexpr int steps = 12;
    const float half = radians(rules.strike_half_angle);
    const float reach = in_u(rules.half_size + rules.strike_reach);
    const float tip = std::lerp(half, -half, fraction(1 - fresh, 0.3F));
    for (int i = 0; i < steps; ++i) {
        const float from = real(i) / steps;
        const float to = real(i + 1) / steps;
        const auto at = [&](float part, float inset) {
            return polar(std::lerp(half, tip, part), reach - inset * fresh * wave(part * part / 2));
        };
        pen.quad(at(from, 0), at(to, 0), at(to, 1.1F), at(from, 1.1F), faded(paint::paper, 0.4F + fresh));
    }
}

bool lies_down(const link::Player& player) {
    return player.stance == world::Stance::down || player.stance == world::Stance::knocked_down;
}

} // namespace

void draw_player(const DrawContext& context, const link::Player& player) {
    const world::PlayerRules& rules = context.catalogue().player;
    const Pen pen = context.pen.moved(in_u(player.motion.at));
    const Colour colour = colour_of(player.seat);
    const float half_size = in_u(rules.half_size);
    const float swing = context.effects->remaining(player.actor_id, ActorEffect::swing, 0.25F);
    Pose pose{.seconds = context.seconds(),
              .pace = pace_of(player.velocity),
              .attack = swing,
              .facing = radians(player.motion.facing)};
    Tint tint = context.tint_of(player.actor_id, player.statuses, player.tint);
    Pen body = pen.scaled(half_size / 0.36F);

    draw_shadow(pen, {}, half_size);
    if (lies_down(player)) {
        body = body.scaled({1.15F, 0.7F});
        pose.seconds = 0;
        tint = {paint::dim, 0.6F};
    } else if (player.motion.dodge_left > Ticks{}) {
        const Point behind = polar(radians(player.motion.dodge_direction), -0.38F);
        for (const float back : {3.0F, 2.0F, 1.0F}) {
            pen.disc(behind * back, half_size * (1.1F - 0.15F * back), faded(colour, 0.55F - 0.13F * back));
        }
        pose.facing +=
            full_turn * fraction(real(player.motion.dodge_left.count), real(rules.dodge_time.count));
        const bool invulnerable = rules.dodge_time - player.motion.dodge_left < rules.dodge_invulnerable;
        tint = invulnerable ? Tint{paint::paper, 0.6F} : tint;
    }
    if (player.seat == context.view->seat && !lies_down(player)) {
        const Pen ahead = pen.turned(radians(player.motion.facing));
        ahead.ring({}, half_size + 0.32F, 0.05F, faded(lighter(colour, 0.5F), 0.8F));
        ahead.moved({half_size + 0.75F, 0}).triangle({0, -0.14F}, {0.2F, 0}, {0, 0.14F}, paint::paper);
    }
    sprite_of(player.seat).draw(body, pose, tint);
    if (swing > 0) {
        draw_slash(pen.turned(radians(player.motion.facing)), rules, swing);
    }
}

void draw_player_overlay(const DrawContext& context, const link::Player& player) {
    const world::PlayerRules& rules = context.catalogue().player;
    const Pen pen = context.pen.moved(in_u(player.motion.at));
    const bool mine = player.seat == context.view->seat;
    if (player.stance == world::Stance::down) {
        const float revived = fraction(real(player.revived_for.count), real(rules.revive_time.count));
        pen.ring({}, in_u(rules.revive_radius), 0.06F, faded(paint::paper, 0.6F));
        pen.ring({}, in_u(rules.revive_radius), 0.18F, paint::health, Sweep::clockwise(revived));
        if (!mine) {
            pen.text({0, 0.9F}, "Stand here to revive");
        }
    } else if (!mine || player.hp < rules.hp) {
        pen.bar(Box::about({0, -0.95F}, {0.5F, 0.05F}), fraction(real(player.hp), real(rules.hp)),
                paint::health);
    }
    if (!mine) {
        pen.text({0, -1.3F}, context.view->player_name(player.seat),
                 {.colour = lighter(colour_of(player.seat), 0.4F), .max_width = 5});
    }
}

} // namespace skerry::view
