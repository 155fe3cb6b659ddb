#pragma once

#include "client/view/scene/effects.hpp"
#include "client/view/scene/sprite.hpp"

namespace skerry::view {

/// How far up the screen a body is drawn for each u of height. Its shadow stays where it is.
constexpr float lift_per_height = 0.6F;

/// What the functions in this header need in order to draw something in the world.
struct DrawContext {
    Pen pen; ///< Draws in world coordinates, in u.
    const link::View* view;
    const Effects* effects;
    std::span<const Sprite> sprites; ///< One for each of the catalogue's models.

    const world::Catalogue& catalogue() const { return *view->catalogue; }
    double seconds() const { return view->tick / core::ticks_per_second; }

    /// Returns the flash of a recent hit, or else the colour of the actor's newest status.
    Tint tint_of(ActorId actor, world::StatusSet statuses, world::Status newest) const {
        if (const float flash = effects->remaining(actor, ActorEffect::hurt, 0.18F); flash > 0) {
            return {paint::paper, 0.4F + 0.6F * flash};
        }
        if (statuses.empty() || index_of(newest) >= catalogue().status_tints.size()) {
            return {};
        }
        return {catalogue().status_tints[index_of(newest)], 0.5F};
    }
};

inline void draw_shadow(const Pen& pen, Point at, float radius) {
    pen.ellipse(at + Point{0.05F, 0.3F * radius}, {radius * 1.15F, radius * 0.9F}, paint::shadow);
}

/// Converts a velocity to Pose::pace, which is 0 at rest and 1 at a brisk walk.
inline float pace_of(Vec2 velocity) {
    return fraction(length(in_u(velocity)) * core::ticks_per_second, 1.5F);
}

/// Returns where the enemy's body is drawn, which is above its position if it is in the air.
Point drawn_at(const link::Enemy& enemy);

void draw_enemy(const DrawContext& context, const link::Enemy& enemy);
/// Draws the enemy's health bar and labels. Overlays are drawn after all bodies.
void draw_enemy_overlay(const DrawContext& context, const link::Enemy& enemy);

/// Returns the living enemy that is drawn nearest to that place, or ActorId::none if none is close.
ActorId enemy_near(const link::View& view, Point place);

void draw_player(const DrawContext& context, const link::Player& player);
/// Draws a friend's name and health, and the revival ring of any player who is down.
void draw_player_overlay(const DrawContext& context, const link::Player& player);

/// Both boxes and disguised enemies are drawn by this function, so that they look exactly alike.
void draw_model_prop(const DrawContext& context, std::uint16_t model, Point at, float sway);
void draw_prop(const DrawContext& context, const world::PropEntry& prop);
void draw_drop(const DrawContext& context, const replica::Drop& drop);
void draw_projectile(const DrawContext& context, const replica::Projectile& projectile);

/// Draws the icon for haul, which the HUD uses too.
void draw_gem(const Pen& pen, Point at, float radius);

/// Returns how much of a telegraph's warning time has passed at that tick, from 0 to 1.
float telegraph_progress(const replica::Telegraph& telegraph, double tick);

/// Draws the attack's true hit shape, filling as time runs out. An uninterruptible one is red and striped.
/// A lasting area is solid while it hits. Walls cut the shape, as they do in combat.
void draw_telegraph(const Pen& pen, const replica::Telegraph& telegraph, double tick,
                    const world::TileMap& map);

/// Fills a hit shape in one colour.
void fill_shape(const Pen& pen, const world::Shape& shape, Colour colour);

} // namespace skerry::view
