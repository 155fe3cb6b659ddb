#include "client/view/scene/effects.hpp"

// This file keeps the effects' state and clocks. What each event looks like is in event_effects.cpp.

namespace skerry::view {
namespace {

constexpr float actor_effect_life = 2;
constexpr float flourish_seconds = 1.6F;
constexpr float sway_seconds = 0.4F;
constexpr float streak_gap_seconds = 2;
/// Pauses that came any closer together would look like a slow machine.
constexpr float least_between_pauses = 0.3F;
constexpr float widest_shake = 0.3F;
/// Beyond this many events in a frame, each gets a smaller share of particles, and numbers merge.
constexpr float events_shown_in_full = 24;
constexpr std::size_t enemies_in_a_horde = 150;
/// Within this many u of the local player, only what they do and what is done to them is put in words.
constexpr float elbow_room = 3;

/// The colour of the node that the event chips or harvests, if it does.
Colour node_colour(const link::View& view, const world::Event& event, std::span<const Sprite> sprites) {
    const auto& props = view.catalogue->props;
    const bool on_node = event.type == world::EventType::chipped || event.type == world::EventType::harvested;
    return on_node && event.detail < props.size() && props[event.detail].model < sprites.size()
               ? sprites[props[event.detail].model].colour()
               : Colour{};
}

void age_all(std::map<std::size_t, float>& ages, float seconds, float life) {
    for (auto& entry : ages) {
        entry.second += seconds;
    }
    std::erase_if(ages, [life](const auto& entry) { return entry.second >= life; });
}

/// The enemies on screen that events name, because a horde has too many events to search it for each.
struct Victims {
    Victims(const link::View& view, Box area, std::span<const world::Event> events) {
        for (const world::Event& event : events) {
            by_id.emplace(event.target, nullptr);
        }
        for (const link::Enemy& enemy : view.enemies) {
            if (!area.holds(in_u(enemy.at))) {
                continue;
            }
            ++on_screen;
            if (const auto found = by_id.find(enemy.net.actor_id); found != by_id.end()) {
                found->second = &enemy;
            }
        }
    }

