#pragma once

#include "client/view/sound/tone.hpp"
#include "shared/core/random.hpp"

namespace skerry::view::audio {

/// Plays up to a fixed number of notes at once.
class Synth {
public:
    static constexpr std::size_t max_voices = 32;

    /// If every voice is in use, the faintest note gives way, and that may be this one.
    void play(const Note& note);
    Block render();

private:
    /// The spare half is for notes that are fading to make room.
    std::array<Tone, 2 * max_voices> tones_;
    Random seeds_;
};

} // namespace skerry::view::audio
