#include "client/view/sound/music.hpp"

#include "client/view/sound/block.hpp"

#include <string_view>

namespace skerry::view::audio {
namespace {

using enum world::Wave;
using enum world::Filter;

constexpr int sixteenths_in_a_bar = 2 * eighths_in_a_bar;
/// Pitched instruments are written at A, and the key's own note is the D below that.
constexpr int d_from_a = -7;

struct Seating {
    float pan = 0;
    world::Sound sound;
};

// clang-format off
/// In the order of Instrument.
constexpr std::array<Seating, band_size> band{{
    {0, {.wave = saw, .from_hz = 220, .to_hz = 220, .volume = {50}, .rise = {250}, .hold = {450}, .filter = low_pass, .filter_from_hz = 420, .filter_to_hz = 620, .vibrato = {50}, .vibrato_hz = 3}},
    {-0.35F, {.from_hz = 220, .to_hz = 220, .milliseconds = 1300, .volume = {62}, .ring = {1300}, .ring_ratio = {1000}}},
    {0, {.wave = triangle, .from_hz = 110, .to_hz = 110, .volume = {52}, .rise = {30}, .hold = {250}}},
    {0.1F, {.wave = saw, .from_hz = 110, .to_hz = 110, .milliseconds = 230, .volume = {120}, .hold = {200}, .filter = low_pass, .filter_from_hz = 1200, .filter_to_hz = 220, .resonance = {200}}},
    {0, {.from_hz = 125, .to_hz = 48, .milliseconds = 340, .volume = {150}, .noise = {120}, .via_hz = 62}},
    {0.3F, {.wave = triangle, .from_hz = 250, .to_hz = 170, .milliseconds = 130, .volume = {130}, .noise = {450}}},
    {-0.45F, {.wave = noise, .from_hz = 7000, .to_hz = 6000, .milliseconds = 70, .volume = {55}, .rise = {200}, .filter = band_pass, .resonance = {250}}},
    {0.25F, {.wave = triangle, .volume = {95}, .noise = {25}, .rise = {140}, .hold = {450}, .filter = low_pass, .filter_from_hz = 1700, .vibrato = {110}, .vibrato_hz = 5}},
    {0.3F, {.wave = saw, .volume = {135}, .rise = {110}, .hold = {450}, .filter = low_pass, .filter_from_hz = 1300, .filter_to_hz = 1000, .resonance = {150}, .vibrato = {120}, .vibrato_hz = 6}},
    {-0.2F, {.wave = saw, .from_hz = 220, .to_hz = 220, .volume = {140}, .rise = {130}, .hold = {600}, .filter = low_pass, .filter_from_hz = 700, .filter_to_hz = 1200, .vibrato = {70}, .vibrato_hz = 5}},
    {0.4F, {.from_hz = 880, .to_hz = 880, .milliseconds = 1400, .volume = {48}, .ring = {700}, .ring_ratio = {4000}}},
}};

struct Arrangement {
    float bar_seconds = 0;
    std::array<float, band_size> levels{};
};

/// In the order of Mood.
constexpr std::array<Arrangement, count_of<Mood>> arrangements{{
    //        pad   harp  bass  drive drum  hand  shake flute fiddle horn bells
    {2.5F,  {0.8F, 1,    0.7F, 0,    0,    0,    0,    1,    0,    0,    0}},
    {2.2F,  {1,    0.6F, 0.9F, 0,    0,    0.3F, 0.3F, 0.7F, 0,    0,    0.3F}},
    {1.4F,  {0.8F, 0.6F, 0.4F, 0.9F, 0.8F, 0.8F, 0.6F, 0,    0.9F, 0,    0}},
    {1.1F,  {0.7F, 0.7F, 0.3F, 1,    1,    1,    1,    0.5F, 1,    0,    0}},
    {1.3F,  {1.2F, 0,    1,    1.1F, 1.3F, 1,    0.4F, 0,    0.4F, 1.1F, 0}},
    {1.35F, {1.2F, 1,    1,    0,    0.6F, 0,    0.5F, 0.7F, 0,    0.8F, 1.2F}},
}};
// clang-format on

bool is_calm(Mood mood) {
    return mood == Mood::home || mood == Mood::exploring;
}

/// Calm music goes round in sets of six verses: a tune without its melody and with it, a second tune with
/// its melody twice and without, and a verse of silence. A fight's has a new tune every other verse.
constexpr int verses_in_a_set = 6;

bool rests(Mood mood, int verse) {
    return is_calm(mood) && verse % verses_in_a_set == verses_in_a_set - 1;
}

bool has_melody(Mood mood, int verse) {
    const int place = verse % verses_in_a_set;
    return is_calm(mood) ? place >= 1 && place <= 3 : place != 4;
}

bool needs_new_tune(Mood mood, int verse) {
    return verse % 2 == 0 && (!is_calm(mood) || verse % verses_in_a_set != 4);
}

/// A pattern has a digit for each sixteenth of the bar, which is its accent in ninths.
float accent_in(std::string_view pattern, int sixteenth) {
    const char digit = pattern[sixteenth % sixteenths_in_a_bar];
    return digit == '.' ? 0 : real(digit - '0') / 9;
}

/// Returns a chord's notes counting upward from its root, which is kept within one octave for every chord.
float chord_note(Degree root, int place) {
    return real(semitones_of((root > 4 ? root - 7 : root) + place / 3 * 7 + place % 3 * 2));
}

} // namespace

void Music::advance(float seconds, Mood mood, NoteBatch& out) {
    const Arrangement& wanted = arrangements[index_of(mood)];
    if (verse_ < 0) {
        levels_ = wanted.levels;
        bar_seconds_ = wanted.bar_seconds;
    }
    // A fight is joined quickly and left slowly.
    const float change_seconds = is_calm(mood) ? 2.5F : 0.8F;
    bar_seconds_ = eased(bar_seconds_, wanted.bar_seconds, seconds, change_seconds);
    for (std::size_t i = 0; i < band_size; ++i) {
        levels_[i] = eased(levels_[i], wanted.levels[i], seconds, change_seconds);
    }
    until_next_ -= seconds;
    if (until_next_ > 0) {
        return;
    }
    until_next_ += bar_seconds_ / sixteenths_in_a_bar;
    if (sixteenth_ % sixteenths_in_a_bar == 0) {
        begin_bar(mood);
    }
    if (!rests(mood_, verse_)) {
        play_drums(out);
        if (sixteenth_ % 2 == 0) {
            play_harmony(out);
            play_melody(out);
        }
    }
    ++sixteenth_;
}

void Music::begin_bar(Mood mood) {
    if (mood != mood_ || verse_ < 0) {
        mood_ = mood;
        verse_ = 0;
    } else if (sixteenth_ == 2 * eighths_in_a_tune) {
        // The key changes only after a silence, when nothing of the old one is left to clash.
        constexpr std::array keys{0, -2, 3, -4, 2};
        key_ = rests(mood_, verse_) ? keys[random_.below(keys.size())] : key_;
        ++verse_;
    } else {
        return;
    }
    sixteenth_ = 0;
    if (needs_new_tune(mood_, verse_)) {
        tune_ = compose(mood_, random_);
    }
}

void Music::play_harmony(NoteBatch& out) {
    const int eighth = sixteenth_ / 2 % eighths_in_a_chord;
    const Degree root = tune_.roots[sixteenth_ / 2 / eighths_in_a_chord];
    if (eighth == 0) {
        for (const int place : {0, 2, 4}) {
            play(Instrument::pad, chord_note(root, place), eighths_in_a_chord + 3, 1, out);
        }
    }
    if (eighth % eighths_in_a_bar == 0) {
        play(Instrument::bass, chord_note(root, 0), eighths_in_a_bar + 1, eighth == 0 ? 1 : 0.7F, out);
    }
    if (const int place = tune_.harp[eighth]; place >= 0) {
        play(Instrument::harp, chord_note(root, place), 0, eighth % 3 == 0 ? 1 : 0.7F, out);
    }
    constexpr std::array<int, eighths_in_a_chord> driving{0, 0, 0, 3, 0, 0, 0, 0, 0, 3, 2, 0};
    play(Instrument::drive, chord_note(root, driving[eighth]), 0, accent_in("9.5.6.8.5.6.", sixteenth_), out);
}

void Music::play_melody(NoteBatch& out) {
    const Tune::Step step = tune_.melody[sixteenth_ / 2];
    if (step.eighths == 0 || !has_melody(mood_, verse_)) {
        return;
    }
    const float accent = sixteenth_ % eighths_in_a_bar == 0 ? 1 : 0.8F;
    const auto pitch = real(semitones_of(step.degree));
    for (const Instrument instrument : {Instrument::flute, Instrument::fiddle, Instrument::horn}) {
        play(instrument, pitch, step.eighths, accent, out);
    }
    play(Instrument::bells, pitch, 0, step.eighths > 1 ? accent : 0, out);
}

void Music::play_drums(NoteBatch& out) {
    const bool fill = sixteenth_ / sixteenths_in_a_bar % 4 == 3;
    std::string_view low = "9.....6.....";
    if (mood_ == Mood::boss) {
        low = fill ? "9...7.9.5678" : "9...6.9...5.";
    } else if (mood_ == Mood::horde) {
        low = "9.....9...5.";
    }
    const std::string_view hand = fill && !is_calm(mood_) ? "..5.6.9.6578" : "....4.9...5.";
    play(Instrument::drum, 0, 0, accent_in(low, sixteenth_), out);
    play(Instrument::hand_drum, 0, 0, accent_in(hand, sixteenth_), out);
    const std::string_view shaken = mood_ == Mood::horde ? "946464946464" : "9.4.6.8.4.6.";
    play(Instrument::shaker, 0, 0, accent_in(shaken, sixteenth_), out);
}

void Music::play(Instrument instrument, float semitones, int eighths, float accent, NoteBatch& out) {
    constexpr float faintest = 0.04F;
    const float gain = levels_[index_of(instrument)] * accent;
    if (gain < faintest) {
        return;
    }
    const Seating& seat = band[index_of(instrument)];
    const bool pitched = instrument < Instrument::drum || instrument > Instrument::shaker;
    // No two notes are struck quite alike, and the pad's are spread from side to side.
    const float touch = real(random_.between(-1000, 1000)) / 1000;
    Note note{.sound = seat.sound,
              .gain = gain * (0.92F + 0.08F * touch),
              .pan = seat.pan + touch * (instrument == Instrument::pad ? 0.6F : 0.1F),
              .semitones = pitched ? semitones + real(key_ + d_from_a) : touch * 0.4F,
              .bus = Bus::music};
    if (eighths > 0) {
        const float seconds = real(eighths) * bar_seconds_ / eighths_in_a_bar;
        note.sound.milliseconds = static_cast<std::int32_t>(1000 * seconds) + 120;
    }
    out.add(note);
}

} // namespace skerry::view::audio
