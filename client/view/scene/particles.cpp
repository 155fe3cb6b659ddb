#include "client/view/scene/particles.hpp"

#include "client/view/scene/draw_context.hpp"
#include "client/view/scene/noise.hpp"

namespace skerry::view {
namespace {

/// In seconds, in the order of the ParticleShape enum.
constexpr std::array<float, 7> particle_lives{6, 0.55F, 0.65F, 0.2F, 0.28F, 1.1F, 0.9F};

ParticleLayer layer_of(ParticleShape shape) {
    if (shape == ParticleShape::stain) {
        return ParticleLayer::ground;
    }
    return shape < ParticleShape::spark ? ParticleLayer::debris : ParticleLayer::light;
}

} // namespace

void Particles::emit(Point at, const Burst& burst, float share) {
    const bool stain = burst.shape == ParticleShape::stain;
    std::deque<Particle>& list = stain ? stains_ : flying_;
    // Rounding at random keeps the right number on average when a horde's share is tiny.
    const auto count = static_cast<int>(real(burst.count) * share + roll(random_, 0, 1));
    for (int i = 0; i < count; ++i) {
        const float way = roll(random_, 0, full_turn);
        const float strength = roll(random_, 0.35F, 1);
        const float size = burst.size * roll(random_, 0.7F, 1.25F);
        const float life = particle_lives[index_of(burst.shape)] * roll(random_, 0.75F, 1);
        if (list.size() == (stain ? most_stains : most_in_the_air)) {
            list.pop_front();
        }
        list.push_back({burst.shape, at, (polar(way, burst.reach) + burst.push) * strength, burst.colour,
                        size, way, life, 0, burst.toward, at});
    }
}

void Particles::update(const link::View& view, float seconds) {
    for (std::deque<Particle>* list : {&flying_, &stains_}) {
        for (Particle& particle : *list) {
            particle.age += seconds;
            if (const link::Player* player =
                    particle.toward == ActorId::none ? nullptr : view.player(particle.toward)) {
                particle.goal = in_u(player->motion.at);
            }
        }
        std::erase_if(*list, [](const Particle& particle) { return particle.age >= particle.life; });
    }
}

void Particles::draw(const Pen& pen, ParticleLayer layer) const {
    for (const Particle& particle : layer == ParticleLayer::ground ? stains_ : flying_) {
        if (layer_of(particle.shape) == layer) {
            draw_one(pen, particle);
        }
    }
}

// All of them are opaque and shrink away, because fading costs a software renderer several times as much.
void Particles::draw_one(const Pen& pen, const Particle& particle) {
    const float part = particle.age / particle.life;
    const float size = particle.size;
    const Point at = particle.from + particle.flight * eased(part);
    const Point hop{0, -2.4F * part * (1 - part)};
    switch (particle.shape) {
    case ParticleShape::stain: {
        const float spread = size * fraction(part, 0.015F) * fraction(1 - part, 0.3F);
        const Pen splash = pen.moved(particle.from + particle.flight).turned(particle.turn).scaled(spread);
        splash.diamond({}, {1.1F, 0.6F}, particle.colour);
        splash.turned(1).diamond({}, {0.9F, 0.55F}, particle.colour);
        splash.diamond({-0.9F, 1}, {0.3F, 0.3F}, particle.colour);
        splash.diamond({1.5F, -0.5F}, {0.22F, 0.22F}, particle.colour);
        break;
    }
    case ParticleShape::puff:
        pen.disc(at - Point{0, 0.25F * part}, size * std::sin(pi * (0.2F + 0.8F * part)), particle.colour);
        break;
    case ParticleShape::chip: {
        const Pen chip =
            pen.moved(at + hop).turned(particle.turn + 9 * part).scaled(size * fraction(1 - part, 0.4F));
        chip.triangle({-1.5F, -1.1F}, {1.8F, 0}, {-0.8F, 1.4F}, darker(particle.colour, 0.6F));
        chip.triangle({-1, -0.7F}, {1.1F, 0}, {-0.55F, 0.9F}, particle.colour);
        break;
    }
    case ParticleShape::pop: {
        const Pen pop = pen.moved(at).turned(particle.turn).scaled(size);
        for (int ray = 0; ray < 6; ++ray) {
            const Point out = polar(real(ray) * pi / 3);
            const Point across = left_of(out) * (0.24F * (1 - part));
            const Point base = out * (0.9F * part);
            pop.triangle(base + across, base - across, out * (0.7F + 0.6F * eased(part)), particle.colour);
        }
        break;
    }
    case ParticleShape::spark: {
        const Point across = left_of(unit(particle.flight)) * (size * (1 - part));
        const Point tail = particle.from + particle.flight * (part * part);
        pen.quad(tail, between(tail, at, 0.8F) + across, at + particle.flight * 0.12F,
                 between(tail, at, 0.8F) - across, particle.colour);
        break;
    }
    case ParticleShape::twinkle:
        pen.star(at - Point{0, 0.6F * part}, size * std::sin(pi * (0.15F + 0.85F * part)), particle.colour);
        break;
    case ParticleShape::gem:
        draw_gem(pen, between(at + hop, particle.goal, part * part * part), size * fraction(1 - part, 0.1F));
        break;
    }
}

} // namespace skerry::view
