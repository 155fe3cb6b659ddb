#include "client/view/sound/tune.hpp"

#include <algorithm>

namespace skerry::view::audio {
namespace {

using Progression = std::array<Degree, chords_in_a_tune>;
/// The length of the note that starts on each eighth.
using Rhythm = std::array<int, eighths_in_a_chord>;

/// In the order of Mood: major at home, Dorian abroad and in a horde, minor in a fight, and Phrygian for a
/// boss. None uses the seventh degree, whose chord is diminished.
constexpr std::array<std::array<Progression, 5>, count_of<Mood>> progressions{{
    {{{0, 3, 4, 0}, {0, 5, 3, 4}, {0, 4, 5, 3}, {3, 0, 4, 0}, {0, 2, 3, 0}}},
    {{{1, 4, 0, 1}, {1, 3, 4, 1}, {1, 0, 3, 4}, {1, 5, 0, 1}, {3, 4, 1, 1}}},
    {{{5, 3, 0, 4}, {5, 4, 3, 4}, {5, 1, 2, 5}, {5, 3, 4, 5}, {5, 0, 4, 5}}},
    {{{1, 1, 3, 4}, {1, 0, 4, 1}, {1, 3, 0, 4}, {1, 4, 3, 1}, {5, 4, 1, 1}}},
    {{{2, 3, 2, 1}, {2, 2, 3, 2}, {5, 3, 1, 2}, {2, 1, 3, 2}, {2, 5, 3, 2}}},
    {{{3, 4, 0, 0}, {0, 3, 4, 0}, {0, 4, 3, 0}, {3, 4, 0, 0}, {0, 3, 0, 0}}},
}};

constexpr auto slow_rhythms = std::to_array<Rhythm>({{3, 0, 0, 2, 0, 1, 6, 0, 0, 0, 0, 0},
                                                     {2, 0, 1, 2, 0, 1, 5, 0, 0, 0, 0, 0},
                                                     {5, 0, 0, 0, 0, 1, 3, 0, 0, 3, 0, 0},
                                                     {0, 0, 0, 1, 1, 1, 3, 0, 0, 3, 0, 0},
                                                     {3, 0, 0, 3, 0, 0, 2, 0, 1, 3, 0, 0},
                                                     {2, 0, 1, 3, 0, 0, 2, 0, 1, 3, 0, 0}});
constexpr auto jig_rhythms = std::to_array<Rhythm>({{2, 0, 1, 1, 1, 1, 2, 0, 1, 3, 0, 0},
                                                    {1, 1, 1, 2, 0, 1, 1, 1, 1, 3, 0, 0},
                                                    {2, 0, 1, 2, 0, 1, 1, 1, 1, 2, 0, 1},
                                                    {3, 0, 0, 1, 1, 1, 2, 0, 1, 2, 0, 1},
                                                    {1, 1, 1, 1, 1, 1, 3, 0, 0, 2, 0, 1}});
constexpr Rhythm closing_rhythm{2, 0, 1, 2, 0, 1, 6, 0, 0, 0, 0, 0};

constexpr auto harp_figures = std::to_array<std::array<int, eighths_in_a_chord>>({
    {0, 2, 3, 4, 3, 2, 0, 2, 3, 5, 3, 2},
    {0, 2, 4, 5, -1, -1, 0, 2, 4, 3, -1, -1},
    {0, -1, 2, 3, -1, 4, 5, -1, 4, 3, -1, 2},
    {0, 2, 3, 4, -1, -1, -1, -1, 3, 2, -1, -1},
    {3, 2, 0, 4, 2, 0, 5, 2, 0, 4, 3, 2},
});

constexpr Range<Degree> compass{2, 11};

template <typename Item, std::size_t count>
const Item& one_of(const std::array<Item, count>& items, Random& random) {
    return items[random.below(count)];
}

bool in_chord(Degree degree, Degree root) {
    const int above = (degree - root + 14) % 7;
    return above == 0 || above == 2 || above == 4;
}

/// A note on the beat belongs to the chord. Between beats any will do but one a semitone above the chord's.
bool fits(Degree degree, Degree root, bool on_beat) {
    const bool grates = in_chord(degree - 1, root) && semitones_of(degree) - semitones_of(degree - 1) == 1;
    return compass.holds(degree) && (in_chord(degree, root) || (!on_beat && !grates));
}

/// Returns the degree nearest to `wanted` that passes the test, trying the given direction first.
template <typename Test>
Degree nearest(Degree wanted, int direction, Test passes) {
    for (int away = 0;; ++away) {
        for (const Degree degree : {wanted + away * direction, wanted - away * direction}) {
            if (passes(degree)) {
                return degree;
            }
        }
    }
}

/// A rhythm, and the steps up and down that the melody takes through it.
struct Motif {
    Rhythm rhythm{};
    std::array<int, eighths_in_a_chord> steps{};
};

Motif make_motif(Mood mood, Random& random) {
    const bool lively = mood == Mood::fighting || mood == Mood::horde;
    Motif motif{lively ? one_of(jig_rhythms, random) : one_of(slow_rhythms, random)};
    // It runs one way and then turns back, mostly by single steps, which is what makes a line easy to sing.
    const int direction = random.coin() ? 1 : -1;
    const int turn = random.between(3, 8);
    for (int eighth = 0; eighth < eighths_in_a_chord; ++eighth) {
        motif.steps[eighth] = (eighth < turn ? direction : -direction) * (random.below(4) == 0 ? 2 : 1);
    }
    return motif;
}

} // namespace

int semitones_of(Degree degree) {
    constexpr std::array major{0, 2, 4, 5, 7, 9, 11};
    const int octave = (degree + 70) / 7 - 10;
    return 12 * octave + major[degree - 7 * octave];
}

Tune compose(Mood mood, Random& random) {
    Tune tune{.roots = one_of(progressions[index_of(mood)], random), .harp = one_of(harp_figures, random)};
    // The form is a call, an answer, the call again, and a close on the last chord's own note.
    const Motif call = make_motif(mood, random);
    const Motif answer = make_motif(mood, random);
    const std::array motifs{call, answer, call, Motif{closing_rhythm, answer.steps}};
    const Degree first = random.between(5, 8);
    Degree degree = first;
    for (int at = 0; at < eighths_in_a_tune; ++at) {
        const int chord = at / eighths_in_a_chord;
        const int eighth = at % eighths_in_a_chord;
        const Motif& motif = motifs[chord];
        degree = at == 2 * eighths_in_a_chord ? (first + degree) / 2 : degree;
        if (motif.rhythm[eighth] == 0) {
            continue;
        }
        const Degree root = tune.roots[chord];
        const bool last = at == eighths_in_a_tune - eighths_in_a_bar;
        const int step = motif.steps[eighth];
        const Degree before = degree;
        degree = nearest(degree + step, step > 0 ? 1 : -1, [&](Degree each) {
            return last ? compass.holds(each) && each % 7 == root
                        : each != before && fits(each, root, eighth % 3 == 0);
        });
        tune.melody[at] = {degree, motif.rhythm[eighth]};
    }
    return tune;
}

} // namespace skerry::view::audio
