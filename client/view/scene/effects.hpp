#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"
#include "shared/core/random.hpp"

#include <map>

namespace skerry::view {

/// The brief animations that an event can start on an actor.
enum class ActorEffect : std::uint8_t { hurt, swing, death, alarm };

/// The short-lived flashes, sparks and floating numbers that events cause. They are purely decorative.
class Effects {
public:
    void update(const link::View& view, const Camera& camera, float seconds);
    void draw(const Pen& pen) const;

    /// Returns 1 when the effect starts on that actor, falling to 0 over `seconds`.
    float remaining(ActorId actor, ActorEffect effect, float seconds) const;

private:
    struct Spark {
        Point at;
        Point velocity;
        Colour colour;
        float age = 0;
    };
    struct Ripple {
        Point at;
        float radius = 0;
        Colour colour;
        float age = 0;
    };
    struct Caption {
        Point at;
        std::string text;
        TextStyle style;
        float age = 0;
    };
    struct Flare {
        world::Shape shape;
        Colour colour;
        float age = 0;
    };

    void age_by(float seconds);
    void show_combat(const link::View& view, const world::Event& event, Point at);
    void show_harvest(const world::Event& event, Point at);
    void show_cast(const link::View& view, const world::Event& event);
    void explain(Point at, std::string text);
    void burst(Point at, int count, Colour colour);
    void caption(Point at, std::string text, Colour colour, Font font = Font::strong);

    std::uint32_t epoch_ = 0;
    Random random_;
    std::map<std::pair<ActorId, ActorEffect>, float> actor_effect_ages_;
    std::vector<Spark> sparks_;
    std::vector<Ripple> ripples_;
    std::vector<Caption> captions_;
    std::vector<Flare> flares_;
};

} // namespace skerry::view
