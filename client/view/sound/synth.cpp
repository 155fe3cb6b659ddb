#include "client/view/draw/geometry.hpp"
#include "client/view/sound/sound.hpp"

namespace skerry::view {
namespace {

constexpr std::size_t max_voices = 24;
constexpr std::int32_t longest_milliseconds = 5000;
/// A sound that began at full strength would click.
constexpr float onset_samples = 0.004F * sample_rate;

std::int64_t samples_in(std::int32_t milliseconds) {
    return std::int64_t{std::clamp(milliseconds, 0, longest_milliseconds)} * sample_rate / 1000;
}

/// The bright waves are turned down, so that all seem about as loud.
float tone_at(world::Wave shape, float phase, float hiss) {
    switch (shape) {
    case world::Wave::square: return phase < 0.5F ? 0.45F : -0.45F;
    case world::Wave::saw: return 1.2F * phase - 0.6F;
    case world::Wave::triangle: return 4 * std::abs(phase - 0.5F) - 1;
    case world::Wave::noise: return hiss;
    default: return wave(phase);
    }
}

} // namespace

void Synth::play(const Note& note) {
    if (voices_.size() == max_voices) {
        voices_.erase(voices_.begin());
    }
    voices_.push_back({note, -samples_in(note.delay_milliseconds), samples_in(note.sound.milliseconds)});
}

void Synth::render(std::span<float> stereo, float volume) {
    std::ranges::fill(stereo, 0.0F);
    for (Voice& voice : voices_) {
        const float gain = voice.note.gain * real(voice.note.sound.volume.value());
        const Point ears = polar((voice.note.pan + 1) * pi / 4, gain);
        for (std::size_t i = 0; i + 1 < stereo.size() && voice.sample < voice.samples;
             i += 2, ++voice.sample) {
            const float sample = voice.sample < 0 ? 0 : next_sample(voice);
            stereo[i] += sample * ears.x;
            stereo[i + 1] += sample * ears.y;
        }
    }
    std::erase_if(voices_, [](const Voice& voice) { return voice.sample >= voice.samples; });
    for (float& sample : stereo) {
        // A soft limiter keeps any mix within full scale. The volume is squared to match how it is heard.
        sample = sample / std::sqrt(1 + sample * sample) * volume * volume;
    }
}

float Synth::next_sample(Voice& voice) {
    const world::Sound& sound = voice.note.sound;
    const float played = real(voice.sample) / real(voice.samples);
    const float hertz =
        std::clamp(std::lerp(real(sound.from_hz), real(sound.to_hz), played), 1.0F, sample_rate / 2.0F);
    voice.phase = std::fmod(voice.phase + hertz / sample_rate, 1.0F);

    // Noise is filtered at the pitch, so a low one rumbles and a high one hisses. The root keeps its power.
    const float openness = std::min(full_turn * hertz / sample_rate, 1.0F);
    const float white = real(noise_.below(2001) - 1000) / 1000;
    voice.hiss += openness * (white / std::sqrt(openness) - voice.hiss);

    const float tone =
        std::lerp(tone_at(sound.wave, voice.phase, voice.hiss), voice.hiss, real(sound.noise.value()));
    return tone * fraction(real(voice.sample), onset_samples) * (1 - played) * (1 - played);
}

} // namespace skerry::view
