#include "client/view/sound/sound.hpp"
#include "tests/view/hearing.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using view::Bus;
using view::Mood;
using world::EventType;

/// The listener stands at (20, 15).
struct HearingFixture : SceneFixture {
    static constexpr ActorId listener{1};

    HearingFixture() { render(); }

    std::vector<view::Note> hear(std::vector<world::Event> events = {}) {
        view.events = std::move(events);
        view.tick += 1;
        return sounds.hear(view);
    }

    replica::Telegraph& add_telegraph(Vec2 at) {
        const ActorId attacker = add_enemy(at).net.actor_id;
        const Ticks now = view.whole_tick();
        return view.telegraphs.emplace_back(
            replica::Telegraph{.id = static_cast<std::uint32_t>(index_of(attacker)),
                               .attacker = attacker,
                               .shape = {.origin = at, .reach = 100},
                               .starts = now,
                               .hits = now + one_second,
                               .ends = now + one_second * 2});
    }

    Mood mood_after(float seconds) { return moods.update(view, seconds).mood; }

    view::GameSounds sounds;
    view::MoodTracker moods;
};

float both_ears(const Heard& heard) {
    return std::hypot(loudness_of(heard.left), loudness_of(heard.right));
}

TEST_CASE_FIXTURE(
    HearingFixture,
    "an enemy is heard with its model's own layers, from its side, and a missing cue is silence") {
    const std::vector<world::Sound> cry{{world::Wave::saw, 777, 333}, {world::Wave::noise}};
    catalogue.models[0].sounds[index_of(world::SoundCue::death)] = cry;
    const ActorId enemy = add_enemy(at_u(28, 15)).net.actor_id;
    render();

    CHECK(hear({{.type = EventType::attack, .source = enemy}}).empty());
    const std::vector<view::Note> notes = hear({{.type = EventType::died, .target = enemy}});
    REQUIRE(notes.size() == 2);
    CHECK(notes[0].sound == cry[0]);
    const Heard heard = render_sound(notes, 0.2);
    CHECK(peak_of(heard.right) > 2 * peak_of(heard.left));

    view.enemies[0].at = at_u(60, 15);
    CHECK(hear({{.type = EventType::died, .target = enemy}}).empty());
}

TEST_CASE_FIXTURE(HearingFixture, "an idle enemy calls now and then, but never in disguise") {
    catalogue.models[0].sounds[index_of(world::SoundCue::idle)] = {world::Sound{}};
    link::Enemy& enemy = add_enemy(at_u(24, 15));
    render();
    hear();
    const auto calls_in_24_seconds = [&] {
        std::size_t calls = 0;
        for (int tick = 0; tick < 24 * 30; ++tick) {
            calls += hear().size();
        }
        return calls;
    };
    CHECK(calls_in_24_seconds() == 3);
    enemy.net.phase = world::Phase::disguised;
    CHECK(calls_in_24_seconds() == 0);
}

TEST_CASE_FIXTURE(HearingFixture,
                  "a telegraph has one cue, from its side and by its distance, unless it is harmless") {
    add_telegraph(at_u(16, 15));
    const std::vector<view::Note> near_left = hear();
    REQUIRE_FALSE(near_left.empty());
    CHECK(near_left[0].bus == Bus::cues);
    CHECK(hear().empty());
    add_telegraph(at_u(34, 15));
    const Heard right = render_sound(hear(), 0.3);
    const Heard left = render_sound(near_left, 0.3);
    CHECK(loudness_of(left.left) > 2 * loudness_of(left.right));
    CHECK(loudness_of(right.right) > 2 * loudness_of(right.left));
    CHECK(both_ears(left) > 2 * both_ears(right));

    add_telegraph(at_u(21, 15)).harmless = true;
    CHECK(hear().empty());
}

TEST_CASE_FIXTURE(
    HearingFixture,
    "the cue of an attack that cannot be interrupted is long and falls, where the other rises") {
    add_telegraph(at_u(20, 12));
    const Heard plain = render_sound(hear(), 0.4);
    add_telegraph(at_u(20, 12)).interruptible = false;
    const Heard heavy = render_sound(hear(), 0.4);
    CHECK(pitch_of(stretch_of(plain.left, 0.1, 0.16)) > pitch_of(stretch_of(plain.left, 0.01, 0.07)) + 150);
    CHECK(pitch_of(stretch_of(heavy.left, 0.26, 0.36)) < pitch_of(stretch_of(heavy.left, 0.01, 0.11)) - 100);
    CHECK(loudness_of(stretch_of(heavy.left, 0.2, 0.3)) >
          100 * loudness_of(stretch_of(plain.left, 0.2, 0.3)));
    CHECK(both_ears(heavy) > both_ears(plain));
}

