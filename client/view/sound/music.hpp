#pragma once

#include "client/view/sound/tune.hpp"

namespace skerry::view::audio {

enum class Instrument : std::uint8_t {
    pad,
    harp,
    bass,
    drive,
    drum,
    hand_drum,
    shaker,
    flute,
    fiddle,
    horn,
    bells
};
constexpr std::size_t band_size = index_of(Instrument::bells) + 1;

/// A small band that plays new tunes for ever. A change of mood fades its instruments in and out and eases
/// the tempo, and the next bar begins a tune of the new mood.
class Music {
public:
    explicit Music(std::uint64_t seed) : random_{core::mix(seed, "music")} {}

    /// Adds the notes that start in the next `seconds`, which must be less than a sixteenth note.
    void advance(float seconds, Mood mood, NoteBatch& out);

private:
    void begin_bar(Mood mood);
    void play_harmony(NoteBatch& out);
    void play_melody(NoteBatch& out);
    void play_drums(NoteBatch& out);
    /// `eighths` is the note's length, or 0 for the instrument's own.
    void play(Instrument instrument, float semitones, int eighths, float accent, NoteBatch& out);

    Random random_;
    Tune tune_;
    Mood mood_{};    ///< Of the tune.
    int verse_ = -1; ///< How many times eight bars have been played in this mood.
    int key_ = 0;    ///< In semitones from D.
    int sixteenth_ = 0;
    float until_next_ = 0;
    float bar_seconds_ = 2.4F;
    std::array<float, band_size> levels_{};
};

} // namespace skerry::view::audio
