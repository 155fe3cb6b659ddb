#include "client/view/hud/abilities.hpp"

#include "client/view/guide/shop.hpp"
#include "client/view/hud/icons.hpp"
#include "shared/world/slots.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

constexpr float slot_pitch = 52;
constexpr std::size_t first_technique = 2;
constexpr double tip_seconds = 3.5;
/// The pointer must rest for this long, so that aiming across the bar shows nothing.
constexpr double hover_seconds = 0.25;
constexpr float tip_width = 330;

/// Gear in the slot of that name gives the ability its name and description.
Ability geared(const link::View& view, std::string_view slot, Ability plain) {
    if (const world::PurchaseEntry* gear = guide::equipped_in(view, slot)) {
        plain.name = gear->name;
        plain.description = gear->description;
        plain.colour = paint::sea_glass;
    }
    return plain;
}

void draw_slot(const Frame& frame, Point at, const Ability& ability, bool selected) {
    const float refusal = frame.piloted() ? frame.pilot.controls->refusal(ability.action) : 0;
    const Pen pen = frame.pen.moved(at + Point{4 * refusal * wave(refusal * 3), 0});
    if (selected) {
        pen.disc({}, 23.5F, paint::paper);
    }
    draw_ability_icon(pen, ability);
    if (refusal > 0) {
        pen.ring({}, 20.5F, 5, faded(paint::harm, 2 * refusal));
        pen.line({-14, 14}, {14, -14}, 4, faded(paint::harm, 2 * refusal));
    }
    if (ability.left >= one_second) {
        pen.text({}, fmt::format("{:.0f}s", std::ceil(ability.left.seconds())), {Font::strong});
    }
    if (frame.piloted()) {
        const Action action = selected ? Action::cast : ability.action;
        frame.pen.text(at + Point{0, 32}, frame.keys().bindings->button(action, frame.keys().on_pad).label(),
                       {.colour = selected ? paint::paper : paint::dim, .max_width = slot_pitch - 2});
    }
}

/// A gamepad has no button for each technique, so the two that step among them flank the chosen one.
void draw_shoulder_hints(const Frame& frame, Point chosen, bool before, bool after) {
    const auto hint = [&](Action action, float side) {
        frame.pen.text(chosen + Point{side * slot_pitch, 32}, frame.keys()(action).text,
                       {.colour = paint::dim});
    };
    if (before) {
        hint(Action::previous_technique, -1);
    }
    if (after) {
        hint(Action::next_technique, 1);
    }
}

void draw_health(const Frame& frame, Box area, const link::Player& me) {
    const std::int32_t most = frame.view->rules_of(me.seat).hp;
    const float health = fraction(real(me.hp), real(most));
    frame.pen.bar(area, health, darker(health > 0.3F ? paint::health : paint::harm, 0.3F));
    frame.pen.text(area.centre(), fmt::format("{} / {}", me.hp, most));
}

float draw_tooltip(Frame& frame, Point foot, const Ability& ability) {
    const auto text = frame.wrap(ability.description, Font::body, tip_width - 24, 5);
    const Box area{{foot.x - tip_width / 2, foot.y - 42 - line_height * real(text.size())},
                   {foot.x + tip_width / 2, foot.y}};
    frame.panel(area, paint::ink);
    frame.pen.triangle(foot + Point{-7, 0}, foot + Point{7, 0}, foot + Point{0, 7}, paint::ink);
    frame.pen.text(area.min + Point{12, 18}, ability.name,
                   {Font::strong, lighter(ability.colour, 0.3F), Align::left, tip_width - 120});
    frame.pen.text({area.max.x - 12, area.min.y + 18}, pace_text(ability),
                   {Font::small, paint::dim, Align::right});
    frame.lines(area.min + Point{12, 32}, text, {Font::body, paint::paper, Align::left});
    return area.min.y;
}

} // namespace

std::vector<Ability> abilities_of(const link::View& view, const link::Player& player) {
    const world::PlayerRules& rules = view.rules_of(player.seat);
    std::vector<Ability> abilities{
        geared(view, world::weapon_slot,
               {Action::strike,
                "Strike",
                fmt::format("A swing for {} damage. It also harvests, and stops an amber attack.",
                            rules.strike_damage),
                {},
                paint::dim,
                rules.strike_interval,
                player.motion.strike_cooldown}),
        geared(view, world::dodge_slot,
               {Action::dodge,
                "Dodge",
                "A quick roll. Nothing can hit you as it begins.",
                {},
                paint::dim,
                rules.dodge_cooldown,
                player.motion.dodge_cooldown})};
    for (std::size_t i = 0;
         i < std::min<std::size_t>(view.catalogue->player_techniques, world::max_player_techniques); ++i) {
        const world::TechniqueEntry& form = view.technique_of(player.seat, i);
        abilities.push_back({technique_action(i), form.name, form.description, form.element, form.colour,
                             form.cooldown, player.technique_cooldowns[i]});
    }
    return abilities;
}

