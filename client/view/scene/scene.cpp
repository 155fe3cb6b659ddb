#include "client/view/scene/scene.hpp"

#include "client/view/settings.hpp"

namespace skerry::view {
namespace {

/// Bodies this far off the screen are still drawn, because their bars and labels may show.
constexpr float margin = 2;
/// With more enemies than this on screen, only the nearest and the largest are drawn in full.
constexpr std::size_t most_without_crowding = 80;
constexpr std::size_t fine_in_a_crowd = 48;
constexpr int most_bars_in_a_crowd = 12;
/// The larger a crowd, the darker it is drawn, so that attackers, telegraphs and players stand out of it.
constexpr float deepest_shade = 0.36F;
/// More than this fit on screen only when a replay is zoomed far out. Each is then a few pixels wide, so the
/// ordinary ones are drawn as specks.
constexpr std::size_t most_with_shapes = 4000;
/// A horde is listed this far beyond the screen, for effects at its edge and for enemies that coast onto it.
constexpr float listed_margin = 8;
/// This is the range of hearing, and that at which the music notices a fight.
constexpr float least_listed_reach = 20;

struct SeenEnemy {
    const link::Enemy* enemy;
    float remoteness = 0; ///< The least remote has the first claim to detail, a bar and a label.
    std::uint64_t order =
        0; ///< Corpses are drawn first, flying enemies last, and the rest from the top down.
    CrowdLook look;
    bool in_front = false; ///< Drawn over the insides of telegraphs.
};

/// The enemies on screen.
struct Throng {
    std::vector<SeenEnemy> shaped; ///< Those that matter most come first.
    std::vector<const link::Enemy*> specks;

