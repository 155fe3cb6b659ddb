#include "client/view/sound/fixed_sounds.hpp"

#include <algorithm>

namespace skerry::view::audio {
namespace {

using world::EventType;
using world::Sound;
using enum world::Wave;
using enum world::Filter;

// clang-format off

constexpr Sound thump(std::int32_t hertz, std::int32_t length, std::int32_t volume, std::int32_t delay = 0) {
    return {.from_hz = hertz, .to_hz = hertz / 3, .milliseconds = length, .volume = {volume}, .via_hz = hertz / 2, .delay_milliseconds = delay, .variation = {1500}};
}
/// A band of noise that sweeps from one pitch to another.
constexpr Sound rush(std::int32_t from, std::int32_t to, std::int32_t length, std::int32_t volume, std::int32_t rise = 0) {
    return {.wave = noise, .from_hz = from, .to_hz = to, .milliseconds = length, .volume = {volume}, .rise = {rise}, .filter = band_pass, .resonance = {330}, .variation = {2000}};
}
constexpr Sound boom(std::int32_t hertz, std::int32_t length, std::int32_t volume) {
    return {.wave = noise, .from_hz = hertz, .to_hz = hertz / 5, .milliseconds = length, .volume = {volume}, .filter = low_pass, .filter_from_hz = hertz * 3, .filter_to_hz = hertz / 2, .variation = {2000}};
}
constexpr Sound chime(std::int32_t hertz, std::int32_t length, std::int32_t volume, std::int32_t delay = 0) {
    return {.from_hz = hertz, .to_hz = hertz, .milliseconds = length, .volume = {volume}, .delay_milliseconds = delay, .ring = {900}, .ring_ratio = {2000}};
}
constexpr Sound clang(std::int32_t hertz, std::int32_t length, std::int32_t volume, std::int32_t delay = 0) {
    return {.from_hz = hertz, .to_hz = hertz, .milliseconds = length, .volume = {volume}, .delay_milliseconds = delay, .ring = {2200}, .ring_ratio = {2760}, .variation = {300}};
}
constexpr Sound horn_call(std::int32_t hertz, std::int32_t length, std::int32_t volume, std::int32_t delay = 0) {
    return {.wave = saw, .from_hz = hertz, .to_hz = hertz, .milliseconds = length, .volume = {volume}, .delay_milliseconds = delay, .rise = {100}, .hold = {550}, .filter = low_pass, .filter_from_hz = hertz * 5, .filter_to_hz = hertz * 8, .resonance = {350}, .vibrato = {80}, .vibrato_hz = 5};
}

template <typename... Sounds>
constexpr EventSound on(EventType event, Reach reach, Sounds... sounds) {
    return {event, reach, {sounds...}, sizeof...(sounds)};
}

// The chimes are on the notes D, E, G, A and B, which suit the music.
constexpr std::array event_sounds{
    on(EventType::hit, Reach::near, thump(170, 260, 800), rush(1500, 400, 140, 550), Sound{.wave = saw, .from_hz = 190, .to_hz = 120, .milliseconds = 170, .volume = {400}, .delay_milliseconds = 30, .hold = {300}, .filter = oo, .filter_from_hz = 430, .variation = {1500}}),
    on(EventType::dodged, Reach::near, rush(2000, 6000, 160, 250, 300), chime(1760, 260, 220, 40)),
    on(EventType::damaged, Reach::near, rush(1900, 600, 60, 330)),
    on(EventType::healed, Reach::near, chime(587, 300, 130), chime(880, 420, 130, 80)),
    on(EventType::status, Reach::near, Sound{.wave = triangle, .from_hz = 1100, .to_hz = 700, .milliseconds = 160, .volume = {130}, .vibrato = {2000}, .vibrato_hz = 30, .variation = {2000}}),
    on(EventType::interrupted, Reach::near, clang(1320, 200, 320), thump(260, 90, 300)),
    on(EventType::impact, Reach::near, boom(420, 460, 600), thump(120, 320, 600)),
    on(EventType::strike, Reach::near, rush(3000, 700, 150, 280, 250)),
    on(EventType::dodge, Reach::near, rush(350, 1300, 240, 260, 350)),
    on(EventType::downed, Reach::everyone, thump(130, 600, 700), horn_call(220, 420, 280), horn_call(147, 900, 300, 330)),
    on(EventType::revived, Reach::near, chime(392, 400, 260), chime(587, 400, 260, 100), chime(784, 700, 280, 200)),
    on(EventType::woke, Reach::near, rush(400, 1200, 900, 200, 400), chime(392, 800, 240, 300)),
    on(EventType::wipe, Reach::everyone, clang(147, 2600, 450, 500)),
    on(EventType::chipped, Reach::near, Sound{.from_hz = 1500, .to_hz = 1480, .milliseconds = 130, .volume = {300}, .ring = {1800}, .ring_ratio = {2760}, .variation = {1500}}, rush(3200, 1800, 45, 280), thump(220, 70, 250)),
    on(EventType::harvested, Reach::near, rush(3600, 1200, 220, 300), chime(1175, 220, 280, 30), chime(1568, 240, 280, 100), chime(2349, 480, 220, 170)),
    on(EventType::box_broken, Reach::near, thump(240, 110, 450), Sound{.wave = noise, .from_hz = 1400, .to_hz = 500, .milliseconds = 280, .volume = {500}, .filter = band_pass, .resonance = {500}, .pulses = {1000}, .pulse_hz = 22, .variation = {2000}}),
    on(EventType::picked_up, Reach::near, chime(1568, 70, 180), chime(2349, 190, 180, 55)),
    on(EventType::banked, Reach::near, Sound{.from_hz = 3100, .to_hz = 3500, .milliseconds = 520, .volume = {170}, .hold = {300}, .pulses = {1000}, .pulse_hz = 17, .ring = {1500}, .ring_ratio = {1340}}, chime(587, 350, 300), chime(880, 350, 300, 110), chime(1175, 800, 320, 220)),
    on(EventType::room_shut, Reach::near, thump(110, 500, 750), clang(196, 700, 380), boom(500, 300, 400)),
    on(EventType::wave, Reach::near, horn_call(147, 260, 380), horn_call(220, 520, 400, 220)),
    on(EventType::room_opened, Reach::near, Sound{.wave = noise, .from_hz = 500, .to_hz = 1100, .milliseconds = 600, .volume = {300}, .hold = {600}, .filter = band_pass, .resonance = {650}, .pulses = {1000}, .pulse_hz = 15}, chime(587, 400, 260, 350), chime(880, 700, 280, 470)),
    on(EventType::departing, Reach::warning, horn_call(110, 2000, 480), horn_call(165, 2000, 420)),
    on(EventType::docked, Reach::everyone, clang(880, 1100, 260, 200), clang(880, 1900, 260, 560), boom(160, 1200, 450)),
    on(EventType::deflected, Reach::near, clang(2100, 80, 170)),
    on(EventType::blocked, Reach::near, clang(700, 130, 260)),
    on(EventType::pinged, Reach::warning, chime(1760, 420, 230), chime(1760, 520, 90, 190)),
    on(EventType::bought, Reach::everyone, clang(1175, 260, 280), clang(1175, 260, 280, 190), chime(784, 1100, 280, 400), chime(1175, 1300, 260, 480)),
    on(EventType::rewarded, Reach::own, chime(784, 400, 280, 600), chime(988, 400, 280, 720), chime(1175, 500, 280, 840), chime(1568, 1400, 300, 960)),
    on(EventType::chained, Reach::near, Sound{.wave = saw, .from_hz = 170, .to_hz = 120, .milliseconds = 110, .volume = {400}, .noise = {300}, .filter = high_pass, .filter_from_hz = 2200, .variation = {4000}}),
    on(EventType::refused, Reach::own, Sound{.wave = square, .from_hz = 165, .to_hz = 147, .milliseconds = 110, .volume = {420}, .hold = {400}, .filter = low_pass, .filter_from_hz = 900}),
    on(EventType::surge, Reach::warning, horn_call(98, 700, 520), horn_call(147, 1400, 560, 560), Sound{.wave = noise, .from_hz = 140, .to_hz = 420, .milliseconds = 2400, .volume = {260}, .rise = {500}, .filter = low_pass, .filter_from_hz = 400, .filter_to_hz = 1100, .pulses = {600}, .pulse_hz = 17}),
};

/// In the order of Element.
constexpr std::array<std::array<Sound, 2>, count_of<world::Element>> cast_sounds{{
    {rush(700, 2400, 220, 330, 200), Sound{.from_hz = 520, .to_hz = 1040, .milliseconds = 300, .volume = {200}, .vibrato = {1000}, .vibrato_hz = 14, .variation = {1000}}},
    {boom(900, 480, 480), rush(500, 2200, 300, 330, 250)},
    {rush(6500, 3200, 300, 260), Sound{.from_hz = 3000, .to_hz = 1500, .milliseconds = 300, .volume = {190}, .pulses = {700}, .pulse_hz = 28, .ring = {2000}, .ring_ratio = {1340}, .variation = {1000}}},
    {boom(700, 380, 380), Sound{.wave = saw, .from_hz = 150, .to_hz = 90, .milliseconds = 280, .volume = {380}, .noise = {350}, .hold = {300}, .filter = high_pass, .filter_from_hz = 1500, .pulses = {800}, .pulse_hz = 47, .variation = {2000}}},
    {thump(150, 420, 420), Sound{.wave = saw, .from_hz = 110, .to_hz = 65, .milliseconds = 460, .volume = {380}, .rise = {200}, .filter = low_pass, .filter_from_hz = 1200, .filter_to_hz = 200, .resonance = {700}, .variation = {1000}}},
    {rush(2500, 7000, 320, 180, 300), Sound{.from_hz = 1175, .to_hz = 1175, .milliseconds = 520, .volume = {240}, .rise = {80}, .ring = {1500}, .ring_ratio = {1500}, .variation = {200}}},
}};

// The two warnings differ in every way that survives a small speaker: one is a clean note that rises, and
// the other a harsh, beating one that falls. Neither varies, so that each is learned as one sound.
constexpr std::array interruptible_cue{
    Sound{.wave = triangle, .from_hz = 880, .to_hz = 1400, .milliseconds = 170, .volume = {440}, .hold = {450}}};
constexpr std::array uninterruptible_cue{
    Sound{.wave = square, .from_hz = 330, .to_hz = 233, .milliseconds = 400, .volume = {660}, .hold = {700}, .filter = band_pass, .filter_from_hz = 1000, .filter_to_hz = 700, .resonance = {300}, .pulses = {500}, .pulse_hz = 11},
    Sound{.wave = square, .from_hz = 466, .to_hz = 330, .milliseconds = 400, .volume = {590}, .hold = {700}, .filter = band_pass, .filter_from_hz = 1400, .filter_to_hz = 990, .resonance = {300}, .pulses = {500}, .pulse_hz = 11}};
constexpr std::array aimed_cue{
    Sound{.from_hz = 2640, .to_hz = 2640, .milliseconds = 110, .volume = {240}, .ring = {1000}, .ring_ratio = {1500}}};

constexpr std::array blow_sound{thump(210, 130, 620), rush(2600, 1100, 70, 560)};
constexpr std::array kill_sound{thump(150, 190, 480), chime(587, 170, 170, 20)};
constexpr std::array tick_sound{Sound{.from_hz = 784, .to_hz = 784, .milliseconds = 130, .volume = {280}, .ring = {1200}, .ring_ratio = {2300}}};
constexpr std::array cancelled_sound{chime(587, 160, 240), chime(392, 320, 240, 110)};
constexpr std::array proposal_sound{chime(880, 200, 220), chime(1319, 420, 220, 130)};
constexpr std::array chat_sound{Sound{.from_hz = 740, .to_hz = 990, .milliseconds = 90, .volume = {200}}};
constexpr std::array button_click{chime(880, 90, 160), thump(330, 50, 160)};
// clang-format on

} // namespace

const EventSound* sound_of(EventType event) {
    const auto* const end = event_sounds.data() + event_sounds.size();
    const auto* const found = std::ranges::find(event_sounds.data(), end, event, &EventSound::event);
    return found == end ? nullptr : found;
}

Layers cast_sound(world::Element element) {
    return cast_sounds[index_of(element)];
}

Layers sound_of(Signal signal) {
    switch (signal) {
    case Signal::interruptible: return interruptible_cue;
    case Signal::uninterruptible: return uninterruptible_cue;
    case Signal::aimed: return aimed_cue;
    case Signal::blow: return blow_sound;
    case Signal::kill: return kill_sound;
    case Signal::tick: return tick_sound;
    case Signal::cancelled: return cancelled_sound;
    case Signal::proposal: return proposal_sound;
    case Signal::chat: return chat_sound;
    case Signal::button: return button_click;
    }
    return {};
}

} // namespace skerry::view::audio
