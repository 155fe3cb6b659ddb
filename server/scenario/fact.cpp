#include "server/scenario/fact.hpp"

#include "server/document/notation.hpp"
#include "server/enemy/defs/variants.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::scenario {
namespace {

using core::to_u;
using document::Form;
using document::FormKind;
using world::EventType;
using M = const Moment&;

constexpr std::string_view none = "none";

Form a_flag() {
    return {FormKind::flag};
}
Form a_number() {
    return {FormKind::number, -document::no_limit, document::no_limit};
}
Form a_name() {
    return document::Text{}.form();
}
template <typename Enum>
Form a_word() {
    return document::Word<Enum>{}.form();
}
template <typename Enum>
Form a_word_or_none() {
    Form form = a_word<Enum>();
    form.words.push_back(none);
    return form;
}
Form a_side() {
    return {.kind = FormKind::word, .words = {"left", "right"}};
}
Form a_motion() {
    return {.kind = FormKind::word, .words = {"still", "forward", "back", "left", "right"}};
}

Reading word(std::string_view name) {
    return Words{name.empty() ? none : name};
}
Reading words(const Words& names) {
    return names.empty() ? Words{none} : names;
}
Reading number(std::int64_t count) {
    return static_cast<double>(count);
}

/// From -180 to 180; positive is to the left.
double degrees_between(Angle from, Angle to) {
    return core::turn_between(from, to) * 360.0 / 65536;
}

double u_a_second(Vec2 step) {
    return to_u(length(step)) * core::ticks_per_second;
}

Vec2 to_player(M m) {
    return m.player->at - m.enemy->at;
}

Reading motion_of(M m) {
    const double off = degrees_between(m.enemy->facing, angle_of(m.step));
    if (m.step == Vec2{}) {
        return word("still");
    }
    if (std::abs(off) <= 45 || std::abs(off) >= 135) {
        return word(std::abs(off) <= 45 ? "forward" : "back");
    }
    return word(off > 0 ? "left" : "right");
}

Reading side_of(M m) {
    const std::int64_t side = m.player == nullptr ? 0 : cross(m.step, to_player(m));
    return side == 0 ? Reading{} : word(side > 0 ? "left" : "right");
}

Reading heading_of(M m) {
    return m.player == nullptr ? Reading{}
                               : std::abs(degrees_between(angle_of(m.step), angle_of(to_player(m))));
}

Reading curve_of(M m) {
    return m.last_step == Vec2{}
               ? Reading{}
               : std::abs(degrees_between(angle_of(m.last_step), angle_of(m.step))) * core::ticks_per_second;
}

Reading target_of(M m) {
    const auto found = std::ranges::find(m.world->players, m.enemy->target, &sim::PlayerReport::id);
    return found == m.world->players.end() ? Reading{} : number(static_cast<std::int64_t>(found->seat));
}

Reading trigger_of(M m) {
    if (m.enemy == nullptr || m.event->type != EventType::triggered) {
        return {};
    }
    return word(
        trigger_name(*m.world->definitions, *m.enemy->definition, enemy::defs::TriggerId{m.event->detail}));
}

template <typename Counts>
Reading distance_to_nearest(M m, const Counts& counts) {
    std::optional<Length> nearest;
    for (const sim::EnemyReport& other : m.world->enemies) {
        if (&other != m.enemy && counts(other)) {
            nearest = std::min(nearest.value_or(INT32_MAX), length(other.at - m.enemy->at));
        }
    }
    return nearest ? to_u(*nearest) : Reading{};
}

Reading shot_height_of(M m) {
    const auto shot = std::ranges::find(m.world->projectiles, m.enemy->id, &sim::ProjectileReport::owner);
    return shot == m.world->projectiles.end() ? Reading{} : to_u(shot->height);
}

constexpr auto all_facts = std::to_array<Fact>({
    {"present", a_flag, Needs::nothing, "The enemy has not been removed.", [](M m) -> Reading { return m.enemy != nullptr; }},
    {"state", a_word<world::State>, Needs::enemy, "Its state.", [](M m) { return word(name_of(state_of(m.enemy->phase))); }},
    {"phase", a_word<world::Phase>, Needs::enemy, "Its phase.", [](M m) { return word(name_of(m.enemy->phase)); }},
    {"clip", a_name, Needs::enemy, "The clip that it plays, or `none`.", [](M m) { return word(m.enemy->clip); }},
    {"anim_frame", a_number, Needs::enemy, "Ticks into that clip.", [](M m) { return number(m.enemy->anim_frame); }},
    {"behavior", a_name, Needs::enemy, "Its running behavior, or `none`.",
     [](M m) { return word(m.enemy->behavior == nullptr ? none : m.enemy->behavior->name); }},
    {"attack", a_name, Needs::enemy, "Its running attack, or `none`.",
     [](M m) { return word(m.enemy->attack == nullptr ? none : m.enemy->attack->name); }},
    {"interruptible", a_flag, Needs::enemy, "Whether a hit would cancel that attack.",
     [](M m) { return m.enemy->attack == nullptr ? Reading{} : m.enemy->attack->interruptible; }},
    {"status", a_word_or_none<world::Status>, Needs::enemy, "A status that it has.", [](M m) { return words(names_of(m.enemy->statuses)); }},
    {"overlay", a_name, Needs::enemy, "An overlay that it wears, or `none`.", [](M m) { return words(m.enemy->overlays); }},
    {"hp", a_number, Needs::enemy, "Its health.", [](M m) { return number(m.enemy->hp); }},
    {"max_hp", a_number, Needs::enemy, "Its full health.", [](M m) { return number(m.enemy->max_hp); }},
    {"berserk", a_flag, Needs::enemy, "Its leader has died.", [](M m) -> Reading { return m.enemy->berserk; }},
    {"held_back", a_flag, Needs::enemy, "The telegraph cap stops it from attacking.", [](M m) -> Reading { return m.enemy->held_back; }},
    {"target", a_number, Needs::enemy, "The index of the player that it fights.", target_of},
    {"x", a_number, Needs::enemy, "Its place, in u.", [](M m) -> Reading { return to_u(m.enemy->at.x); }},
    {"y", a_number, Needs::enemy, "Its place, in u.", [](M m) -> Reading { return to_u(m.enemy->at.y); }},
    {"height", a_number, Needs::enemy, "Above the ground, in u.", [](M m) -> Reading { return to_u(m.enemy->height); }},
    {"facing", a_number, Needs::enemy, "From 0 to 360 degrees.", [](M m) -> Reading { return m.enemy->facing.degrees(); }},
    {"speed", a_number, Needs::enemy, "How fast it really moves, in u a second.", [](M m) -> Reading { return u_a_second(m.step); }},
    {"motion", a_motion, Needs::enemy, "Which way it moves, against its facing.", motion_of},
    {"heading", a_number, Needs::motion, "Degrees between its motion and the player: 0 is straight in, 90 round, 180 away.", heading_of},
    {"side", a_side, Needs::motion, "The side of its motion that the player is on.", side_of},
    {"curve", a_number, Needs::motion, "How fast its path bends, in degrees a second.", curve_of},
    {"aim_error", a_number, Needs::both, "Degrees between its facing and the player.",
     [](M m) -> Reading { return std::abs(degrees_between(m.enemy->facing, angle_of(to_player(m)))); }},
    {"distance", a_number, Needs::both, "From its edge to the player's centre.",
     [](M m) -> Reading { return to_u(edge_distance(m.enemy->at, m.enemy->definition->half_size, m.player->at)); }},
    {"centre_distance", a_number, Needs::both, "From its centre to the player's.", [](M m) -> Reading { return to_u(length(to_player(m))); }},
    {"from_post", a_number, Needs::enemy, "How far it is from its post.", [](M m) -> Reading { return to_u(length(m.enemy->post - m.enemy->at)); }},
    {"from_leader", a_number, Needs::enemy, "How far it is from its leader.",
     [](M m) { return distance_to_nearest(m, [&](const sim::EnemyReport& other) { return other.id == m.enemy->leader; }); }},
    {"from_nearest", a_number, Needs::enemy, "How far it is from the nearest living enemy.",
     [](M m) { return distance_to_nearest(m, [](const sim::EnemyReport& other) { return other.hp > 0; }); }},
    {"shots", a_number, Needs::enemy, "How many of its projectiles and lobs are in the air.",
     [](M m) { return number(std::ranges::count(m.world->projectiles, m.enemy->id, &sim::ProjectileReport::owner)); }},
    {"shot_speed", a_number, Needs::enemy, "Of the oldest of them, in u a second.",
     [](M m) { return m.shot_step == Vec2{} ? Reading{} : u_a_second(m.shot_step); }},
    {"shot_height", a_number, Needs::enemy, "Of the oldest of them.", shot_height_of},
    {"player_hp", a_number, Needs::player, "The player's health.", [](M m) { return number(m.player->hp); }},
    {"player_stance", a_word<world::Stance>, Needs::player, "The player's stance.", [](M m) { return word(name_of(m.player->stance)); }},
    {"player_status", a_word_or_none<world::Status>, Needs::player, "A status that the player has.",
     [](M m) { return words(names_of(m.player->statuses)); }},
    {"event", a_word<EventType>, Needs::event, "Something that happens on this tick: by or to the enemy, or with no other enemy in it.",
     [](M m) { return word(name_of(m.event->type)); }},
    {"trigger", a_name, Needs::event, "The trigger that fired, if that event is `triggered`.", trigger_of},
    {"amount", a_number, Needs::event, "That event's amount.", [](M m) { return number(m.event->amount); }},
    {"element", a_word<world::Element>, Needs::event, "That event's element.",
     [](M m) { return word(name_of(element_of(*m.event).value_or(world::Element::none))); }},
    {"reason", a_word<world::Reason>, Needs::event, "Why that event's blow was deflected, or its enemy gave up.",
     [](M m) { return word(name_of(reason_of(*m.event).value_or(world::Reason::none))); }},
});

bool has(const Moment& moment, Needs needs) {
    switch (needs) {
    case Needs::nothing: return true;
    case Needs::enemy: return moment.enemy != nullptr;
    case Needs::motion: return moment.enemy != nullptr && moment.step != Vec2{};
    case Needs::player: return moment.player != nullptr;
    case Needs::both: return moment.enemy != nullptr && moment.player != nullptr;
    case Needs::event: return moment.event != nullptr;
    }
    return false;
}

} // namespace

