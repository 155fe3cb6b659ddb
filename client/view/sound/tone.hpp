#pragma once

#include "client/view/sound/block.hpp"

namespace skerry::view::audio {

/// One note as it sounds: an oscillator, a filter and an envelope.
class Tone {
public:
    Tone() = default;
    Tone(const Note& note, std::uint32_t seed);

    bool sounding() const { return sample_ < length_; }
    bool begun() const { return sample_ > 0; }
    bool cut_off() const { return blocks_to_silence_ >= 0; }
    /// Returns the loudest that it will be from now on.
    float strength() const;
    /// Fades it out in a few milliseconds, to make room for another.
    void cut();
    void add_to(Block& out);

private:
    /// A state-variable filter, integrated by the trapezoidal rule, which stays stable while it is swept.
    struct Resonator {
        float band = 0;
        float low = 0;

        void add(const Samples& in, Samples& out, world::Filter kind, float hertz, float q, float gain);
    };

    float envelope(float played) const;
    float level_at(std::int32_t sample) const;
    void oscillate(Samples& out, float played, float hertz);
    void add_noise(Samples& out, float hertz);
    void filter(Samples& samples, float played, float hertz);

    world::Sound sound_;
    Point ears_;
    float gain_ = 0;
    float tuning_ = 1;
    std::int32_t sample_ = 0; ///< Negative until the delay has passed.
    std::int32_t length_ = 0;
    std::int32_t blocks_to_silence_ = -1;
    std::uint32_t noise_ = 1;
    float phase_ = 0;
    float ring_phase_ = 0;
    float hiss_ = 0;
    float level_ = 0;
    std::array<Resonator, 3> resonators_;
    float power_in_ = 0;
    float power_out_ = 0;
    float make_up_ = 0;
};

} // namespace skerry::view::audio
