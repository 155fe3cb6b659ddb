#include "client/view/scene/scene.hpp"

#include "client/view/scene/terrain.hpp"

namespace skerry::view {
namespace {

/// Bodies this far off the screen are still drawn, because their bars and labels may show.
constexpr float margin = 2;

/// Returns the visible enemies in drawing order: corpses first, flying enemies last, and top to bottom.
std::vector<const link::Enemy*> enemies_seen(const DrawContext& context, const Camera& camera) {
    std::vector<const link::Enemy*> seen;
    for (const link::Enemy& enemy : context.view->enemies) {
        const world::ArchetypeEntry& archetype = context.view->archetype(enemy);
        const float radius =
            context.sprites[archetype.model].reach() * real(archetype.scale.value()) + in_u(enemy.height);
        if (camera.sees(in_u(enemy.at), radius + margin)) {
            seen.push_back(&enemy);
        }
    }
    std::ranges::sort(seen, {}, [](const link::Enemy* enemy) {
        return std::tuple(enemy->net.phase != world::Phase::dead, enemy->height > 0, enemy->at.y,
                          enemy->net.actor_id);
    });
    return seen;
}

/// What is hitting now is drawn last, so that no warning hides it.
void draw_telegraphs(const DrawContext& context, const Camera& camera) {
    const link::View& view = *context.view;
    for (const bool hitting : {false, true}) {
        for (const replica::Telegraph& telegraph : view.telegraphs) {
            if ((view.tick >= telegraph.hits.count) == hitting &&
                camera.sees(in_u(telegraph.shape.origin), in_u(bounding_radius(telegraph.shape)))) {
                draw_telegraph(context.pen, telegraph, view.tick, *view.map);
            }
        }
    }
}

void draw_props_and_drops(const DrawContext& context, const Camera& camera) {
    const auto& props = context.catalogue().props;
    for (std::size_t i = 0; i < std::min(props.size(), context.view->prop_hits_left.size()); ++i) {
        const float reach =
            props[i].model < context.sprites.size() ? context.sprites[props[i].model].reach() : 0;
        if (context.view->prop_hits_left[i] > 0 && camera.sees(in_u(props[i].at), reach + margin)) {
            draw_prop(context, props[i]);
        }
    }
    for (const replica::Drop& drop : context.view->drops) {
        if (camera.sees(in_u(drop.at), margin)) {
            draw_drop(context, drop);
        }
    }
}

void draw_actors(const DrawContext& context, const Camera& camera) {
    const std::vector<const link::Enemy*> enemies = enemies_seen(context, camera);
    for (const link::Enemy* enemy : enemies) {
        draw_enemy(context, *enemy);
    }
    // Players are drawn over enemies, so that nobody loses sight of their own character.
    for (const link::Player& player : context.view->players) {
        if (camera.sees(in_u(player.motion.at), margin)) {
            draw_player(context, player);
            draw_player_overlay(context, player);
        }
    }
    for (const link::Enemy* enemy : enemies) {
        draw_enemy_overlay(context, *enemy);
    }
}

} // namespace

void Scene::update(const link::View& view, Point window_pixels, float zoom, float seconds,
                   std::optional<Point> focus) {
    if (catalogue_ != view.catalogue) {
        catalogue_ = view.catalogue;
        sprites_ = sprites_of(*catalogue_);
        focus_ = in_u(catalogue_->home);
    }
    if (const link::Player* me = view.me(); me != nullptr) {
        focus_ = in_u(me->motion.at);
    }
    size_ = window_pixels;
    camera_ = Camera(focus.value_or(focus_), size_, zoom);
    effects_.update(view, camera_, seconds);
}

void Scene::draw(Canvas& canvas, const link::View& view) const {
    canvas.clear(size_, catalogue_->palette.water);
    const DrawContext context{camera_.pen(canvas), &view, &effects_, sprites_};
    const Terrain terrain(canvas, camera_, *view.map, catalogue_->palette);

    terrain.draw_ground(context.seconds());
    draw_telegraphs(context, camera_);
    terrain.draw_walls();
    draw_props_and_drops(context, camera_);
    draw_actors(context, camera_);
    for (const replica::Projectile& projectile : view.projectiles) {
        if (camera_.sees(in_u(projectile.at), margin + in_u(projectile.height))) {
            draw_projectile(context, projectile);
        }
    }
    effects_.draw(context.pen);
}

} // namespace skerry::view
