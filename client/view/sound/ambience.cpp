#include "client/view/sound/ambience.hpp"

#include "client/view/draw/geometry.hpp"

#include <variant>

namespace skerry::view::audio {
namespace {

using world::Ground;
using world::Sound;
using world::Weather;
using enum world::Wave;
using enum world::Filter;

struct Home {
    bool operator==(const Home&) const = default;
};

struct Source {
    std::variant<Home, Ground, Weather> place;
    Range<std::int32_t> gap; ///< Milliseconds from one start to the next.
    Sound sound;
};

// clang-format off

/// A wave that gathers and breaks.
constexpr Sound surf(std::int32_t hertz, std::int32_t volume) {
    return {.wave = noise, .from_hz = hertz / 3, .to_hz = hertz, .milliseconds = 7000, .volume = {volume}, .via_hz = hertz, .rise = {330}, .filter = low_pass, .filter_from_hz = hertz, .filter_to_hz = hertz * 3, .variation = {3000}};
}
/// A gust, which whistles more as `resonance` rises.
constexpr Sound gust(std::int32_t hertz, std::int32_t resonance, std::int32_t volume) {
    return {.wave = noise, .from_hz = hertz, .to_hz = hertz, .milliseconds = 6000, .volume = {volume}, .via_hz = hertz * 3 / 2, .rise = {400}, .hold = {150}, .filter = band_pass, .resonance = {resonance}, .variation = {4000}};
}
constexpr Sound rumble(std::int32_t hertz, std::int32_t volume) {
    return {.wave = noise, .from_hz = hertz, .to_hz = hertz, .milliseconds = 6000, .volume = {volume}, .rise = {350}, .hold = {300}, .filter = low_pass, .filter_from_hz = hertz * 2, .variation = {2000}};
}
constexpr Sound drip(std::int32_t hertz, std::int32_t volume) {
    return {.from_hz = hertz, .to_hz = hertz * 2, .milliseconds = 60, .volume = {volume}, .variation = {5000}};
}
constexpr Sound crackle(std::int32_t hertz, std::int32_t volume) {
    return {.wave = noise, .from_hz = hertz, .to_hz = hertz, .milliseconds = 25, .volume = {volume}, .filter = band_pass, .resonance = {300}, .variation = {8000}};
}
constexpr Sound gull{.wave = saw, .from_hz = 1300, .to_hz = 950, .milliseconds = 900, .volume = {30}, .via_hz = 1350, .hold = {500}, .filter = ah, .filter_from_hz = 1250, .pulses = {1000}, .pulse_hz = 4, .variation = {2500}};

constexpr auto sources = std::to_array<Source>({
    {Home{}, {2600, 4600}, surf(500, 75)},
    {Home{}, {90, 700}, crackle(2400, 35)},
    {Home{}, {9000, 26000}, gull},

    {Ground::grass, {3000, 5000}, surf(420, 45)},
    {Ground::grass, {2500, 8000}, {.from_hz = 3300, .to_hz = 3900, .milliseconds = 480, .volume = {16}, .hold = {600}, .vibrato = {2500}, .vibrato_hz = 9, .pulses = {1000}, .pulse_hz = 9, .variation = {3000}}},
    {Ground::marsh, {900, 4000}, {.wave = saw, .from_hz = 120, .to_hz = 150, .milliseconds = 280, .volume = {55}, .hold = {700}, .filter = oo, .filter_from_hz = 420, .pulses = {1000}, .pulse_hz = 24, .variation = {4000}}},
    {Ground::marsh, {1100, 2200}, {.from_hz = 4400, .to_hz = 4400, .milliseconds = 1500, .volume = {10}, .rise = {300}, .hold = {500}, .pulses = {1000}, .pulse_hz = 18, .variation = {700}}},
    {Ground::flagstones, {2800, 4400}, gust(170, 750, 50)},
    {Ground::flagstones, {700, 3200}, drip(1000, 40)},
    {Ground::sand, {2200, 3800}, surf(1000, 65)},
    {Ground::sand, {7000, 20000}, gull},
    {Ground::ash, {2400, 3600}, rumble(70, 110)},
    {Ground::ash, {5000, 12000}, {.wave = noise, .from_hz = 5000, .to_hz = 3000, .milliseconds = 2200, .volume = {22}, .rise = {100}, .filter = band_pass, .variation = {3000}}},
    {Ground::snow, {2800, 4400}, gust(1500, 450, 25)},
    {Ground::snow, {5000, 14000}, {.from_hz = 1900, .to_hz = 240, .milliseconds = 520, .volume = {28}, .via_hz = 600, .variation = {5000}}},
    {Ground::planks, {900, 1900}, {.wave = noise, .from_hz = 260, .to_hz = 620, .milliseconds = 1300, .volume = {50}, .rise = {300}, .filter = band_pass, .resonance = {500}, .variation = {4000}}},
    {Ground::planks, {2500, 7000}, {.wave = saw, .from_hz = 32, .to_hz = 40, .milliseconds = 1100, .volume = {45}, .via_hz = 62, .rise = {300}, .hold = {500}, .filter = band_pass, .filter_from_hz = 560, .filter_to_hz = 700, .resonance = {900}, .variation = {4000}}},
    {Ground::coral, {2800, 4400}, surf(240, 65)},
    {Ground::coral, {200, 1500}, drip(380, 35)},

    {Weather::clear, {3200, 5200}, gust(620, 200, 22)},
    {Weather::mist, {2800, 4400}, gust(280, 300, 35)},
    {Weather::mist, {14000, 32000}, {.from_hz = 587, .to_hz = 586, .milliseconds = 3600, .volume = {30}, .ring = {1300}, .ring_ratio = {2760}}},
    {Weather::rain, {1500, 1900}, {.wave = noise, .from_hz = 3400, .to_hz = 3400, .milliseconds = 5000, .volume = {42}, .rise = {330}, .hold = {350}, .filter = band_pass, .variation = {3000}}},
    {Weather::rain, {40, 220}, crackle(3000, 35)},
    {Weather::rain, {18000, 45000}, {.wave = noise, .from_hz = 220, .to_hz = 45, .milliseconds = 5000, .volume = {150}, .rise = {80}, .filter = low_pass, .filter_from_hz = 420, .filter_to_hz = 110, .pulses = {450}, .pulse_hz = 5, .variation = {3000}}},
    {Weather::embers, {2400, 3600}, rumble(260, 45)},
    {Weather::embers, {40, 380}, crackle(1900, 55)},
    {Weather::snow, {2600, 4200}, gust(820, 900, 30)},
    {Weather::spores, {2400, 4000}, {.wave = saw, .from_hz = 147, .to_hz = 150, .milliseconds = 5500, .volume = {16}, .rise = {450}, .filter = band_pass, .filter_from_hz = 900, .filter_to_hz = 1500, .resonance = {600}, .pulses = {500}, .pulse_hz = 27, .variation = {500}}},
    {Weather::spores, {1200, 4200}, {.wave = noise, .from_hz = 1500, .to_hz = 700, .milliseconds = 380, .volume = {35}, .rise = {120}, .filter = band_pass, .resonance = {400}, .variation = {6000}}},
    {Weather::gale, {1500, 2800}, gust(420, 250, 75)},
    {Weather::gale, {2000, 4500}, gust(700, 950, 40)},
    {Weather::gloom, {2600, 3800}, {.wave = triangle, .from_hz = 73, .to_hz = 72, .milliseconds = 7000, .volume = {55}, .rise = {400}, .hold = {200}, .variation = {300}}},
    {Weather::gloom, {9000, 22000}, {.wave = triangle, .from_hz = 190, .to_hz = 170, .milliseconds = 3600, .volume = {40}, .via_hz = 310, .rise = {400}, .vibrato = {300}, .vibrato_hz = 4, .variation = {4000}}},
});
// clang-format on

/// At home the land's weather is still heard, from across the water.
float presence(const Source& source, const Surroundings& here) {
    if (const Weather* weather = std::get_if<Weather>(&source.place)) {
        const float nearness = here.at_home ? 0.4F : 1;
        return *weather == here.weather ? nearness : 0;
    }
    const Ground* ground = std::get_if<Ground>(&source.place);
    const bool belongs = ground == nullptr ? here.at_home : !here.at_home && *ground == here.ground;
    return belongs ? 1 : 0;
}

} // namespace

void Ambience::advance(float seconds, const Surroundings& surroundings, NoteBatch& out) {
    static_assert(sources.size() <= most_sources);
    const auto either_way = [this] { return real(random_.between(-1000, 1000)) / 1000; };
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Source& source = sources[i];
        std::optional<float>& wait = waits_[i];
        const float gain = presence(source, surroundings);
        if (!wait && gain > 0) {
            // What overlaps itself is the place's steady sound, and must start on arrival.
            const bool steady = source.sound.milliseconds > source.gap.max;
            wait = steady ? 0 : real(random_.below(source.gap.max)) / 1000;
        }
        // A wait runs out even elsewhere, so that stepping to and fro over the shore does not pile notes up.
        if (wait) {
            *wait -= seconds;
        }
        if (!wait || *wait > 0) {
            continue;
        }
        wait.reset();
        if (gain > 0) {
            wait = real(random_.in(source.gap)) / 1000;
            out.add({.sound = source.sound,
                     .gain = gain * (0.85F + 0.15F * either_way()),
                     .pan = 0.75F * either_way(),
                     .semitones = real(source.sound.variation.value()) * either_way(),
                     .bus = Bus::ambience});
        }
    }
}

} // namespace skerry::view::audio
