#include "client/view/draw/geometry.hpp"
#include "client/view/guide/situation.hpp"
#include "client/view/sound/fixed_sounds.hpp"
#include "client/view/sound/sound.hpp"

#include <tuple>

namespace skerry::view {
namespace audio {
namespace {

using world::EventType;
using world::SoundCue;

constexpr float earshot = 20;
/// A horde makes hundreds of events in a tick, and the ear cannot tell more than a few of one kind apart.
constexpr std::size_t most_of_a_kind = 2;
constexpr std::size_t most_cues = 3;
/// An idle enemy calls about once in this long, and a crowd of them no oftener than the gap allows.
constexpr Ticks idle_call_period = one_second * 8;
constexpr Ticks gap_between_calls{10};
/// A telegraph that was this old when it was first seen is no news.
constexpr Ticks stale_telegraph{20};
constexpr int last_seconds_counted = 10;

/// Where a sound seems to come from, and how it is played.
struct Placing {
    float gain = 1;
    float pan = 0;
    Bus bus{};
    float semitones = 0;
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

std::vector<Note> notes_of(Layers layers, Bus bus) {
    std::vector<Note> notes;
    for (const world::Sound& sound : layers) {
        notes.push_back({.sound = sound, .bus = bus});
    }
    return notes;
}

} // namespace

/// Collects the notes of one frame, as they are heard from one place.
struct Listener {
    const link::View* view;
    const link::Player* me;
    Vec2 at;
    Random* random;
    std::vector<Note> notes;

    bool is_me(ActorId id) const { return me != nullptr && id == me->actor_id; }
    float distance_to(Vec2 place) const { return length(in_u(place) - in_u(at)); }

    /// What is a few steps to one side is already well over in that ear, since that is where blows come from.
    Placing placing(Vec2 from) const {
        const float across = in_u(from.x - at.x);
        return {1 - fraction(distance_to(from), earshot), 0.9F * across / (std::abs(across) + 2.5F)};
    }

    void play(Layers layers, Placing placing = {}) {
        // The layers of one playing are out of tune together.
        const float detuning = real(random->between(-1000, 1000)) / 1000;
        for (const world::Sound& sound : placing.gain > 0 ? layers : Layers{}) {
            const float semitones = placing.semitones + detuning * real(sound.variation.value());
            notes.push_back({sound, placing.gain, placing.pan, semitones, placing.bus});
        }
    }

    void voice(const link::Enemy* enemy, SoundCue cue) {
        if (enemy == nullptr) {
            return;
        }
        const world::ArchetypeEntry& archetype = view->archetype(*enemy);
        Placing from = placing(enemy->at);
        // A boss fills its arena, and an elite is a little deeper than its kind.
        from.gain = archetype.tier == world::Tier::boss ? std::sqrt(from.gain) : from.gain * 0.85F;
        from.semitones = enemy->net.elite ? -2 : 0;
        play(view->catalogue->models[archetype.model].sounds[index_of(cue)], from);
    }

    void hear_fixed(const world::Event& event) {
        const EventSound* sound = sound_of(event.type);
        const bool own = is_me(event.source) || is_me(event.target);
        if (sound == nullptr || (sound->reach == Reach::own && !own)) {
            return;
        }
        Placing from = placing(event.at);
        from.gain = sound->reach == Reach::near && !own ? from.gain * 0.6F : 1;
        // What happens to the whole land has no side.
        from.pan = event.type == EventType::departing || event.type == EventType::docked ? 0 : from.pan;
        from.bus = sound->reach == Reach::warning ? Bus::cues : Bus::effects;
        play(sound->layers(), from);
    }

    void hear(const world::Event& event) {
        hear_fixed(event);
        switch (event.type) {
        case EventType::telegraph: voice(view->enemy(event.source), SoundCue::telegraph); break;
        case EventType::attack: voice(view->enemy(event.source), SoundCue::attack); break;
        case EventType::aggro: voice(view->enemy(event.source), SoundCue::aggro); break;
        case EventType::died: voice(view->enemy(event.target), SoundCue::death); break;
        case EventType::damaged:
            voice(view->enemy(event.target), SoundCue::damage);
            hear_blow(event);
            break;
        case EventType::cast: hear_technique(event, 1); break;
        case EventType::flared: hear_technique(event, 0.45F); break;
        default: break;
        }
    }

