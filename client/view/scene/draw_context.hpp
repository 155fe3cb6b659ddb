#pragma once

#include "client/view/scene/effects.hpp"
#include "client/view/scene/sprite.hpp"
#include "client/view/scene/telegraphs.hpp"

namespace skerry::view {

/// How far up the screen a body is drawn for each u of height. Its shadow stays where it is.
constexpr float lift_per_height = 0.6F;

/// What the functions in this header need in order to draw something in the world.
struct DrawContext {
    Pen pen; ///< Draws in world coordinates, in u.
    const Camera* camera;
    const link::View* view;
    const Effects* effects;
    std::span<const Sprite> sprites; ///< One for each of the catalogue's models.
    LabelLayout* labels;

    const world::Catalogue& catalogue() const { return *view->catalogue; }
    double seconds() const { return view->tick / core::ticks_per_second; }

    /// Asks for a label at a place in the world. Its `max_width` is in u.
    void write(Point at, std::string text, TextStyle style, LabelRank rank, bool countable = false) const {
        style.max_width *= camera->pixels_per_u();
        labels->add({pen.to_pixels(at), std::move(text), style}, rank, countable);
    }

    /// Returns the flash of a recent hit, or else the colour of the actor's newest status.
    Tint tint_of(ActorId actor, world::StatusSet statuses, world::Status newest) const {
        if (const float flash = effects->remaining(actor, ActorEffect::flash, 0.11F); flash > 0) {
            return {paint::paper, 0.25F + 0.35F * flash};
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

/// Whether it is an elite, a rare one or a boss, or has a title.
bool is_notable(const link::View& view, const link::Enemy& enemy);

/// How one of a crowd is drawn.
struct CrowdLook {
    bool coarse = false; ///< With less detail.
    float shade = 0;     ///< How much darker, from 0 to 1.
};
void draw_enemy(const DrawContext& context, const link::Enemy& enemy, CrowdLook look);
/// Draws the enemy's health bar, unless another is in its place. Returns whether it did.
bool draw_enemy_bar(const DrawContext& context, const link::Enemy& enemy, bool crowded);
void label_enemy(const DrawContext& context, const link::Enemy& enemy, bool crowded);

/// Returns the living enemy that is drawn nearest to that place, or ActorId::none if none is close.
ActorId enemy_near(const link::View& view, Point place);

/// Draws what lies round a player: the shadow, the seat's disc, and the trail of a dodge.
void draw_player_marks(const DrawContext& context, const link::Player& player);
void draw_player(const DrawContext& context, const link::Player& player);
/// Draws a friend's name and health, and the revival ring of any player who is down.
void draw_player_overlay(const DrawContext& context, const link::Player& player);
/// A weapon is drawn with the same pen and pose as the body that holds it.
const Sprite& weapon_of(const DrawContext& context, const world::PlayerRules& rules);
/// Returns 1 as a player's strike begins, falling to 0.
inline float swing_of(const DrawContext& context, const link::Player& player) {
    return context.effects->remaining(player.actor_id, ActorEffect::swing, 0.25F);
}
/// Draws the trail of a strike over its true reach, if the player has just struck.
void draw_strike(const DrawContext& context, const link::Player& player);

/// Both boxes and disguised enemies are drawn by this function, so that they look exactly alike.
void draw_model_prop(const DrawContext& context, std::uint16_t model, Point at, float sway);
void draw_prop(const DrawContext& context, std::size_t index);
void draw_scenery(const DrawContext& context);
void draw_drop(const DrawContext& context, const replica::Drop& drop);
void draw_projectile(const DrawContext& context, const replica::Projectile& projectile);
void draw_ping(const DrawContext& context, const Ping& ping);

/// Draws the plaza, the paths and the jetty.
void draw_home_grounds(const DrawContext& context);
/// Draws each building at the stage that the party's purchases have brought it to.
void draw_buildings(const DrawContext& context);
void draw_weather(const DrawContext& context);

/// Draws the icon for haul, which the HUD uses too.
void draw_gem(const Pen& pen, Point at, float radius);

} // namespace skerry::view
