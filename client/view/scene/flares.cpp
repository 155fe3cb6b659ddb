#include "client/view/scene/flares.hpp"

#include "client/view/scene/noise.hpp"

namespace skerry::view {
namespace {

constexpr float flare_life = 0.42F;
constexpr float lingering_life = 0.7F;
constexpr std::size_t most_flares = 64;

/// One ray of a flare, with a pen whose +x runs along it.
struct Ray {
    Pen pen;
    float span = 0;
    float part = 0; ///< How much of the flare's life has gone.
    Colour colour;
    Random random;
};

void draw_flames(Ray ray) {
    for (const float share : {1.0F, 0.68F, 0.38F}) {
        const float grown = eased(fraction(ray.part, 0.7F));
        const float size =
            roll(ray.random, 0.15F, 0.22F) * (0.6F + 0.7F * share) * fraction(1 - ray.part, 0.5F);
        const float ahead =
            std::max(ray.span - 0.25F, 0.0F) * share * roll(ray.random, 0.82F, 1) * (0.3F + 0.7F * grown);
        const Pen pen = ray.pen.moved({ahead, roll(ray.random, -0.12F, 0.12F)}).scaled(size);
        const float lick = 0.7F * wave(3 * ray.part + share + roll(ray.random, 0, 1));
        for (const float scale : {1.0F, 0.6F}) {
            const Colour colour = scale < 1 ? mix(ray.colour, rgb(0xfffbd0), 0.85F) : ray.colour;
            pen.triangle({-0.3F * scale, 0.95F * scale}, {-0.3F * scale, -0.95F * scale},
                         Point{-3.2F, lick} * scale, colour);
            pen.disc({}, scale, colour);
        }
    }
}

void draw_bolt(Ray ray) {
    constexpr int joints = 6;
    // The bolt forks anew a few times in its life.
    ray.random.state += static_cast<std::uint64_t>(ray.part * 5);
    std::array<Point, joints + 1> bolt{{{std::min(0.45F, ray.span), 0}}};
    for (int i = 1; i <= joints; ++i) {
        bolt[i] = {std::lerp(bolt[0].x, ray.span * fraction(ray.part + 0.12F, 0.25F), real(i) / joints),
                   roll(ray.random, 0.03F, 0.22F) * (i % 2 == 0 ? 1.0F : -1.0F)};
    }
    const float width = 0.13F * fraction(1 - ray.part, 0.6F);
    for (const bool core : {false, true}) {
        for (int i = 0; i < joints; ++i) {
            ray.pen.line(bolt[i], bolt[i + 1], core ? width * 0.45F : width,
                         core ? Colour{} : mix(ray.colour, rgb(0x60b8ff), 0.7F));
        }
    }
    ray.pen.star(bolt.back(), 2 * width, ray.colour);
}

void draw_shards(Ray ray) {
    for (const float share : {0.4F, 0.66F, 0.9F}) {
        const float size = fraction(ray.part - 0.3F * share + 0.15F, 0.12F) * fraction(1 - ray.part, 0.35F);
        const Pen pen = ray.pen.moved({ray.span * share * roll(ray.random, 0.85F, 1), 0})
                            .turned(roll(ray.random, -0.4F, 0.4F))
                            .scaled(size);
        pen.diamond({}, {0.34F, 0.13F}, mix(ray.colour, rgb(0x3c80d0), 0.45F));
        pen.triangle({-0.34F, 0}, {0, -0.13F}, {0.34F, 0}, lighter(ray.colour, 0.6F));
    }
}

void draw_wisps(Ray ray) {
    const float size = roll(ray.random, 0.14F, 0.24F) * fraction(1 - ray.part, 0.5F);
    const float ahead = std::max(ray.span - 0.2F, 0.0F) * roll(ray.random, 0.55F, 1) * eased(ray.part);
    for (const float back : {0.55F, 0.78F, 1.0F}) {
        ray.pen.disc({ahead * back, 0.5F * (1 - back)}, size * back * back,
                     lighter(ray.colour, 0.25F * back));
    }
    ray.pen.star({ahead, 0}, size, paint::paper);
}

void draw_streak(Ray ray) {
    const float reach = ray.span * roll(ray.random, 0.8F, 1);
    const float head = reach * eased(fraction(ray.part + 0.1F, 0.6F));
    const float tail = std::lerp(0.25F * head, head, eased(ray.part));
    const float width = 0.1F * (1 - ray.part);
    const float widest = std::lerp(tail, head, 0.8F);
    ray.pen.quad({tail, 0}, {widest, width}, {head, 0}, {widest, -width}, lighter(ray.colour, 0.3F));
}

/// Low tongues of colour that rise and sink where they stand.
void draw_embers_along(const Pen& pen, Spoke ray, float part, Colour colour, Random random) {
    const int count = std::clamp(static_cast<int>(length(ray.tip - ray.root) / 0.9F), 1, 8);
    for (int i = 0; i < count; ++i) {
        const Point at = between(ray.root, ray.tip, 0.9F * std::sqrt(roll(random, 0.05F, 1)));
        const float size = roll(random, 0.09F, 0.15F) * std::sin(pi * part);
        const Pen tongue = pen.moved(at).scaled(size);
        tongue.triangle({-1, -0.2F}, {1, -0.2F}, {wave(2 * part + at.x), -3}, colour);
        tongue.disc({}, 1, colour);
        tongue.disc({0, -0.1F}, 0.55F, lighter(colour, 0.8F));
    }
}

} // namespace

Flares::Flare& Flares::make(world::Element element, Colour colour) {
    if (flares_.size() == most_flares) {
        flares_.erase(flares_.begin());
    }
    return flares_.emplace_back(Flare{.element = element, .colour = colour, .seed = ++made_});
}

void Flares::add_bolt(Point from, Point to, Colour colour) {
    make(world::Element::lightning, colour).rays.push_back({from, to});
}

void Flares::add(const world::Shape& shape, world::Element element, Colour colour, const world::TileMap& map,
                 bool lingers) {
    Flare& flare = make(element, colour);
    flare.lingers = lingers;
    const float reach = in_u(shape.reach + shape.body);
    const auto add_ray = [&](Point root, float angle, float span) {
        flare.rays.push_back({root, root + polar(angle, sight_along(map, root, polar(angle), span))});
    };
    const float facing = radians(shape.facing);
    if (shape.travel > 0) {
        for (const float aside : {-0.6F, 0.0F, 0.6F}) {
            add_ray(in_u(shape.origin) + left_of(polar(facing, aside * in_u(shape.reach))), facing,
                    in_u(shape.travel) + reach);
        }
        return;
    }
    const float half = shape.kind == world::ShapeKind::circle ? pi : radians(shape.half_angle);
    const float pitch = element == world::Element::lightning ? 1.7F : 0.9F;
    const int count = std::clamp(static_cast<int>(2 * half * reach / pitch), 3, 28);
    for (int i = 0; i < count; ++i) {
        add_ray(in_u(shape.origin), facing + std::lerp(-half, half, (real(i) + 0.5F) / real(count)), reach);
    }
}

void Flares::update(float seconds) {
    for (Flare& flare : flares_) {
        flare.age += seconds;
    }
    std::erase_if(flares_, [](const Flare& flare) {
        return flare.age >= (flare.lingers ? lingering_life : flare_life);
    });
}

void Flares::draw(const Pen& pen) const {
    for (const Flare& flare : flares_) {
        for (int i = 0; const auto [root, tip] : flare.rays) {
            if (flare.lingers) {
                draw_embers_along(pen, {root, tip}, flare.age / lingering_life, flare.colour,
                                  random_at(flare.seed, ++i));
                continue;
            }
            const Ray ray{pen.moved(root).turned(bearing(tip - root)), length(tip - root),
                          flare.age / flare_life, flare.colour, random_at(flare.seed, ++i)};
            switch (flare.element) {
            case world::Element::fire: draw_flames(ray); break;
            case world::Element::lightning: draw_bolt(ray); break;
            case world::Element::ice: draw_shards(ray); break;
            case world::Element::dark: draw_wisps(ray); break;
            default: draw_streak(ray); break;
            }
        }
    }
}

} // namespace skerry::view