Reading Fact::read(const Moment& moment) const {
    return has(moment, needs) ? measure(moment) : Reading{};
}

std::span<const Fact> facts() {
    return all_facts;
}

Words names_of(world::StatusSet statuses) {
    Words names;
    for (std::size_t i = 0; i < count_of<world::Status>; ++i) {
        if (const auto status = static_cast<world::Status>(i); statuses.has(status)) {
            names.push_back(name_of(status));
        }
    }
    return names;
}

std::optional<world::Element> element_of(const world::Event& event) {
    const bool carries = event.type == EventType::hit || event.type == EventType::damaged ||
                         event.type == EventType::impact || event.type == EventType::blocked;
    return carries ? std::optional(static_cast<world::Element>(event.detail)) : std::nullopt;
}

std::optional<world::Reason> reason_of(const world::Event& event) {
    // A capture from before there were reasons has none in its resets.
    const bool carries =
        (event.type == EventType::deflected || event.type == EventType::leash_reset) && event.detail != 0;
    return carries ? std::optional(static_cast<world::Reason>(event.detail)) : std::nullopt;
}

std::optional<world::Status> status_of(const world::Event& event) {
    const bool carries = event.type == EventType::status || event.type == EventType::suffered;
    return carries ? std::optional(static_cast<world::Status>(event.detail)) : std::nullopt;
}

} // namespace skerry::scenario
