#include "client/view/sound/fixed_sounds.hpp"
#include "client/view/sound/sound.hpp"
#include "client/view/sound/synth.hpp"
#include "tests/support/process.hpp"
#include "tests/view/hearing.hpp"

#include <SDL.h>
#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// Cues have no echo, so on their bus a sound is heard just as it was made.
std::vector<float> heard_dry(const world::Sound& sound, double seconds) {
    return render_sound({{.sound = sound, .bus = view::Bus::cues}}, seconds).left;
}

TEST_CASE("a sound has the pitch, glide and length that its data gives") {
    for (const world::Wave shape :
         {world::Wave::sine, world::Wave::square, world::Wave::saw, world::Wave::triangle}) {
        const std::vector<float> samples = heard_dry({shape, 400, 1200, 800}, 0.9);
        CHECK(std::abs(pitch_of(stretch_of(samples, 0, 0.1)) - 450) <= 20);
        CHECK(std::abs(pitch_of(stretch_of(samples, 0.6, 0.7)) - 1050) <= 20);
        CHECK(peak_of(stretch_of(samples, 0.81, 0.9)) < 1e-6F);
    }
}

TEST_CASE("a layer waits for its delay, swells, bends through its middle pitch and beats") {
    const std::vector<float> bent =
        heard_dry({.milliseconds = 400, .via_hz = 900, .delay_milliseconds = 100, .rise = {500}}, 0.5);
    CHECK(peak_of(stretch_of(bent, 0, 0.095)) < 1e-6F);
    CHECK(peak_of(stretch_of(bent, 0.1, 0.14)) < peak_of(stretch_of(bent, 0.28, 0.32)) / 5);
    CHECK(std::abs(pitch_of(stretch_of(bent, 0.275, 0.325)) - 900) <= 30);

    const std::vector<float> beating =
        heard_dry({.milliseconds = 400, .hold = {1000}, .pulses = {1000}, .pulse_hz = 10}, 0.3);
    CHECK(peak_of(stretch_of(beating, 0.18, 0.195)) < peak_of(stretch_of(beating, 0.205, 0.22)) / 10);
}

TEST_CASE("a filter changes a sound's colour and not its loudness") {
    const auto through = [](world::Filter filter, int hertz) {
        return heard_dry({.wave = world::Wave::saw,
                          .from_hz = 100,
                          .to_hz = 100,
                          .milliseconds = 400,
                          .hold = {1000},
                          .filter = filter,
                          .filter_from_hz = hertz},
                         0.3);
    };
    const auto brightness = [](const std::vector<float>& samples) {
        return strength_at(stretch_of(samples, 0.1, 0.3), 2300) /
               strength_at(stretch_of(samples, 0.1, 0.3), 800);
    };
    const std::vector<float> plain = through(world::Filter::none, 0);
    for (std::size_t i = 1; i < count_of<world::Filter>; ++i) {
        CHECK(std::abs(loudness_of(through(static_cast<world::Filter>(i), 700)) / loudness_of(plain) - 1) <
              0.25F);
    }
    CHECK(brightness(through(world::Filter::low_pass, 500)) < brightness(plain) / 4);
    CHECK(brightness(through(world::Filter::ee, 300)) > 8 * brightness(through(world::Filter::oo, 300)) / 3);
}

TEST_CASE("the wildest sound that a server may send stays within full scale") {
    for (const int hertz : {1, 100'000}) {
        for (std::size_t i = 0; i < count_of<world::Filter>; ++i) {
            constexpr int most = UINT16_MAX;
            const std::vector<float> samples = heard_dry({world::Wave::saw,
                                                          hertz,
                                                          1,
                                                          10'000,
                                                          {1000},
                                                          {500},
                                                          most,
                                                          0,
                                                          {0},
                                                          {1000},
                                                          static_cast<world::Filter>(i),
                                                          most,
                                                          1,
                                                          {1000},
                                                          {most},
                                                          most,
                                                          {1000},
                                                          most,
                                                          {most},
                                                          {most}},
                                                         0.05);
            CHECK(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= 1; }));
        }
    }
}

