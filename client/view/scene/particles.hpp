#pragma once

#include "client/link/view.hpp"
#include "client/view/draw/pen.hpp"
#include "shared/core/random.hpp"

#include <deque>

namespace skerry::view {

enum class ParticleShape : std::uint8_t {
    stain,   ///< Lies on the ground for some seconds.
    puff,    ///< Dust or smoke, which swells and shrinks.
    chip,    ///< A piece of something, which tumbles through the air.
    pop,     ///< A flash with rays.
    spark,   ///< A quick streak.
    twinkle, ///< A slow star.
    gem,     ///< Haul on its way somewhere.
};

/// Stains lie under everything, debris under the telegraphs, and the light of hits over the bodies.
enum class ParticleLayer : std::uint8_t { ground, debris, light };

/// A number of particles that fly out from one place.
struct Burst {
    ParticleShape shape{};
    int count = 1;
    Colour colour;
    float reach = 1; ///< How far the furthest goes, in u.
    float size = 0.1F;
    Point push{};     ///< Added to the flight of each.
    ActorId toward{}; ///< A player to whom they fly in the end.
};

/// Purely decorative bits. Their number is bounded, however much happens at once.
class Particles {
public:
    static constexpr std::size_t most_in_the_air = 900;
    static constexpr std::size_t most_stains = 240;

    /// `share` is how many of the burst's particles to make, from 0 to 1. The oldest make room for them.
    void emit(Point at, const Burst& burst, float share);
    void update(const link::View& view, float seconds);
    void draw(const Pen& pen, ParticleLayer layer) const;
    std::size_t size() const { return flying_.size() + stains_.size(); }

private:
    struct Particle {
        ParticleShape shape{};
        Point from;
        Point flight;
        Colour colour;
        float size = 0;
        float turn = 0;
        float life = 0;
        float age = 0;
        ActorId toward{};
        Point goal;
    };

    static void draw_one(const Pen& pen, const Particle& particle);

    Random random_;
    std::deque<Particle> flying_;
    std::deque<Particle> stains_;
};

} // namespace skerry::view
