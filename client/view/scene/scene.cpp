#include "client/view/scene/scene.hpp"

#include "client/view/scene/enemies.hpp"
#include "client/view/scene/players.hpp"
#include "client/view/scene/telegraphs.hpp"
#include "client/view/scene/terrain.hpp"
#include "client/view/scene/things.hpp"

namespace skerry::view {
namespace {

/// Room for the marks about a body.
constexpr float margin = 2;

/// From the far side of the screen to the near, with those in the air last.
std::vector<const link::Enemy*> enemies_seen(const Stage& stage, const Camera& camera) {
    std::vector<const link::Enemy*> seen;
    for (const link::Enemy& enemy : stage.view->enemies) {
        const float radius = stage.looks[stage.view->archetype(enemy).model].radius() + in_u(enemy.height);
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

void draw_things_on_ground(const Stage& stage, const Camera& camera) {
    const auto& props = stage.catalogue().props;
    for (std::size_t i = 0; i < std::min(props.size(), stage.view->prop_hits_left.size()); ++i) {
        if (stage.view->prop_hits_left[i] > 0 && camera.sees(in_u(props[i].at), margin)) {
            draw_prop(stage, props[i]);
        }
    }
    for (const replica::Drop& drop : stage.view->drops) {
        if (camera.sees(in_u(drop.at), margin)) {
            draw_drop(stage, drop);
        }
    }
}

void draw_actors(const Stage& stage, const Camera& camera) {
    const std::vector<const link::Enemy*> enemies = enemies_seen(stage, camera);
    for (const link::Enemy* enemy : enemies) {
        draw_enemy(stage, *enemy);
    }
    // Players go over enemies: one must never lose sight of oneself.
    for (const link::Player& player : stage.view->players) {
        if (camera.sees(in_u(player.motion.at), margin)) {
            draw_player(stage, player);
            draw_player_marks(stage, player);
        }
    }
    for (const link::Enemy* enemy : enemies) {
        draw_enemy_marks(stage, *enemy);
    }
}

} // namespace

void Scene::update(const link::View& view, Point window_pixels, float zoom, float seconds,
                   std::optional<Point> focus) {
    if (catalogue_ != view.catalogue) {
        catalogue_ = view.catalogue;
        looks_ = std::vector<Look>(catalogue_->models.begin(), catalogue_->models.end());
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
    const Stage stage{camera_.pen(canvas), &view, &effects_, looks_};
    const Terrain terrain(canvas, camera_, *view.map, catalogue_->palette);

    terrain.draw_ground(stage.seconds());
    for (const replica::Telegraph& telegraph : view.telegraphs) {
        if (camera_.sees(in_u(telegraph.shape.origin), in_u(bounding_radius(telegraph.shape)))) {
            draw_telegraph(stage.pen, telegraph, view.tick);
        }
    }
    terrain.draw_walls();
    draw_things_on_ground(stage, camera_);
    draw_actors(stage, camera_);
    for (const replica::Projectile& projectile : view.projectiles) {
        if (camera_.sees(in_u(projectile.at), margin + in_u(projectile.height))) {
            draw_projectile(stage, projectile);
        }
    }
    effects_.draw(stage.pen);
}

} // namespace skerry::view