    /// The listener's own blows land with a thump, which is louder and deeper the more they do.
    void hear_blow(const world::Event& event) {
        if (is_me(event.source)) {
            const float weight = fraction(real(event.amount), 40);
            play(sound_of(Signal::blow),
                 {0.55F + 0.45F * weight, placing(event.at).pan / 2, {}, 2 - 7 * weight});
        }
    }

    void hear_technique(const world::Event& event, float gain) {
        if (event.detail < view->catalogue->techniques.size()) {
            Placing from = placing(event.at);
            from.gain *= is_me(event.source) ? gain : gain * 0.6F;
            play(cast_sound(view->catalogue->techniques[event.detail].element), from);
        }
    }
};

namespace {

struct Warning {
    const replica::Telegraph* telegraph;
    Placing placing;
    bool aimed = false;
};

Warning warning_of(const replica::Telegraph& telegraph, const Listener& listener) {
    const link::Player* me = listener.me;
    const bool aimed = me != nullptr &&
                       (telegraph.target == me->actor_id ||
                        covers(telegraph.shape, me->motion.at, listener.view->rules_of(me->seat).half_size));
    // A horde begins hundreds of attacks in a tick, and those that cannot be heard are not worth a search.
    const bool audible = aimed || listener.distance_to(telegraph.shape.origin) < 2 * earshot;
    const link::Enemy* attacker = audible ? listener.view->enemy(telegraph.attacker) : nullptr;
    Placing from = listener.placing(attacker != nullptr ? attacker->at : telegraph.shape.origin);
    // The farthest attack on the listener is louder than the nearest on anyone else.
    from.gain = aimed ? 0.75F + 0.25F * from.gain : 0.35F * from.gain;
    from.bus = Bus::cues;
    return {&telegraph, from, aimed};
}

} // namespace
} // namespace audio

using audio::Listener;
using audio::Signal;

std::vector<Note> GameSounds::hear(const link::View& view, std::optional<Vec2> from) {
    const link::Player* me = view.me();
    Listener listener{&view, me, from.value_or(me != nullptr ? me->motion.at : view.catalogue->home),
                      &random_};
    hear_telegraphs(listener);
    hear_events(listener);
    hear_idle_calls(listener);
    hear_board(listener);
    if (view.chat_count > chat_count_) {
        listener.play(sound_of(Signal::chat));
    }
    heard_until_ = view.whole_tick();
    chat_count_ = view.chat_count;
    return std::move(listener.notes);
}

/// Cues come from the telegraphs that are drawn, and not from events, so that whatever is seen is heard.
void GameSounds::hear_telegraphs(Listener& listener) {
    const Ticks now = listener.view->whole_tick();
    std::vector<std::uint32_t> begun;
    std::vector<audio::Warning> warnings;
    for (const replica::Telegraph& telegraph : listener.view->telegraphs) {
        if (telegraph.starts > now) {
            continue;
        }
        begun.push_back(telegraph.id);
        if (!telegraph.harmless && now < telegraph.hits && now - telegraph.starts < audio::stale_telegraph &&
            !std::ranges::binary_search(telegraphs_, telegraph.id)) {
            warnings.push_back(audio::warning_of(telegraph, listener));
        }
    }
    telegraphs_ = std::move(begun);

    std::ranges::sort(warnings, std::greater{}, [](const audio::Warning& each) { return each.placing.gain; });
    std::vector<ActorId> attackers;
    for (const audio::Warning& warning : warnings) {
        // A volley has a telegraph for each shot, and is one warning.
        const ActorId attacker = warning.telegraph->attacker;
        if (attackers.size() == audio::most_cues || std::ranges::count(attackers, attacker) > 0) {
            continue;
        }
        attackers.push_back(attacker);
        // Equal tones that start together would add up to one louder than any that is aimed at the listener.
        audio::Placing placing = warning.placing;
        placing.gain /= real(attackers.size());
        listener.play(
            sound_of(warning.telegraph->interruptible ? Signal::interruptible : Signal::uninterruptible),
            placing);
        if (warning.aimed) {
            listener.play(sound_of(Signal::aimed), placing);
        }
    }
}

void GameSounds::hear_events(Listener& listener) {
    std::vector<world::Event> events = frame_events(*listener.view);
    // Within each kind, the listener's own come first, and then the nearest.
    std::ranges::sort(events, {}, [&](const world::Event& event) {
        const bool own = listener.is_me(event.source) || listener.is_me(event.target);
        return std::tuple(event.type, !own, listener.distance_to(event.at));
    });
    std::size_t rank = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const world::Event& event = events[i];
        rank = i > 0 && events[i - 1].type == event.type ? rank + 1 : 0;
        if (rank < audio::most_of_a_kind) {
            listener.hear(event);
        }
        if (rank == 0 && event.type == world::EventType::died && listener.is_me(event.source)) {
            hear_kill(listener);
        }
    }
}

/// Kills in quick succession climb a scale, and go on round its top octave, so mowing a horde plays a run.
void GameSounds::hear_kill(Listener& listener) {
    constexpr std::array<float, 10> scale{0, 2, 5, 7, 9, 12, 14, 17, 19, 21};
    const Ticks now = listener.view->whole_tick();
    const Ticks since = now - last_kill_;
    if (since >= Ticks{} && since < Ticks{3}) {
        return;
    }
    const bool goes_on = since > Ticks{} && since < one_second * 2;
    const int next = streak_ + 1 < std::ssize(scale) ? streak_ + 1 : 5;
    streak_ = goes_on ? next : 0;
    last_kill_ = now;
    const audio::Layers layers = sound_of(Signal::kill);
    listener.play(layers.first(1));
    listener.play(layers.subspan(1), {.semitones = scale[streak_]});
}

void GameSounds::hear_idle_calls(Listener& listener) {
    const Ticks now = listener.view->whole_tick();
    const Ticks after = std::max(heard_until_.value_or(now), now - one_tick * 3);
    if (after >= now || (now >= last_call_ && now - last_call_ < audio::gap_between_calls)) {
        return;
    }
    for (const link::Enemy& enemy : listener.view->enemies) {
        if (audio::calls_between(enemy, after, now) && listener.distance_to(enemy.at) < audio::earshot) {
            listener.voice(&enemy, world::SoundCue::idle);
            last_call_ = now;
            return;
        }
    }
}

void GameSounds::hear_board(Listener& listener) {
    const link::View& view = *listener.view;
    const auto seconds_until = [&](Ticks tick) {
        return static_cast<int>(std::ceil(guide::seconds_until(view, tick)));
    };
    std::optional<int> countdown;
    if (view.board.leaves_at) {
        countdown = seconds_until(*view.board.leaves_at);
    } else if (view.docking.departs_at && !view.board.clock_waits &&
               seconds_until(*view.docking.departs_at) <= audio::last_seconds_counted) {
        countdown = seconds_until(*view.docking.departs_at);
    }
    if (countdown && countdown != countdown_ && *countdown > 0) {
        listener.play(sound_of(Signal::tick), {.bus = Bus::cues, .semitones = *countdown <= 3 ? 7.0F : 0});
    } else if (!countdown && countdown_ > 1) {
        listener.play(sound_of(Signal::cancelled));
    }
    countdown_ = countdown;

    const auto proposal = view.board.proposal ? std::optional(view.board.proposal->purchase) : std::nullopt;
    if (proposal && proposal != proposal_) {
        listener.play(sound_of(Signal::proposal));
    }
    proposal_ = proposal;
}

std::vector<Note> button_sound() {
    return audio::notes_of(sound_of(Signal::button), Bus::effects);
}

std::vector<Note> sample_of(Bus bus) {
    return audio::notes_of(sound_of(bus == Bus::cues ? Signal::interruptible : Signal::blow), bus);
}

} // namespace skerry::view
