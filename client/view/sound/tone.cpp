#include "client/view/sound/tone.hpp"

namespace skerry::view::audio {
namespace {

using world::Filter;
using world::Wave;

constexpr std::int32_t longest_milliseconds = 10'000;
constexpr auto frames = static_cast<std::int32_t>(block_frames);
/// A sound that began or ended at full strength would click.
constexpr float edge_samples = 0.004F * sample_rate;
constexpr std::int32_t blocks_to_cut = 4;
constexpr float highest_hertz = 0.45F * sample_rate;

/// Rounds to whole blocks, in which all of a tone's work is done.
std::int32_t samples_in(std::int32_t milliseconds) {
    const std::int32_t samples = std::clamp(milliseconds, 0, longest_milliseconds) * sample_rate / 1000;
    return samples / frames * frames;
}

float share(Ratio ratio) {
    return real(ratio.permille) / 1000;
}

/// Rounds off a wave's jump over one sample each side, which removes most of its aliasing (PolyBLEP).
float rounded_jump(float phase, float step) {
    if (phase < step) {
        const float after = 1 - phase / step;
        return -after * after;
    }
    if (phase > 1 - step) {
        const float before = 1 - (1 - phase) / step;
        return before * before;
    }
    return 0;
}

/// The bright waves are turned down, so that all seem about as loud.
float wave_at(Wave shape, float phase, float step) {
    switch (shape) {
    case Wave::square: {
        const bool high = phase < 0.5F;
        const float falling = rounded_jump(high ? phase + 0.5F : phase - 0.5F, step);
        return 0.45F * ((high ? 1.0F : -1.0F) + rounded_jump(phase, step) - falling);
    }
    case Wave::saw: return 0.6F * (2 * phase - 1 - rounded_jump(phase, step));
    case Wave::triangle: return 4 * std::abs(phase - 0.5F) - 1;
    default: return std::sin(phase * full_turn);
    }
}

float pitch_at(const world::Sound& sound, float played) {
    const float straight = std::lerp(real(sound.from_hz), real(sound.to_hz), played);
    const float bend = sound.via_hz > 0 ? real(sound.via_hz) - real(sound.from_hz + sound.to_hz) / 2 : 0;
    return straight + bend * 4 * played * (1 - played);
}

/// Each pulse starts sharply and dies away, so a slow train is a rattle and a fast one a growl.
float pulse_at(float cycles) {
    const float phase = cycles - std::floor(cycles);
    const float left = 1 - phase;
    return 1.7F * fraction(phase, 0.1F) * left * left;
}

/// Gives a vowel's second and third resonance, as multiples of its first.
Point upper_formants(Filter vowel) {
    switch (vowel) {
    case Filter::ah: return {1.5F, 3.4F};
    case Filter::eh: return {3.5F, 4.7F};
    case Filter::ee: return {7.5F, 10};
    default: return {2.8F, 7.5F};
    }
}

float power_of(const Samples& samples) {
    float sum = 0;
    for (const float sample : samples) {
        sum += sample * sample;
    }
    return sum;
}

} // namespace

Tone::Tone(const Note& note, std::uint32_t seed)
    : sound_(note.sound), ears_(polar((std::clamp(note.pan, -1.0F, 1.0F) + 1) * pi / 4)),
      gain_(note.gain * share(note.sound.volume)), tuning_(std::exp2(note.semitones / 12)),
      sample_(-samples_in(note.sound.delay_milliseconds)), length_(samples_in(note.sound.milliseconds)),
      noise_(seed) {}

float Tone::strength() const {
    const float played = fraction(real(sample_), real(length_));
    return gain_ * (played < share(sound_.rise) ? 1 : envelope(played));
}

void Tone::cut() {
    blocks_to_silence_ = blocks_to_cut;
}

void Tone::add_to(Block& out) {
    if (sample_ < 0) {
        sample_ += frames;
        return;
    }
    const float played = (real(sample_) + real(frames) / 2) / real(length_);
    const double seconds = static_cast<double>(sample_) / sample_rate;
    const float waver = std::exp2(share(sound_.vibrato) / 12 * wave(seconds * sound_.vibrato_hz));
    const float hertz = std::clamp(pitch_at(sound_, played) * tuning_ * waver, 1.0F, highest_hertz);

    Samples samples{};
    oscillate(samples, played, hertz);
    add_noise(samples, hertz);
    filter(samples, played, hertz);

    sample_ += frames;
    float level = level_at(sample_);
    if (cut_off()) {
        level *= real(--blocks_to_silence_) / blocks_to_cut;
        sample_ = blocks_to_silence_ == 0 ? length_ : sample_;
    }
    const float step = (level - level_) / block_frames;
    for (std::size_t i = 0; i < block_frames; ++i) {
        const float sample = samples[i] * (level_ + step * real(i));
        out.left[i] += sample * ears_.x;
        out.right[i] += sample * ears_.y;
    }
    level_ = level;
}

float Tone::envelope(float played) const {
    const float rise = share(sound_.rise);
    if (played < rise) {
        const float risen = played / rise;
        return risen * risen * (3 - 2 * risen);
    }
    const float fade_begins = std::lerp(rise, 1.0F, share(sound_.hold));
    const float left = fraction(1 - played, 1 - fade_begins);
    return left * left;
}

float Tone::level_at(std::int32_t sample) const {
    const float edges = fraction(real(std::min(sample, length_ - sample)), edge_samples);
    const float pulse =
        sound_.pulse_hz > 0 ? pulse_at(real(sample) * real(sound_.pulse_hz) / sample_rate) : 1;
    return gain_ * edges * envelope(real(sample) / real(length_)) *
           std::lerp(1.0F, pulse, share(sound_.pulses));
}

void Tone::oscillate(Samples& out, float played, float hertz) {
    if (sound_.wave == Wave::noise) {
        return;
    }
    const float step = hertz / sample_rate;
    // The bending dies away with the tone, as a bell's overtones do.
    const float bend = share(sound_.ring) * envelope(played) / full_turn;
    const float ring_step = step * share(sound_.ring_ratio);
    for (float& sample : out) {
        float phase = phase_;
        if (bend > 0) {
            phase += bend * std::sin(ring_phase_ * full_turn);
            phase -= std::floor(phase);
            ring_phase_ += ring_step;
        }
        sample = wave_at(sound_.wave, phase, step);
        phase_ += phase_ + step >= 1 ? step - 1 : step;
    }
    ring_phase_ -= std::floor(ring_phase_);
}

void Tone::add_noise(Samples& out, float hertz) {
    const float amount = sound_.wave == Wave::noise ? 1 : share(sound_.noise);
    if (amount == 0) {
        return;
    }
    // Noise is dulled at the pitch, so a low one rumbles and a high one hisses. A filter that picks out a
    // band of its own is given all of it.
    const bool dulled = sound_.filter == Filter::none || sound_.filter == Filter::low_pass;
    const float openness = dulled ? std::min(full_turn * hertz / sample_rate, 1.0F) : 1;
    const float power_kept = dulled ? 1 / std::sqrt(openness) : 0.7F;
    for (float& sample : out) {
        noise_ = noise_ * 1'664'525U + 1'013'904'223U;
        const float white = real(noise_ >> 8U) / real(1U << 23U) - 1;
        hiss_ += openness * (white * power_kept - hiss_);
        sample += (hiss_ - sample) * amount;
    }
}

void Tone::filter(Samples& samples, float played, float hertz) {
    if (sound_.filter == Filter::none) {
        return;
    }
    const std::int32_t last_hz = sound_.filter_to_hz > 0 ? sound_.filter_to_hz : sound_.filter_from_hz;
    const float centre = sound_.filter_from_hz > 0
                             ? std::lerp(real(sound_.filter_from_hz), real(last_hz), played) * tuning_
                             : hertz;
    const float q = 0.7F * std::exp2(4.5F * share(sound_.resonance));
    Samples filtered{};
    if (sound_.filter >= Filter::ah) {
        const Point upper = upper_formants(sound_.filter);
        resonators_[0].add(samples, filtered, Filter::band_pass, centre, q + 4, 1);
        resonators_[1].add(samples, filtered, Filter::band_pass, centre * upper.x, q + 7, 1);
        resonators_[2].add(samples, filtered, Filter::band_pass, centre * upper.y, q + 9, 0.7F);
    } else {
        resonators_[0].add(samples, filtered, sound_.filter, centre, q, 1);
    }

    // What the filter takes away is made up, so that a designer's `volume` means the same through any filter.
    constexpr float remembered = 0.97F;
    constexpr float most_make_up = 14;
    power_in_ = power_in_ * remembered + power_of(samples);
    power_out_ = power_out_ * remembered + power_of(filtered);
    const float wanted = std::min(std::sqrt(power_in_ / (power_out_ + 1e-9F)), most_make_up);
    const float from = std::min(make_up_, wanted * 1.3F);
    for (std::size_t i = 0; i < block_frames; ++i) {
        samples[i] = filtered[i] * (from + (wanted - from) * real(i) / block_frames);
    }
    make_up_ = wanted;
}

void Tone::Resonator::add(const Samples& in, Samples& out, Filter kind, float hertz, float q, float gain) {
    const float g = std::tan(pi * std::clamp(hertz, 20.0F, highest_hertz) / sample_rate);
    const float damping = 1 / q;
    const float scale = 1 / (1 + g * (g + damping));
    const float of_low = kind == Filter::low_pass ? gain : 0;
    const float of_band = kind == Filter::band_pass ? gain * damping : 0;
    const float of_high = kind == Filter::high_pass ? gain : 0;
    for (std::size_t i = 0; i < block_frames; ++i) {
        const float high_out = (in[i] - (g + damping) * band - low) * scale;
        const float band_out = g * high_out + band;
        const float low_out = g * band_out + low;
        band = band_out + g * high_out;
        low = low_out + g * band_out;
        out[i] += low_out * of_low + band_out * of_band + high_out * of_high;
    }
}

} // namespace skerry::view::audio
