#include "client/view/sound/sound.hpp"
#include "tests/support/process.hpp"
#include "tests/view/scene_fixture.hpp"

#include <SDL.h>
#include <doctest/doctest.h>

namespace skerry::test {
namespace {

/// Renders one second of the notes, and returns one stereo channel.
std::vector<float> heard(const std::vector<view::Note>& notes, float volume = 1, std::size_t ear = 0) {
    view::Synth synth;
    for (const view::Note& note : notes) {
        synth.play(note);
    }
    std::vector<float> stereo(std::size_t{2} * view::sample_rate);
    synth.render(stereo, volume);
    std::vector<float> samples(view::sample_rate);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = stereo[2 * i + ear];
    }
    return samples;
}

float peak(std::span<const float> samples) {
    return std::max(std::ranges::max(samples), -std::ranges::min(samples));
}

/// Measures the pitch over the tenth of a second that starts at sample `first`.
int hertz_from(const std::vector<float>& samples, std::size_t first) {
    int rises = 0;
    for (std::size_t i = first; i < first + view::sample_rate / 10; ++i) {
        rises += static_cast<int>(samples[i] < 0 && samples[i + 1] >= 0);
    }
    return rises * 10;
}

TEST_CASE("a sound has the pitch, glide and length that its data gives") {
    for (const world::Wave shape :
         {world::Wave::sine, world::Wave::square, world::Wave::saw, world::Wave::triangle}) {
        const std::vector<float> samples = heard({{{shape, 400, 1200, 800}}});
        CHECK(std::abs(hertz_from(samples, 0) - 450) <= 15);
        CHECK(std::abs(hertz_from(samples, view::sample_rate * 6 / 10) - 1050) <= 15);
        CHECK(peak(std::span(samples).subspan(view::sample_rate * 8 / 10)) == 0);
    }
}

TEST_CASE("the volume setting scales everything, and no crowd of sounds passes full scale") {
    const view::Note loud{{world::Wave::noise, 300, 300, 500, {1000}}};
    CHECK(peak(heard({loud}, 0)) == 0);
    CHECK(peak(heard({loud}, 0.5F)) < peak(heard({loud})) / 2);
    CHECK(peak(heard({loud}, 0.5F)) > 0.02);
    CHECK(peak(heard(std::vector(100, loud))) <= 1);
}

TEST_CASE("an enemy is heard with its model's own sounds, from its side, and a missing one is silence") {
    SceneFixture fixture;
    const world::Sound cry{world::Wave::saw, 777, 333};
    fixture.catalogue.models[0].sounds[index_of(world::SoundCue::death)] = {cry};
    const ActorId enemy = fixture.add_enemy(at_u(28, 15)).net.actor_id;
    fixture.render();
    view::GameSounds sounds;

    fixture.view.events = {{.type = world::EventType::attack, .source = enemy}};
    CHECK(sounds.hear(fixture.view).empty());
    fixture.view.events = {{.type = world::EventType::died, .target = enemy}};
    const std::vector<view::Note> notes = sounds.hear(fixture.view);
    REQUIRE(notes.size() == 1);
    CHECK(notes[0].sound == cry);
    CHECK(peak(heard(notes, 1, 1)) > 2 * peak(heard(notes, 1, 0)));

    fixture.view.enemies[0].at = at_u(60, 15);
    CHECK(sounds.hear(fixture.view).empty());
}

TEST_CASE("an idle enemy calls now and then, but never in disguise") {
    SceneFixture fixture;
    fixture.catalogue.models[0].sounds[index_of(world::SoundCue::idle)] = {world::Sound{}};
    link::Enemy& enemy = fixture.add_enemy(at_u(24, 15));
    fixture.render();
    view::GameSounds sounds;
    sounds.hear(fixture.view);
    const auto calls_in_24_seconds = [&] {
        std::size_t calls = 0;
        for (int frame = 0; frame < 24 * 60; ++frame) {
            fixture.view.tick += 0.5;
            calls += sounds.hear(fixture.view).size();
        }
        return calls;
    };
    CHECK(calls_in_24_seconds() == 3);
    enemy.net.phase = world::Phase::disguised;
    CHECK(calls_in_24_seconds() == 0);
}

TEST_CASE("sound reaches an audio device, and with none there is silence and no failure") {
    const TempDir dir;
    const std::vector<view::Note> notes{{{world::Wave::square}}};
    SDL_setenv("SDL_AUDIODRIVER", "none", 1);
    view::AudioDevice missing;
    missing.play(notes, 1);
    CHECK_FALSE(missing.present());

    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", (dir / "sound.raw").c_str(), 1);
    view::AudioDevice audio;
    REQUIRE(audio.present());
    audio.play(notes, 1);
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
    audio.play(std::vector<view::Note>{{{world::Wave::square}}}, 1);
    CHECK(eventually(
        [&] { return read_file(dir / "sound.raw").find_first_not_of('\0') != std::string::npos; }));
}

} // namespace
} // namespace skerry::test
