#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

const Sprite& cutlass() {
    static const Sprite sprite(
        {.look = {{.shape = world::PartShape::polygon,
                   .points = {{200, 330}, {720, 360}, {930, 300}, {760, 480}, {200, 430}},
                   .colour = rgb(0xe6eef5),
                   .motion = world::PartMotion::swing,
                   .amount = {1500}}}});
    return sprite;
}

/// A strike that is being drawn. Its pen is at the player, with +x along their aim.
struct Trail {
    Pen pen;
    const world::TileMap* map;
    Point from;
    float facing = 0;
    float reach = 0;
    float fresh = 0;
    Colour colour;

    float reach_at(float angle) const { return sight_along(*map, from, polar(facing + angle), reach); }
};

void draw_thrust(const Trail& trail, float half_width) {
    const float head = trail.reach_at(0) * eased(fraction(1.15F - trail.fresh, 0.3F));
    const float tail = head * (1 - 0.85F * trail.fresh);
    const float widest = std::lerp(tail, head, 0.75F);
    for (const bool core : {false, true}) {
        const float width = half_width * trail.fresh * (core ? 0.5F : 1);
        trail.pen.quad({tail, 0}, {widest, width}, {head, 0}, {widest, -width},
                       core ? paint::paper : trail.colour);
    }
}

void draw_crescent(const Trail& trail, float half_angle, float thickness) {
    const float gone = 1 - trail.fresh;
    const float head = std::lerp(half_angle, -half_angle, eased(fraction(gone + 0.12F, 0.4F)));
    const float tail = std::lerp(half_angle, head, gone * gone);
    const int steps = 8 + static_cast<int>(8 * half_angle);
    std::array<Point, 3> last{};
    for (int i = 0; i <= steps; ++i) {
        const float part = real(i) / real(steps);
        const float angle = std::lerp(tail, head, part);
        const float reach = trail.reach_at(angle);
        const float width = std::min(thickness * trail.fresh * wave(part * part / 2), reach);
        const std::array next{polar(angle, reach), polar(angle, reach - 0.55F * width),
                              polar(angle, reach - width)};
        // The crescent breaks where a wall cuts it, and does not run along the wall's shadow.
        if (i > 0 && std::abs(length(last[0]) - reach) < 0.5F) {
            trail.pen.quad(last[0], next[0], next[1], last[1], paint::paper);
            trail.pen.quad(last[1], next[1], next[2], last[2], trail.colour);
        }
        last = next;
    }
}

} // namespace

const Sprite& weapon_of(const DrawContext& context, const world::PlayerRules& rules) {
    return rules.weapon_model && *rules.weapon_model < context.sprites.size()
               ? context.sprites[*rules.weapon_model]
               : cutlass();
}

void draw_strike(const DrawContext& context, const link::Player& player) {
    const float fresh = swing_of(context, player);
    if (fresh == 0) {
        return;
    }
    const world::PlayerRules& rules = context.view->rules_of(player.seat);
    const Point from = in_u(player.motion.at);
    const float facing = radians(player.motion.facing);
    const Trail trail{context.pen.moved(from).turned(facing),
                      context.view->map.get(),
                      from,
                      facing,
                      in_u(rules.half_size + rules.strike_reach),
                      fresh,
                      lighter(colour_of(player.seat), 0.3F)};
    if (rules.strike_width > 0) {
        draw_thrust(trail, std::clamp(in_u(rules.strike_width), 0.15F, 0.4F));
    } else {
        // A slower weapon leaves a heavier trail.
        draw_crescent(trail, radians(rules.strike_half_angle),
                      std::clamp(1.5F * real(rules.strike_interval.seconds()), 0.35F, 0.9F));
    }
}

} // namespace skerry::view