TEST_CASE("no note clicks as it starts, ends or gives way to a louder one") {
    const world::Sound held{
        .from_hz = 100, .to_hz = 100, .milliseconds = 102, .volume = {1000}, .hold = {1000}};
    // A 100 Hz tone at full scale moves by 0.014 from one sample to the next.
    CHECK(largest_step(heard_dry(held, 0.2)) < 0.015F);

    view::audio::Synth synth;
    std::vector<float> samples;
    for (const float gain : {0.02F, 0.03F}) {
        for (std::size_t i = 0; i < view::audio::Synth::max_voices; ++i) {
            synth.play({held, gain});
        }
        for (int block = 0; block < 16; ++block) {
            std::ranges::copy(synth.render().left, std::back_inserter(samples));
        }
    }
    CHECK(largest_step(samples) < 0.015F);
    CHECK(peak_of(std::span(samples).last(500)) == doctest::Approx(0.03 * 32 * std::sqrt(0.5)).epsilon(0.02));
}

TEST_CASE("each volume turns down its own kind of sound, and the master all of them") {
    for (const view::Bus bus : {view::Bus::effects, view::Bus::cues}) {
        const auto peak_at = [bus](const view::Volumes& volumes) {
            return peak_of(render_sound({{.bus = bus}}, 0.1, volumes).left);
        };
        view::Volumes only_it{.buses = {}};
        view::Volumes all_but_it;
        std::swap(only_it.buses[index_of(bus)], all_but_it.buses[index_of(bus)]);
        CHECK(peak_at(only_it) == doctest::Approx(peak_at({})));
        CHECK(peak_at(all_but_it) < 1e-6F);
        CHECK(peak_at({.master = 0.5F}) == doctest::Approx(peak_at({}) / 4));
        CHECK(peak_at({.master = 0}) == 0);
    }
}

TEST_CASE("a horde neither passes full scale nor drowns a cue") {
    std::vector<view::Note> notes(500, {{.wave = world::Wave::noise,
                                         .from_hz = 1000,
                                         .milliseconds = 500,
                                         .volume = {1000},
                                         .hold = {1000}}});
    const std::vector<float> horde = render_sound(notes, 0.15).left;
    CHECK(peak_of(horde) < 0.6F);

    const std::size_t horde_notes = notes.size();
    for (const auto signal : {view::audio::Signal::interruptible, view::audio::Signal::uninterruptible}) {
        std::vector<view::Note> cue;
        for (const world::Sound& layer : sound_of(signal)) {
            cue.push_back({.sound = layer, .bus = view::Bus::cues});
        }
        const std::vector<float> alone = render_sound(cue, 0.15).left;
        notes.resize(horde_notes);
        notes.insert(notes.end(), cue.begin(), cue.end());
        std::vector<float> rest = render_sound(notes, 0.15).left;
        std::ranges::transform(rest, alone, rest.begin(), std::minus{});
        CHECK(loudness_of(alone) > 2 * loudness_of(rest));
    }
    notes.resize(600, notes.back());
    CHECK(peak_of(render_sound(notes, 0.15).left) <= 1);
}

TEST_CASE("sound reaches an audio device, and with none there is silence and no failure") {
    const TempDir dir;
    const std::vector<view::Note> notes{{{world::Wave::square}}};
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    view::AudioDevice missing;
    missing.play(notes, {}, {});
    CHECK_FALSE(missing.present());

    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", (dir / "sound.raw").c_str(), 1);
    view::AudioDevice audio;
    REQUIRE(audio.present());
    audio.play(notes, {}, {});
    CHECK(eventually(
        [&] { return read_file(dir / "sound.raw").find_first_not_of('\0') != std::string::npos; }));
}

TEST_CASE("sound comes back after the audio device is lost, and starts when a first one is plugged in") {
    const TempDir dir;
    const auto connect = [&](const std::filesystem::path& file) {
        std::filesystem::remove(dir / "device");
        std::filesystem::create_symlink(file, dir / "device");
    };
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", (dir / "device").c_str(), 1);
    connect(dir / "no/such/device");
    view::AudioDevice audio;
    REQUIRE_FALSE(audio.present());

    // SDL takes a failed write for an unplugged device.
    connect("/dev/full");
    audio.open_if_silent();
    REQUIRE(audio.present());
    connect(dir / "no/such/device");
    REQUIRE(eventually([&] {
        audio.update(0);
        return !audio.present();
    }));

    write_file(dir / "sound.raw", "");
    connect(dir / "sound.raw");
    audio.update(1);
    REQUIRE(audio.present());
    audio.play(std::vector<view::Note>{{{world::Wave::square}}}, {}, {});
    CHECK(eventually(
        [&] { return read_file(dir / "sound.raw").find_first_not_of('\0') != std::string::npos; }));
}

} // namespace
} // namespace skerry::test