    std::size_t size() const { return shaped.size() + specks.size(); }
    bool crowded() const { return size() > most_without_crowding; }
};

std::vector<const link::Enemy*> enemies_on_screen(const DrawContext& context) {
    const Box visible = context.camera->visible();
    std::vector<float> radii;
    for (const world::ArchetypeEntry& archetype : context.catalogue().archetypes) {
        radii.push_back(context.sprites[archetype.model].reach() * real(archetype.scale.value()));
    }
    std::vector<const link::Enemy*> found;
    for (const link::Enemy& enemy : context.view->enemies) {
        const float radius = radii[index_of(enemy.net.archetype)] + in_u(enemy.height);
        if (visible.grown(radius + margin).holds(in_u(enemy.at))) {
            found.push_back(&enemy);
        }
    }
    return found;
}

/// Whether a speck would do for it. A disguise must look as a box does, and an attacker is part of a warning.
bool is_ordinary(const link::View& view, const link::Enemy& enemy) {
    const world::ArchetypeEntry& archetype = view.archetype(enemy);
    return !enemy.net.elite && archetype.tier < world::Tier::rare && archetype.half_size <= one_u &&
           enemy.net.phase != world::Phase::disguised && state_of(enemy.net.phase) != world::State::attacking;
}

Throng enemies_seen(const DrawContext& context) {
    const link::View& view = *context.view;
    const Box visible = context.camera->visible();
    const std::vector<const link::Enemy*> on_screen = enemies_on_screen(context);
    Throng throng;
    std::vector<SeenEnemy>& seen = throng.shaped;
    for (const link::Enemy* each : on_screen) {
        const link::Enemy& enemy = *each;
        if (on_screen.size() > most_with_shapes && is_ordinary(view, enemy)) {
            throng.specks.push_back(each);
            continue;
        }
        const world::ArchetypeEntry& archetype = view.archetype(enemy);
        const bool alive = enemy.net.phase != world::Phase::dead;
        const bool great = enemy.net.elite || archetype.tier >= world::Tier::rare;
        const std::uint64_t layer =
            static_cast<std::uint64_t>(alive) + static_cast<std::uint64_t>(enemy.height > 0);
        seen.push_back(
            {&enemy,
             length(in_u(enemy.at) - visible.centre()) - 12 * in_u(archetype.half_size) +
                 (alive ? 0.0F : 4.0F) - (great ? 100.0F : 0.0F),
             layer << 56U | static_cast<std::uint64_t>(std::max(enemy.at.y, 0)) << 20U | enemy.slot,
             {},
             alive && great});
    }
    std::ranges::sort(seen, {}, &SeenEnemy::remoteness);
    const bool crowded = throng.crowded();
    const float shade = deepest_shade * fraction(real(throng.size()) - most_without_crowding, 200);
    for (std::size_t i = 0; i < seen.size(); ++i) {
        const world::Phase phase = seen[i].enemy->net.phase;

        // A crowd would cover the insides of telegraphs, so only the attackers among it stand over them.
        // A disguised enemy lies under them as a box does.
        seen[i].in_front = phase != world::Phase::disguised && phase != world::Phase::dead &&
                           (seen[i].in_front || !crowded || state_of(phase) == world::State::attacking);
        seen[i].look = {crowded && i >= fine_in_a_crowd, seen[i].in_front ? 0 : shade};
    }
    return throng;
}

void draw_specks(const DrawContext& context, std::span<const link::Enemy* const> specks) {
    std::vector<Colour> colours;
    for (const Sprite& sprite : context.sprites) {
        colours.push_back(darker(sprite.colour(), deepest_shade));
    }
    for (const link::Enemy* enemy : specks) {
        if (enemy->net.phase != world::Phase::dead) {
            const world::ArchetypeEntry& archetype = context.view->archetype(*enemy);
            // They are a little smaller than their bodies, so that a packed crowd is not one sheet of colour.
            const float half = 0.75F * in_u(archetype.half_size);
            context.pen.box(Box::about(drawn_at(*enemy), {half, half}), colours[archetype.model]);
        }
    }
}

void draw_props(const DrawContext& context) {
    const auto& props = context.catalogue().props;
    for (std::size_t i = 0; i < std::min(props.size(), context.view->prop_hits_left.size()); ++i) {
        const float reach =
            props[i].model < context.sprites.size() ? context.sprites[props[i].model].reach() : 0;
        if (context.view->prop_hits_left[i] > 0 && context.camera->sees(in_u(props[i].at), reach + margin)) {
            draw_prop(context, i);
        }
    }
}

/// These lie on the ground, but a crowd must not hide them.
void draw_drops_and_footings(const DrawContext& context) {
    for (const link::Player& player : context.view->players) {
        if (context.camera->sees(in_u(player.motion.at), margin)) {
            draw_player_marks(context, player);
        }
    }
    for (const replica::Drop& drop : context.view->drops) {
        if (context.camera->sees(in_u(drop.at), margin)) {
            draw_drop(context, drop);
        }
    }
}

void draw_land(const DrawContext& context, Canvas& canvas, SwellCache& swells) {
    const world::Catalogue& catalogue = context.catalogue();
    const TileView tiles(canvas, *context.camera, *context.view->map, catalogue.palette, catalogue.ground);
    draw_coast(tiles, context.seconds());
    draw_patches(tiles, swells);
    if (tiles.detailed) {
        draw_floor_details(tiles, context.seconds());
    }
    draw_home_grounds(context);
    context.effects->particles().draw(context.pen, ParticleLayer::ground);
    draw_walls_and_gates(tiles, context.seconds());
    draw_scenery(context);
    draw_buildings(context);
    draw_weather(context);
}

void draw_enemies(const DrawContext& context, std::span<const SeenEnemy> in_order, bool in_front) {
    for (const SeenEnemy& seen : in_order) {
        if (seen.in_front == in_front) {
            draw_enemy(context, *seen.enemy, seen.look);
        }
    }
}

void draw_projectiles(const DrawContext& context, bool harmless) {
    for (const replica::Projectile& projectile : context.view->projectiles) {
        if (projectile.harmless == harmless &&
            context.camera->sees(in_u(projectile.at), margin + in_u(projectile.height))) {
            draw_projectile(context, projectile);
        }
    }
}

/// Players are drawn over enemies, so that nobody loses sight of them.
void draw_players(const DrawContext& context) {
    for (const link::Player& player : context.view->players) {
        if (context.camera->sees(in_u(player.motion.at), margin)) {
            draw_strike(context, player);
            if (player.seat != context.view->seat) {
                draw_player(context, player);
            }
            draw_player_overlay(context, player);
        }
    }
}

/// No bar and no label is put on the local player, nor an enemy's bar on theirs.
void keep_own_place_clear(const DrawContext& context) {
    if (const link::Player* me = context.view->me()) {
        const Pen pen = context.pen.moved(in_u(me->motion.at));
        context.labels->claim({pen.to_pixels({-0.6F, -1.1F}), pen.to_pixels({0.6F, 0.6F})});
        context.labels->keep_clear({pen.to_pixels({-0.7F, -0.7F}), pen.to_pixels({0.7F, 0.7F})});
    }
}

void draw_enemy_overlays(const DrawContext& context, const Throng& enemies) {
    const bool crowded = enemies.crowded();
    int bars = 0;
    for (const SeenEnemy& seen : enemies.shaped) {
        if (!crowded || bars < most_bars_in_a_crowd) {
            bars += static_cast<int>(draw_enemy_bar(context, *seen.enemy, crowded));
        }
        label_enemy(context, *seen.enemy, crowded);
    }
}

} // namespace

Feel feel_of(const Settings& settings) {
    return {real(settings.hit_pause) / 100, real(settings.shake) / 100, real(settings.particles) / 100};
}

link::Focus focus_for(Point window_pixels, float zoom) {
    const Point half = window_pixels * (0.5F / Camera({}, window_pixels, zoom).pixels_per_u());
    const auto reach = [](float seen) {
        return core::from_u(std::max(seen + listed_margin, least_listed_reach));
    };
    // The tutorial points to the nearest enemy, however far off that is.
    return {.reach = {reach(half.x), reach(half.y)}, .at_least = 4, .charted = true};
}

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
    effects_.update(view, camera_, sprites_, seconds);
    shaken_ = Camera(focus.value_or(focus_) + effects_.shake(), size_, zoom);
    telegraphs_.update(view, camera_);
}

