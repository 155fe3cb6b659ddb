#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

using world::Phase;

/// A body of this half-size is struck by many at once, and is too heavy to be thrown.
constexpr float large_half_size = 0.7F;

/// `between_ticks` is how much of the present tick has gone.
float clip_played(const DrawContext& context, const link::Enemy& enemy, float between_ticks) {
    const auto& clips = context.catalogue().models[context.view->archetype(enemy).model].clips;
    // A pose is one frame, which is always shown whole.
    if (index_of(enemy.net.clip) >= clips.size() || clips[index_of(enemy.net.clip)].length == one_tick) {
        return 1;
    }
    return fraction(real(enemy.net.anim_frame) + between_ticks,
                    real(clips[index_of(enemy.net.clip)].length.count));
}

float clip_played(const DrawContext& context, const link::Enemy& enemy) {
    return clip_played(context, enemy, real(context.view->tick - std::floor(context.view->tick)));
}

float windup_progress(const link::View& view, ActorId attacker) {
    // The newest telegraph is the current attack: an earlier lob may still be in the air.
    float spent = 1;
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        spent = telegraph.attacker == attacker ? telegraph_progress(telegraph, view.tick) : spent;
    }
    return spent;
}

Pose pose_of(const DrawContext& context, const link::Enemy& enemy) {
    Pose pose{.clip = enemy.net.clip,
              .clip_played = clip_played(context, enemy),
              .seconds = context.seconds() + 0.37 * static_cast<double>(enemy.net.actor_id),
              .pace = pace_of(enemy.velocity),
              .facing = radians(enemy.facing),
              .clip_stepped = clip_played(context, enemy, 0.5F)};
    switch (enemy.net.phase) {
    case Phase::telegraph: pose.attack = -windup_progress(*context.view, enemy.net.actor_id); break;
    case Phase::active: pose.attack = 1; break;
    case Phase::recovery: pose.attack = 0.6F * (1 - pose.clip_played); break;
    default: break;
    }
    const world::StatusSet statuses = enemy.net.statuses;
    if (enemy.net.phase == Phase::dead || statuses.has(world::Status::freeze)) {
        pose.seconds = 0;
    }
    return pose;
}

/// Marks a corpse that outlasts its fall, because something may yet revive it.
void draw_remains(const DrawContext& context, const link::Enemy& enemy) {
    // The mark fades in from 1.6 s to 2 s after the death, by when an ordinary corpse has gone.
    const float shown =
        1 - fraction(context.effects->remaining(enemy.net.actor_id, ActorEffect::death, 2), 0.2F);
    if (shown > 0 && !context.view->archetype(enemy).fauna) {
        const Point at = in_u(enemy.at);
        const float radius = in_u(context.view->archetype(enemy).half_size);
        context.pen.disc(at, radius, faded(paint::ink, 0.5F * shown));
        context.pen.diamond(at, Point{0.5F, 0.5F} * radius, faded(paint::paper, 0.6F * shown));
    }
}

void draw_body(const Sprite& sprite, const Pen& pen, const Pose& pose, Tint tint, bool coarse) {
    if (coarse) {
        sprite.draw_coarse(pen, pose, tint);
    } else {
        sprite.draw(pen, pose, tint);
    }
}

/// A small body is sent spinning away from the blow. A large one sinks where it stood.
void draw_corpse(const DrawContext& context, const link::Enemy& enemy, const Sprite& sprite, bool coarse) {
    draw_remains(context, enemy);
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    const bool small = in_u(archetype.half_size) < large_half_size;
    const float left =
        context.effects->remaining(enemy.net.actor_id, ActorEffect::death, small ? 0.5F : 1.4F);
    if (left == 0 || archetype.fauna) {
        return;
    }
    const float flown = small ? eased(1 - left) : 0;
    const Point away = context.effects->blow_direction(enemy.net.actor_id);
    const float distance =
        flown > 0 ? sight_along(*context.view->map, in_u(enemy.at), away, 1.7F * flown) : 0;
    Pose pose = pose_of(context, enemy);
    pose.facing += (index_of(enemy.net.actor_id) % 2 == 0 ? 5.0F : -5.0F) * flown;
    const Tint tint = small && left > 0.85F ? Tint{paint::paper, 0.85F}
                                            : Tint{paint::ink, std::min(0.6F, 1.5F * (1 - left))};
    draw_body(sprite,
              context.pen.moved(drawn_at(enemy) + away * distance - Point{0, 1.6F * flown * (1 - flown)})
                  .scaled(fraction(left, 0.4F) * real(archetype.scale.value())),
              pose, tint, coarse);
}

