#include "client/view/scene/effects.hpp"

#include "client/view/scene/draw_context.hpp"

namespace skerry::view {
namespace {

constexpr float actor_effect_life = 2;
constexpr float spark_life = 0.45F;
constexpr float ripple_life = 0.4F;
constexpr float caption_life = 0.9F;
constexpr float flare_life = 0.25F;
/// A horde can cause more effects than anyone could read, so they are capped.
constexpr std::size_t max_sparks = 600;
constexpr std::size_t max_captions = 60;

template <typename Effect>
void grow_older(std::vector<Effect>& effects, float seconds, float life) {
    for (Effect& effect : effects) {
        effect.age += seconds;
    }
    std::erase_if(effects, [life](const Effect& effect) { return effect.age >= life; });
}

/// Eases from 0 to 1, starting fast and coming to rest.
float eased(float part) {
    return 1 - (1 - part) * (1 - part);
}

/// An event on a player is shown where that player is drawn, because the local player is predicted ahead.
Point position_of(const link::View& view, const world::Event& event) {
    const link::Player* player = view.player(event.target);
    return in_u(player != nullptr ? player->motion.at : event.at);
}

Colour status_colour(const link::View& view, std::uint16_t status) {
    const auto& tints = view.catalogue->status_tints;
    return status < tints.size() ? lighter(tints[status], 0.3F) : paint::paper;
}

/// What a player is told of a hit that did nothing. It names what they can change.
std::string deflection_text(const world::Event& event) {
    switch (static_cast<world::Reason>(event.detail)) {
    case world::Reason::home: return "no effect: step away from home";
    case world::Reason::beyond_leash: return "no effect: too far from its post";
    case world::Reason::unreachable: return "no effect: it cannot reach you";
    case world::Reason::helpless: return "no effect: let it fight back";
    default: return "no effect";
    }
}

} // namespace

void Effects::update(const link::View& view, const Camera& camera, float seconds) {
    if (view.catalogue->epoch != epoch_) {
        *this = {};
        epoch_ = view.catalogue->epoch;
    }
    age_by(seconds);
    for (const world::Event& event : frame_events(view)) {
        if (const Point at = position_of(view, event); camera.sees(at, 6)) {
            show_combat(view, event, at);
            show_harvest(event, at);
        }
    }
}

void Effects::draw(const Pen& pen) const {
    for (const Flare& flare : flares_) {
        fill_shape(pen, flare.shape, faded(flare.colour, 0.7F * (1 - flare.age / flare_life)));
    }
    for (const Ripple& ripple : ripples_) {
        const float part = ripple.age / ripple_life;
        pen.ring(ripple.at, ripple.radius * eased(part), 0.25F * (1 - part), ripple.colour);
    }
    for (const Spark& spark : sparks_) {
        const float part = spark.age / spark_life;
        pen.diamond(spark.at + spark.velocity * eased(part), Point{0.13F, 0.13F} * (1 - part), spark.colour);
    }
    for (const Caption& shown : captions_) {
        const float part = shown.age / caption_life;
        TextStyle style = shown.style;
        style.colour = faded(style.colour, 3 * (1 - part));
        pen.text(shown.at - Point{0, 0.9F + 0.8F * eased(part)}, shown.text, style);
    }
}

float Effects::remaining(ActorId actor, ActorEffect effect, float seconds) const {
    const auto found = actor_effect_ages_.find({actor, effect});
    return found == actor_effect_ages_.end() ? 0 : 1 - fraction(found->second, seconds);
}

void Effects::age_by(float seconds) {
    for (auto& effect : actor_effect_ages_) {
        effect.second += seconds;
    }
    std::erase_if(actor_effect_ages_, [](const auto& effect) { return effect.second > actor_effect_life; });
    grow_older(sparks_, seconds, spark_life);
    grow_older(ripples_, seconds, ripple_life);
    grow_older(captions_, seconds, caption_life);
    grow_older(flares_, seconds, flare_life);
}

void Effects::show_combat(const link::View& view, const world::Event& event, Point at) {
    using enum world::EventType;
    const std::string amount = std::to_string(event.amount);
    const Colour element = colour_of(static_cast<world::Element>(event.detail), paint::paper);
    switch (event.type) {
    case hit:
    case damaged:
        actor_effect_ages_[{event.target, ActorEffect::hurt}] = 0;
        burst(at, 6, event.type == hit ? paint::harm : element);
        caption(at, amount, event.type == hit ? lighter(paint::harm, 0.3F) : element, Font::large);
        break;
    case died:
        actor_effect_ages_[{event.target, ActorEffect::death}] = 0;
        burst(at, 14, paint::paper);
        ripples_.push_back({at, 1.2F, paint::paper});
        break;
    case suffered: caption(at, amount, status_colour(view, event.detail)); break;
    case status:
        caption(at, std::string(name_of(static_cast<world::Status>(event.detail))),
                status_colour(view, event.detail));
        break;
    case healed: caption(at, "+" + amount, paint::health); break;
    case deflected: explain(at, deflection_text(event)); break;
    case leash_reset:
        if (event.amount > 0) {
            caption(at, "gives up +" + amount, paint::health);
        }
        break;
    case dodged: caption(at, "dodged", paint::sea_glass); break;
    case blocked:
        burst(at, 4, paint::dim);
        caption(at, "blocked", paint::dim);
        break;
    case overlay_on: ripples_.push_back({at, 2.2F, paint::gold}); break;
    case overlay_off: burst(at, 10, paint::dim); break;
    case fumbled: caption(at, "fumbled", paint::dim); break;
    case interrupted: caption(at, "interrupted", paint::interruptible); break;
    case telegraph: ripples_.push_back({at, 0.9F, paint::paper}); break;
    case impact:
        burst(at, 12, element);
        ripples_.push_back({at, in_u(event.amount), element});
        break;
    case aggro: actor_effect_ages_[{event.source, ActorEffect::alarm}] = 0; break;
    case strike: actor_effect_ages_[{event.source, ActorEffect::swing}] = 0; break;
    case dodge: burst(at, 5, paint::paper); break;
    case cast: show_cast(view, event); break;
    case downed: ripples_.push_back({at, 2, paint::harm}); break;
    case revived: ripples_.push_back({at, 2, paint::health}); break;
    default: break;
    }
}

void Effects::show_harvest(const world::Event& event, Point at) {
    using enum world::EventType;
    const std::string gain = "+" + std::to_string(event.amount);
    switch (event.type) {
    case chipped: burst(at, 6, paint::gold); break;
    case box_broken: burst(at, 14, paint::timber); break;
    case harvested:
        burst(at, 18, paint::gold);
        caption(at, gain, paint::gold, Font::large);
        break;
    case picked_up:
        caption(at, gain, event.detail == detail_of(world::DropKind::haul) ? paint::gold : paint::health);
        break;
    case banked:
        ripples_.push_back({at, 2.5F, paint::gold});
        caption(at, gain + " banked", paint::gold, Font::large);
        break;
    default: break;
    }
}

void Effects::show_cast(const link::View& view, const world::Event& event) {
    const link::Player* caster = view.player(event.source);
    if (caster == nullptr || event.detail >= view.catalogue->techniques.size()) {
        return;
    }
    const world::TechniqueEntry& technique = view.catalogue->techniques[event.detail];
    burst(in_u(caster->motion.at), 8, technique.colour);
    if (!technique.projectile) {
        world::Shape shape = technique.shape;
        shape.facing = caster->motion.facing;
        shape.origin = caster->motion.at + along(shape.facing, shape.origin.x);
        flares_.push_back({shape, technique.colour});
    }
}

void Effects::explain(Point at, std::string text) {
    // A held strike would stack the same words until none could be read, so it keeps one caption up instead.
    const auto same = std::ranges::find_if(captions_, [&](const Caption& other) {
        return other.text == text && std::abs(other.at.x - at.x) < 4 && std::abs(other.at.y - at.y) < 2;
    });
    if (same != captions_.end()) {
        same->age = std::min(same->age, caption_life / 2);
    } else {
        caption(at, std::move(text), paint::paper);
    }
}

void Effects::burst(Point at, int count, Colour colour) {
    for (int i = 0; i < count && sparks_.size() < max_sparks; ++i) {
        const float reach = 0.5F + real(random_.below(100)) / 100;
        sparks_.push_back({at, polar(radians(random_.angle()), reach), colour});
    }
}

void Effects::caption(Point at, std::string text, Colour colour, Font font) {
    if (captions_.size() < max_captions) {
        // Captions that appear together are stacked, so that each can be read.
        for (const Caption& other : captions_) {
            const Point apart = other.at - at;
            at.y -= other.age < 0.15F && std::abs(apart.x) < 1.2F && std::abs(apart.y) < 0.5F
                        ? 0.55F - apart.y
                        : 0;
        }
        captions_.push_back({at, std::move(text), {font, colour}});
    }
}

} // namespace skerry::view
