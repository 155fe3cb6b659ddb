#include "client/view/draw/geometry.hpp"
#include "client/view/sound/sound.hpp"

namespace skerry::view {
namespace {

using world::EventType;
using world::SoundCue;
using world::Wave;

constexpr float earshot = 20;
constexpr std::size_t max_notes_per_frame = 12;
/// An idle enemy calls about once in this long.
constexpr Ticks idle_call_period = one_second * 8;

struct Cue {
    EventType event{};
    world::Sound sound;
    std::int32_t delay_milliseconds = 0;
    bool everywhere = false; ///< Heard from any distance.
};

/// The sounds of the game's events. An event with several rows plays a little tune.
constexpr auto game_cues = std::to_array<Cue>({
    {EventType::telegraph, {Wave::triangle, 520, 780, 110, {220}}},
    {EventType::hit, {Wave::square, 190, 60, 220, {700}, {400}}},
    {EventType::dodged, {Wave::sine, 900, 1500, 130, {350}}},
    {EventType::damaged, {Wave::noise, 900, 250, 70, {450}}},
    {EventType::healed, {Wave::sine, 620, 930, 260, {250}}},
    {EventType::status, {Wave::triangle, 1100, 700, 160, {220}}},
    {EventType::interrupted, {Wave::square, 1250, 1150, 70, {250}}},
    {EventType::impact, {Wave::noise, 260, 50, 380, {800}}},
    {EventType::strike, {Wave::noise, 3200, 700, 120, {300}}},
    {EventType::cast, {Wave::saw, 300, 950, 220, {350}, {250}}},
    {EventType::dodge, {Wave::noise, 400, 1600, 220, {300}}},
    {EventType::downed, {Wave::saw, 330, 60, 800, {500}}, 0, true},
    {EventType::revived, {Wave::triangle, 392, 784, 450, {500}}},
    {EventType::woke, {Wave::sine, 262, 392, 500, {400}}},
    {EventType::chipped, {Wave::triangle, 1500, 1400, 90, {400}, {150}}},
    {EventType::harvested, {Wave::triangle, 1047, 1047, 160, {450}}},
    {EventType::harvested, {Wave::triangle, 1568, 1568, 350, {450}}, 80},
    {EventType::box_broken, {Wave::noise, 700, 150, 220, {600}}},
    {EventType::picked_up, {Wave::sine, 1175, 1760, 110, {350}}},
    {EventType::banked, {Wave::triangle, 523, 523, 200, {450}}},
    {EventType::banked, {Wave::triangle, 659, 659, 200, {450}}, 100},
    {EventType::banked, {Wave::triangle, 784, 784, 500, {450}}, 200},
    {EventType::room_shut, {Wave::square, 110, 55, 500, {600}, {450}}},
    {EventType::wave, {Wave::saw, 147, 220, 450, {400}}},
    {EventType::room_opened, {Wave::triangle, 294, 587, 600, {500}}},
    {EventType::departing, {Wave::saw, 110, 104, 1400, {650}}, 0, true},
    {EventType::departing, {Wave::saw, 165, 156, 1400, {450}}, 0, true},
    {EventType::docked, {Wave::sine, 880, 878, 900, {450}}, 0, true},
    {EventType::docked, {Wave::sine, 880, 878, 1400, {450}}, 350, true},
});

constexpr world::Sound chat_sound{Wave::sine, 740, 990, 90, {250}};

/// Collects the sounds within earshot of one place, with their loudness and direction.
struct Listener {
    const link::View* view;
    Vec2 at;
    std::vector<Note> notes;

    void hear(const world::Sound& sound, Vec2 from, std::int32_t delay = 0) {
        const Point offset = in_u(from) - in_u(at);
        if (const float nearness = 1 - fraction(length(offset), earshot); nearness > 0) {
            notes.push_back({sound, nearness, std::clamp(offset.x / earshot * 1.5F, -0.8F, 0.8F), delay});
        }
    }

    void hear(const link::Enemy* enemy, SoundCue cue) {
        if (enemy != nullptr) {
            for (const world::Sound& sound :
                 view->catalogue->models[view->archetype(*enemy).model].sounds[index_of(cue)]) {
                hear(sound, enemy->at, sound.delay_milliseconds);
            }
        }
    }

    void hear(const world::Event& event) {
        for (const Cue& cue : game_cues) {
            if (cue.event == event.type) {
                hear(cue.sound, cue.everywhere ? at : event.at, cue.delay_milliseconds);
            }
        }
        switch (event.type) {
        case EventType::attack: hear(view->enemy(event.source), SoundCue::attack); break;
        case EventType::damaged: hear(view->enemy(event.target), SoundCue::damage); break;
        case EventType::died: hear(view->enemy(event.target), SoundCue::death); break;
        default: break;
        }
    }
};

/// Each enemy calls at its own fixed offset within the period, so that a pack does not call in chorus.
bool calls_between(const link::Enemy& enemy, Ticks after, Ticks until) {
    const world::Phase phase = enemy.net.phase;
    if (state_of(phase) != world::State::idle || phase == world::Phase::disguised) {
        return false;
    }
    const auto offset = static_cast<std::int64_t>(core::scramble(index_of(enemy.net.actor_id)) >> 40U);
    return (after.count + offset) / idle_call_period.count < (until.count + offset) / idle_call_period.count;
}

} // namespace

std::vector<Note> GameSounds::hear(const link::View& view, std::optional<Vec2> from) {
    const link::Player* me = view.me();
    Listener listener{&view, from.value_or(me != nullptr ? me->motion.at : view.catalogue->home), {}};
    for (const world::Event& event : frame_events(view)) {
        listener.hear(event);
    }
    const Ticks now = view.whole_tick();
    for (const link::Enemy& enemy : view.enemies) {
        if (calls_between(enemy, std::max(heard_until_, now - one_tick * 3), now)) {
            listener.hear(&enemy, SoundCue::idle);
        }
    }
    if (view.chat_count > chat_count_) {
        listener.hear(chat_sound, listener.at);
    }
    heard_until_ = now;
    chat_count_ = view.chat_count;

    std::ranges::sort(listener.notes, std::greater{}, &Note::gain);
    listener.notes.resize(std::min(listener.notes.size(), max_notes_per_frame));
    return listener.notes;
}

} // namespace skerry::view