/// Draws a disguised enemy as the land's box. If the enemy's model has parts for the current clip, the clip
/// is a giveaway: those parts peep out, and the box sways.
void draw_disguise(const DrawContext& context, const link::Enemy& enemy, const Sprite& sprite) {
    const float sway =
        sprite.has_parts_for(enemy.net.clip) ? 0.14F * wave(2 * clip_played(context, enemy)) : 0;
    sprite.draw_parts_for(context.pen.moved(in_u(enemy.at)), pose_of(context, enemy));
    draw_model_prop(context, context.catalogue().box_model, in_u(enemy.at), sway);
}

void draw_elite_ring(const DrawContext& context, Point at, float radius) {
    const float turn = real(std::fmod(context.seconds(), full_turn));
    for (int i = 0; i < 6; ++i) {
        const float from = turn + real(i) * full_turn / 6;
        context.pen.ring(at, radius, 0.09F, paint::gold, {from, from + 0.7F});
    }
}

/// An aura has no edge, so that it cannot be taken for a telegraph.
void draw_aura(const DrawContext& context, Point at, float radius, Colour colour) {
    const float swell = radius + 0.45F + 0.08F * wave(1.5 * context.seconds());
    context.pen.glow(at, {swell, swell}, faded(colour, 0.95F));
    for (int i = 0; i < 3; ++i) {
        context.pen.star(at + polar(full_turn * cycle_part(context.seconds() / 2 + i / 3.0), radius), 0.17F,
                         lighter(colour, 0.4F));
    }
}

/// The tint of a body that has no status and has not just been hit.
Tint own_tint(const world::ArchetypeEntry& archetype) {
    if (archetype.tint) {
        return {*archetype.tint, 0.5F * real(archetype.tint->a) / 255};
    }
    // Variants share a model, and their element tells them apart.
    return {colour_of(archetype.element, {}), archetype.element == world::Element::none ? 0 : 0.1F};
}

Tint body_tint(const DrawContext& context, const link::Enemy& enemy) {
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    Tint tint = context.tint_of(enemy.net.actor_id, enemy.net.statuses, enemy.net.tint);
    if (tint.strength == 0) {
        return own_tint(archetype);
    }
    // A wind-up must be read in the body's own colours, and a boss is hit all the time.
    if (archetype.tier == world::Tier::boss || in_u(archetype.half_size) >= large_half_size ||
        enemy.net.phase == Phase::telegraph) {
        tint.strength = std::min(tint.strength, 0.2F);
    }
    return tint;
}

/// Returns the one tint that does the work of that one and then the shade.
Tint shaded(Tint tint, float shade) {
    const float strength = 1 - (1 - tint.strength) * (1 - shade);
    return shade > 0 ? Tint{darker(tint.colour, shade / strength), strength} : tint;
}

/// Returns the middle of the enemy's health bar.
Point overhead(const DrawContext& context, const link::Enemy& enemy) {
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    const float above =
        std::max(in_u(archetype.half_size) * 1.3F * real(std::max(archetype.scale, Ratio{}).value()) + 0.45F,
                 context.sprites[archetype.model].stature() * real(archetype.scale.value()) + 0.25F);
    return drawn_at(enemy) - Point{0, above};
}

bool shows_itself(const link::Enemy& enemy) {
    return enemy.net.phase != Phase::disguised && enemy.net.phase != Phase::dead;
}

} // namespace

bool is_notable(const link::View& view, const link::Enemy& enemy) {
    const world::ArchetypeEntry& archetype = view.archetype(enemy);
    return enemy.net.elite || archetype.titled || archetype.tier >= world::Tier::rare;
}

Point drawn_at(const link::Enemy& enemy) {
    return in_u(enemy.at) - Point{0, in_u(enemy.height) * lift_per_height};
}