// The order is what makes a fight read. Weather, crowds and what players cast lie under the insides of the
// telegraphs. Every enemy and effect lies under their edges.
void Scene::draw(Canvas& canvas, const link::View& view) const {
    canvas.clear(size_, catalogue_->palette.water);
    LabelLayout labels;
    const DrawContext context{shaken_.pen(canvas), &shaken_, &view, &effects_, sprites_, &labels};
    const Throng enemies = enemies_seen(context);
    std::vector<SeenEnemy> in_order = enemies.shaped;
    std::ranges::sort(in_order, {}, &SeenEnemy::order);

    keep_own_place_clear(context);
    draw_land(context, canvas, swells_);
    telegraphs_.draw_harmless(context.pen, view.tick);
    draw_props(context);
    draw_specks(context, enemies.specks);
    draw_enemies(context, in_order, false);
    draw_drops_and_footings(context);
    effects_.particles().draw(context.pen, ParticleLayer::debris);
    effects_.flares().draw(context.pen);
    telegraphs_.draw_fills(context.pen, view.tick);
    draw_enemies(context, in_order, true);
    draw_projectiles(context, true);
    effects_.particles().draw(context.pen, ParticleLayer::light);
    draw_enemy_overlays(context, enemies);
    draw_players(context);
    for (const Ping& ping : effects_.pings()) {
        draw_ping(context, ping);
    }
    telegraphs_.draw_edges(context.pen, view.tick, true);
    // Any number of interruptible attacks can be aimed at one player, who would be lost under their edges.
    // So only the next to land is drawn over them.
    if (const link::Player* me = view.me()) {
        draw_player(context, *me);
        telegraphs_.draw_over_body(context.pen, view.tick, me->motion.at, view.rules_of(me->seat).half_size);
    }
    telegraphs_.draw_edges(context.pen, view.tick, false);
    draw_projectiles(context, false);
    effects_.captions().write(context.pen, labels);
    labels.write(canvas, enemies.crowded());
}

} // namespace skerry::view