    std::unordered_map<ActorId, const link::Enemy*> by_id; ///< Null for a target that is not such an enemy.
    std::size_t on_screen = 0;                             ///< Of all enemies, named or not.
};

} // namespace

void Effects::update(const link::View& view, const Camera& camera, std::span<const Sprite> sprites,
                     float seconds) {
    if (view.catalogue->epoch != epoch_) {
        const Feel feel = feel_;
        *this = {};
        feel_ = feel;
        epoch_ = view.catalogue->epoch;
    }
    age_by(view, seconds);
    const std::vector<world::Event> events = frame_events(view);
    if (events.empty()) {
        return;
    }
    const Box area = camera.visible().grown(6);
    const Victims victims(view, area, events);
    const auto blows = std::ranges::count_if(events, [&](const world::Event& event) {
        return (event.type == world::EventType::damaged || event.type == world::EventType::died) &&
               area.holds(in_u(event.at));
    });
    const float crowd_share = fraction(events_shown_in_full, real(blows));
    const link::Player* me = view.me();
    for (const world::Event& event : events) {
        // An event on a player is shown where that player is drawn, because the local player is predicted
        // ahead.
        const link::Player* target = view.player(event.target);
        Moment moment{&view, &event, in_u(target != nullptr ? target->motion.at : event.at)};
        moment.mine = me != nullptr && event.source == me->actor_id;
        moment.on_me = me != nullptr && target == me;
        moment.beside_me = me != nullptr && length(moment.at - in_u(me->motion.at)) < elbow_room;
        moment.share = feel_.particles;
        moment.body = node_colour(view, event, sprites);
        if (const link::Player* source = view.player(event.source)) {
            moment.direction = unit(moment.at - in_u(source->motion.at));
        }
        if (const link::Enemy* victim = victims.by_id.at(event.target)) {
            moment.victim = &view.archetype(*victim);
            moment.body = sprites[moment.victim->model].colour();
        }
        moment.crowded = target == nullptr && (crowd_share < 1 || victims.on_screen > enemies_in_a_horde);
        if (target == nullptr && event.target != ActorId::none) {
            moment.share *= crowd_share;
        }
        show_anywhere(moment);
        if (area.holds(moment.at)) {
            show_combat(moment);
            show_words(moment);
            show_harvest(moment);
        }
    }
}

float Effects::remaining(ActorId actor, ActorEffect effect, float seconds) const {
    const auto found = marks_.find(actor);
    return found == marks_.end() ? 0 : 1 - fraction(found->second.ages[index_of(effect)], seconds);
}

Point Effects::blow_direction(ActorId actor) const {
    const auto found = marks_.find(actor);
    return found == marks_.end() ? Point{} : found->second.direction;
}

Point Effects::held_back(ActorId actor, Point at) const {
    constexpr float furthest = 0.4F;
    const auto found = marks_.find(actor);
    if (found == marks_.end() || !found->second.held_at) {
        return {};
    }
    const Point back = *found->second.held_at - at;
    const Point shudder = paused() ? found->second.direction * (0.06F * wave(28 * clock_)) : Point{};
    return (back * fraction(furthest, length(back)) + shudder) * remaining(actor, ActorEffect::hurt, 0.12F);
}

Point Effects::shake() const {
    // Squaring keeps a small jolt subtle beside a great one.
    return Point{wave(17 * clock_ + 0.2), wave(23 * clock_ + 0.6)} *
           (widest_shake * feel_.shake * jolt_ * jolt_);
}

float Effects::building_risen(std::size_t building) const {
    const auto found = building_ages_.find(building);
    return found == building_ages_.end() ? 1 : found->second / flourish_seconds;
}

float Effects::prop_sway(std::size_t prop) const {
    const auto found = prop_ages_.find(prop);
    return found == prop_ages_.end()
               ? 0
               : 0.2F * (1 - found->second / sway_seconds) * wave(7 * found->second + 0.25);
}

void Effects::age_by(const link::View& view, float seconds) {
    const float unpaused = std::max(seconds - pause_left_, 0.0F);
    pause_left_ = std::max(pause_left_ - seconds, 0.0F);
    since_pause_ += seconds;
    clock_ += seconds;
    jolt_ = std::max(jolt_ - 2.2F * seconds, 0.0F);
    for (auto& [actor, marks] : marks_) {
        for (std::size_t i = 0; i < marks.ages.size(); ++i) {
            // A swing answers a button, so it never waits.
            marks.ages[i] += i == index_of(ActorEffect::swing) ? seconds : unpaused;
        }
    }
    std::erase_if(marks_,
                  [](const auto& entry) { return std::ranges::min(entry.second.ages) > actor_effect_life; });
    age_all(building_ages_, seconds, flourish_seconds);
    age_all(prop_ages_, seconds, sway_seconds);
    follow_pings(pings_, view, seconds);
    since_kill_ += seconds;
    streak_ = since_kill_ > streak_gap_seconds ? 0 : streak_;
    particles_.update(view, unpaused);
    flares_.update(seconds);
    captions_.update(seconds);
}

void Effects::start(ActorId actor, ActorEffect effect) {
    marks_[actor].ages[index_of(effect)] = 0;
}

void Effects::pause(float seconds) {
    // A kill comes in the same frame as its hit, and may lengthen that hit's pause.
    if (since_pause_ == 0 || since_pause_ > least_between_pauses) {
        pause_left_ = std::max(pause_left_, seconds * feel_.pause);
        since_pause_ = 0;
    }
}

void Effects::jolt(float strength) {
    jolt_ = std::max(jolt_, std::min(strength, 1.0F));
}

} // namespace skerry::view
