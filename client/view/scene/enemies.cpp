#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

using world::Phase;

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

void draw_corpse(const DrawContext& context, const link::Enemy& enemy, const Sprite& sprite) {
    draw_remains(context, enemy);
    const float left = context.effects->remaining(enemy.net.actor_id, ActorEffect::death, 1.4F);
    if (left > 0 && !context.view->archetype(enemy).fauna) {
        sprite.draw(context.pen.moved(drawn_at(enemy))
                        .scaled(fraction(left, 0.4F) * real(context.view->archetype(enemy).scale.value())),
                    pose_of(context, enemy), {paint::ink, std::min(0.65F, 4 * (1 - left))});
    }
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

void draw_aura(const DrawContext& context, Point at, float radius, Colour colour) {
    const float swell = 0.06F * wave(1.5 * context.seconds());
    context.pen.disc(at, radius + swell, faded(colour, 0.25F));
    context.pen.ring(at, radius + swell, 0.08F, faded(colour, 0.9F));
}

/// The tint of a body that has no status and has not just been hit.
Tint own_tint(const world::ArchetypeEntry& archetype) {
    if (archetype.tint) {
        return {*archetype.tint, 0.5F * real(archetype.tint->a) / 255};
    }
    // Variants share a model, and their element tells them apart.
    return {colour_of(archetype.element, {}), archetype.element == world::Element::none ? 0 : 0.1F};
}

} // namespace

Point drawn_at(const link::Enemy& enemy) {
    return in_u(enemy.at) - Point{0, in_u(enemy.height) * lift_per_height};
}

void draw_enemy(const DrawContext& context, const link::Enemy& enemy) {
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    const Sprite& sprite = context.sprites[archetype.model];
    if (enemy.net.phase == Phase::disguised) {
        draw_disguise(context, enemy, sprite);
        return;
    }
    if (enemy.net.phase == Phase::dead) {
        draw_corpse(context, enemy, sprite);
        return;
    }
    const float half_size = in_u(archetype.half_size);
    draw_shadow(context.pen, in_u(enemy.at), half_size * 1.1F / (1 + 0.15F * in_u(enemy.height)));
    if (enemy.net.elite) {
        draw_elite_ring(context, in_u(enemy.at), half_size + 0.5F);
    }
    if (archetype.aura) {
        draw_aura(context, drawn_at(enemy), half_size * 1.2F + 0.3F, *archetype.aura);
    }
    const Pen pen = context.pen.moved(drawn_at(enemy)).scaled(real(archetype.scale.value()));
    const Pose pose = pose_of(context, enemy);
    const float flinch = context.effects->remaining(enemy.net.actor_id, ActorEffect::hurt, 0.18F);
    Tint tint = context.tint_of(enemy.net.actor_id, enemy.net.statuses, enemy.net.tint);
    if (tint.strength == 0) {
        tint = own_tint(archetype);
    }
    // Every body leans into its attack, so even a model with no moving parts shows an attack coming.
    sprite.draw(pen.moved(polar(pose.facing, 0.1F * pose.attack - 0.12F * flinch)).scaled(1 + 0.1F * flinch),
                pose, tint);
}

void draw_enemy_overlay(const DrawContext& context, const link::Enemy& enemy) {
    if (enemy.net.phase == Phase::disguised || enemy.net.phase == Phase::dead) {
        return;
    }
    const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
    const float half_size = in_u(archetype.half_size);
    const float above =
        std::max(half_size * 1.3F * real(std::max(archetype.scale, Ratio{}).value()) + 0.45F,
                 context.sprites[archetype.model].stature() * real(archetype.scale.value()) + 0.25F);
    const Pen pen = context.pen.moved(drawn_at(enemy) - Point{0, above});
    const bool notable = enemy.net.elite || archetype.titled || archetype.tier >= world::Tier::rare;
    if (notable || enemy.net.health < 255 || state_of(enemy.net.phase) != world::State::idle) {
        const bool charmed = enemy.net.statuses.has(world::Status::charm);
        pen.bar(Box::about({}, {0.25F + half_size * 0.6F, 0.05F}), real(enemy.net.health) / 255,
                charmed ? paint::health : paint::harm);
    }
    if (notable) {
        pen.text({0, -0.35F}, enemy.net.elite ? "Elite " + archetype.name : archetype.name,
                 {.colour = paint::gold, .max_width = 8});
    } else if (context.effects->remaining(enemy.net.actor_id, ActorEffect::alarm, 0.7F) > 0) {
        pen.text({0, -0.45F}, "!", {Font::large, paint::interruptible});
    } else if (enemy.net.phase == Phase::asleep || enemy.net.statuses.has(world::Status::sleep)) {
        pen.text({0.4F, -0.2F + 0.1F * wave(context.seconds() / 2)}, "z z");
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
