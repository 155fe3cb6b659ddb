#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

/// Builds a player's sprite: a sailor in an oilskin of the seat's colour, with a straw hat.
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

/// Only players stand on a coloured disc, which finds them in any crowd. One's own points the way of the aim.
void draw_footing(const Pen& pen, const link::Player& player, float half_size, bool mine) {
    const Colour colour = colour_of(player.seat);
    const float radius = half_size + 0.24F;
    pen.disc({}, radius, faded(darker(colour, 0.55F), 0.6F));
    pen.ring({}, radius, 0.08F, mine ? paint::paper : lighter(colour, 0.15F));
    if (mine) {
        const Pen ahead = pen.turned(radians(player.motion.facing)).moved({radius + 0.3F, 0});
        ahead.triangle({-0.05F, -0.23F}, {0.3F, 0}, {-0.05F, 0.23F}, darker(colour, 0.3F));
        ahead.triangle({0, -0.14F}, {0.21F, 0}, {0, 0.14F}, paint::paper);
    }
}

/// A roll leaves after-images, and a dodge that passes through enemies leaves a streak as long as its way.
void draw_dodge_trail(const Pen& pen, const link::Player& player, const world::PlayerRules& rules,
                      float done) {
    const Colour colour = colour_of(player.seat);
    const float half_size = in_u(rules.half_size);
    const Pen along = pen.turned(radians(player.motion.dodge_direction));
    if (rules.dodge_passes) {
        const float gone = in_u(rules.dodge_speed.per_second) * real(rules.dodge_time.seconds()) * done;
        along.triangle({0, half_size}, {0, -half_size}, {-0.6F - gone, 0},
                       faded(lighter(colour, 0.3F), 0.8F));
        along.triangle({0, half_size / 3}, {0, -half_size / 3}, {-0.4F - gone, 0}, paint::paper);
        return;
    }
    for (const float back : {3.0F, 2.0F, 1.0F}) {
        along.disc({-0.38F * back, 0}, half_size * (1.1F - 0.15F * back),
                   faded(colour, 0.55F - 0.13F * back));
    }
}

void label_streak(const DrawContext& context, Point at) {
    constexpr int least_shown = 10;
    if (const int streak = context.effects->streak(); streak >= least_shown) {
        context.write(
            at + Point{0, 1.35F}, std::to_string(streak) + " slain",
            {streak < 100 ? Font::strong : Font::large, mix(paint::paper, paint::gold, real(streak) / 100)},
            LabelRank::urgent);
    }
}

/// The characters that take three bytes or more, as Japanese and Chinese do, have too many strokes to be
/// small.
Font name_font(std::string_view name) {
    const bool intricate =
        std::ranges::any_of(name, [](char byte) { return static_cast<unsigned char>(byte) >= 0xe0; });
    return intricate ? Font::strong : Font::small;
}

float dodge_left(const link::Player& player, const world::PlayerRules& rules) {
    return fraction(real(player.motion.dodge_left.count), real(rules.dodge_time.count));
}

bool lies_down(const link::Player& player) {
    return player.stance == world::Stance::down || player.stance == world::Stance::knocked_down;
}

} // namespace

void draw_player_marks(const DrawContext& context, const link::Player& player) {
    const world::PlayerRules& rules = context.view->rules_of(player.seat);
    const Pen pen = context.pen.moved(in_u(player.motion.at));
    draw_shadow(pen, {}, in_u(rules.half_size));
    if (lies_down(player)) {
        return;
    }
    if (player.motion.dodge_left > Ticks{}) {
        draw_dodge_trail(pen, player, rules, 1 - dodge_left(player, rules));
    }
    draw_footing(pen, player, in_u(rules.half_size), player.seat == context.view->seat);
}

void draw_player(const DrawContext& context, const link::Player& player) {
    const world::PlayerRules& rules = context.view->rules_of(player.seat);
    Pose pose{.seconds = context.seconds(),
              .pace = pace_of(player.velocity),
              .attack = swing_of(context, player),
              .facing = radians(player.motion.facing)};
    Tint tint = context.tint_of(player.actor_id, player.statuses, player.tint);
    Pen body = context.pen.moved(in_u(player.motion.at)).scaled(in_u(rules.half_size) / 0.36F);
    if (lies_down(player)) {
        body = body.scaled({1.15F, 0.7F});
        pose.seconds = 0;
        tint = {paint::dim, 0.6F};
    } else if (player.motion.dodge_left > Ticks{}) {
        pose.facing += rules.dodge_passes ? 0 : full_turn * dodge_left(player, rules);
        const bool invulnerable = rules.dodge_time - player.motion.dodge_left < rules.dodge_invulnerable;
        tint = invulnerable ? Tint{paint::paper, 0.6F} : tint;
    }
    weapon_of(context, rules).draw(body, pose, tint);
    sprite_of(player.seat).draw(body, pose, tint);
}

void draw_player_overlay(const DrawContext& context, const link::Player& player) {
    const world::PlayerRules& rules = context.view->rules_of(player.seat);
    const Point at = in_u(player.motion.at);
    const Pen pen = context.pen.moved(at);
    const bool mine = player.seat == context.view->seat;
    if (player.stance == world::Stance::down) {
        const float revived = fraction(real(player.revived_for.count), real(rules.revive_time.count));
        for (int i = 0; i < 24; ++i) {
            pen.disc(polar(real(i) * full_turn / 24, in_u(rules.revive_radius)), 0.06F, paint::paper);
        }
        pen.ring({}, in_u(rules.revive_radius), 0.18F, paint::health, Sweep::clockwise(revived));
        if (!mine) {
            context.write(at + Point{0, 0.9F}, "Stand here to revive", {}, LabelRank::urgent);
        }
    } else if (!mine || player.hp < rules.hp) {
        const Box bar = Box::about({0, -0.95F}, {0.5F, 0.05F});

        pen.bar(bar, fraction(real(player.hp), real(rules.hp)), paint::health);
    }
    if (mine) {
        label_streak(context, at);
    } else {
        const std::string name = context.view->player_name(player.seat);
        context.write(
            at - Point{0, 1.3F}, name,
            {.font = name_font(name), .colour = lighter(colour_of(player.seat), 0.6F), .max_width = 5},
            LabelRank::friend_name);
    }
}

} // namespace skerry::view
