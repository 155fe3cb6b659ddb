#include "client/view/scene/enemies.hpp"

#include "client/view/scene/telegraphs.hpp"
#include "client/view/scene/things.hpp"

namespace skerry::view {
namespace {

using world::Phase;

float clip_played(const Stage& stage, const link::Enemy& enemy) {
    const auto& clips = stage.catalogue().models[stage.view->archetype(enemy).model].clips;
    if (index_of(enemy.net.clip) >= clips.size()) {
        return 1;
    }
    const float between_ticks = real(stage.view->tick - std::floor(stage.view->tick));
    return share(real(enemy.net.anim_frame) + between_ticks,
                 real(clips[index_of(enemy.net.clip)].length.count));
}

float wound_up(const link::View& view, ActorId attacker) {
    // The newest is the one in hand: an earlier lob may still be in the air.
    float spent = 1;
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        spent = telegraph.attacker == attacker ? time_spent(telegraph, view.tick) : spent;
    }
    return spent;
}

Pose pose_of(const Stage& stage, const link::Enemy& enemy) {
    Pose pose{.clip = enemy.net.clip,
              .clip_played = clip_played(stage, enemy),
              .seconds = stage.seconds() + 0.37 * static_cast<double>(enemy.net.actor_id),
              .pace = pace_of(enemy.velocity),
              .facing = radians(enemy.facing)};
    switch (enemy.net.phase) {
    case Phase::telegraph: pose.blow = -wound_up(*stage.view, enemy.net.actor_id); break;
    case Phase::active: pose.blow = 1; break;
    case Phase::recovery: pose.blow = 0.6F * (1 - pose.clip_played); break;
    default: break;
    }
    const world::StatusSet statuses = enemy.net.statuses;
    if (enemy.net.phase == Phase::dead || statuses.has(world::Status::freeze)) {
        pose.seconds = 0;
    }
    return pose;
}

void draw_carcass(const Stage& stage, const link::Enemy& enemy, const Look& look) {
    const float left = stage.effects->freshness(enemy.net.actor_id, Mark::death, 1.4F);
    if (left > 0 && !stage.view->archetype(enemy).fauna) {
        look.draw(stage.pen.moved(drawn_at(enemy)).scaled(share(left, 0.4F)), pose_of(stage, enemy),
                  {paint::ink, std::min(0.65F, 4 * (1 - left))});
    }
}

/// The land's box. A clip for which the enemy's own look has parts is a tell: they peep out, and the box
/// sways.
void draw_disguise(const Stage& stage, const link::Enemy& enemy, const Look& look) {
    const float sway = look.has_parts_for(enemy.net.clip) ? 0.14F * wave(2 * clip_played(stage, enemy)) : 0;
    look.draw_parts_for(stage.pen.moved(in_u(enemy.at)), pose_of(stage, enemy));
    draw_model_prop(stage, stage.catalogue().box_model, in_u(enemy.at), sway);
}

void draw_elite_ring(const Stage& stage, Point at, float radius) {
    const float turn = real(std::fmod(stage.seconds(), full_turn));
    for (int i = 0; i < 6; ++i) {
        const float from = turn + real(i) * full_turn / 6;
        stage.pen.ring(at, radius, 0.09F, paint::gold, {from, from + 0.7F});
    }
}

} // namespace

Point drawn_at(const link::Enemy& enemy) {
    return in_u(enemy.at) - Point{0, in_u(enemy.height) * lift_per_height};
}

void draw_enemy(const Stage& stage, const link::Enemy& enemy) {
    const world::ArchetypeEntry& archetype = stage.view->archetype(enemy);
    const Look& look = stage.looks[archetype.model];
    if (enemy.net.phase == Phase::disguised) {
        draw_disguise(stage, enemy, look);
        return;
    }
    if (enemy.net.phase == Phase::dead) {
        draw_carcass(stage, enemy, look);
        return;
    }
    const float half_size = in_u(archetype.half_size);
    draw_shadow(stage.pen, in_u(enemy.at), half_size * 1.1F / (1 + 0.15F * in_u(enemy.height)));
    if (enemy.net.elite) {
        draw_elite_ring(stage, in_u(enemy.at), half_size + 0.5F);
    }
    const Pen pen = stage.pen.moved(drawn_at(enemy));
    const Pose pose = pose_of(stage, enemy);
    const float flinch = stage.effects->freshness(enemy.net.actor_id, Mark::hurt, 0.18F);
    Tint tint = stage.tint_of(enemy.net.actor_id, enemy.net.statuses, enemy.net.tint);
    if (tint.strength == 0) {
        // Variants share a model, and their element tells them apart.
        tint = {colour_of(archetype.element, {}), archetype.element == world::Element::none ? 0 : 0.1F};
    }
    // Every body leans into its blow, so even a look with no moving part shows an attack coming.
    look.draw(pen.moved(polar(pose.facing, 0.1F * pose.blow - 0.12F * flinch)).scaled(1 + 0.1F * flinch),
              pose, tint);
}

void draw_enemy_marks(const Stage& stage, const link::Enemy& enemy) {
    if (enemy.net.phase == Phase::disguised || enemy.net.phase == Phase::dead) {
        return;
    }
    const world::ArchetypeEntry& archetype = stage.view->archetype(enemy);
    const float half_size = in_u(archetype.half_size);
    const Pen pen = stage.pen.moved(drawn_at(enemy) - Point{0, half_size * 1.3F + 0.45F});
    const bool notable = enemy.net.elite || archetype.tier >= world::Tier::rare;
    if (notable || enemy.net.health < 255 || state_of(enemy.net.phase) != world::State::idle) {
        const bool charmed = enemy.net.statuses.has(world::Status::charm);
        pen.bar(Box::about({}, {0.25F + half_size * 0.6F, 0.05F}), real(enemy.net.health) / 255,
                charmed ? paint::health : paint::harm);
    }
    if (notable) {
        pen.text({0, -0.35F}, enemy.net.elite ? "Elite " + archetype.name : archetype.name,
                 {.colour = paint::gold, .max_width = 8});
    } else if (stage.effects->freshness(enemy.net.actor_id, Mark::alarm, 0.7F) > 0) {
        pen.text({0, -0.45F}, "!", {Font::large, paint::interruptible});
    } else if (enemy.net.phase == Phase::asleep || enemy.net.statuses.has(world::Status::sleep)) {
        pen.text({0.4F, -0.2F + 0.1F * wave(stage.seconds() / 2)}, "z z");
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
