#pragma once

#include "client/view/scene/captions.hpp"
#include "client/view/scene/flares.hpp"
#include "client/view/scene/particles.hpp"
#include "client/view/scene/pings.hpp"
#include "client/view/scene/sprite.hpp"

#include <map>
#include <unordered_map>

namespace skerry::view {

/// The brief animations that an event can start on an actor. A `flash` is a `hurt` that cannot come often.
enum class ActorEffect : std::uint8_t { hurt, swing, death, alarm, flash };

/// How much weight a hit has. Each is from 0, which is none, to 1.
struct Feel {
    float pause = 1;
    float shake = 1;
    float particles = 1;
};

/// The short-lived flashes, sparks and floating numbers that events cause. They are purely decorative.
class Effects {
public:
    void set_feel(Feel feel) { feel_ = feel; }
    void update(const link::View& view, const Camera& camera, std::span<const Sprite> sprites, float seconds);

    /// Returns 1 when the effect starts on that actor, falling to 0 over `seconds`.
    float remaining(ActorId actor, ActorEffect effect, float seconds) const;
    /// The way that the last blow to that actor went, with a length of 1, or 0 if that is not known.
    Point blow_direction(ActorId actor) const;
    /// How far from its place to draw a body that the hit pause holds where it was struck.
    Point held_back(ActorId actor, Point at) const;
    /// Whether a hit is holding struck bodies and particles still. Nothing else ever pauses.
    bool paused() const { return pause_left_ > 0; }
    /// How far the picture is shaken, in u.
    Point shake() const;
    /// From 0 when something is bought there to 1 when the flourish is over.
    float building_risen(std::size_t building) const;
    /// How far a node that has just been struck leans, in radians.
    float prop_sway(std::size_t prop) const;
    /// How many enemies the local player has killed in quick succession.
    int streak() const { return streak_; }

    const Particles& particles() const { return particles_; }
    const Flares& flares() const { return flares_; }
    const Captions& captions() const { return captions_; }
    std::span<const Ping> pings() const { return pings_; }

private:
    struct Marks {
        std::array<float, 5> ages{100, 100, 100, 100, 100}; ///< One for each ActorEffect.
        Point direction;
        std::optional<Point> held_at;
    };
    /// An event, with what is known about it.
    struct Moment {
        const link::View* view;
        const world::Event* event;
        Point at;
        bool mine = false;      ///< The local player did it.
        bool on_me = false;     ///< It was done to the local player.
        bool beside_me = false; ///< It is so near the local player that words about it would crowd them.
        bool crowded = false;   ///< It is one of very many at once, or among very many enemies.
        float share = 1;        ///< Of the usual particles.
        Point direction;        ///< From the player who did it, if one did.
        Colour body;            ///< The colour of the enemy or the node that it was done to.
        const world::ArchetypeEntry* victim = nullptr;
    };

    void age_by(const link::View& view, float seconds);
    void start(ActorId actor, ActorEffect effect);
    void pause(float seconds);
    void jolt(float strength);
    void emit(const Moment& moment, const Burst& burst) { particles_.emit(moment.at, burst, moment.share); }

    void show_anywhere(const Moment& moment);
    void show_combat(const Moment& moment);
    void show_words(const Moment& moment);
    void show_harvest(const Moment& moment);
    void show_hit(const Moment& moment);
    void count_damage(const Moment& moment, Colour colour);
    void show_death(const Moment& moment);
    void show_impact(const Moment& moment);
    void show_cast(const Moment& moment);
    void show_gear(const Moment& moment);
    void show_purchase(const Moment& moment);

    std::uint32_t epoch_ = 0;
    Feel feel_;
    std::unordered_map<ActorId, Marks> marks_;
    std::map<std::size_t, float> building_ages_;
    std::map<std::size_t, float> prop_ages_;
    Particles particles_;
    Flares flares_;
    Captions captions_;
    std::vector<Ping> pings_;
    double clock_ = 0;
    float pause_left_ = 0;
    float since_pause_ = 100;
    float jolt_ = 0; ///< From 0 to 1.
    int streak_ = 0;
    float since_kill_ = 0;
};

} // namespace skerry::view
