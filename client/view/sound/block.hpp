#pragma once

#include "client/view/draw/geometry.hpp"
#include "client/view/sound/note.hpp"

namespace skerry::view::audio {

/// Pitches, envelopes and gains are worked out once for this many samples, and slide in between.
constexpr std::size_t block_frames = 64;
constexpr float block_seconds = real(block_frames) / sample_rate;

using Samples = std::array<float, block_frames>;

struct Block {
    Samples left{};
    Samples right{};

    float peak() const {
        float most = 0;
        for (std::size_t i = 0; i < block_frames; ++i) {
            most = std::max({most, std::abs(left[i]), std::abs(right[i])});
        }
        return most;
    }

    /// Adds another block, at a gain that slides from one value to the other so that it does not click.
    void add(const Block& other, float from, float to) {
        const float step = (to - from) / block_frames;
        for (std::size_t i = 0; i < block_frames; ++i) {
            const float gain = from + step * real(i);
            left[i] += other.left[i] * gain;
            right[i] += other.right[i] * gain;
        }
    }
};

/// Moves `value` toward `target`, covering most of the way in `time_constant` seconds.
constexpr float eased(float value, float target, float seconds, float time_constant) {
    const float gap = target - value;
    // Ending the approach keeps a fading value out of the denormal numbers, which are slow.
    return gap * gap < 1e-12F ? target : value + gap * std::min(seconds / time_constant, 1.0F);
}

} // namespace skerry::view::audio
