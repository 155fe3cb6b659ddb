#include "client/view/draw/geometry.hpp"
#include "client/view/sound/sound.hpp"

namespace skerry::view {
namespace audio {
namespace {

constexpr float fight_range = 16;
constexpr float boss_range = 32;
constexpr int enemies_in_a_horde = 40;
constexpr float seconds_to_calm_down = 5;
/// This is long enough for the eight bars of one tune, and for the bar that it waits for.
constexpr float seconds_of_victory = 12;

Mood mood_of_fight(const link::View& view, Vec2 at) {
    int roused = 0;
    for (const link::Enemy& enemy : view.enemies) {
        const world::State state = state_of(enemy.net.phase);
        if (state == world::State::idle || state == world::State::dead) {
            continue;
        }
        const float distance = length(in_u(enemy.at) - in_u(at));
        if (distance < boss_range && view.archetype(enemy).tier == world::Tier::boss) {
            return Mood::boss;
        }
        roused += distance < fight_range ? 1 : 0;
    }
    const bool surges = std::ranges::count(view.events, world::EventType::surge, &world::Event::type) > 0;
    if (surges || roused >= enemies_in_a_horde) {
        return Mood::horde;
    }
    return roused > 0 ? Mood::fighting : Mood::exploring;
}

/// It goes by the corpse, since the event of the death can be lost among a horde's.
bool boss_lies_dead(const link::View& view, Vec2 at) {
    return std::ranges::any_of(view.enemies, [&](const link::Enemy& enemy) {
        return enemy.net.phase == world::Phase::dead && view.archetype(enemy).tier == world::Tier::boss &&
               length(in_u(enemy.at) - in_u(at)) < boss_range;
    });
}

} // namespace
} // namespace audio

Surroundings MoodTracker::update(const link::View& view, float seconds) {
    const link::Player* me = view.me();
    const Vec2 at = me != nullptr ? me->motion.at : view.catalogue->home;
    const bool at_home = view.map->under(at) == world::Tile::home;
    const Mood found = at_home ? Mood::home : audio::mood_of_fight(view, at);

    // An empty board says nothing either way, and one that is cleared on joining is no victory of ours.
    const bool cleared = view.board.seats.empty() ? was_cleared_ : view.board.cleared;
    const bool won = (cleared && !was_cleared_) || (mood_ == Mood::boss && audio::boss_lies_dead(view, at));
    was_cleared_ = cleared;

    hold_left_ -= seconds;
    if (won && found != Mood::boss) {
        mood_ = Mood::victory;
        hold_left_ = audio::seconds_of_victory;
    } else if (found >= mood_ || found == Mood::boss || hold_left_ <= 0) {
        mood_ = found;
        hold_left_ = audio::seconds_to_calm_down;
    }
    return {mood_, at_home, view.catalogue->ground, view.catalogue->weather};
}

} // namespace skerry::view