void draw_enemy(const DrawContext& context, const link::Enemy& enemy, CrowdLook look) {
    const bool coarse = look.coarse;
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    const Sprite& sprite = context.sprites[archetype.model];
    if (enemy.net.phase == Phase::disguised) {
        draw_disguise(context, enemy, sprite);
        return;
    }
    if (enemy.net.phase == Phase::dead) {
        draw_corpse(context, enemy, sprite, coarse);
        return;
    }
    const float half_size = in_u(archetype.half_size);
    if (!coarse || enemy.height > 0) {
        draw_shadow(context.pen, in_u(enemy.at), half_size * 1.1F / (1 + 0.15F * in_u(enemy.height)));
    }
    if (enemy.net.elite) {
        draw_elite_ring(context, in_u(enemy.at), half_size + 0.5F);
    }
    if (archetype.aura && !coarse) {
        draw_aura(context, drawn_at(enemy), half_size * 1.2F + 0.3F, *archetype.aura);
    }
    const ActorId id = enemy.net.actor_id;
    const Pose pose = pose_of(context, enemy);
    // Every body leans into its attack, so even a model with no moving parts shows an attack coming.
    Point at = drawn_at(enemy) + polar(pose.facing, 0.1F * pose.attack);
    const float flinch = context.effects->remaining(id, ActorEffect::hurt, 0.18F);
    if (flinch > 0) {
        at = at + context.effects->blow_direction(id) * (0.14F * flinch);
        // An attacker is never held, because its body is a part of its warning.
        at = at + (state_of(enemy.net.phase) == world::State::attacking
                       ? Point{}
                       : context.effects->held_back(id, in_u(enemy.at)));
    }
    const float swell = 1 + flinch * 0.06F / std::max(half_size, 0.35F);
    draw_body(sprite, context.pen.moved(at).scaled(swell * real(archetype.scale.value())), pose,
              shaded(body_tint(context, enemy), look.shade), coarse);
}

bool draw_enemy_bar(const DrawContext& context, const link::Enemy& enemy, bool crowded) {
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    const bool wanted = crowded ? enemy.net.elite || archetype.tier >= world::Tier::rare ||
                                      context.effects->remaining(enemy.net.actor_id, ActorEffect::hurt, 2) > 0
                                : is_notable(*context.view, enemy) || enemy.net.health < 255 ||
                                      state_of(enemy.net.phase) != world::State::idle;
    if (!wanted || !shows_itself(enemy)) {
        return false;
    }
    Box bar = Box::about(overhead(context, enemy), {0.25F + in_u(archetype.half_size) * 0.6F, 0.05F});
    // The bar of an enemy that stands just below the local player goes under its feet, and so not on them.
    if (const link::Player* me = context.view->me();
        me != nullptr && enemy.at.y > me->motion.at.y && bar.grown(1.1F).holds(in_u(me->motion.at))) {
        bar = bar.moved({0, 2 * (drawn_at(enemy).y - bar.centre().y)});
    }
    if (!context.labels->claim(
            Box{context.pen.to_pixels(bar.min), context.pen.to_pixels(bar.max)}.grown(1))) {
        return false;
    }
    context.pen.bar(bar, real(enemy.net.health) / 255,
                    enemy.net.statuses.has(world::Status::charm) ? paint::health : paint::harm);
    return true;
}

void label_enemy(const DrawContext& context, const link::Enemy& enemy, bool crowded) {
    const bool notable = is_notable(*context.view, enemy);
    if ((crowded && !notable) || !shows_itself(enemy)) {
        return;
    }
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    const Point at = overhead(context, enemy);
    // A roused boss is named on the HUD's bar.
    if (archetype.tier == world::Tier::boss && state_of(enemy.net.phase) != world::State::idle) {
        return;
    }
    if (notable) {
        context.write(at - Point{0, 0.35F}, enemy.net.elite ? "Elite " + archetype.name : archetype.name,
                      {.colour = paint::gold, .max_width = 8}, LabelRank::title, true);
    } else if (context.effects->remaining(enemy.net.actor_id, ActorEffect::alarm, 0.7F) > 0) {
        context.write(at - Point{0, 0.45F}, "!", {Font::large, paint::interruptible}, LabelRank::news);
    } else if (enemy.net.phase == Phase::asleep || enemy.net.statuses.has(world::Status::sleep)) {
        context.write(at + Point{0.4F, -0.2F + 0.1F * wave(context.seconds() / 2)}, "z z", {},
                      LabelRank::news);
    }
}

ActorId enemy_near(const link::View& view, Point place) {
    ActorId nearest = ActorId::none;
    float gap = 0.7F;
    for (const link::Enemy& enemy : view.enemies) {
        const float apart = length(drawn_at(enemy) - place) - in_u(view.archetype(enemy).half_size);
        if (apart < gap && enemy.net.phase != Phase::dead) {
            gap = apart;
            nearest = enemy.net.actor_id;
        }
    }
    return nearest;
}

} // namespace skerry::view
