#include "client/view/sound/ambience.hpp"
#include "client/view/sound/music.hpp"
#include "tests/view/hearing.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <set>

namespace skerry::test {
namespace {

constexpr float music_step = 0.05F;

/// Returns the notes that a Music or an Ambience starts in that time.
template <typename Source, typename Setting>
std::vector<view::Note> notes_within(float seconds, Source& source, const Setting& setting) {
    std::vector<view::Note> notes;
    view::NoteBatch batch;
    for (long step = 0; step < std::lround(seconds / music_step); ++step) {
        batch.clear();
        source.advance(music_step, setting, batch);
        notes.insert(notes.end(), batch.notes().begin(), batch.notes().end());
    }
    return notes;
}

bool is_pitched(const view::Note& note) {
    return note.sound.from_hz == note.sound.to_hz;
}

TEST_CASE("tunes keep to a singable compass, end on their last chord, and seldom come twice") {
    Random random{7};
    std::set<std::vector<int>> different;
    constexpr std::size_t tunes = 600;
    for (std::size_t i = 0; i < tunes; ++i) {
        const auto tune = view::audio::compose(static_cast<view::Mood>(i % count_of<view::Mood>), random);
        std::vector<int> line;
        for (const auto& step : tune.melody) {
            if (step.eighths > 0) {
                line.push_back(step.degree);
            }
        }
        CHECK(std::ranges::max(line) - std::ranges::min(line) <= 9);
        CHECK(line.back() % 7 == tune.roots.back());
        different.insert(line);
    }
    CHECK(different.size() > tunes * 9 / 10);
}

TEST_CASE("the music stays in one scale through every change of mood, so that nothing clashes") {
    view::audio::Music music(1);
    std::set<long> pitch_classes;
    Random random{2};
    for (int change = 0; change < 40; ++change) {
        const auto mood = static_cast<view::Mood>(change % count_of<view::Mood>);
        for (const view::Note& note : notes_within(static_cast<float>(random.between(1, 20)), music, mood)) {
            if (is_pitched(note)) {
                pitch_classes.insert((std::lround(note.semitones) + 120) % 12);
            }
        }
    }
    CHECK(pitch_classes.size() == 7);
}

TEST_CASE("the music grows busier with the fight, and its drums fade out afterwards") {
    view::audio::Music music(3);
    const std::vector<view::Note> home = notes_within(20, music, view::Mood::home);
    const std::size_t fighting = notes_within(20, music, view::Mood::fighting).size();
    const std::size_t horde = notes_within(20, music, view::Mood::horde).size();
    CHECK(std::ranges::all_of(home, is_pitched));
    CHECK(fighting > 2 * home.size());
    CHECK(horde > fighting);

    const auto loudest_drum = [&] {
        float most = 0;
        for (const view::Note& note : notes_within(3, music, view::Mood::home)) {
            most = is_pitched(note) ? most : std::max(most, note.gain);
        }
        return most;
    };
    const float just_after = loudest_drum();
    const float later = loudest_drum();
    CHECK(later > 0);
    CHECK(later < just_after / 2);
    loudest_drum();
    CHECK(loudest_drum() == 0);
}

TEST_CASE("calm music falls silent for a while every few minutes") {
    view::audio::Music music(4);
    int silent_stretches = 0;
    for (int stretch = 0; stretch < 30; ++stretch) {
        silent_stretches += notes_within(8, music, view::Mood::home).empty() ? 1 : 0;
    }
    CHECK(silent_stretches >= 2);
    CHECK(silent_stretches <= 6);
}

TEST_CASE("home, every ground and every weather have an ambience of their own") {
    std::set<std::set<std::pair<int, int>>> different;
    const auto listen = [&](const view::Surroundings& place) {
        view::audio::Ambience ambience(5);
        std::set<std::pair<int, int>> sounds;
        for (const view::Note& note : notes_within(50, ambience, place)) {
            sounds.emplace(note.sound.from_hz, note.sound.milliseconds);
        }
        CHECK(sounds.size() >= 2);
        different.insert(sounds);
    };
    listen({});
    for (std::size_t i = 0; i < count_of<world::Ground>; ++i) {
        listen({.at_home = false, .ground = static_cast<world::Ground>(i)});
    }
    for (std::size_t i = 1; i < count_of<world::Weather>; ++i) {
        listen({.at_home = false, .weather = static_cast<world::Weather>(i)});
    }
    CHECK(different.size() == count_of<world::Ground> + count_of<world::Weather>);
}

TEST_CASE("music and ambience are heard, stay well under the cues, and each has its own volume") {
    const view::Surroundings storm{view::Mood::boss, false, world::Ground::sand, world::Weather::gale};
    for (const view::Bus bus : {view::Bus::ambience, view::Bus::music}) {
        view::Volumes only{.buses = {}};
        only.buses[index_of(bus)] = 1;
        const Heard heard = render_sound({}, 2, only, storm);
        CHECK(loudness_of(heard.left) > 0.005F);
        CHECK(loudness_of(heard.left) < 0.12F);
    }
    CHECK(peak_of(render_sound({}, 0.5, {.buses = {1, 1, 0, 0}}, storm).left) < 1e-6F);
}

} // namespace
} // namespace skerry::test
