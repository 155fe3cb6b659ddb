#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/ratio.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace skerry::world {

enum class Wave : std::uint8_t { sine, square, saw, triangle, noise };
constexpr auto names_of(Wave /*tag*/) {
    return core::names("sine", "square", "saw", "triangle", "noise");
}

/// The last four are vowels: three resonances, of which the filter's pitch is the lowest.
enum class Filter : std::uint8_t { none, low_pass, band_pass, high_pass, ah, eh, ee, oo };
constexpr auto names_of(Filter /*tag*/) {
    return core::names("none", "low_pass", "band_pass", "high_pass", "ah", "eh", "ee", "oo");
}

/// One layer of what is heard: a tone that glides from one pitch to another as it fades. Each field after
/// `noise` does nothing at zero.
struct Sound {
    Wave wave = Wave::sine;
    std::int32_t from_hz = 440;
    std::int32_t to_hz = 440;
    std::int32_t milliseconds = 150;
    Ratio volume{500};
    Ratio noise{0};          ///< The share of noise mixed in.
    std::int32_t via_hz = 0; ///< The pitch half way through.
    std::int32_t delay_milliseconds = 0;
    Ratio rise{0}; ///< The share of its length that it takes to swell.
    Ratio hold{0}; ///< The share of the rest for which it stays at full strength.
    Filter filter{};
    std::int32_t filter_from_hz = 0; ///< At zero the filter follows the tone's pitch.
    std::int32_t filter_to_hz = 0;
    Ratio resonance{0};
    Ratio vibrato{0}; ///< In semitones.
    std::int32_t vibrato_hz = 0;
    Ratio pulses{0}; ///< How deeply it is cut into pulses.
    std::int32_t pulse_hz = 0;
    Ratio ring{0}; ///< How strongly a second tone bends this one, as in a bell.
    Ratio ring_ratio{0};
    Ratio variation{0}; ///< The most semitones by which one playing is out of tune.

    bool operator==(const Sound&) const = default;
};

constexpr std::size_t max_sound_layers = 4;

enum class SoundCue : std::uint8_t { damage, death, attack, idle, telegraph, aggro };
constexpr auto names_of(SoundCue /*tag*/) {
    return core::names("damage", "death", "attack", "idle", "telegraph", "aggro");
}

/// The layers that sound together on each cue, the chief one first. A cue with none is silent.
using Voice = std::array<std::vector<Sound>, count_of<SoundCue>>;

} // namespace skerry::world
