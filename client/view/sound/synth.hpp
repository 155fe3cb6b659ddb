#pragma once

#include "shared/core/random.hpp"
#include "shared/world/model.hpp"

#include <span>
#include <vector>

namespace skerry::view {

constexpr int sample_rate = 44100;

/// A sound, and how it reaches the listener.
struct Note {
    world::Sound sound;
    float gain = 1;
    float pan = 0; ///< From -1, left, to 1, right.
    std::int32_t delay_milliseconds = 0;
};

/// Makes each note's samples as they are needed, and mixes them.
class Synth {
public:
    /// When every voice is taken the oldest gives way.
    void play(const Note& note);
    /// Fills interleaved left and right samples. `volume` is from 0 to 1.
    void render(std::span<float> stereo, float volume);

private:
    struct Voice {
        Note note;
        std::int64_t sample = 0; ///< Negative while it is delayed.
        std::int64_t samples = 0;
        float phase = 0;
        float hiss = 0;
    };

    float next_sample(Voice& voice);

    std::vector<Voice> voices_;
    Random noise_;
};

} // namespace skerry::view