void draw_ability_icon(const Pen& pen, const Ability& ability) {
    const bool waiting = ability.left > Ticks{};
    const Colour background = darker(ability.colour, waiting ? 0.88F : 0.7F);
    const Colour glyph = waiting ? darker(ability.colour, 0.6F) : lighter(ability.colour, 0.25F);
    pen.disc({}, 21, paint::ink);
    pen.disc({}, 19.5F, background);
    if (ability.action == Action::strike) {
        draw_sword(pen.scaled(12), glyph);
    } else if (ability.action == Action::dodge) {
        draw_chevrons(pen.scaled(12), glyph);
    } else {
        draw_element(pen.scaled(12), ability.element, glyph, background);
    }
    pen.ring(
        {}, 18.5F, 3, waiting ? darker(ability.colour, 0.3F) : ability.colour,
        Sweep::clockwise(waiting ? 1 - fraction(real(ability.left.count), real(ability.cooldown.count)) : 1));
}

std::string pace_text(const Ability& ability) {
    return fmt::format("every {:g} s", std::round(ability.cooldown.seconds() * 10) / 10);
}

float AbilityBar::draw(Frame& frame, const link::Player& me) {
    const std::vector<Ability> abilities = abilities_of(*frame.view, me);
    const float half = std::max(real(abilities.size()), 5.0F) * slot_pitch / 2;
    const Box area{{frame.size.x / 2 - half - 6, frame.size.y - height},
                   {frame.size.x / 2 + half + 6, frame.size.y - (frame.piloted() ? 8.0F : 22.0F)}};
    const auto centre_of = [&](std::size_t i) {
        return Point{frame.size.x / 2 + (real(i) + 0.5F - real(abilities.size()) / 2) * slot_pitch,
                     area.min.y + 53};
    };
    const std::size_t chosen =
        frame.piloted() ? first_technique + index_of(frame.pilot.controls->technique()) : abilities.size();
    frame.panel(area);

    float bar_end = area.max.x - 12;
    if (chosen < abilities.size()) {
        bar_end -= 112;
        frame.pen.text({bar_end + 60, area.min.y + 16}, abilities[chosen].name,
                       {.colour = lighter(abilities[chosen].colour, 0.3F), .max_width = 116});
        if (frame.keys().on_pad) {
            draw_shoulder_hints(frame, centre_of(chosen), chosen > first_technique,
                                chosen + 1 < abilities.size());
        }
    }
    draw_health(frame, {area.min + Point{12, 9}, {bar_end, area.min.y + 23}}, me);
    std::optional<std::size_t> hovered;
    for (std::size_t i = 0; i < abilities.size(); ++i) {
        draw_slot(frame, centre_of(i), abilities[i], i == chosen);
        hovered = frame.pointed_at(Box::about(centre_of(i), {slot_pitch / 2, 30})) ? i : hovered;
    }
    if (const std::optional<std::size_t> tip = tip_for(frame, hovered); tip && *tip < abilities.size()) {
        return draw_tooltip(frame, {centre_of(*tip).x, area.min.y - 9}, abilities[*tip]);
    }
    return area.min.y;
}

std::optional<std::size_t> AbilityBar::tip_for(const Frame& frame, std::optional<std::size_t> hovered) {
    if (!frame.piloted()) {
        return std::nullopt;
    }
    const world::TechniqueId technique = frame.pilot.controls->technique();
    if (technique_ && technique_ != technique) {
        chosen_at_ = frame.clock;
        tip_owed_ = !described_[index_of(technique)];
    }
    if (tip_owed_ && !frame.fighting) {
        chosen_at_ = frame.clock;
        tip_owed_ = false;
        described_[index_of(technique)] = true;
    }
    technique_ = technique;
    unpointed_at_ = hovered ? unpointed_at_ : frame.clock;
    if (!frame.fighting && frame.clock - unpointed_at_ > hover_seconds) {
        return hovered;
    }
    return !frame.fighting && frame.clock - chosen_at_ < tip_seconds
               ? std::optional(first_technique + index_of(technique))
               : std::nullopt;
}

} // namespace skerry::view::hud
