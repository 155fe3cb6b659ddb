#include "client/view/scene/effects.hpp"
#include "shared/world/flare.hpp"

namespace skerry::view {
namespace {

/// A body that many players strike flashes no more often than this, so that it keeps its colours.
constexpr float least_between_flashes = 0.3F;
constexpr CaptionStyle gain_style{paint::gold, Font::large, LabelRank::own_news, 1.4F};

Colour status_colour(const link::View& view, std::uint16_t status) {
    const auto& tints = view.catalogue->status_tints;
    return status < tints.size() ? lighter(tints[status], 0.3F) : paint::paper;
}

Colour element_colour(const world::Event& event) {
    return colour_of(static_cast<world::Element>(event.detail), paint::paper);
}

Colour dust_colour(const link::View& view) {
    return lighter(view.catalogue->palette.floor, 0.45F);
}

/// What a player is told of a hit that did nothing. It names what they can change.
std::string deflection_text(const world::Event& event) {
    switch (static_cast<world::Reason>(event.detail)) {
    case world::Reason::home: return "no damage from home: step onto the land";
    case world::Reason::beyond_leash: return "no damage this far from where it stood guard";
    case world::Reason::unreachable: return "no damage from where it cannot reach you";
    case world::Reason::helpless: return "no damage until it has attacked once";
    default: return "no damage";
    }
}

} // namespace

void Effects::show_anywhere(const Moment& moment) {
    const world::Event& event = *moment.event;
    if (event.type == world::EventType::bought) {
        show_purchase(moment);
    } else if (event.type == world::EventType::surge) {
        jolt(0.4F + 0.45F * fraction(real(event.amount), 400));
        emit(moment, {ParticleShape::puff, 60, dust_colour(*moment.view), 5, 0.5F});
        emit(moment, {ParticleShape::chip, 40, moment.view->catalogue->palette.floor, 5, 0.14F});
    } else if (event.type == world::EventType::died && moment.mine) {
        ++streak_;
        since_kill_ = 0;
    }
}

void Effects::show_combat(const Moment& moment) {
    using enum world::EventType;
    using enum ParticleShape;
    const world::Event& event = *moment.event;
    switch (event.type) {
    case hit:
    case damaged: show_hit(moment); break;
    case died: show_death(moment); break;
    case impact: show_impact(moment); break;
    case cast: show_cast(moment); break;
    case flared:
    case lingered:
    case chained: show_gear(moment); break;
    case blocked: emit(moment, {spark, 5, paint::dim, 0.7F, 0.06F, moment.direction * -0.8F}); break;
    case dodged: emit(moment, {twinkle, 6, paint::sea_glass, 0.9F, 0.18F}); break;
    case healed: emit(moment, {twinkle, 3, paint::health, 0.6F, 0.15F}); break;
    case overlay_on: emit(moment, {twinkle, 12, paint::gold, 2, 0.22F}); break;
    case overlay_off: emit(moment, {chip, 10, paint::dim, 1.6F, 0.13F}); break;
    case aggro: start(event.source, ActorEffect::alarm); break;
    case strike: start(event.source, ActorEffect::swing); break;
    case dodge: emit(moment, {puff, 6, dust_colour(*moment.view), 0.6F, 0.2F}); break;
    case downed:
        emit(moment, {spark, 16, paint::harm, 2.2F, 0.1F});
        jolt(moment.on_me ? 1 : 0.4F);
        break;
    case revived: emit(moment, {twinkle, 20, paint::health, 1.8F, 0.24F}); break;
    case room_shut: jolt(0.5F); break;
    default: break;
    }
}

void Effects::show_words(const Moment& moment) {
    using enum world::EventType;
    const world::Event& event = *moment.event;
    const LabelRank rank = moment.mine || moment.on_me ? LabelRank::own_news : LabelRank::news;
    // Words about every blow of four players would bury the fight.
    const bool own_doing = moment.mine && !moment.crowded;
    const auto say = [&](std::string words, Colour colour) {
        captions_.say(moment.at, std::move(words), {colour, Font::strong, rank});
    };
    const auto count = [&](std::string prefix, Colour colour) {
        captions_.count(moment.at, std::move(prefix), event.amount, {colour, Font::small, rank}, 2);
    };
    switch (event.type) {
    case suffered:
        if (moment.on_me || !moment.beside_me) {
            count("", status_colour(*moment.view, event.detail));
        }
        break;
    case status:
        if (moment.on_me ||
            (!moment.beside_me && (own_doing || moment.view->player(event.target) != nullptr))) {
            say(std::string(name_of(static_cast<world::Status>(event.detail))),
                status_colour(*moment.view, event.detail));
        }
        break;
    case healed: count("+", paint::health); break;
    case deflected:
        if (moment.mine) {
            captions_.say(moment.at, deflection_text(event),
                          {paint::paper, Font::strong, LabelRank::urgent, 2});
        }
        break;
    case leash_reset:
        if (event.amount > 0) {
            count("gives up +", paint::health);
        }
        break;
    case dodged: say("dodged", paint::sea_glass); break;
    case blocked:
        if (moment.mine || moment.on_me || !moment.beside_me) {
            say("blocked", paint::dim);
        }
        break;
    case fumbled:
        if (!moment.crowded) {
            say("fumbled", paint::dim);
        }
        break;
    case interrupted:
        if (own_doing) {
            say("interrupted", paint::interruptible);
        }
        break;
    default: break;
    }
}

void Effects::show_harvest(const Moment& moment) {
    using enum world::EventType;
    using enum ParticleShape;
    const world::Event& event = *moment.event;
    const std::string gain = "+" + std::to_string(event.amount);
    switch (event.type) {
    case chipped:
        prop_ages_[event.detail] = 0;
        emit(moment, {chip, 5, moment.body, 1, 0.09F});
        emit(moment, {spark, 4, paint::paper, 1, 0.06F});
        break;
    case box_broken:
        emit(moment, {chip, 12, paint::timber, 1.4F, 0.15F, moment.direction * 0.6F});
        emit(moment, {puff, 5, dust_colour(*moment.view), 0.6F, 0.25F});
        break;
    case harvested:
        emit(moment, {chip, 12, moment.body, 1.5F, 0.12F});
        emit(moment, {gem, std::clamp(event.amount, 3, 14), {}, 1.8F, 0.15F, {}, event.source});
        captions_.count(moment.at, "+", event.amount, gain_style, 1);
        jolt(moment.mine ? 0.35F : 0);
        break;
    case picked_up:
        captions_.count(moment.at, "+", event.amount,
                        {event.detail == detail_of(world::DropKind::haul) ? paint::gold : paint::health,
                         Font::strong, moment.on_me ? LabelRank::own_news : LabelRank::news},
                        1.5F);
        break;
    case banked:
        emit(moment, {twinkle, 24, paint::gold, 2.5F, 0.26F});
        emit(moment, {chip, std::clamp(event.amount, 4, 30), paint::gold, 2.2F, 0.11F});
        captions_.say(moment.at, gain + " banked", gain_style);
        break;
    case rewarded:
        emit(moment, {gem, 26, {}, 4, 0.2F, {}, event.target});
        emit(moment, {twinkle, 20, paint::gold, 2.5F, 0.3F});
        captions_.say(moment.at, gain + " reward", {paint::gold, Font::large, LabelRank::urgent, 2.5F});
        break;
    default: break;
    }
}

void Effects::show_hit(const Moment& moment) {
    const world::Event& event = *moment.event;
    const bool on_player = event.type == world::EventType::hit;
    if (remaining(event.target, ActorEffect::flash, least_between_flashes) == 0) {
        start(event.target, ActorEffect::flash);
    }
    start(event.target, ActorEffect::hurt);
    if (moment.mine || moment.on_me) {
        // A heavier blow holds for longer.
        const float weight = fraction(real(event.amount), 40);
        pause(std::lerp(0.04F, 0.1F, weight));
        jolt(on_player ? 0.55F + 0.4F * weight : 0.28F + 0.25F * weight);
    }
    Marks& marks = marks_[event.target];
    marks.direction = moment.direction;
    marks.held_at = moment.mine && paused() ? std::optional(moment.at) : std::nullopt;

    const Colour colour = on_player ? lighter(paint::harm, 0.3F) : element_colour(event);
    // Sparks fly from the side that was struck, and not from the middle of a large body.
    const float inset = moment.victim != nullptr ? 0.8F * in_u(moment.victim->half_size) : 0;
    particles_.emit(moment.at - moment.direction * inset,
                    {ParticleShape::spark, moment.mine || on_player ? 7 : 4, colour, 0.9F, 0.07F,
                     moment.direction * 0.9F},
                    moment.share);
    count_damage(moment, colour);
}

void Effects::count_damage(const Moment& moment, Colour colour) {
    const std::int32_t amount = moment.event->amount;
    if (moment.on_me) {
        captions_.count(moment.at, "", amount, {colour, Font::large, LabelRank::urgent}, 3.5F);
    } else if (moment.mine) {
        // A number rises from where it is put, so it starts on the far side of an enemy that is close by.
        const Point beyond = moment.direction * 0.6F + Point{0, 2.2F * std::max(moment.direction.y, 0.0F)};
        captions_.count(moment.beside_me ? moment.at + beyond : moment.at, "", amount,
                        {colour, Font::strong, LabelRank::own_news, 0.6F}, moment.crowded ? 3.5F : 2);
    } else if (!moment.beside_me) {
        captions_.count(moment.at, "", amount, {paint::dim, Font::small, LabelRank::news, 0.45F}, 3.5F);
    }
}

void Effects::show_death(const Moment& moment) {
    using enum ParticleShape;
    const world::Event& event = *moment.event;
    start(event.target, ActorEffect::death);
    const float size = moment.victim != nullptr ? std::min(in_u(moment.victim->half_size), 2.5F) : 0.4F;
    const Colour stain_colour = darker(mix(moment.view->catalogue->palette.floor, moment.body, 0.22F), 0.16F);
    // Every death pops, however many there are, because the pops show the swathe that was cut.
    particles_.emit(moment.at, {pop, 1, lighter(moment.body, 0.75F), 0, 0.35F + size}, feel_.particles);
    particles_.emit(moment.at,
                    {chip, 3 + static_cast<int>(6 * moment.share), lighter(moment.body, 0.3F), 0.8F + size,
                     0.08F + 0.1F * size, moment.direction * 1.6F},
                    feel_.particles);
    if (moment.view->map->under(event.at) == world::Tile::floor) {
        particles_.emit(moment.at, {stain, moment.crowded ? 1 : 3, stain_colour, size, 0.1F + 0.5F * size},
                        feel_.particles);
    }
    if (moment.victim != nullptr && moment.victim->tier == world::Tier::boss) {
        particles_.emit(moment.at, {chip, 70, moment.body, 6, 0.2F}, feel_.particles);
        particles_.emit(moment.at, {spark, 40, paint::paper, 8, 0.16F}, feel_.particles);
        particles_.emit(moment.at, {twinkle, 40, paint::gold, 6, 0.35F}, feel_.particles);
        since_pause_ = 0;
        pause(0.3F);
        jolt(1);
    } else if (moment.mine) {
        pause(0.09F);
        jolt(moment.crowded ? 0.62F : 0.45F);
    }
}

void Effects::show_impact(const Moment& moment) {
    const world::Event& event = *moment.event;
    const Length radius = std::clamp(event.amount, 0, 30 * one_u);
    flares_.add({.origin = event.at, .reach = radius}, static_cast<world::Element>(event.detail),
                element_colour(event), *moment.view->map);
    emit(moment, {ParticleShape::puff, 8, dust_colour(*moment.view), 0.7F * in_u(radius), 0.28F});
    if (const link::Player* me = moment.view->me()) {
        const float apart = length(in_u(me->motion.at) - moment.at) - in_u(radius);
        jolt((0.35F + 0.4F * fraction(in_u(radius), 4)) * (1 - fraction(apart, 7)));
    }
}

void Effects::show_cast(const Moment& moment) {
    const link::View& view = *moment.view;
    const link::Player* caster = view.player(moment.event->source);
    if (caster == nullptr || moment.event->detail >= view.catalogue->techniques.size()) {
        return;
    }
    const world::TechniqueEntry& technique = view.catalogue->techniques[moment.event->detail];
    particles_.emit(in_u(caster->motion.at), {ParticleShape::twinkle, 5, technique.colour, 0.9F, 0.16F},
                    moment.share);
    if (!technique.projectile) {
        world::Shape shape = technique.shape;
        shape.facing = caster->motion.facing;
        shape.origin = caster->motion.at + along(shape.facing, shape.origin.x);
        flares_.add(shape, technique.element, technique.colour, *view.map);
    }
}

void Effects::show_gear(const Moment& moment) {
    const world::Event& event = *moment.event;
    if (event.detail >= moment.view->catalogue->techniques.size()) {
        return;
    }
    const world::TechniqueEntry& look = moment.view->catalogue->techniques[event.detail];
    const world::Shape shape = flare_shape(event, look);
    if (event.type == world::EventType::chained) {
        flares_.add_bolt(in_u(shape.origin), in_u(shape.origin + along(shape.facing, shape.travel)),
                         look.colour);
    } else {
        flares_.add(shape, look.element, look.colour, *moment.view->map,
                    event.type == world::EventType::lingered);
    }
    if (event.type == world::EventType::flared && shape.travel == 0) {
        const float size = std::min(in_u(shape.reach), 1.5F);
        emit(moment, {ParticleShape::pop, 1, lighter(look.colour, 0.7F), 0, 0.8F * size});
        emit(moment, {ParticleShape::spark, 10, lighter(look.colour, 0.5F), size, 0.1F});
        jolt(moment.mine ? 0.45F : 0);
    }
}

void Effects::show_purchase(const Moment& moment) {
    const world::Catalogue& catalogue = *moment.view->catalogue;
    if (moment.event->detail >= catalogue.purchases.size()) {
        return;
    }
    const world::PurchaseEntry& purchase = catalogue.purchases[moment.event->detail];
    if (purchase.building >= catalogue.buildings.size()) {
        return;
    }
    const Point at = in_u(catalogue.buildings[purchase.building].at);
    building_ages_[purchase.building] = 0;
    particles_.emit(at + Point{0, 1}, {ParticleShape::puff, 12, paint::paper, 2, 0.3F}, moment.share);
    particles_.emit(at, {ParticleShape::twinkle, 16, paint::gold, 3.5F, 0.26F}, moment.share);
    for (const Colour confetti : {paint::gold, paint::sea_glass, rgb(0xf090c0)}) {
        particles_.emit(at, {ParticleShape::chip, 14, confetti, 3.4F, 0.11F}, moment.share);
    }
    captions_.say(at - Point{0, 0.6F}, purchase.name, {paint::gold, Font::large, LabelRank::urgent, 2.5F});
}

} // namespace skerry::view
