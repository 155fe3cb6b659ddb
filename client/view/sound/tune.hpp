#pragma once

#include "client/view/sound/note.hpp"
#include "shared/core/random.hpp"

// The music's composer. Every mood draws on the same seven notes and only rests on a different one of them,
// so whatever is still ringing when the mood changes fits what follows.

namespace skerry::view::audio {

/// The music is in six-eight time, as a shanty or a jig is.
constexpr int eighths_in_a_bar = 6;
constexpr int eighths_in_a_chord = 2 * eighths_in_a_bar;
constexpr int chords_in_a_tune = 4;
constexpr int eighths_in_a_tune = chords_in_a_tune * eighths_in_a_chord;

/// A step of the major scale: 0 is the key's own note, and 7 is its octave.
using Degree = int;

/// Returns how far above the key's own note a degree is.
int semitones_of(Degree degree);

/// Eight bars: four chords, and a melody over them.
struct Tune {
    struct Step {
        Degree degree = 0;
        int eighths = 0; ///< 0 where no note starts.
    };

    std::array<Degree, chords_in_a_tune> roots{};
    std::array<Step, eighths_in_a_tune> melody{};
    /// Which note of the chord the harp plays on each eighth, counting upward, or -1 for none.
    std::array<int, eighths_in_a_chord> harp{};
};

Tune compose(Mood mood, Random& random);

} // namespace skerry::view::audio
