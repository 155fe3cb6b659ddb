#include "tests/view/hearing.hpp"

#include "client/view/sound/mixer.hpp"

#include <memory>

namespace skerry::test {

Heard render_sound(const std::vector<view::Note>& notes, double seconds, const view::Volumes& volumes,
                   const std::optional<view::Surroundings>& surroundings) {
    const auto mixer = std::make_unique<view::audio::Mixer>();
    mixer->set_volumes(volumes);
    if (surroundings) {
        mixer->surround(*surroundings);
    }
    for (const view::Note& note : notes) {
        mixer->play(note);
    }
    std::vector<float> stereo(2 * static_cast<std::size_t>(seconds * view::sample_rate));
    mixer->render(stereo);
    Heard heard;
    for (std::size_t i = 0; i < stereo.size(); i += 2) {
        heard.left.push_back(stereo[i]);
        heard.right.push_back(stereo[i + 1]);
    }
    return heard;
}

std::span<const float> stretch_of(const std::vector<float>& samples, double from_seconds, double to_seconds) {
    const auto first = static_cast<std::size_t>(from_seconds * view::sample_rate);
    return std::span(samples).subspan(first,
                                      static_cast<std::size_t>(to_seconds * view::sample_rate) - first);
}

float peak_of(std::span<const float> samples) {
    return std::max(std::ranges::max(samples), -std::ranges::min(samples));
}

float loudness_of(std::span<const float> samples) {
    float sum = 0;
    for (const float sample : samples) {
        sum += sample * sample;
    }
    return std::sqrt(sum / view::real(samples.size()));
}

float largest_step(std::span<const float> samples) {
    float most = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        most = std::max(most, std::abs(samples[i] - samples[i - 1]));
    }
    return most;
}

float pitch_of(std::span<const float> samples) {
    int rises = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        rises += static_cast<int>(samples[i - 1] < 0 && samples[i] >= 0);
    }
    return view::real(rises) * view::sample_rate / view::real(samples.size());
}

float strength_at(std::span<const float> samples, float hertz) {
    view::Point sum;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        sum = sum + view::polar(view::full_turn * hertz * view::real(i) / view::sample_rate, samples[i]);
    }
    return 2 * length(sum) / view::real(samples.size());
}

} // namespace skerry::test