TEST_CASE_FIXTURE(HearingFixture,
                  "a far attack on the listener is louder than a crowd of near ones on others") {
    for (int i = 0; i < 20; ++i) {
        add_telegraph(at_u(20, 13));
    }
    const float crowd = both_ears(render_sound(hear(), 0.3));
    SUBCASE("by its target") {
        add_telegraph(at_u(20, 45)).target = listener;
    }
    SUBCASE("by its shape") {
        add_telegraph(at_u(20, 45)).shape.reach = 31 * one_u;
    }
    CHECK(both_ears(render_sound(hear(), 0.3)) > 1.2F * crowd);
}

TEST_CASE_FIXTURE(HearingFixture,
                  "a thousand deaths make a few notes, and the listener's own wound is among them") {
    catalogue.models[0].sounds[index_of(world::SoundCue::death)] = {world::Sound{}};
    render();
    const world::Event wound{.type = EventType::hit, .target = listener, .at = at_u(22, 15)};
    const std::size_t wound_notes = hear({wound}).size();
    std::vector<world::Event> events;
    for (int i = 0; i < 1000; ++i) {
        events.push_back({.type = EventType::died, .target = add_enemy(at_u(21, 15)).net.actor_id});
        events.push_back({.type = EventType::hit, .target = ActorId{2}, .at = at_u(21, 15)});
    }
    events.push_back(wound);
    const std::vector<view::Note> notes = hear(events);
    CHECK(notes.size() <= 12);
    CHECK(std::ranges::count(notes, 1.0F, &view::Note::gain) == wound_notes);
}

TEST_CASE_FIXTURE(HearingFixture, "a heavier blow is louder and deeper") {
    const auto blow = [&](int amount) {
        return hear({{.type = EventType::damaged, .source = listener, .at = at_u(21, 15), .amount = amount}})
            .back();
    };
    const view::Note light = blow(5);
    const view::Note heavy = blow(60);
    CHECK(heavy.gain > light.gain * 1.5F);
    CHECK(heavy.semitones < light.semitones);
}

TEST_CASE_FIXTURE(HearingFixture,
                  "pings, purchases and surges are heard from anywhere, and a reward only by its owner") {
    for (const EventType type : {EventType::pinged, EventType::bought, EventType::surge}) {
        const std::vector<view::Note> notes = hear({{.type = type, .at = at_u(200, 15)}});
        REQUIRE_FALSE(notes.empty());
        CHECK(notes[0].pan > 0.5F);
    }
    CHECK(hear({{.type = EventType::rewarded, .target = ActorId{2}, .at = at_u(20, 15)}}).empty());
    CHECK_FALSE(hear({{.type = EventType::rewarded, .target = listener}}).empty());
}

TEST_CASE_FIXTURE(HearingFixture, "a countdown ticks once a second, and says when it is cancelled") {
    view.board.leaves_at = view.whole_tick() + one_second * 5;
    std::size_t ticks = 0;
    for (int tick = 0; tick < 75; ++tick) {
        ticks += hear().size();
    }
    CHECK(ticks == 3);
    view.board.leaves_at.reset();
    CHECK_FALSE(hear().empty());
    CHECK(hear().empty());
}

TEST_CASE_FIXTURE(
    HearingFixture,
    "the mood rises with the fight at once, falls after a while, and a boss's death is a victory") {
    add_enemy(at_u(24, 15));
    CHECK(mood_after(0.1F) == Mood::exploring);
    view.enemies[0].net.phase = world::Phase::approach;
    CHECK(mood_after(0.1F) == Mood::fighting);
    view.enemies.resize(100, view.enemies[0]);
    CHECK(mood_after(0.1F) == Mood::horde);
    add_enemy(at_u(30, 15), boss).net.phase = world::Phase::telegraph;
    CHECK(mood_after(0.1F) == Mood::boss);
    view.enemies.back().net.phase = world::Phase::dead;
    CHECK(mood_after(0.1F) == Mood::victory);
    CHECK(mood_after(5) == Mood::victory);
    CHECK(mood_after(10) == Mood::horde);
    view.enemies.clear();
    CHECK(mood_after(1) == Mood::horde);
    CHECK(mood_after(10) == Mood::exploring);

    catalogue.map.set({20, 15}, world::Tile::home);
    catalogue.weather = world::Weather::rain;
    render();
    CHECK(moods.update(view, 10) == view::Surroundings{Mood::home, true, {}, world::Weather::rain});
}

TEST_CASE_FIXTURE(HearingFixture, "clearing a land is a victory, but joining one that is cleared is not") {
    view.board.seats.emplace_back();
    view.board.cleared = true;
    CHECK(mood_after(1) == Mood::exploring);
    view.board.cleared = false;
    CHECK(mood_after(1) == Mood::exploring);
    view.board.cleared = true;
    CHECK(mood_after(1) == Mood::victory);
}

} // namespace
} // namespace skerry::test
