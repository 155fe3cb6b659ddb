#pragma once

#include "client/view/sound/note.hpp"

#include <optional>
#include <vector>

// Nobody listens to a test, so these render sound and measure it.

namespace skerry::test {

struct Heard {
    std::vector<float> left;
    std::vector<float> right;
};

Heard render_sound(const std::vector<view::Note>& notes, double seconds, const view::Volumes& volumes = {},
                   const std::optional<view::Surroundings>& surroundings = {});

std::span<const float> stretch_of(const std::vector<float>& samples, double from_seconds, double to_seconds);
float peak_of(std::span<const float> samples);
float loudness_of(std::span<const float> samples);
/// A click is a step between two samples that is large for the pitch.
float largest_step(std::span<const float> samples);
/// Returns the pitch of a plain tone, by counting its cycles.
float pitch_of(std::span<const float> samples);
/// Returns the amplitude of one frequency.
float strength_at(std::span<const float> samples, float hertz);

} // namespace skerry::test
